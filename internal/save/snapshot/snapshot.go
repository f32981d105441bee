// Package snapshot is a world as plain data, keyed by string IDs, which means the
// same whatever mods are loaded.
//
// A snapshot has a [Table] for each scope, with a [Column] for each [Field]. A field
// has a [Form], and validation, the file, JSON and the diff know only the forms.
// Rows count from 1, and 0 is none.
//
// Timers count the days that are left. So what a missing definition leaves behind
// needs no form of its own: its records are carried along unchanged, frozen.
package snapshot

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// World is everything that a save holds. Nothing writes to one once it is made.
type World struct {
	Seed uint64
	Date defs.Date
	Tick int64
	Mods []Mod
	// Halted is the error that stopped the world from ticking, or "".
	Halted string

	// Scopes starts with provinces, countries and the world, at their [defs.Scope].
	Scopes []*Scope
	// Names has the string IDs that cells refer to. The first is "".
	Names   []string
	numbers map[string]int64
}

// MaxScopes bounds the tables of a world, of which any number may be dormant.
const MaxScopes = 10_000

// Mod is a mod that was loaded.
type Mod struct{ ID, Version string }

// Scope is the table of one kind of holder.
type Scope struct {
	ID string
	Table
}

// New returns a world with no provinces or countries.
func New() *World {
	w := &World{Names: []string{""}, numbers: map[string]int64{"": 0}}
	for scope := range defs.ScopeWorld + 1 {
		w.Scopes = append(w.Scopes, &Scope{scope.String(), NewTable(FieldsIn(1 << scope))})
	}
	w.Scopes[defs.ScopeWorld].Rows = 1
	return w
}

// Blank returns a world with the header and the Names of w, and empty tables.
func (w *World) Blank() *World {
	blank := *w
	blank.Scopes, blank.Names, blank.numbers = New().Scopes, slices.Clone(w.Names), maps.Clone(w.numbers)
	return &blank
}

// AddScope adds an empty table for a kind of entity.
func (w *World) AddScope(id string) *Scope {
	s := &Scope{id, NewTable(FieldsIn(InEntity))}
	w.Scopes = append(w.Scopes, s)
	return s
}

// ModsOf lists the mods of a set.
func ModsOf(set *defs.Set) (mods []Mod) {
	for _, mod := range set.Mods {
		mods = append(mods, Mod{mod.ID, mod.Version})
	}
	return mods
}

// Provinces returns the table of provinces.
func (w *World) Provinces() *Scope { return w.Scopes[defs.ScopeProvince] }

// Countries returns the table of countries.
func (w *World) Countries() *Scope { return w.Scopes[defs.ScopeCountry] }

// Own returns one of the world's own columns, whose only row is 1.
func (w *World) Own(f *Field) *Column { return w.Scopes[defs.ScopeWorld].Column(f) }

// Name returns the cell that stands for a string ID, which it adds to Names if need be.
func (w *World) Name(id string) int64 {
	n, known := w.numbers[id]
	if !known {
		n = int64(len(w.Names))
		w.numbers[id], w.Names = n, append(w.Names, id)
	}
	return n
}

// HolderID returns the ID of a valid holder, which is "" for none and for the world.
func (w *World) HolderID(v Value) string {
	if v.Of == uint32(defs.ScopeWorld) {
		return ""
	}
	return w.Scopes[v.Of].Column(ID).Text(int(v.N))
}

// Format returns a valid value as text. None is "".
func (w *World) Format(v Value) string {
	switch v.Form {
	case Number:
		return fixed.Num(v.N).String()
	case Flag:
		return strconv.FormatBool(v.N != 0)
	case Definition:
		return w.Names[v.N]
	case Holder:
		return w.HolderID(v)
	case Color:
		return fmt.Sprintf("#%06x", v.N)
	}
	return strconv.FormatInt(v.N, 10)
}

// Seas says which of the provinces' terrains are sea, by their cells. One that
// [Terrains] lacks is sea if none of its provinces has an owner, a building or a trade good.
func (w *World) Seas() map[int64]bool {
	all, seas := w.Provinces(), map[int64]bool{}
	terrains, owners, buildings, goods := all.Column(Terrain), all.Column(Owner), all.Column(Buildings), all.Column(TradeGoods)
	for p := range all.All() {
		terrain := terrains.Int(p)
		if sea, seen := seas[terrain]; sea || !seen {
			seas[terrain] = terrain != 0 && owners.Int(p) == 0 && buildings.Len(p)+goods.Len(p) == 0
		}
	}
	listed := w.Own(Terrains)
	for item := range listed.All() {
		seas[listed.Cell(item, 0)] = listed.Cell(item, 1) != 0
	}
	return seas
}
