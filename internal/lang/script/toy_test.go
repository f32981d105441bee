package script_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// toy is a world of five cells, which last, and of flies, which die. Scripts run on cell 1.
type toy struct {
	out, ticks, rolls int64
	marks             [6]int64
	// births has the serial number of the fly in each row, or 0.
	births [8]int64
	born   int64
}

type (
	frame = script.Frame[*toy, uint32]
	value = script.Value[*toy, uint32]
	test  = script.Test[*toy, uint32]
)

const one = int64(fixed.One)

var (
	cell  = &script.Type{Name: "a cell", Nullable: true}
	fly   = &script.Type{Name: "a fly", Nullable: true, Mortal: true}
	cells = []uint32{1, 2, 3, 4, 5}

	vocabulary = map[string]script.Node{
		"n":      {Type: script.Number},
		"next":   {Type: cell},
		"cells":  {Type: &script.Type{Name: "a list of cells", Item: cell}},
		"odds":   {Type: &script.Type{Name: "a list of cells", Item: cell}},
		"flies":  {Type: &script.Type{Name: "a list of flies", Item: fly}},
		"serial": {Type: script.Number},
		"stat":   {Type: script.Number},
		"out":    {Type: script.Number, Writable: true},
		"mark":   {Type: script.Number, Writable: true},
		"tick":   {Type: script.Number, Writes: true},
		"hatch":  {Type: fly, Writes: true},
		"swat":   {Type: script.Statements, Writes: true},
		"plus":   {Type: script.Number},
		"say":    {Type: script.Statements, Writes: true},
	}
)

// language is the toy's Resolver and Backend.
type language struct {
	this      *script.Type
	functions map[string]script.Function
	// shortcut answers every Len and Loop, unless it is nil.
	shortcut value
}

func newLanguage() *language { return &language{this: cell, functions: map[string]script.Function{}} }

func (l *language) This() *script.Type { return l.this }

func (*language) Name(use script.Use) (*script.Node, error) {
	n, ok := vocabulary[use.Name]
	if !ok || use.Name == "mark" && use.Key == nil || n.Writes && !use.Acting {
		return nil, fmt.Errorf("no %s here", use.Name)
	}
	if want := map[string]*script.Type{"n": cell, "next": cell, "serial": fly, "swat": fly, "plus": fly}[use.Name]; want != nil && use.Holder.Type != want {
		return nil, errors.New("wrong holder")
	}
	n.Op, n.Text, n.Args = script.OpHost, use.Name, []*script.Node{use.Holder}
	if use.Name == "mark" {
		n.Args = append(n.Args, use.Key(cell))
	}
	return &n, nil
}

func (l *language) Own(use script.Use, args *script.Args) (*script.Node, error) {
	fn, ok := l.functions[use.Name]
	if !ok {
		return nil, nil
	}
	if fn.Do != nil && !use.Acting || (use.Holder.Type == fly) != (fn.Usage == "fly") || !use.Holder.Type.Nullable {
		return nil, errors.New("not here")
	}
	return args.Inline(use.Holder, fn)
}

func (l *language) Call(use script.Use, args *script.Args) (*script.Node, error) {
	n, err := l.Name(use)
	switch {
	case err != nil || args.Len() != 1:
	case use.Name == "plus":
		n.Args = append(n.Args, args.Value(0, script.Number))
	case use.Name == "say":
		parts, _ := args.Template(0)
		n.Args = append(n.Args, parts...)
	}
	return n, err
}

func (*language) Inlined(n *script.Node) (*script.Node, error) { return n, nil }

func (l *language) compiler() script.Compiler[*toy, uint32] {
	return script.Compiler[*toy, uint32]{Backend: l}
}

func (l *language) Value(n *script.Node) value {
	holder := l.compiler().Value(n.Args[0])
	switch n.Text {
	case "n":
		return func(f *frame) int64 { return holder(f) * one }
	case "next":
		return func(f *frame) int64 { return [...]int64{0, 2, 3, 4, 5, 0}[holder(f)] }
	case "serial":
		return func(f *frame) int64 { return holder(f) >> 32 * one }
	case "plus":
		more := l.compiler().Value(n.Args[len(n.Args)-1])
		return func(f *frame) int64 { return holder(f)>>32*one + more(f) }
	case "stat":
		inner := newLanguage()
		inner.define(nil, "twice", "", "a + a", script.Param{Name: "a", Type: script.Number})
		p, _ := script.Check("twice(sum(a in odds, max(b in cells, twice(b.n))))", script.Number, script.Env{Resolver: inner})
		return l.compiler().Value(p.Root())
	case "tick":
		return func(f *frame) int64 { f.Host.ticks += one; return f.Host.ticks }
	case "hatch":
		return func(f *frame) int64 {
			row := slices.Index(f.Host.births[1:], 0) + 1
			if row == 0 {
				return 0
			}
			f.Host.born++
			f.Host.births[row] = f.Host.born
			return f.Host.born<<32 | int64(row)
		}
	case "mark":
		key := l.compiler().Value(n.Args[1])
		return func(f *frame) int64 { return f.Host.marks[key(f)] }
	}
	return func(f *frame) int64 { return f.Host.out }
}

