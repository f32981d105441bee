package dialect

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// The types that every game has. A value is the number of the holder or definition; the world's is 1.
// An entity's type is Mortal.
var (
	ProvinceType = holderType(defs.ScopeProvince, "province")
	CountryType  = holderType(defs.ScopeCountry, "country")
	WorldType    = intern(script.Type{ID: "world", Name: "the world", Kind: holderKind, Scope: uint8(defs.ScopeWorld)})
	TerrainType  = definitionType(defs.KindTerrain)
	BuildingType = definitionType(defs.KindBuilding)
	GoodType     = definitionType(defs.KindGood)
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

// noun returns an ID without its mod.
func noun(id string) string { return id[strings.LastIndexByte(id, ':')+1:] }

func holderType(scope defs.Scope, id string) *script.Type {
	return intern(script.Type{ID: id, Name: article(noun(id)), Nullable: true, Mortal: scope > defs.ScopeWorld, Kind: holderKind, Scope: uint8(scope)})
}

// holder returns the type of a scope's holders.
func (n *Names) holder(scope defs.Scope) *script.Type { return n.holders[scope] }

// definitionType returns the type of any definition of a kind.
func definitionType(kind defs.Kind) *script.Type {
	return intern(script.Type{ID: string(kind), Name: article(noun(string(kind))), Nullable: true, Kind: string(kind)})
}

// scoped reports whether each definition of a kind is for one scope of its own choice.
func scoped(kind defs.Kind) bool { return kind == defs.KindModifier || kind == defs.KindEvent }

// heldBy returns the type of the definitions of a kind that are for a holder.
func heldBy(kind defs.Kind, holder *script.Type) *script.Type {
	wider := definitionType(kind)
	if !scoped(kind) {
		return wider
	}
	id := holder.ID + " " + string(kind)
	return intern(script.Type{ID: id, Name: article(noun(id)), Nullable: true, Wider: wider, Kind: string(kind), Scope: holder.Scope})
}

func listOf(item *script.Type) *script.Type {
	plural := noun(item.ID) + " values"
	switch item {
	case ProvinceType:
		plural = "provinces"
	case CountryType:
		plural = "countries"
	}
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

// TypeOf is the reverse of [Names.Type]. It is false for a list, an effect and the word none.
func TypeOf(typ *script.Type) (defs.Type, bool) {
	switch scope, isHolder := ScopeOf(typ); {
	case isHolder:
		return defs.Type{Form: defs.TypeHolder, Scope: scope}, true
	case KindOf(typ) != "":
		return defs.Type{Form: defs.TypeDefinition, Kind: KindOf(typ)}, true
	case typ == script.Bool:
		return defs.Type{Form: defs.TypeBoolean}, true
	}
	return defs.Type{}, typ == script.Number
}

// Type returns a declared type as scripts see it.
func (n *Names) Type(typ defs.Type) *script.Type {
	switch typ.Form {
	case defs.TypeBoolean:
		return script.Bool
	case defs.TypeHolder:
		return n.holder(typ.Scope)
	case defs.TypeDefinition:
		return definitionType(typ.Kind)
	}
	return script.Number
}

// typeKinds are the kinds of definition that name a type.
var typeKinds = []defs.Kind{defs.KindKind, defs.KindEntity}

// ParseType returns the type that name means to the mod from.
func (n *Names) ParseType(from, name string) (defs.Type, error) {
	e, err := n.Resolve(from, name, typeKinds...)
	if err == nil && e.Kind == defs.KindEntity {
		return defs.Type{Form: defs.TypeHolder, Scope: e.Scope}, nil
	} else if err == nil {
		return defs.Type{Form: defs.TypeDefinition, Kind: defs.Kind(e.ID())}, nil
	}
	unknown, ok := errors.AsType[*missing](err)
	if !ok {
		return defs.Type{}, err
	}
	builtIn := []*script.Type{script.Number, script.Bool, ProvinceType, CountryType}
	for _, kind := range defs.Kinds() {
		builtIn = append(builtIn, definitionType(kind))
	}
	words := make([]string, len(builtIn))
	for i, typ := range builtIn {
		words[i] = typ.ID
	}
	if i := slices.Index(words, ident.Fold(name)); i >= 0 {
		typ, _ := TypeOf(builtIn[i])
		return typ, nil
	}
	return defs.Type{}, fmt.Errorf("no type named %q: expected number, boolean, province, country or the name of a kind or an entity%s", name, unknown.advice(words))
}
