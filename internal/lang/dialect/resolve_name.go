package dialect

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

type resolver struct {
	Context
	// statements allows luck and effects.
	statements bool
}

func (r *resolver) This() *script.Type { return holderTypes[r.Scope] }

var (
	memberKinds = []defs.Kind{defs.KindStat, defs.KindVar, defs.KindGood}
	bareKinds   = append([]defs.Kind{defs.KindTerrain, defs.KindBuilding, defs.KindModifier}, memberKinds...)
)

// builtin is a name that the engine gives. One with no holder is written bare, in
// any scope.
type builtin struct {
	name   string
	holder *script.Type
	op     Op
	typ    *script.Type
}

var builtins = []builtin{
	{"owner", ProvinceType, Owner, CountryType},
	{"terrain", ProvinceType, Terrain, TerrainType},
	{"development", ProvinceType, Development, script.Number},
	{"neighbors", ProvinceType, Neighbors, provinces},
	{"provinces", CountryType, Owned, provinces},
	{"provinces", nil, AllProvinces, provinces},
	{"countries", nil, AllCountries, countries},
	{"year", nil, Year, script.Number},
	{"month", nil, Month, script.Number},
	{"day", nil, Day, script.Number},
	{"level", nil, RuleLevel, script.Number},
	{"previous_owner", nil, PreviousOwner, CountryType},
	{"world", nil, 0, WorldType},
}

func host(op Op, typ *script.Type, args ...*script.Node) *script.Node {
	return &script.Node{Op: script.OpHost, Code: op, Type: typ, Args: args}
}

func (r *resolver) Name(use script.Use) (*script.Node, error) {
	if _, ok := ScopeOf(use.Holder.Type); !ok {
		return nil, fmt.Errorf("%s has no %q; only a province, a country or the world goes before a dot", use.Holder.Type.Name, use.Name)
	}
	kinds := memberKinds
	if use.Bare {
		kinds = bareKinds
	}
	entry, err := r.Names.Resolve(r.Mod, use.Name, kinds...)
	if err == nil {
		return definition(use, entry)
	}
	var unknown *missing
	if !errors.As(err, &unknown) {
		return nil, err
	}
	return r.builtin(use, unknown)
}

func definition(use script.Use, e Entry) (*script.Node, error) {
	if e.Broken {
		return nil, script.ErrReported
	}
	op, scope, what := Stat, e.Scope, e.Scope.String()+" stat"
	switch e.Kind {
	case defs.KindStat:
	case defs.KindVar:
		op, what = Var, scope.String()+" variable"
	case defs.KindGood:
		op, scope, what = Stock, defs.ScopeCountry, "good, which countries stock"
	default:
		return constant(e)
	}
	if use.Holder.Type != holderTypes[scope] {
		return nil, wrongHolder(use, holderTypes[scope], fmt.Sprintf("%q is a %s", use.Name, what))
	}
	n := host(op, script.Number, use.Holder)
	n.Value, n.Writable = int64(e.Number), op != Stat
	return n, nil
}

// constant returns a definition as a value.
func constant(e Entry) (*script.Node, error) {
	if e.Broken {
		return nil, script.ErrReported
	}
	n := &script.Node{Op: script.OpConst, Value: int64(e.Number)}
	switch e.Kind {
	case defs.KindTerrain:
		n.Type = TerrainType
	case defs.KindBuilding:
		n.Type = BuildingType
	case defs.KindGood:
		n.Type = GoodType
	case defs.KindModifier:
		n.Type = ModifierTypes[e.Scope]
	default:
		n.Type = EventTypes[e.Scope]
	}
	return n, nil
}

func (r *resolver) builtin(use script.Use, unknown *missing) (*script.Node, error) {
	i := slices.IndexFunc(builtins, func(b builtin) bool {
		return b.name == use.Name && (b.holder == use.Holder.Type || b.holder == nil && (use.Bare || use.Holder.Type == WorldType))
	})
	if i < 0 {
		return nil, unknownName(use, unknown)
	}
	switch b := builtins[i]; {
	case b.typ == WorldType:
		return &script.Node{Op: script.OpConst, Type: WorldType, Value: 1}, nil
	case b.op == RuleLevel && !r.Level:
		return nil, errors.New(`a bare "level" works only in a building or modifier; elsewhere write level(x)`)
	case b.op == PreviousOwner && !r.PreviousOwner:
		return nil, errors.New(`"previous_owner" works only in an event with on = "owner_changed"`)
	default:
		n := host(b.op, b.typ, use.Holder)
		n.Writable = b.op == Development
		return n, nil
	}
}

func unknownName(use script.Use, unknown *missing) error {
	others := use.Others
	for _, b := range builtins {
		switch {
		case b.name != use.Name:
			others = append(others, b.name)
		case b.holder == nil:
			return fmt.Errorf("%s has no %q; write it with nothing before it", use.Holder.Type.Name, use.Name)
		default:
			return wrongHolder(use, b.holder, fmt.Sprintf("%q belongs to %s", use.Name, b.holder.Name))
		}
	}
	if _, ok := functions[use.Name]; ok {
		return fmt.Errorf("%q is a function; write %s", use.Name, functions[use.Name].usage)
	}
	if use.Bare {
		return fmt.Errorf("nothing is named %q%s", use.Name, unknown.advice(others))
	}
	return fmt.Errorf("%s has no %q%s", use.Holder.Type.Name, use.Name, unknown.advice(others))
}

// wrongHolder explains a name used on the wrong kind of holder.
func wrongHolder(use script.Use, right *script.Type, fact string) error {
	here := "this rule runs on"
	if !use.Bare {
		here = "what stands before the dot is"
	}
	var advice string
	switch {
	case right == WorldType:
		advice = "write world." + use.Name
	case right == CountryType && use.Holder.Type == ProvinceType:
		advice = "write owner." + use.Name
	case right == CountryType:
		advice = fmt.Sprintf(`reach a country first, as in country("id").%s`, use.Name)
	default:
		advice = fmt.Sprintf(`reach a province first, as in province("id").%s or with "p in provinces"`, use.Name)
	}
	return fmt.Errorf("%s, but %s %s; %s", fact, here, use.Holder.Type.Name, advice)
}
