package dialect

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

type resolver struct{ Context }

func (r *resolver) This() *script.Type { return r.Names.holder(r.Scope) }

var (
	memberKinds = []defs.Kind{defs.KindStat, defs.KindVar, defs.KindGood, KindList, KindSingle, KindInverse, KindEntityList}
	bareKinds   = append([]defs.Kind{defs.KindTerrain, defs.KindBuilding, defs.KindModifier, AnyDeclared}, memberKinds...)
	// kindLists are the lists of the built-in kinds.
	kindLists = map[string]defs.Kind{"buildings": defs.KindBuilding, "modifiers": defs.KindModifier, "goods": defs.KindGood}
	// anyHolding is wanted where several kinds of definition would do.
	anyHolding = &script.Type{}
)

func theWorld() *script.Node { return &script.Node{Op: script.OpConst, Type: WorldType, Value: 1} }

// Name takes a bare name for a definition itself where its usual meaning would not fit.
// So a good's name is its stock, except where a good is expected.
func (r *resolver) Name(use script.Use) (*script.Node, error) {
	n, err := r.usual(use)
	var kinds []defs.Kind
	switch {
	case !use.Bare || use.Key != nil:
	case use.Dotted || use.Want == anyHolding:
		if err != nil || n.Type == script.Number || r.yields(use.Name) {
			kinds = []defs.Kind{defs.KindStat, defs.KindVar, defs.KindEvent, defs.KindAction}
			kinds = append(slices.DeleteFunc(kinds, func(kind defs.Kind) bool { return r.Names.fieldsOf[kind] == nil }), defs.KindGood)
		}
	case use.Want != nil && KindOf(use.Want) != "" && (err != nil || !n.Type.Fits(use.Want)):
		kinds = []defs.Kind{KindOf(use.Want)}
	}
	if kinds != nil {
		if e, unresolved := r.Names.Resolve(r.Mod, use.Name, kinds...); unresolved == nil {
			return r.constant(e)
		}
	}
	return n, err
}

// yields reports whether the usual meaning of a bare name is one that gives way.
func (r *resolver) yields(name string) bool {
	found := r.Names.find(r.Mod, name, bareKinds)
	mod, _ := split(name)
	return mod == "" && len(found) == 1 && r.Names.yielded(r.Mod, found[0])
}

// usual looks among what mods define, and then among the built-ins.
func (r *resolver) usual(use script.Use) (*script.Node, error) {
	var e Entry
	var err error
	switch on := r.Names.classOf(use.Holder.Type); {
	case on == 0:
		return nil, fmt.Errorf("%s has no %q; only a holder, such as a province, or a definition goes before a dot", use.Holder.Type.Name, use.Name)
	case on&onDefinition != 0:
		e, err = r.Names.Field(r.Mod, use.Name, KindOf(use.Holder.Type))
	case use.Bare:
		e, err = r.Names.Resolve(r.Mod, use.Name, bareKinds...)
	default:
		e, err = r.Names.Resolve(r.Mod, use.Name, memberKinds...)
	}
	if unknown, ok := errors.AsType[*missing](err); ok {
		return r.builtin(use, unknown)
	} else if err != nil {
		return nil, err
	}
	return r.defined(use, e)
}

func (r *resolver) defined(use script.Use, e Entry) (*script.Node, error) {
	if e.Broken {
		return nil, script.ErrReported
	}
	holder, n := r.Names.holder(e.Scope), (*script.Node)(nil)
	what := noun(holder.ID) + " "
	switch e.Kind {
	case defs.KindField:
		return r.value(use, e.Number, r.Names.fields[e.Number], Field, FieldAt, FieldKeys), nil
	case KindList:
		return r.kindList(use, r.Names.numbered[e.Number])
	case KindEntityList:
		return r.entityList(use, e)
	case defs.KindStat:
		n, what = host(Stat, number, e.Number, use.Holder), what+"stat"
	case defs.KindVar:
		n, what = r.value(use, e.Number, r.Names.vars[e.Number], Var, VarAt, VarKeys), what+"variable"
	case defs.KindGood:
		n, holder, what = host(Stock, number, e.Number, use.Holder), CountryType, "good, which countries stock"
	case KindInverse:
		n, what = host(Inverse, listOf(r.Names.holder(r.Names.vars[e.Number].owner)), e.Number, use.Holder), what+"list"
	case KindSingle:
		n, what = host(Single, definitionType(r.Names.numbered[e.Number]), 0, use.Holder), "kind that "+holder.Name+" holds"
	default:
		return r.constant(e)
	}
	if use.Holder.Type != holder {
		return nil, wrongHolder(use, holder, fmt.Sprintf("%q is %s", use.Name, article(what)))
	}
	return n, nil
}

// value returns a var or a field, by one of three operations.
func (r *resolver) value(use script.Use, id uint16, shape valueShape, whole, at, keys Op) *script.Node {
	typ, key := r.Names.Type(shape.typ), r.Names.Type(shape.key)
	switch {
	case !shape.keyed:
		return host(whole, typ, id, use.Holder)
	case use.Key != nil:
		return host(at, typ, id, use.Holder, use.Key(key))
	}
	return host(keys, listOf(key), id, use.Holder)
}

