package defs

import "github.com/cadastre-sim/cadastre/defs/fixed"

// Held is a definition with a quantity: a level, a stock, a yield or a value.
type Held[ID ~uint16, N int | fixed.Num] struct {
	ID    ID
	Value N
}

// Holding is a definition of a declared kind that a holder starts with.
type Holding struct {
	Kind  Kind
	ID    DefID
	Level int
}

// StartValue is what a typed variable, or one key of a keyed one, starts as.
type StartValue struct {
	Var        VarID
	Key, Value Value
}

// Country is a country as mods declare it. A nil field was left out; an empty
// list that is not nil was written empty, so the seed does not fill it in.
type Country struct {
	ID, Name string
	// Color is "#rrggbb", or "" if left out.
	Color string
	AI    bool
	Goods []Held[GoodID, fixed.Num]
	// A modifier that is listed again gains a stack.
	Modifiers []ModifierID
	// Vars has the plain numbers, and Values the other variables.
	Vars   []Held[VarID, fixed.Num]
	Values []StartValue
	Has    []Holding
}

// Province is a province as mods declare it. A nil or zero field was left out; an
// empty list that is not nil was written empty, so the seed does not fill it in.
type Province struct {
	ID, Name string
	// Owner is the ID of a country. It points to "" for a province that is
	// declared to have no owner.
	Owner       *string
	Terrain     TerrainID
	Development *fixed.Num
	// Neighbors are province IDs. A border may be named from one side only.
	Neighbors []string
	Buildings []Held[BuildingID, int]
	Goods     []Held[GoodID, fixed.Num]
	// A modifier that is listed again gains a stack.
	Modifiers []ModifierID
	// Vars has the plain numbers, and Values the other variables.
	Vars   []Held[VarID, fixed.Num]
	Values []StartValue
	Has    []Holding
}

// Generate says what the seed adds to the declared provinces and countries.
type Generate struct {
	// Map makes the provinces "1" to Provinces, and the countries "c1" onward.
	Map                  bool
	Provinces, Countries int
	// Buildings is the average number in an owned province.
	Buildings fixed.Num
	// Goods is the starting stock of a country.
	Goods []Held[GoodID, fixed.Num]
}
