package wording

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

const (
	// maxTurns is the longest list that a loop is followed through, item by item.
	maxTurns = 300
	// maxFollowed is the most effects of a loop or a fired event that are told one by one.
	maxFollowed = 5
	// sometimes stands for a condition that cannot be told.
	sometimes = "in some cases"
)

func (s *story) script(do *defs.Script) {
	if do != nil {
		s.statement(root(do))
	}
}

func (s *story) statement(n *script.Node) {
	if s.spent() || len(s.effects) > maxEffects+maxFollowed {
		s.cut = true
		return
	}
	switch n.Op {
	case script.OpBlock:
		for _, inner := range n.Args {
			if s.breaks != yes && !s.cut {
				s.statement(inner)
			}
		}
	case script.OpIf:
		s.branch(n)
	case script.OpFor:
		s.loop(n)
	case script.OpBreak:
		s.breaks = yes
	case script.OpLet:
		s.locals[n.Value] = s.compute(n.Args[0])
		s.statement(n.Args[1])
	case script.OpDiscard:
		s.compute(n.Args[0])
	case script.OpAssign:
		s.assign(n)
	case script.OpHost:
		s.call(n)
	}
}

// compute tells what working out a value does, and returns what is known of it.
func (s *story) compute(n *script.Node) binding {
	switch {
	case is(n, dialect.Spawn):
		return s.spawn(n)
	case n.Op == script.OpAfter:
		s.statement(n.Args[0])
		return s.compute(n.Args[1])
	case !writes(n):
		return s.binding(n)
	case n.Op == script.OpLet:
		s.locals[n.Value] = s.compute(n.Args[0])
		return s.compute(n.Args[1])
	case n.Op == script.OpChoose:
		if raw, ok := s.value(n.Args[0]); ok && raw != 0 {
			return s.compute(n.Args[1])
		} else if ok {
			return s.compute(n.Args[2])
		}
	}
	s.suppose([]string{sometimes}, nil, func() {
		if n.Op.IsLoop() {
			delete(s.locals, n.Value)
		}
		for _, arg := range n.Args {
			if writes(arg) {
				s.compute(arg)
			}
		}
	})
	s.forget(n)
	return binding{}
}

func contains(n *script.Node, found func(*script.Node) bool) bool {
	return found(n) || slices.ContainsFunc(n.Args, func(arg *script.Node) bool { return contains(arg, found) })
}

func writes(n *script.Node) bool { return contains(n, func(n *script.Node) bool { return n.Writes }) }

// suppose tells what may or may not happen, and leaves the scene as it was.
func (s *story) suppose(when []string, odds *fixed.Num, tell func()) {
	defer s.aside()()
	was := s.setting
	for _, words := range when {
		if words != sometimes || !slices.Contains(s.when, words) {
			s.when = append(slices.Clip(s.when), words)
		}
	}
	if odds != nil && s.chance != nil {
		s.chance = new(odds.Mul(*s.chance))
	} else if odds != nil {
		s.chance = odds
	}
	tell()
	was.breaks = max(was.breaks, min(s.breaks, perhaps))
	s.setting = was
}

// weigh takes a condition apart into the odds of its luck and the clauses that are still
// open. The odds are 0 if it is known to fail.
func (s *story) weigh(condition *script.Node) (odds fixed.Num, open []*script.Node) {
	odds = fixed.One
	for _, clause := range condition.Clauses() {
		if is(clause, dialect.Chance) {
			if p, ok := s.number(clause.Args[1]); ok {
				odds = odds.Mul(min(max(p, 0), fixed.One))
				continue
			}
		}
		if s.isSpawnCheck(clause) {
			continue
		}
		if raw, ok := s.value(clause); !ok {
			open = append(open, clause)
		} else if raw == 0 {
			return 0, nil
		}
	}
	return odds, open
}

