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
		return c.branch(n)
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

func (c Compiler[C, I]) branch(n *Node) Step[C, I] {
	test, then := c.Test(n.Args[0]), c.Step(n.Args[1])
	var otherwise Step[C, I]
	work := c.Work(n.Args[1])
	if len(n.Args) > 2 {
		otherwise = c.Body(n.Args[2])
	}
	return func(f *Frame[C, I]) {
		if test(f) {
			f.Fuel -= work
			then(f)
		} else if otherwise != nil {
			otherwise(f)
		}
	}
}

// loop runs over a copy, since its body may change the list.
func (c Compiler[C, I]) loop(n *Node) Step[C, I] {
	w, body := c.walk(n), c.Step(n.Args[1])
	if w.list == nil || w.item != nil || w.alive != nil || n.Args[1].breaks() {
		return func(f *Frame[C, I]) {
			at := w.open(f)
			for !f.breaking && w.next(f, &at) {
				body(f)
			}
			f.breaking = false
			w.close(f, &at)
		}
	}
	list, slot, turn := w.list, w.slot, 1+w.work
	return func(f *Frame[C, I]) {
		mark := len(f.Lists)
		items := list(f)
		f.Lists = append(f.Lists[:mark], items...)
		for _, item := range f.Lists[mark:] {
			if f.Fuel -= turn; f.Fuel < 0 {
				break
			}
			f.locals[slot] = int64(item)
			body(f)
		}
		f.Lists = f.Lists[:mark]
	}
}

func (c Compiler[C, I]) assign(n *Node) Step[C, I] {
	op, target, value := Op(n.Value), n.Args[0], c.Value(n.Args[1])
	if target.Op == OpLocal {
		slot := uint8(target.Value)
		if op != OpConst {
			value = c.arithmetic(op, c.Value(target), value)
		}
		return func(f *Frame[C, I]) { f.locals[slot] = value(f) }
	}
	holder, place := c.Value(target.Args[0]), c.Backend.Place(target)
	switch {
	case len(target.Args) > 1 || n.Args[1].writes():
		return c.store(n, holder, value, place)
	case op == OpConst:
		return func(f *Frame[C, I]) { place.Set(f, holder(f), 0, value(f)) }
	}
	return func(f *Frame[C, I]) {
		h := holder(f)
		place.Set(f, h, 0, int64(apply(op, fixed.Num(place.Get(f, h, 0)), fixed.Num(value(f)))))
	}
}

// store compiles an assignment that has a key, or whose value has effects. Those come
// before the old value is read, and may destroy the holder or the key.
func (c Compiler[C, I]) store(n *Node, holder, value Value[C, I], place Place[C, I]) Step[C, I] {
	op, parts := Op(n.Value), n.Args[0].Args
	key := func(*Frame[C, I]) int64 { return 0 }
	if len(parts) > 1 {
		key = c.Value(parts[1])
	}
	var alive [2]func(*Frame[C, I], int64) int64
	for i, part := range parts {
		if part.Type.Mortal && slices.ContainsFunc(n.Args, (*Node).writes) {
			alive[i] = c.Backend.Alive(part.Type)
		}
	}
	return func(f *Frame[C, I]) {
		h, k, v := holder(f), key(f), value(f)
		if alive[0] != nil {
			h = alive[0](f, h)
		}
		if alive[1] != nil {
			k = alive[1](f, k)
		}
		if op != OpConst {
			v = int64(apply(op, fixed.Num(place.Get(f, h, k)), fixed.Num(v)))
		}
		place.Set(f, h, k, v)
	}
}
