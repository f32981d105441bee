// Package state is a running world as plain data, with the small containers that
// only it needs. Package systems holds the functions that change it.
//
// Provinces and countries are rows from 1. Row 0 is "none": it is in every column
// and reads as zero, so a script that reads through none needs no branch.
package state

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
	"github.com/cadastre-sim/cadastre/sparse"
)

type (
	// ProvinceID is a province's position in the world's order, from 1.
	ProvinceID uint32
	// CountryID is a country's position in the world's order, from 1.
	CountryID uint32
	// Holder is the row of a province, a country or the world; a scope that goes
	// with it says which.
	Holder = ProvinceID
)

// TheWorld is the one holder of the world scope.
const TheWorld Holder = 1

// World is everything that a tick reads and writes.
type World struct {
	Seed uint64
	Date defs.Date
	Tick int64

	// Holders is indexed by scope.
	Holders   [3]Holders
	Provinces Provinces
	Countries Countries
	Borders   Borders
	Realms    Realms
	// Sequence counts from 1. Its prefixes list all the holders of a scope.
	Sequence []Holder

	Buildings  *sparse.Store[Holder, defs.BuildingID, Building]
	TradeGoods *sparse.Store[Holder, defs.GoodID, fixed.Num]
	// Modifiers and Vars are indexed by scope. A variable at its default is absent.
	Modifiers [2]*sparse.Store[Holder, defs.ModifierID, Modifier]
	Vars      [2]*sparse.Store[Holder, defs.VarID, fixed.Num]
	// DenseVars has a column for each dense or world variable, by its ID.
	DenseVars [][]fixed.Num
	Ledger    Ledger

	// Expiry is indexed by scope.
	Expiry        [2]Wheel[Expiring]
	Constructions Constructions
	Delayed       Wheel[Delayed]
	// Fired is the Place of the latest delayed event.
	Fired   uint64
	Choices Choices
	Rolls   Rolls

	// What follows is derived from the above, and kept current with it.

	// Stats is indexed by ID.
	Stats []Stat
	Links Links
	// Works lists the buildings that the economy visits, by [WorkKind].
	Works [NoWork]Works
	// Lines runs parallel to Works[Simple].List.
	Lines []Line
	// Awake has, for each pulse, a bit for each of its events that could match.
	Awake [defs.OnOwnerChanged + 1][]uint64
}

// All lists the holders of a scope.
func (w *World) All(scope defs.Scope) []Holder {
	n := len(w.Holders[scope].ID) - 1
	return w.Sequence[:n:n]
}

// Holders names the rows of one scope.
type Holders struct {
	ID, Name []string
	// Hash is of the folded ID. Luck and checksums use it in place of the row.
	Hash []uint64
	// Row is keyed by folded ID.
	Row map[string]Holder
}

// Provinces holds what every province has, as the columns of a soa table.
type Provinces struct {
	Table       *soa.Table
	Owner       []CountryID
	Terrain     []defs.TerrainID
	Development []fixed.Num
	// Sea follows the terrain, and outlasts one that is missing.
	Sea []bool
}

// Countries holds what every country has, as the columns of a soa table.
type Countries struct {
	Table *soa.Table
	Color []uint32
	AI    []bool
}

// Building is a building in a province.
type Building struct {
	Level int32
	// Links is the first of its own links.
	Links int32
	// Work is its place in its list of works, if it is in one.
	Work int32
}

// Modifier is a modifier on a holder.
type Modifier struct {
	Stacks int32
	Links  int32
	// Timer is 0 for a permanent one.
	Timer Timer
}

// Key packs two numbers so that keys sort by the first and then the second.
type Key uint64

// NewKey packs first and second.
func NewKey[A, B ~uint16 | ~uint32](first A, second B) Key { return Key(first)<<32 | Key(second) }

// First returns the first number.
func (k Key) First() uint32 { return uint32(k >> 32) }

// Second returns the second number.
func (k Key) Second() uint32 { return uint32(k) }
