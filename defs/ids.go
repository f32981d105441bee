package defs

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Each kind of definition has its own ID type, so that mixing two up does not
// compile. IDs count from 1 in load order, and 0 means none. They hold for one
// [Set] only: store the string ID instead.
type (
	// TerrainID is the number of a [Terrain].
	TerrainID uint16
	// GoodID is the number of a [Good].
	GoodID uint16
	// StatID is the number of a [Stat].
	StatID uint16
	// VarID is the number of a [Var].
	VarID uint16
	// BuildingID is the number of a [Building].
	BuildingID uint16
	// ModifierID is the number of a [Modifier].
	ModifierID uint16
	// EventID is the number of an [Event].
	EventID uint16
	// ActionID is the number of an [Action].
	ActionID uint16
	// KindID is the number of a [DeclaredKind].
	KindID uint16
	// FieldID is the number of a [Field].
	FieldID uint16
	// FunctionID is the number of a [Function].
	FunctionID uint16
	// EntityID is the number of an [Entity].
	EntityID uint16
	// DefID is the number of a definition within its kind, whatever the kind.
	DefID uint16
)

// Limits on what mods define.
const (
	// MaxPerKind is the most definitions that one kind holds.
	MaxPerKind = 65_000
	// MaxLevel is the highest level of a building, and the most stacks of a modifier.
	MaxLevel = 1_000_000
	// MaxDays is the longest duration or delay: 100,000 years.
	MaxDays = 36_500_000
	// MaxEntityKinds is the most kinds of entity.
	MaxEntityKinds = 200
	// MaxParams is the most parameters of one function, event or action.
	MaxParams = script.MaxParams
)

// Kind is a kind of definition, spelled as in a mod's files. That of a
// [DeclaredKind] is its full ID, such as "crown:religion".
type Kind string

// The kinds of definition.
const (
	KindTerrain  Kind = "terrain"
	KindGood     Kind = "good"
	KindStat     Kind = "stat"
	KindVar      Kind = "var"
	KindBuilding Kind = "building"
	KindModifier Kind = "modifier"
	KindEvent    Kind = "event"
	KindAction   Kind = "action"
)

// The kinds of definition that add to the format itself.
const (
	KindKind     Kind = "kind"
	KindField    Kind = "field"
	KindFunction Kind = "function"
	KindEntity   Kind = "entity"
)

// Kinds lists the eight built-in kinds of definition. [Set.Kinds] has all.
func Kinds() []Kind {
	return []Kind{KindTerrain, KindGood, KindStat, KindVar, KindBuilding, KindModifier, KindEvent, KindAction}
}

// Scope says what holds a stat, variable or modifier, or what a rule runs on.
type Scope uint8

// The built-in scopes. Each [Entity] has one after them.
const (
	ScopeProvince Scope = iota
	ScopeCountry
	ScopeWorld
)

// String returns a built-in scope as a mod spells it. [Set.ScopeName] knows all.
func (s Scope) String() string {
	if s > ScopeWorld {
		return fmt.Sprintf("Scope(%d)", uint8(s))
	}
	return [...]string{"province", "country", "world"}[s]
}
