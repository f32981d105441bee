package persist

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// items are what is held in levels.
type items struct{}

var _ = register(items{})

func (items) prepare(r *restorer) {
	r.needs[systems.KindPoolName(r.Engine, 0)] += r.saved.Provinces().Column(snapshot.Buildings).Rows
	counts := make([]int, len(r.Rules.Kinds))
	for scope, list := range r.columns(snapshot.Has) {
		for item := range list.All() {
			if kind := r.numbering(allHeld).found[list.Cell(item, 0)].kind; r.Rules.Kinds[kind].Scope == scope {
				counts[kind]++
			}
		}
	}
	for kind := 1; kind < len(counts); kind++ {
		r.needs[systems.KindPoolName(r.Engine, uint16(kind))] += counts[kind]
	}
}

// held returns the item of a declared kind that a saved ID names for a scope, or none.
func (r *restorer) held(name int64, scope defs.Scope) state.Item {
	numbers := r.numbering(allHeld)
	item := state.Item{Kind: numbers.found[name].kind, ID: defs.BuildingID(numbers.number(name))}
	if item.ID == 0 || !r.fits(name, scope, r.Rules.Kinds[item.Kind].Scope) {
		return state.Item{}
	}
	return item
}

func (items) restore(r *restorer) {
	numbers := r.numbering(defs.KindBuilding)
	r.each(snapshot.Buildings, func(e entry) bool {
		return r.item(e.holder, state.Item{ID: defs.BuildingID(numbers.number(e.cell(0)))}, int32(e.cell(1)))
	})
	r.each(snapshot.Has, func(e entry) bool { return r.item(e.holder, r.held(e.cell(0), e.scope), int32(e.cell(1))) })
}

func (r *restorer) item(h state.Row, item state.Item, level int32) bool {
	if item.ID == 0 {
		return false
	}
	rule, present := r.Rules.Item(item), r.Level(h, item)
	if present > 0 {
		r.note(rule.ID, merged)
	} else if kind := &r.Rules.Kinds[item.Kind]; kind.Single && len(r.Held[item.Kind].Get(h)) > 0 {
		r.note(rule.ID, "is dropped, since its holder has another "+string(kind.Name)+" in its place")
		return true
	}
	if level > rule.MaxLevel {
		r.note(rule.ID, "stands above its max_level, and keeps its levels")
	}
	if level > present {
		systems.SetLevel(r.Engine, h, item, level)
	}
	return true
}

func (c *capturer) itemNamer(kind uint16) func(defs.BuildingID) int64 {
	all := c.Rules.Kinds[kind].Items
	return namer(c, len(all), func(id defs.BuildingID) string { return all[id].ID })
}

func (items) capture(c *capturer) {
	held, name := &c.Held[0], c.itemNamer(0)
	c.out.Provinces().Column(snapshot.Buildings).Reserve(held.Len())
	c.each(snapshot.Buildings, func(list *snapshot.Column, row int, _ defs.Scope, h state.Row) {
		for i, id := range held.Get(h) {
			list.Add(row, name(id), int64(held.At(h, i).Level))
		}
	})
	names := make([]func(defs.BuildingID) int64, len(c.Held))
	c.each(snapshot.Has, func(list *snapshot.Column, row int, scope defs.Scope, h state.Row) {
		for _, kind := range c.Tables[scope].Kinds {
			if kind == 0 {
				continue
			}
			if names[kind] == nil {
				names[kind] = c.itemNamer(kind)
			}
			for i, id := range c.Held[kind].Get(h) {
				list.Add(row, names[kind](id), int64(c.Held[kind].At(h, i).Level), c.out.Name(string(c.Rules.Kinds[kind].Name)))
			}
		}
	})
}

func (items) sum(w *World, sums *Sums) {
	var sum uint64
	for kind := range w.Held {
		hashes, all := w.Tables[w.Held[kind].Scope].Hash, w.Rules.Kinds[kind].Items
		for key, b := range w.Held[kind].All() {
			sum += record(hashes[key.Holder], all[key.Type].Hash, b.Level)
		}
	}
	sums[buildingsPart] += sum
}
