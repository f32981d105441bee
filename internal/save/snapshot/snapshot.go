// Package snapshot is a world as plain data, keyed by string IDs, which means the
// same whatever mods are loaded.
//
// Timers count the days that are left. So what a missing definition leaves behind
// needs no form of its own: its records are carried along unchanged, frozen.
package snapshot

import (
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

	Countries []Country
	Provinces []Province
	// Terrains describes those that provinces have. A save may lack any of them.
	Terrains []Terrain
	// Vars are the world's own variables.
	Vars []Quantity

	Constructions []Construction
	// Delayed events are in the order in which they were fired.
	Delayed []Pending
	Choices []Pending
	Rolls   []Rolls
}

// Mod is a mod that was loaded.
type Mod struct{ ID, Version string }

// Country is a country and what it holds.
type Country struct {
	ID, Name string
	// Color is 0xRRGGBB.
	Color     uint32
	AI        bool
	Goods     []Quantity
	Modifiers []Modifier
	Vars      []Quantity
}

// Province is a province and what it holds.
type Province struct {
	ID, Name string
	// Owner is a position in World.Countries, from 1, or 0 for none.
	Owner uint32
	// Terrain is "" in a game that defines none.
	Terrain     string
	Development fixed.Num
	// Neighbors are positions in World.Provinces, from 1, ascending. Each border
	// is listed from both sides.
	Neighbors []uint32
	Buildings []Building
	Modifiers []Modifier
	Goods     []Quantity
	Vars      []Quantity
}

// Terrain is what must be known of a terrain when its definition is missing.
type Terrain struct {
	ID  string
	Sea bool
}

// Quantity is a stock, a yield, a price paid or the value of a variable.
type Quantity struct {
	ID    string
	Value fixed.Num
}

// Building is a standing building.
type Building struct {
	ID    string
	Level int32
}

// Modifier is a modifier on a holder.
type Modifier struct {
	ID     string
	Stacks int32
	// Days is 0 for a permanent one.
	Days int32
}

// Construction is a building on order.
type Construction struct {
	// Province is a position in World.Provinces, from 1.
	Province uint32
	Building string
	Days     int32
	Paid     []Quantity
}

// Holder is a province, a country or the world.
type Holder struct {
	Scope defs.Scope
	// Number is a position among the provinces or countries, from 1, or 0 for the world.
	Number uint32
}

// Pending is a delayed event, or a choice that a player has yet to make.
type Pending struct {
	Event  string
	Holder Holder
	Days   int32
	// Previous is the previous_owner of an owner_changed event, as in Province.Owner.
	Previous uint32
}

// Rolls says how often a rule has rolled for a holder on the current day.
type Rolls struct {
	// Rule is the rule's kind and string ID, as in "event base:plague".
	Rule   string
	Holder Holder
	Count  uint32
}

// Sealed hides a World from users. Package sim defines its Snapshot as this type,
// so that the project's other packages can convert one and look inside.
type Sealed struct {
	world *World
	err   error
}

// Seal wraps w.
func Seal(w *World) *Sealed { return &Sealed{world: w} }

// Spoilt stands for a snapshot that could not be taken.
func Spoilt(err error) *Sealed { return &Sealed{err: err} }

// Open returns what was wrapped.
func (s *Sealed) Open() *World { return s.world }

// Err returns why there is nothing to open, or nil.
func (s *Sealed) Err() error { return s.err }
