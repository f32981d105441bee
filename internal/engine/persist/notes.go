package persist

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

// numbering turns a save's string IDs of one kind into numbers. It knows the present
// IDs and the former ones. An ID that is still defined is never taken for a former one.
type numbering struct {
	noter
	ids   map[string]adoption
	names []string
	// found is indexed as names is.
	found []adoption
}

type adoption struct {
	// kind is the kind of item, in the numbering of all that is held.
	number, kind uint16
	// message is set for a former ID.
	message string
}

// allHeld stands for the declared kinds that are held, whose definitions share one set of IDs.
const allHeld defs.Kind = ""

func (r *restorer) numbering(kind defs.Kind) *numbering {
	if n := r.numberings[kind]; n != nil {
		return n
	}
	ids := map[string]adoption{}
	n := &numbering{noter: r.noter, ids: ids, names: r.saved.Names}
	enter := func(headers []defs.Header, held int) {
		for i, header := range headers {
			ids[header.ID] = adoption{uint16(i + 1), uint16(held), ""}
			for _, former := range header.RenamedFrom {
				if other, taken := ids[former]; !taken || other.message != "" {
					ids[former] = adoption{uint16(i + 1), uint16(held), "is now " + header.ID}
				}
			}
		}
	}
	if kind != allHeld {
		enter(r.Rules.Headers(kind), 0)
	}
	for i := 1; kind == allHeld && i < len(r.Rules.Kinds); i++ {
		enter(r.Rules.Headers(r.Rules.Kinds[i].Name), i)
	}
	n.found = make([]adoption, len(n.names))
	for i, name := range n.names {
		n.found[i] = n.find(name)
	}
	r.numberings[kind] = n
	return n
}

func (n *numbering) find(id string) adoption { return cmp.Or(n.ids[id], n.ids[ident.Fold(id)]) }

// peek returns the number of a saved ID, or 0.
func (n *numbering) peek(name int64) uint16 { return n.found[name].number }

// number is peek for a record that is being restored: it notes a rename.
func (n *numbering) number(name int64) uint16 {
	found := &n.found[name]
	if found.message != "" {
		n.note(n.names[name], found.message)
	}
	return found.number
}