// List lends cells, and builds the others.
func (*language) List(n *script.Node) script.List[*toy, uint32] {
	return func(f *frame) []uint32 {
		mark := len(f.Lists)
		switch n.Text {
		case "cells":
			return cells
		case "odds":
			f.Lists = append(f.Lists, 1, 3, 5)
		default:
			for row, birth := range f.Host.births {
				if birth != 0 {
					f.Lists = append(f.Lists, uint32(row))
				}
			}
		}
		return f.Lists[mark:]
	}
}

func (l *language) Step(n *script.Node) script.Step[*toy, uint32] {
	if n.Text == "say" {
		return func(*frame) {}
	}
	holder := l.compiler().Value(n.Args[0])
	return func(f *frame) { f.Host.births[uint32(holder(f))] = 0 }
}

func (*language) Place(n *script.Node) script.Place[*toy, uint32] {
	at := func(f *frame, key int64) *int64 {
		if n.Text == "mark" {
			return &f.Host.marks[key]
		}
		return &f.Host.out
	}
	return script.Place[*toy, uint32]{
		Get: func(f *frame, _, key int64) int64 { return *at(f, key) },
		Set: func(f *frame, holder, key, v int64) {
			if holder != 0 {
				*at(f, key) = v
			}
		},
	}
}

func (*language) Equal(_, _ *script.Node, _ bool) script.Test[*toy, uint32] { return nil }

func (*language) Steady(n *script.Node) bool { return n.Text == "cells" }

func (*language) Item(typ *script.Type) func(*frame, uint32) int64 {
	if typ != fly {
		return nil
	}
	return func(f *frame, row uint32) int64 { return f.Host.births[row]<<32 | int64(row) }
}

func (*language) Alive(*script.Type) func(*frame, int64) int64 {
	return func(f *frame, v int64) int64 {
		if f.Host.births[uint32(v)] != v>>32 {
			return 0
		}
		return v
	}
}

func (*language) Roll(f *frame) uint64                   { f.Host.rolls++; return uint64(f.Host.rolls) }
func (*language) Test(*script.Node) test                 { return nil }
func (*language) Within(*script.Node, int64, int64) test { return nil }
func (*language) Work(*script.Node, bool) int64          { return 0 }
func (l *language) Len(*script.Node) value               { return l.shortcut }
func (l *language) Loop(*script.Node) value              { return l.shortcut }

// define adds a function of the type l.this. A nil t ignores faults.
func (l *language) define(t require.TestingT, name, do, value string, params ...script.Param) {
	env, fn := script.Env{Resolver: l, Params: params}, script.Function{Usage: l.this.Name[2:]}
	var faults, more []script.Error
	if do != "" {
		fn.Do, faults = script.Check(do, script.Statements, env)
	}
	if env.After = fn.Do; value != "" {
		fn.Value, more = script.Check(value, nil, env)
	}
	if t != nil {
		require.Empty(t, append(faults, more...), "%s / %s", do, value)
	}
	for _, p := range params {
		fn.Params = append(fn.Params, p.Type)
	}
	l.functions[name] = fn
}

func (l *language) check(t require.TestingT, source string, want *script.Type) *script.Program {
	p, faults := script.Check(source, want, script.Env{Resolver: l})
	require.Empty(t, faults, source)
	return p
}

// frameFor has exactly the room that ListDepth asks for.
func frameFor(n *script.Node) *frame {
	depth := n.ListDepth(func(host *script.Node) int { return map[string]int{"stat": 2}[host.Text] })
	return &frame{This: 1, Fuel: 1 << 20, Rate: 1, Host: &toy{}, Lists: make([]uint32, 0, depth*len(toy{}.births))}
}

// run returns what statements leave in out. They must leave the stack of lists as they found it.
func (l *language) run(t require.TestingT, source string) string {
	root := l.check(t, source, script.Statements).Root()
	f := frameFor(root)
	room := cap(f.Lists)
	l.compiler().Body(root)(f)
	require.Empty(t, f.Lists, source)
	require.Equal(t, room, cap(f.Lists), source)
	return fixed.Num(f.Host.out).String()
}

// stocked has functions of every sort.
func stocked(t testing.TB) *language {
	l, a := newLanguage(), script.Param{Name: "a", Type: script.Number}
	l.define(t, "twice", "", "a + a", a)
	l.define(t, "same", "", "a", a)
	l.define(t, "seven", "", "7", a)
	l.define(t, "above", "", "n > 0 and c.n > a and c.n < 9 and n < 3", script.Param{Name: "c", Type: cell}, a)
	l.define(t, "bump", "out += a", "", a)
	l.define(t, "upto", "let total = 0; for i in range(a) { if i == 4 { break }; total += i }", "total", a)
	l.define(t, "cull", "for f in flies { f.swat() }", "100")
	l.this = fly
	l.define(t, "known", "", "1")
	l.define(t, "perish", "let c = best(c in cells, 0); swat(); c.out += known() + 10", "")
	l.this = cell
	return l
}
