package history

import (
	"maps"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// nameable is something that the localisation may name.
type nameable struct {
	kind  string
	keys  []string // the best first
	name  *string
	names *atlas.Names
}

// readNames names everything in the atlas, in every language that has a name for it.
func (w *world) readNames() {
	files := w.localisationFiles()
	if len(files) == 0 {
		return
	}
	w.readParties()
	things := w.nameables()
	wanted := map[string]bool{}
	for _, thing := range things {
		for _, key := range thing.keys {
			wanted[key] = true
		}
	}
	texts := w.readLocalisation(files, wanted)
	var used []string
	for _, language := range slices.Sorted(maps.Keys(texts)) {
		some := false
		for _, thing := range things {
			some = w.name(thing, language, texts[language]) || some
		}
		if some {
			used = append(used, language)
		}
	}
	from := " from the localisation (" + strings.Join(used, ", ") + ")"
	for _, thing := range things {
		if len(*thing.names) > 0 {
			w.read.add("names of "+thing.kind+from, 1)
		}
	}
}

// name gives a thing its name in one language, and tells whether there was one.
func (w *world) name(thing nameable, language string, texts dictionary) bool {
	for _, key := range thing.keys {
		found, ok := texts[key]
		if !ok {
			continue
		}
		name, whole := texts.display(found.text)
		if !whole {
			w.warnings.Add("names with a $KEY$ that the mod does not define, that leads in a circle, or too long", at(found.file, found.line))
		}
		if name == "" {
			continue
		}
		if *thing.names == nil {
			*thing.names = atlas.Names{}
		}
		(*thing.names)[language] = name
		if language == english {
			*thing.name = name
		}
		return true
	}
	return false
}

func (w *world) nameables() []nameable {
	a := w.atlas
	var things []nameable
	for i := range a.Provinces {
		p := &a.Provinces[i]
		keys := []string{"VICTORY_POINTS_" + p.ID, "PROV" + p.ID}
		if key, ok := w.provinceKeys[i]; ok {
			keys = []string{key}
		}
		things = append(things, nameable{"provinces", keys, &p.Name, &p.Names})
	}
	for i := range a.Countries {
		c := &a.Countries[i]
		keys := []string{c.ID}
		if party := w.country(c.ID).party; party != "" {
			keys = append(keys, c.ID+"_"+party)
		}
		things = append(things, nameable{"countries", keys, &c.Name, &c.Names})
	}
	for i, g := range w.areas.groups {
		things = append(things, nameable{"areas", []string{g.key}, &a.Areas[i].Name, &a.Areas[i].Names})
	}
	for i, g := range w.regions.groups {
		things = append(things, nameable{"regions", []string{g.key}, &a.Regions[i].Name, &a.Regions[i].Names})
	}
	return things
}
