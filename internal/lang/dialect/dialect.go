// Package dialect is the game's vocabulary for the script language: its types, its
// built-in names and functions, and which definition a name means to which mod.
// The loader and a running world both check scripts through it, so they agree.
package dialect

import (
	"iter"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// The game's types. A value is the number of the holder or definition; the world's is 1.
var (
	ProvinceType = &script.Type{Name: "a province", Nullable: true}
	CountryType  = &script.Type{Name: "a country", Nullable: true}
	WorldType    = &script.Type{Name: "the world"}
	TerrainType  = &script.Type{Name: "a terrain", Nullable: true}
	BuildingType = &script.Type{Name: "a building"}
	GoodType     = &script.Type{Name: "a good"}
	// These two are indexed by scope.
	ModifierTypes = [...]*script.Type{{Name: "a province modifier"}, {Name: "a country modifier"}}
	EventTypes    = [...]*script.Type{{Name: "a province event"}, {Name: "a country event"}, {Name: "a world event"}}

	holderTypes = [...]*script.Type{ProvinceType, CountryType, WorldType}
	provinces   = &script.Type{Name: "a list of provinces", Item: ProvinceType}
	countries   = &script.Type{Name: "a list of countries", Item: CountryType}
)

// ScopeOf returns the scope of a province, a country or the world.
func ScopeOf(holder *script.Type) (defs.Scope, bool) {
	for scope, typ := range holderTypes {
		if typ == holder {
			return defs.Scope(scope), true
		}
	}
	return 0, false
}

// Op is the Code of a host node. Args[0] is always the holder.
type Op = uint8

// The operations. A comment gives the node's Value or Text, and its further Args.
const (
	Year Op = iota + 1
	Month
	Day
	RuleLevel
	PreviousOwner
	AllProvinces
	AllCountries
	ProvinceByID // Text is the folded ID
	CountryByID  // Text is the folded ID
	Owner
	Terrain
	Development
	Neighbors
	Owned
	Stat  // Value
	Var   // Value
	Stock // Value
	Has   // a definition
	Level // a definition
	HasTag
	Chance // the probability
	Random // lo, hi
	AddBuilding
	RemoveBuilding
	AddModifier // a modifier, and perhaps days
	RemoveModifier
	SetOwner // a country
	Fire     // an event, and perhaps days
)

// Context says where a script stands.
type Context struct {
	Names *Names
	// Mod is the mod whose names it sees, or "" for all of them.
	Mod   string
	Scope defs.Scope
	// Level and PreviousOwner make those two names available.
	Level, PreviousOwner bool
	// Province and Country say why an ID names nothing, or return nil.
	Province, Country func(id string) error
}

// Check checks source, as [script.Check] does.
func Check(source string, want *script.Type, ctx Context) (*script.Program, []script.Error) {
	return script.Check(source, want, &resolver{ctx, want == script.Statements})
}

// Uses yields the number of each definition that p, which may be nil, names in
// the given operation: each stat that it reads, say, or each event that it fires.
func Uses(p *script.Program, op Op) iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		if p == nil {
			return
		}
		for n := range p.Root().All() {
			if n.Op != script.OpHost || n.Code != op {
				continue
			}
			if len(n.Args) > 1 {
				if n = n.Args[1]; n.Op != script.OpConst {
					continue
				}
			}
			if !yield(uint16(n.Value)) {
				return
			}
		}
	}
}
