package dialect

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// class is a set of the sorts of thing that may stand before a dot.
type class uint8

const (
	onProvince class = 1 << iota
	onCountry
	onWorld
	onEntity
	onMover
	onDefinition
	onTerrain
	onBuildable

	// onKeeper is every holder that can have things.
	onKeeper = onProvince | onCountry | onEntity
	onHolder = onKeeper | onMover | onWorld
)

var classNames = [...]string{"a province", "a country", "the world", "an entity", "an entity with a move table", "a definition", "a terrain", "a building or one of a held kind"}

func (c class) String() string {
	var words []string
	for bit, word := range classNames {
		if sort := class(1 << bit); c&sort != 0 && (sort != onMover || c&onEntity == 0) {
			words = append(words, word)
		}
	}
	return orList(words)
}

func (n *Names) classOf(typ *script.Type) class {
	switch kind := KindOf(typ); {
	case typ == ProvinceType:
		return onProvince
	case typ == CountryType:
		return onCountry
	case typ == WorldType:
		return onWorld
	case typ.Mortal && n.moves[defs.Scope(typ.Scope)]:
		return onEntity | onMover
	case typ.Mortal:
		return onEntity
	case typ == TerrainType:
		return onDefinition | onTerrain
	case typ == BuildingType || n.kinds[kind].held:
		return onDefinition | onBuildable
	case kind != "":
		return onDefinition
	}
	return 0
}

// fitting returns the one of ops that works on a class, or else the one that is
// written bare if global allows that, or else 0.
func fitting(ops []Op, on class, global bool) (found Op) {
	for _, op := range ops {
		if builtins[op].on&on != 0 {
			return op
		} else if builtins[op].on == 0 && global {
			found = op
		}
	}
	return found
}

// classOfAll returns what any of ops works on. Definitions count only if no holder does.
func classOfAll(ops []Op) (on class) {
	for _, op := range ops {
		on |= builtins[op].on
	}
	if on&onHolder != 0 {
		return on & onHolder
	}
	return on
}

// wrongClass explains a built-in that works only on others.
func wrongClass(use script.Use, right class, fact string) error {
	switch {
	case right&onProvince != 0:
		return wrongHolder(use, ProvinceType, fact)
	case right&onCountry != 0:
		return wrongHolder(use, CountryType, fact)
	case right == onMover && use.Holder.Type.Mortal:
		return misplaced(use, fact, fmt.Sprintf("add [entity.%s.move]", noun(use.Holder.Type.ID)))
	}
	return misplaced(use, fact, "write it after one, as in x."+use.Name)
}

// wrongHolder explains a name used on the wrong kind of holder.
func wrongHolder(use script.Use, right *script.Type, fact string) error {
	var advice string
	switch scope, _ := ScopeOf(right); {
	case scope == defs.ScopeWorld:
		advice = "write world." + use.Name
	case right.Mortal:
		advice = fmt.Sprintf(`reach %s first, as in %s("id").%s or through a list`, right.Name, noun(right.ID), use.Name)
	case scope == defs.ScopeProvince && use.Holder.Type.Mortal:
		advice = "write location." + use.Name
	case scope == defs.ScopeCountry && (use.Holder.Type == ProvinceType || use.Holder.Type.Mortal):
		advice = "write owner." + use.Name
	case scope == defs.ScopeCountry:
		advice = fmt.Sprintf(`reach a country first, as in country("id").%s`, use.Name)
	default:
		advice = fmt.Sprintf(`reach a province first, as in province("id").%s or with "p in provinces"`, use.Name)
	}
	return misplaced(use, fact, advice)
}

func misplaced(use script.Use, fact, advice string) error {
	here := "this rule runs on"
	if !use.Bare {
		here = "what stands before the dot is"
	}
	return fmt.Errorf("%s, but %s %s; %s", fact, here, use.Holder.Type.Name, advice)
}
