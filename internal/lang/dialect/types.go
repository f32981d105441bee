package dialect

import (
	"sync"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// The types that every game has. A value is the number of the holder or definition; the world's is 1.
var (
	ProvinceType = holderType(defs.ScopeProvince)
	CountryType  = holderType(defs.ScopeCountry)
	WorldType    = holderType(defs.ScopeWorld)
	TerrainType  = definitionType(defs.KindTerrain, defs.ScopeProvince)
	BuildingType = definitionType(defs.KindBuilding, defs.ScopeProvince)
	GoodType     = definitionType(defs.KindGood, defs.ScopeProvince)
)

// holderKind is the Kind of a holder's type. No kind of definition is spelled so.
const holderKind = "(holder)"

// types gives equal types one address, in every set.
var types sync.Map

func intern(typ script.Type) *script.Type {
	known, ok := types.Load(typ)
	if !ok {
		known, _ = types.LoadOrStore(typ, new(typ))
	}
	shared, _ := known.(*script.Type)
	return shared
}

func holderType(scope defs.Scope) *script.Type {
	typ := script.Type{ID: scope.String(), Name: article(scope.String()), Nullable: true, Kind: holderKind, Scope: uint8(scope)}
	if scope == defs.ScopeWorld {
		typ.Name, typ.Nullable = "the world", false
	}
	return intern(typ)
}

// definitionType returns the type of the definitions of a kind that a scope holds.
func definitionType(kind defs.Kind, scope defs.Scope) *script.Type {
	id := string(kind)
	if kind == defs.KindModifier || kind == defs.KindEvent {
		id = scope.String() + " " + id
	}
	return intern(script.Type{ID: id, Name: article(id), Nullable: kind == defs.KindTerrain, Kind: string(kind), Scope: uint8(scope)})
}

func listOf(item *script.Type, plural string) *script.Type {
	return intern(script.Type{ID: "list of " + item.ID, Name: "a list of " + plural, Item: item})
}

// ScopeOf returns the scope of a holder's type, and false for any other type.
func ScopeOf(holder *script.Type) (defs.Scope, bool) {
	if holder.Kind != holderKind {
		return 0, false
	}
	return defs.Scope(holder.Scope), true
}

// KindOf returns the kind of a definition's type, and "" for any other type.
func KindOf(typ *script.Type) defs.Kind {
	if typ.Kind == holderKind {
		return ""
	}
	return defs.Kind(typ.Kind)
}