// isSpawnCheck reports whether n asks if a holder that the script has spawned exists, as a call on it does.
func (s *story) isSpawnCheck(n *script.Node) bool {
	if n.Op != script.OpNotEqual || n.Args[1].Op != script.OpConst || n.Args[1].Value != 0 {
		return false
	}
	b, _ := s.bound(n.Args[0])
	return b.fresh != 0
}

func (s *story) branch(n *script.Node) {
	if writes(n.Args[0]) {
		s.compute(n.Args[0])
	}
	then, otherwise := func() { s.statement(n.Args[1]) }, func() {}
	if len(n.Args) > 2 {
		otherwise = func() { s.statement(n.Args[2]) }
	}
	odds, open := s.weigh(n.Args[0])
	switch {
	case odds == 0:
		otherwise()
		return
	case odds == fixed.One && open == nil:
		then()
		return
	case open == nil:
		s.suppose(nil, &odds, then)
		s.suppose(nil, new(fixed.One-odds), otherwise)
	case odds == fixed.One:
		s.suppose(s.conditions(open), nil, then)
		s.suppose([]string{s.provided("if", &script.Node{Op: script.OpNot, Args: n.Args[:1]})}, nil, otherwise)
	default:
		s.suppose(s.conditions(open), &odds, then)
		s.suppose([]string{"in other cases"}, nil, otherwise)
	}
	s.forget(n)
}

func (s *story) conditions(clauses []*script.Node) []string {
	all := clauses[0]
	for _, clause := range clauses[1:] {
		all = &script.Node{Op: script.OpAnd, Type: script.Bool, Args: []*script.Node{all, clause}}
	}
	return []string{s.provided("if", all)}
}

// briefly keeps what tell tells if that is little and tell is content, and otherwise undoes it.
func (s *story) briefly(tell func() bool) bool {
	back, was, told, cut := s.aside(), s.setting, len(s.effects), s.cut
	steps := s.steps
	// Half of the steps are kept for telling it the short way.
	reserve := (maxSteps - steps) / 2
	s.steps += reserve
	ok := tell() && !s.cut && len(s.effects) <= told+maxFollowed
	if s.steps, s.setting = s.steps-reserve, was; !ok {
		back()
		s.effects, s.cut = s.effects[:told], cut
	}
	return ok
}

// loop tells a loop item by item if it picks a few out, and otherwise once for all.
func (s *story) loop(n *script.Node) {
	body, typ := n.Args[1], rules.TypeOf(n.Args[0].Type.Item)
	items, known := s.items(n, maxTurns)
	selective := contains(body, func(n *script.Node) bool { return n.Op == script.OpIf })
	if known && (selective || typ.Form != defs.TypeHolder || len(items) < 2) && s.briefly(func() bool { return s.follow(n, items) }) {
		return
	}
	s.forget(n)
	was := s.breaks
	s.suppose([]string{s.each(n, typ)}, nil, func() {
		if delete(s.locals, n.Value); typ.Form != defs.TypeNumber {
			s.locals[n.Value] = s.anyItem("that " + s.kindName(typ))
		}
		s.statement(body)
	})
	s.breaks = was
}

// follow tells a loop's turns, and reports whether it is known which of them are taken.
func (s *story) follow(loop *script.Node, items []int64) bool {
	s.breaks = no
	for _, raw := range items {
		s.locals[loop.Value] = exactly(raw)
		if s.statement(loop.Args[1]); s.breaks != no || s.cut {
			break
		}
	}
	return s.breaks != perhaps
}

func (s *story) each(loop *script.Node, typ defs.Type) string {
	of, words := loop.Args[0], "for "
	stops := contains(loop.Args[1], func(n *script.Node) bool { return n.Op == script.OpBreak })
	if of.Op == script.OpRange {
		if n, ok := s.number(of.Args[0]); ok && !stops {
			return counted(n.Add(fixed.One-1).Int(), "time")
		}
		return "repeatedly"
	}
	if typ == holderType(defs.ScopeProvince) {
		words = "in "
	}
	if stops {
		return words + "some of " + s.list(of).many
	}
	return words + "each of " + s.list(of).many
}
