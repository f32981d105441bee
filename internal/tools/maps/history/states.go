package history

import (
	"cmp"
	"path"
	"strings"
)

// readStates reads the states of Hearts of Iron IV, which are areas with an owner.
func (w *world) readStates() {
	const dir = "history/states"
	for s := range w.folder(dir) {
		number, name := numbered(s.name)
		states := 0
		for state := range blocks(s.nodes, "state") {
			states++
			members := w.provinces(inside(state.Block, "provinces"))
			if id := cmp.Or(value(state.Block, "id"), number); id != "" {
				w.addGroup(w.areas, dir, group{id: "state_" + id, key: value(state.Block, "name"), name: name}, members)
			} else {
				w.warnings.Add("states with no id, which make no area", at(s.name, state.Line))
			}
			past := inside(state.Block, "history")
			w.readOwner(dir, s.name, past, members...)
			if strings.EqualFold(value(state.Block, "impassable"), "yes") {
				w.bar(dir, members)
			}
			w.noteUnread(state.Block)
			w.noteUnread(past)
		}
		if states == 0 && len(s.nodes) > 0 {
			w.warnings.Add("state files with no state = { ... }, left out", at(s.name, s.nodes[0].Line))
		}
	}
}

// readStateRegions reads the areas of Victoria 3. Only the five hubs of each have names.
func (w *world) readStateRegions() {
	dir := path.Join(w.mapDir, "state_regions")
	for s := range w.folder(dir) {
		for state := range blocks(s.nodes, "") {
			id := unscoped(state.Key)
			w.addGroup(w.areas, dir, group{id: id}, w.provinces(inside(state.Block, "provinces")))
			w.bar(dir, w.provinces(inside(state.Block, "impassable")))
			for _, hub := range []string{"wood", "mine", "farm", "port", "city"} {
				if i, ok := w.places[plainID(value(state.Block, hub))]; ok {
					w.provinceKeys[i] = "HUB_NAME_" + id + "_" + hub
				}
			}
		}
	}
}

// readCreatedStates reads the owners of Victoria 3.
func (w *world) readCreatedStates() {
	const dir = "common/history/states"
	for s := range w.folder(dir) {
		for state := range blocks(inside(s.nodes, "states"), "") {
			for part := range blocks(state.Block, "create_state") {
				if tag, ok := w.single(s.name, part.Block, "country"); ok {
					w.own(dir, unscoped(tag), w.provinces(inside(part.Block, "owned_provinces"))...)
				}
			}
		}
	}
}

// readSetup reads the owners and the terrain of Imperator.
func (w *world) readSetup() {
	const owners, provinces = "setup/main", "setup/provinces"
	for s := range w.folder(owners) {
		for c := range blocks(inside(inside(s.nodes, "country"), "countries"), "") {
			w.own(owners, c.Key, w.provinces(inside(c.Block, "own_control_core"))...)
		}
	}
	for s := range w.folder(provinces) {
		w.readProvinceBlocks(provinces, s)
	}
}
