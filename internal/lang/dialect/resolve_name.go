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

func (r *resolver) This() *script.Type { return holderType(r.Scope) }

var (
	memberKinds = []defs.Kind{defs.KindStat, defs.KindVar, defs.KindGood}
	bareKinds   = append([]defs.Kind{defs.KindTerrain, defs.KindBuilding, defs.KindModifier}, memberKinds...)
)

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
	if use.Holder.Type != holderType(scope) {
		return nil, wrongHolder(use, holderType(scope), fmt.Sprintf("%q is a %s", use.Name, what))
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
	return &script.Node{Op: script.OpConst, Type: definitionType(e.Kind, e.Scope), Value: int64(e.Number)}, nil
}

// unavailable says where each of the engine's parameters works.
var unavailable = map[string]string{
	LevelParam.Name:         `a bare "level" works only in a building or modifier; elsewhere write level(x)`,
	PreviousOwnerParam.Name: `"previous_owner" works only in an event with on = "owner_changed"`,
}

func (r *resolver) builtin(use script.Use, unknown *missing) (*script.Node, error) {
	ops, global := named(use.Name, false), use.Bare || use.Holder.Type == WorldType
	i := slices.IndexFunc(ops, func(op Op) bool { return slices.Contains(builtins[op].on, use.Holder.Type) })
	if i < 0 && global {
		i = slices.IndexFunc(ops, func(op Op) bool { return builtins[op].on == nil })
	}
	switch slot := slices.IndexFunc(r.Params, func(p Param) bool { return p.Name == use.Name }); {
	case i >= 0:
		n := host(ops[i], builtins[ops[i]].result, use.Holder)
		n.Writable = builtins[ops[i]].writable
		return n, nil
	case !global:
	case use.Name == "world":
		return &script.Node{Op: script.OpConst, Type: WorldType, Value: 1}, nil
	case slot >= 0:
		return &script.Node{Op: script.OpParam, Type: r.Params[slot].Type, Value: int64(slot), Text: use.Name}, nil
	case unavailable[use.Name] != "":
		return nil, errors.New(unavailable[use.Name])
	}
	return nil, unknownName(use, ops, unknown)
}

// unknownName explains a name that means nothing here. The built-in names in ops are written so.
func unknownName(use script.Use, ops []Op, unknown *missing) error {
	for _, op := range ops {
		if on := builtins[op].on; on != nil {
			return wrongHolder(use, on[0], fmt.Sprintf("%q belongs to %s", use.Name, typeList(on)))
		}
	}
	if ops != nil || use.Name == "world" || unavailable[use.Name] != "" {
		return fmt.Errorf("%s has no %q; write it with nothing before it", use.Holder.Type.Name, use.Name)
	}
	if fn := named(use.Name, true); fn != nil {
		return fmt.Errorf("%q is a function; write %s", use.Name, builtins[fn[0]].usage)
	}
	others := append(appendNames(use.Others, false), LevelParam.Name, PreviousOwnerParam.Name, "world")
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