// kindList returns what a holder has of a kind, or all that are defined.
func (r *resolver) kindList(use script.Use, kind defs.Kind) (*script.Node, error) {
	holder, keeper := use.Holder.Type, r.keeper(kind)
	switch {
	case holder == WorldType || keeper == nil && !scoped(kind) && use.Bare:
		return host(Defined, listOf(definitionType(kind)), 0, use.Holder), nil
	case holder == keeper || scoped(kind) || kind == defs.KindGood && holder == CountryType:
		return host(Holdings, listOf(heldBy(kind, holder)), 0, use.Holder), nil
	case keeper == nil:
		return nil, fmt.Errorf("nothing holds %s, so %s has no %q; write world.%[3]s", definitionType(kind).Name, holder.Name, use.Name)
	}
	err := wrongHolder(use, keeper, fmt.Sprintf("%q is what %s has", use.Name, keeper.Name))
	return nil, fmt.Errorf("%w, or world.%s for all that are defined", err, use.Name)
}

// keeper returns the one type of holder that has the definitions of a kind, or nil.
func (r *resolver) keeper(kind defs.Kind) *script.Type {
	if shape := r.Names.kinds[kind]; shape.held {
		return r.Names.holder(shape.scope)
	} else if kind == defs.KindBuilding || kind == defs.KindGood {
		return ProvinceType
	}
	return nil
}

// constant returns a definition as a value.
func (r *resolver) constant(e Entry) (*script.Node, error) {
	if e.Broken || r.Names.kinds[e.Kind].broken {
		return nil, script.ErrReported
	}
	return &script.Node{Op: script.OpConst, Type: heldBy(e.Kind, r.Names.holder(e.Scope)), Value: int64(e.Number)}, nil
}

func (r *resolver) builtin(use script.Use, unknown *missing) (*script.Node, error) {
	ops, on := named(use.Name, false), r.Names.classOf(use.Holder.Type)
	global := use.Bare || on == onWorld
	slot := slices.IndexFunc(r.Params, func(p Param) bool { return p.given && p.Name == use.Name })
	switch op := fitting(ops, on, global); {
	case op != 0:
		return builtinName(use, op)
	case on&onDefinition != 0:
		return nil, fmt.Errorf("%s has no field %q%s", use.Holder.Type.Name, use.Name, unknown.advice(appendNames(nil, false, on)))
	case kindLists[use.Name] != "":
		return r.kindList(use, kindLists[use.Name])
	case !global:
	case use.Name == "world":
		return theWorld(), nil
	case use.Name == "definition" && use.Bare:
		return r.definition()
	case slot >= 0:
		return &script.Node{Op: script.OpParam, Type: r.Params[slot].Type, Value: int64(slot), Text: use.Name}, nil
	case unavailable[use.Name] != "":
		return nil, errors.New(unavailable[use.Name])
	}
	return nil, unknownName(use, ops, unknown)
}

func builtinName(use script.Use, op Op) (*script.Node, error) {
	b := &builtins[op]
	n := host(op, b.result, 0, use.Holder)
	switch {
	case b.key == nil:
		return n, nil
	case use.Key == nil:
		return nil, fmt.Errorf("%q needs %s in brackets, as in %[1]s[g]", use.Name, b.key.Name)
	}
	if n.Args = append(n.Args, use.Key(b.key)); op == StockAt {
		return stockAt(n), nil
	}
	return n, nil
}

// stockAt makes stock[gold] the same as gold.
func stockAt(n *script.Node) *script.Node {
	if good := n.Args[1]; good.Op == script.OpConst && good.Value != 0 {
		n.Code, n.Value, n.Args = Stock, good.Value, n.Args[:1]
	}
	return n
}

func (r *resolver) definition() (*script.Node, error) {
	if kind := r.Definition.Kind; !slices.Contains(defs.Kinds(), kind) && !declared(kind) {
		return nil, errors.New(`"definition" works only in the scripts of a definition such as a building or an event; give it to a function as an argument`)
	}
	return r.constant(r.Definition)
}

// unknownName explains a name that means nothing here. The built-in names in ops are written so.
func unknownName(use script.Use, ops []Op, unknown *missing) error {
	others := []string{LevelParam.Name, PreviousOwnerParam.Name, "world", "definition"}
	switch on, functions := classOfAll(ops), named(use.Name, true); {
	case on != 0:
		return wrongClass(use, on, fmt.Sprintf("%q belongs to %s", use.Name, on))
	case ops != nil || slices.Contains(others, use.Name):
		return fmt.Errorf("%s has no %q; write it with nothing before it", use.Holder.Type.Name, use.Name)
	case functions != nil:
		return fmt.Errorf("%q is a function; write %s", use.Name, builtins[functions[0]].usage)
	}
	others = slices.AppendSeq(appendNames(append(others, use.Others...), false, onHolder), maps.Keys(kindLists))
	if use.Bare {
		return fmt.Errorf("nothing is named %q%s", use.Name, unknown.advice(others))
	}
	return fmt.Errorf("%s has no %q%s", use.Holder.Type.Name, use.Name, unknown.advice(others))
}
