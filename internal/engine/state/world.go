// Package state is a running world as plain data, with the small containers that
// only it needs. Package rules reads it, and package systems changes it.
//
// A holder is a [Row] of the [Table] of its scope. Row 0 is "none": it is in every
// column and reads as zero, so a script that reads through none needs no branch.
package state

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// World is everything that a tick reads and writes.
type World struct {
	Seed uint64
	Date defs.Date
	Tick int64

	// Tables is indexed by scope.
	Tables []Table
	// Housed lists in ascending order the built-in scopes, and the kinds of entity that have
	// room. It is replaced and never changed, so a spawn disturbs no loop over it.
	Housed    []defs.Scope
	Provinces Provinces
	Countries Countries
	// Held is indexed by kind of [Item].
	Held []Held
	// DenseVars has a column for each dense or world variable, by its ID. That
	// of one that has no room yet is nil.
	DenseVars [][]fixed.Num
	// Values is by ID too, and those that are not open share one. VarExpiry has all their timers.
	Values    []*Values
	VarExpiry Wheel[Timed]
	// Unwritten has the entries whose saved value is dormant. A write takes one out, so that
	// the saved value does not come back.
	Unwritten map[Timed]bool
	Ledger    Ledger
	// Refunds has, by country, what was refunded in goods that are not defined.
	Refunds map[Row][]Missing

	Delayed DelayedEvents
	Choices Choices
	// Fired is the Place of the latest delayed event or choice.
	Fired uint64
	Rolls Rolls

	// What follows is derived from the above, and kept current with it.

	// Stats is indexed by ID.
	Stats   []Stat
	Cells   Cells
	Links   Links
	Bundles Bundles
	// Writes counts the writes of each of the rules' topics. It is nil while the world is
	// made, and if the rules have no bundles or sheaves.
	Writes []uint64
	// Paying lists, by scope and in no order, the stats that pay and may be other than 0 somewhere.
	Paying [][]defs.StatID
	// Works lists the items that the economy visits, by [WorkKind].
	Works [NoWork]Works
	// Lines is by the places of Works[Simple]. Conversions is by the numbers that the rules
	// give, and is filled in when a type is first built.
	Lines       []Line
	Conversions []Conversion
	// DenseVaried counts, by variable, the cells of its column that are not at the default.
	DenseVaried []int32
}

// All lists the holders of a scope, in the order in which they were made.
func (w *World) All(scope defs.Scope) []Row { return w.Tables[scope].All() }

// Provinces holds what only a province has.
type Provinces struct {
	Terrain     []defs.TerrainID
	Development []fixed.Num
	// Sea follows the terrain, and outlasts one that is missing.
	Sea []bool
	// Impassable follows the terrain.
	Impassable []bool
	Borders    Borders
	TradeGoods Store[defs.GoodID, fixed.Num]
	// OfTerrain is derived from the terrains, and Realms from the owners.
	OfTerrain Borders
	Realms    Realms
}

// Countries holds what only a country has.
type Countries struct {
	Color []uint32
	AI    []bool
	// Borders counts, for each pair of countries, the borders between their provinces.
	// It is derived, and open only if a rule needs it.
	Borders Values
}

// Key packs two numbers so that keys sort by the first and then the second.
type Key uint64

// NewKey packs first and second.
func NewKey[A, B ~uint16 | ~uint32](first A, second B) Key { return Key(first)<<32 | Key(second) }

// First returns the first number.
func (k Key) First() uint32 { return uint32(k >> 32) }

// Second returns the second number.
func (k Key) Second() uint32 { return uint32(k) }
