// Package wording tells a player why a command is refused and what it would do, from the
// checked trees of its scripts. It changes nothing, rolls no dice, and has no part in a tick.
package wording

import (
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// maxSteps bounds the nodes that one telling visits, however its loops and calls nest.
const maxSteps = 4000

// teller tells of one command.
type teller struct {
	w   *rules.World
	set *defs.Set
	// you is the country that is told, and home the holder that its command is about.
	you       state.Row
	home      int64
	homeScope defs.Scope
	compiled  map[*script.Node]rules.Value
	steps     int
	scene
}

// scene is what is known at one point of a script.
type scene struct {
	this   binding
	params [defs.MaxParams]binding
	locals map[int64]binding
	// focus counts the loops and the like that are being told for any item. The innermost's item is "it".
	focus int
	// written has the numbers that the script has assigned so far, and hazy what else it may have changed.
	written map[cell]int64
	hazy    map[topic]bool
}

// binding is a value, or what to call one that is not known.
type binding struct {
	known bool
	raw   int64
	label string
	// focus is that of the scene in which it is "it", or 0.
	focus int
	// fresh is negative for a holder that the script has spawned, and stands for it in a cell.
	fresh int64
}

func exactly(raw int64) binding { return binding{known: true, raw: raw} }

// cell is one number that scripts assign to.
type cell struct {
	code        dialect.Op
	id          int64
	holder, key int64
}

// topic is something that scripts read, whoever has it.
type topic struct {
	code dialect.Op
	id   int64
	kind defs.Kind
}

func newTeller(w *rules.World, c verbs.Command) *teller {
	t := &teller{w: w, set: w.Rules.Set, you: c.Country, homeScope: c.Scope, compiled: map[*script.Node]rules.Value{}}
	t.home = int64(w.Tables[c.Scope].Ref(c.Holder))
	t.scene = scene{this: exactly(t.home), locals: map[int64]binding{}, written: map[cell]int64{}, hazy: map[topic]bool{}}
	switch c.Verb {
	case verbs.Build:
		t.params[0] = exactly(int64(rules.Whole(w.Level(c.Holder, c.Item) + 1)))
	case verbs.Demolish:
		t.params[0] = exactly(int64(rules.Whole(w.Level(c.Holder, c.Item))))
	case verbs.Choose:
		if choice := w.Choice(c.Event, c.Holder, &c.Args, c.Given); choice != 0 {
			c.Args, c.Given = w.Choices.Args.Get(int(choice)), rules.AllArgs
		}
		fallthrough
	default:
		for i := range t.params {
			t.params[i] = binding{known: c.Given>>i&1 != 0, raw: c.Args[i]}
		}
	}
	return t
}

// aside returns a function that puts the scene back as it is now.
func (t *teller) aside() (back func()) {
	was := t.scene
	t.locals, t.written, t.hazy = maps.Clone(t.locals), maps.Clone(t.written), maps.Clone(t.hazy)
	return func() { t.scene = was }
}

// anyItem returns a binding that stands for each of a list's items, and is "it" until the scene is put back.
func (t *teller) anyItem(label string) binding {
	t.focus++
	return binding{label: label, focus: t.focus}
}

// spent counts a step, and reports whether there have been too many.
func (t *teller) spent() bool {
	t.steps++
	return t.steps > maxSteps
}

func root(s *defs.Script) *script.Node { return (*script.Program)(s).Root() }

func is(n *script.Node, code dialect.Op) bool { return n.Op == script.OpHost && n.Code == code }

// bound returns the binding of a node that is a variable of any sort.
func (t *teller) bound(n *script.Node) (binding, bool) {
	switch n.Op {
	case script.OpThis:
		return t.this, true
	case script.OpParam:
		return t.params[n.Value], true
	case script.OpLocal:
		return t.locals[n.Value], true
	}
	return binding{}, false
}

// knows reports whether n can be worked out now, with no luck and no effect. The slots in
// inner are those of n's own variables.
func (t *teller) knows(n *script.Node, inner []int64) bool {
	if b, ok := t.bound(n); ok {
		return b.known || n.Op == script.OpLocal && slices.Contains(inner, n.Value)
	}
	if n.Rolls || n.Writes || n.Type == script.Statements || n.Op == script.OpHost && t.isHazy(n) {
		return false
	}
	for i, arg := range n.Args {
		if i == 1 && (n.Op == script.OpLet || n.Op.IsLoop()) {
			inner = append(slices.Clip(inner), n.Value)
		}
		if ignored := i == 0 && n.Op == script.OpHost && n.Code <= dialect.Random; !ignored && !t.knows(arg, inner) {
			return false
		}
	}
	return true
}

// topicOf returns what a host node reads or changes.
func topicOf(n *script.Node) topic {
	switch n.Code {
	case dialect.Var, dialect.VarAt, dialect.VarKeys, dialect.Inverse:
		return topic{code: dialect.Var, id: n.Value}
	case dialect.Stock:
		return topic{dialect.Stock, n.Value, defs.KindGood}
	case dialect.StockAt:
		return topic{dialect.Stock, anyID, defs.KindGood}
	case dialect.Single:
		return topic{dialect.Has, anyID, dialect.KindOf(n.Type)}
	case dialect.Holdings:
		return topic{dialect.Has, anyID, dialect.KindOf(n.Type.Item)}
	case dialect.Has, dialect.Level, dialect.DaysLeft, dialect.Add, dialect.Remove,
		dialect.AddBuilding, dialect.RemoveBuilding, dialect.AddModifier, dialect.RemoveModifier:
		if subject := n.Args[1]; subject.Op == script.OpConst {
			return topic{dialect.Has, subject.Value, dialect.KindOf(subject.Type)}
		}
		return topic{dialect.Has, anyID, dialect.KindOf(n.Args[1].Type)}
	case dialect.Owner, dialect.SetOwner:
		return topic{code: dialect.Owner, id: int64(scopeOf(n.Args[0]))}
	case dialect.Owned:
		return topic{code: dialect.Owner, id: int64(defs.ScopeProvince)}
	case dialect.Location, dialect.SetLocation:
		return topic{code: dialect.Location}
	case dialect.Entities, dialect.Spawn, dialect.Destroy:
		return topic{code: dialect.Entities}
	}
	return topic{code: n.Code}
}

// anyID is that of a topic whose definition is computed.
const anyID = -1

func (t *teller) isHazy(n *script.Node) bool {
	read := topicOf(n)
	for changed := range t.hazy {
		if changed.code == read.code && changed.kind == read.kind && (changed.id == read.id || changed.id == anyID || read.id == anyID) {
			return true
		}
	}
	return false
}

// forget makes unknown all that n may change.
func (t *teller) forget(n *script.Node) {
	for inner := range n.All() {
		switch {
		case inner.Op == script.OpAssign && inner.Args[0].Op == script.OpLocal:
			delete(t.locals, inner.Args[0].Value)
		case inner.Op == script.OpAssign:
			t.hazy[topicOf(inner.Args[0])] = true
		case inner.Op == script.OpHost && inner.Writes:
			t.hazy[topicOf(inner)] = true
		}
	}
}

// frame returns the world's frame, set to the scene.
func (t *teller) frame() *rules.Frame {
	f := t.w.Frame
	f.This = t.this.raw
	for i, p := range t.params {
		f.Params[i] = p.raw
	}
	for slot, b := range t.locals {
		f.SetLocal(uint8(slot), b.raw)
	}
	return f
}

func (t *teller) compiler() rules.Compiler {
	return rules.Compiler{Backend: overlay{t.w.Rules.Compiler().Backend, t}}
}

// value returns what n comes to, if that is known.
func (t *teller) value(n *script.Node) (int64, bool) {
	if n.Op == script.OpConst {
		return n.Value, true
	}
	if !t.knows(n, nil) {
		return t.freshValue(n)
	}
	if t.compiled[n] == nil {
		t.compiled[n] = t.compiler().Value(n)
	}
	f := t.frame()
	raw := t.compiled[n](f)
	return raw, f.Fuel >= 0
}

// freshValue returns a number that the script has given to a holder that it spawned.
func (t *teller) freshValue(n *script.Node) (raw int64, ok bool) {
	if !n.Writable || t.isHazy(n) {
		return 0, false
	}
	holder, _ := t.bound(n.Args[0])
	key, keyKnown := int64(0), true
	if len(n.Args) > 1 {
		key, keyKnown = t.value(n.Args[1])
	}
	raw, ok = t.written[cellOf(n, holder.fresh, key)]
	return raw, ok && keyKnown && holder.fresh != 0
}

func (t *teller) number(n *script.Node) (fixed.Num, bool) {
	raw, ok := t.value(n)
	return fixed.Num(raw), ok
}

// items returns what is in a list, if that is known and there are no more than most.
func (t *teller) items(loop *script.Node, most int) (items []int64, ok bool) {
	if !t.knows(loop.Args[0], nil) {
		return nil, false
	}
	always := &script.Node{Op: script.OpConst, Type: script.Bool, Value: 1}
	each := &script.Node{Op: script.OpWhere, Value: loop.Value, Args: []*script.Node{loop.Args[0], always}}
	f := t.frame()
	t.compiler().Choices(each).Each(f, func(raw int64) bool {
		items = append(items, raw)
		return len(items) <= most
	})
	return items, len(items) <= most && f.Fuel >= 0
}

// cellOf returns the number that a writable node stands for, given its holder and its key.
func cellOf(n *script.Node, holder, key int64) cell {
	if n.Code == dialect.StockAt {
		return cell{dialect.Stock, key, holder, 0}
	}
	return cell{n.Code, n.Value, holder, key}
}

// overlay reads a world as if the numbers that a script has assigned so far had been written.
type overlay struct {
	script.Backend[rules.Context, state.Row]
	t *teller
}

func (o overlay) Value(n *script.Node) rules.Value {
	read := o.Backend.Value(n)
	if !n.Writable {
		return read
	}
	holder, key := o.t.compiler().Value(n.Args[0]), func(*rules.Frame) int64 { return 0 }
	if len(n.Args) > 1 {
		key = o.t.compiler().Value(n.Args[1])
	}
	return func(f *rules.Frame) int64 {
		if raw, ok := o.t.written[cellOf(n, holder(f), key(f))]; ok {
			return raw
		}
		return read(f)
	}
}

// Within, Equal and Loop forgo the shortcuts, which would read past the overlay.
func (overlay) Within(*script.Node, int64, int64) rules.Test { return nil }
func (overlay) Equal(_, _ *script.Node, _ bool) rules.Test   { return nil }
func (overlay) Loop(*script.Node) rules.Value                { return nil }
