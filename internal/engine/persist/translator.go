package systems

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Note is something that differs between a save and the mods that it is loaded with.
type Note struct {
	ID      string
	Message string
	Count   int
}

// noter counts notes, which it keys with a Count of 0.
type noter map[Note]int

func (n noter) note(id, message string) { n[Note{ID: id, Message: message}]++ }

func (n noter) notes() []Note {
	notes := slices.SortedFunc(maps.Keys(n), func(a, b Note) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Message, b.Message))
	})
	for i := range notes {
		notes[i].Count = n[notes[i]]
	}
	return notes
}

func (n noter) compareMods(saved []snapshot.Mod, loaded []defs.Mod) {
	for _, was := range saved {
		switch i := slices.IndexFunc(loaded, func(m defs.Mod) bool { return m.ID == was.ID }); {
		case i < 0:
			n.note(was.ID, "is a mod of the save, at version "+was.Version+", and is not loaded")
		case loaded[i].Version != was.Version:
			n.note(was.ID, "was saved at version "+was.Version+" and is loaded at "+loaded[i].Version)
		}
	}
}

// translator turns a save's string IDs into numbers.
type translator struct {
	noter
	terrains  numbering[defs.TerrainID]
	goods     numbering[defs.GoodID]
	vars      numbering[defs.VarID]
	buildings numbering[defs.BuildingID]
	modifiers numbering[defs.ModifierID]
	events    numbering[defs.EventID]
}

func newTranslator(set *defs.Set) translator {
	t := translator{noter: noter{}}
	t.terrains.fill(set.Headers(defs.KindTerrain), t.noter)
	t.goods.fill(set.Headers(defs.KindGood), t.noter)
	t.vars.fill(set.Headers(defs.KindVar), t.noter)
	t.buildings.fill(set.Headers(defs.KindBuilding), t.noter)
	t.modifiers.fill(set.Headers(defs.KindModifier), t.noter)
	t.events.fill(set.Headers(defs.KindEvent), t.noter)
	return t
}

// numbering knows the present and the former IDs of one kind. An ID that is still
// defined is never taken for a former one.
type numbering[ID ~uint16] struct {
	noter
	ids     map[string]adoption[ID]
	renames bool
}

type adoption[ID ~uint16] struct {
	number ID
	// message is set for a former ID.
	message string
}

func (n *numbering[ID]) fill(headers []defs.Header, notes noter) {
	n.noter, n.ids = notes, make(map[string]adoption[ID], len(headers))
	for i, header := range headers {
		for _, former := range header.RenamedFrom {
			n.ids[former], n.renames = adoption[ID]{ID(i + 1), "is now " + header.ID}, true
		}
	}
	for i, header := range headers {
		n.ids[header.ID] = adoption[ID]{number: ID(i + 1)}
	}
}

func (n *numbering[ID]) find(id string) adoption[ID] {
	if found, ok := n.ids[id]; ok {
		return found
	}
	return n.ids[ident.Fold(id)]
}

// peek returns the number of a saved ID, or 0.
func (n *numbering[ID]) peek(id string) ID { return n.find(id).number }

// number is peek for a record that is being restored: it notes a rename.
func (n *numbering[ID]) number(id string) ID {
	found := n.find(id)
	if found.message != "" {
		n.note(id, found.message)
	}
	return found.number
}
