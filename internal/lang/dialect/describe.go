package dialect

import (
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/annex"
)

// These are the Kinds of the names that a definition brings with it. The Number is
// that of the definition.
const (
	// KindList is the list of a declared kind, and KindSingle the one of it that is held.
	KindList   defs.Kind = "list"
	KindSingle defs.Kind = "held kind"
	// KindInverse is the inverse of a var. Its Scope is that which has the list.
	KindInverse defs.Kind = "inverse"
)

// These stand for several kinds in a search.
const (
	AnyDeclared defs.Kind = "(declared)"
	AnyHeld     defs.Kind = "(held)"
)

// shapes is what scripts need to know of definitions beyond their names.
type shapes struct {
	// vars leaves out the plain numbers, and params the events that have none.
	vars, fields map[uint16]valueShape
	params       map[uint16][]defs.Param
	kinds        map[defs.Kind]kindShape
	numbered     map[uint16]defs.Kind
	// moves has the entities with a move table.
	moves map[defs.Scope]bool
	// fieldsOf has the names of each kind's fields.
	fieldsOf map[defs.Kind]*directory
}

type valueShape struct {
	typ, key defs.Type
	keyed    bool
	// owner is the scope of a var.
	owner defs.Scope
}

type kindShape struct {
	held, broken bool
	scope        defs.Scope
}

func newShapes() shapes {
	return shapes{
		map[uint16]valueShape{}, map[uint16]valueShape{}, map[uint16][]defs.Param{},
		map[defs.Kind]kindShape{}, map[uint16]defs.Kind{}, map[defs.Scope]bool{}, map[defs.Kind]*directory{},
	}
}

// derive adds a name, given as a full ID or "" for none, that e brings with it.
func (n *Names) derive(e Entry, kind defs.Kind, id string, scope defs.Scope) {
	if mod, name := split(id); name != "" {
		n.Add(Entry{Kind: kind, Mod: mod, Name: name, Number: e.Number, Scope: scope, Broken: e.Broken})
	}
}

// DescribeKind notes the List, Held, Scope and Single of a kind. Like the other
// Describe methods, it is called once, before any script is checked.
func (n *Names) DescribeKind(e Entry, kind defs.DeclaredKind) {
	id := defs.Kind(e.ID())
	n.kinds[id], n.numbered[e.Number] = kindShape{kind.Held, e.Broken, kind.Scope}, id
	n.derive(e, KindList, kind.List, kind.Scope)
	if kind.Single {
		n.derive(e, KindSingle, e.ID(), kind.Scope)
	}
}

// DescribeVar notes the Type, Keyed, Key and Inverse of a var. A plain number needs no call.
func (n *Names) DescribeVar(e Entry, v defs.Var) {
	if !v.Plain() {
		n.vars[e.Number] = valueShape{v.Type, v.Key, v.Keyed, e.Scope}
	}
	target := v.Type
	if v.Keyed {
		target = v.Key
	}
	e.Broken = e.Broken || target.Form != defs.TypeHolder
	n.derive(e, KindInverse, v.Inverse, target.Scope)
}

// DescribeField notes the Of, Type, Keyed and Key of a field, whose Name is "KIND.name".
func (n *Names) DescribeField(e Entry, field defs.Field) {
	n.fields[e.Number] = valueShape{typ: field.Type, key: field.Key, keyed: field.Keyed}
	if n.fieldsOf[field.Of] == nil {
		n.fieldsOf[field.Of] = n.empty()
	}
	e.Name = e.Name[strings.LastIndexByte(e.Name, '.')+1:]
	n.fieldsOf[field.Of].Add(e)
}

// DescribeEvent notes the parameters of an event.
func (n *Names) DescribeEvent(e Entry, params []defs.Param) {
	if len(params) > 0 {
		n.params[e.Number] = params
	}
}

// Field returns the field of a kind that name means to the mod from. Its Name is without the kind.
func (n *Names) Field(from, name string, of defs.Kind) (Entry, error) {
	fields := n.fieldsOf[of]
	if fields == nil {
		fields = n.empty()
	}
	return fields.Resolve(from, name, defs.KindField)
}

// Index builds the table of a set whose definitions are complete, and keeps it on the set.
func Index(set *defs.Set) { annex.Set(set, index(set)) }

// NamesOf returns the table that [Index] kept, which any number of goroutines may
// share. For a set that no loader made, it builds one.
func NamesOf(set *defs.Set) *Names {
	if n := annex.Get[Names](set); n != nil {
		return n
	}
	return index(set)
}

func index(set *defs.Set) *Names {
	n := NewNames(set.Mods)
	n.functions = set.Functions
	for _, kind := range set.Kinds() {
		for i, header := range set.Headers(kind) {
			mod, name, _ := strings.Cut(header.ID, ":")
			n.Add(n.described(set, Entry{Kind: kind, Mod: mod, Name: name, Number: uint16(i + 1)}))
		}
	}
	return n
}

// described notes all that set says of e, and returns it with its scope.
func (n *Names) described(set *defs.Set, e Entry) Entry {
	switch e.Kind {
	case defs.KindStat:
		e.Scope = set.Stats.Get(defs.StatID(e.Number)).Scope
	case defs.KindModifier:
		e.Scope = set.Modifiers.Get(defs.ModifierID(e.Number)).Scope
	case defs.KindAction:
		e.Scope = set.Actions.Get(defs.ActionID(e.Number)).Scope
	case defs.KindFunction:
		e.Scope = set.Functions.Get(defs.FunctionID(e.Number)).Scope
	case defs.KindVar:
		v := set.Vars.Get(defs.VarID(e.Number))
		e.Scope = v.Scope
		n.DescribeVar(e, v)
	case defs.KindEvent:
		event := set.Events.Get(defs.EventID(e.Number))
		e.Scope = event.Scope
		n.DescribeEvent(e, event.Params)
	case defs.KindKind:
		kind := set.Declared.Get(defs.KindID(e.Number))
		e.Scope = kind.Scope
		n.DescribeKind(e, kind)
	case defs.KindEntity:
		n.DescribeEntity(e, set.Entities.Get(defs.EntityID(e.Number)))
	case defs.KindField:
		n.DescribeField(e, set.Fields.Get(defs.FieldID(e.Number)))
	default:
		e.Scope = n.kinds[e.Kind].scope
	}
	return e
}
