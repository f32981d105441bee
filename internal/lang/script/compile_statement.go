package script

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Body compiles the statements of a whole script, and charges for them.
func (c Compiler[C, I]) Body(n *Node) Step[C, I] {
	step, work := c.Step(n), c.Work(n)
	return func(f *Frame[C, I]) {
		f.Fuel -= work
		step(f)
	}
}

// Step compiles a statement.
func (c Compiler[C, I]) Step(n *Node) Step[C, I] {
	switch n.Op {
	case OpBlock:
		return c.block(n)
	case OpIf:
		return c.branch(n, n.Args[0].Clauses())
	case OpFor:
		return c.loop(n)
	case OpAssign:
		return c.assign(n)
	case OpBreak:
		return func(f *Frame[C, I]) { f.breaking = true }
	case OpDiscard:
		value := c.Value(n.Args[0])
		return func(f *Frame[C, I]) { value(f) }
	case OpLet:
		value, body, slot := c.Value(n.Args[0]), c.Step(n.Args[1]), uint8(n.Value)
		return func(f *Frame[C, I]) {
			f.locals[slot] = value(f)
			body(f)
		}
	}
	return c.Backend.Step(n)
}

// breaks reports whether the statement n may leave the loop around it.
func (n *Node) breaks() bool {
	return n.Op == OpBreak || (n.Op == OpBlock || n.Op == OpIf) && slices.ContainsFunc(n.Args, (*Node).breaks)
}

func (c Compiler[C, I]) block(n *Node) Step[C, I] {
	if len(n.Args) == 1 {
		return c.Step(n.Args[0])
	}
	steps := make([]Step[C, I], len(n.Args))
	for i, statement := range n.Args {
		steps[i] = c.Step(statement)
	}
	if n.breaks() {
		return func(f *Frame[C, I]) {
			for i := 0; i < len(steps) && !f.breaking; i++ {
				steps[i](f)
			}
		}
	}
	return func(f *Frame[C, I]) {
		for _, step := range steps {
			step(f)
		}
	}
}

// branch compiles an if, of whose condition only some clauses are left to test.
func (c Compiler[C, I]) branch(n *Node, clauses []*Node) Step[C, I] {
	test, then := c.Every(clauses), c.Step(n.Args[1])
	var otherwise Step[C, I]
	work := c.Work(n.Args[1])
	if len(n.Args) > 2 {
		otherwise = c.Body(n.Args[2])
	}
	return func(f *Frame[C, I]) {
		if test == nil || test(f) {
			f.Fuel -= work
			then(f)
		} else if otherwise != nil {
			otherwise(f)
		}
	}
}

// guarded compiles the body of a loop. If that is an if with no else, its first clause comes
// apart as the guard, so that a turn which fails it takes one call. Otherwise the guard is nil.
func (c Compiler[C, I]) guarded(n *Node) (guard Test[C, I], rest Step[C, I]) {
	for n.Op == OpBlock && len(n.Args) == 1 {
		n = n.Args[0]
	}
	if n.Op != OpIf || len(n.Args) > 2 {
		return nil, c.Step(n)
	}
	clauses := n.Args[0].Clauses()
	return c.Test(clauses[0]), c.branch(n, clauses[1:])
}

// loop runs over a copy, since its body may change the list.
func (c Compiler[C, I]) loop(n *Node) Step[C, I] {
	w := c.walk(n)
	guard, body := c.guarded(n.Args[1])
	if w.list == nil || w.alive != nil || n.Args[1].breaks() {
		return func(f *Frame[C, I]) {
			at := w.open(f)
			for !f.breaking && w.next(f, &at) {
				if guard == nil || guard(f) {
					body(f)
				}
			}
			f.breaking = false
			w.close(f, &at)
		}
	}
	list, slot, turn, steady := w.list, w.slot, 1+w.work, c.Backend.Steady(n.Args[0])
	return func(f *Frame[C, I]) {
		mark := len(f.Lists)
		items := list(f)
		if !steady {
			f.Lists = append(f.Lists[:mark], items...)
			items = f.Lists[mark:]
		}
		for _, item := range items {
			if f.Fuel -= turn; f.Fuel < 0 {
				break
			}
			if f.locals[slot] = w.value(f, item); guard == nil || guard(f) {
				body(f)
			}
		}
		f.Lists = f.Lists[:mark]
	}
}

func (c Compiler[C, I]) assign(n *Node) Step[C, I] {
	op, target := Op(n.Value), n.Args[0]
	if target.Op == OpLocal {
		return c.assignLocal(n)
	}
	x := &assignment[C, I]{holder: c.Operand(target.Args[0]), value: c.Operand(n.Args[1]), Place: c.Backend.Place(target)}
	if len(target.Args) > 1 {
		x.key = c.Operand(target.Args[1])
	}
	switch {
	case slices.ContainsFunc(n.Args, (*Node).writes):
		return c.store(n, x)
	case op == OpConst:
		return func(f *Frame[C, I]) { x.Set(f, x.holder.Of(f), x.key.Of(f), x.value.Of(f)) }
	case op == OpAdd && x.Add != nil:
		return func(f *Frame[C, I]) { x.Add(f, x.holder.Of(f), x.key.Of(f), fixed.Num(x.value.Of(f))) }
	}
	return func(f *Frame[C, I]) {
		h, k, v := x.holder.Of(f), x.key.Of(f), x.value.Of(f)
		x.Set(f, h, k, int64(apply(op, fixed.Num(x.Get(f, h, k)), fixed.Num(v))))
	}
}

func (c Compiler[C, I]) assignLocal(n *Node) Step[C, I] {
	op, slot := Op(n.Value), uint8(n.Args[0].Value)
	if op == OpAdd {
		more := c.Operand(n.Args[1])
		return func(f *Frame[C, I]) {
			old := fixed.Num(f.locals[slot])
			f.locals[slot] = int64(old.Add(fixed.Num(more.Of(f))))
		}
	}
	var value Value[C, I]
	if op == OpConst {
		value = c.Value(n.Args[1])
	} else {
		value = c.arithmetic(op, n.Args)
	}
	return func(f *Frame[C, I]) { f.locals[slot] = value(f) }
}

// assignment is the parts of one to a place of the host's. With no key, that is 0.
type assignment[C any, I ~uint32] struct {
	holder, key, value Operand[C, I]
	Place[C, I]
}

// store compiles an assignment that has effects among its parts. Those come before
// the old value is read, and may destroy the holder or the key.
func (c Compiler[C, I]) store(n *Node, x *assignment[C, I]) Step[C, I] {
	op := Op(n.Value)
	var alive [2]func(*Frame[C, I], int64) int64
	for i, part := range n.Args[0].Args {
		if part.Type.Mortal {
			alive[i] = c.Backend.Alive(part.Type)
		}
	}
	return func(f *Frame[C, I]) {
		h, k, v := x.holder.Of(f), x.key.Of(f), x.value.Of(f)
		if alive[0] != nil {
			h = alive[0](f, h)
		}
		if alive[1] != nil {
			k = alive[1](f, k)
		}
		if op != OpConst {
			v = int64(apply(op, fixed.Num(x.Get(f, h, k)), fixed.Num(v)))
		}
		x.Set(f, h, k, v)
	}
}
