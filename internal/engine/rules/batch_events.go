package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Filter is some clauses of an event's condition, for one holder and for a batch. Either may be nil.
type Filter struct {
	Holds Test
	Batch *Batched
}

func (c *compiler) filter(clauses []*script.Node, holds Test, pulse defs.Pulse) Filter {
	if len(clauses) == 0 || !isPeriodic(pulse) {
		return Filter{Holds: holds}
	}
	all := clauses[0]
	for _, clause := range clauses[1:] {
		all = &script.Node{Op: script.OpAnd, Type: script.Bool, Args: []*script.Node{all, clause}}
	}
	return Filter{holds, c.Compiler().Batch(all, ofThis)}
}

// Sweeping is an event's statements, compiled to run for many holders at once.
type Sweeping struct {
	*Batched
	Rolls bool
	// Solo says that they write a symmetric variable, so that holders must take turns.
	Solo bool
}

// compileSweeps finds the events whose statements write only variables of their own holder, which they read of no other.
func (s *surveyor) compileSweeps() {
	for id, d := range s.Set.Events.All() {
		ev := &s.Events[id]
		if d.Do == nil || !isPeriodic(d.On) || d.Scope == defs.ScopeWorld || len(ev.Options) > 0 || ev.News {
			continue
		}
		if written, ok := s.ownWrites(root(d.Do)); ok {
			ev.Sweep = Sweeping{
				Batched: s.Compiler().Batch(root(d.Do), ofThis), Rolls: slices.ContainsFunc(slices.Collect(root(d.Do).All()), rolls),
				Solo: slices.ContainsFunc(written, func(id defs.VarID) bool { return s.Vars[id].Symmetric }),
			}
		}
	}
}

func rolls(n *script.Node) bool { return n.Rolls }

// ownWrites lists the variables that some statements write, and reports whether no holder's, and
// no turn of a loop, can see what another writes.
func (s *surveyor) ownWrites(do *script.Node) (written []defs.VarID, ok bool) {
	for n := range do.All() {
		switch {
		case n.Op == script.OpHost && n.Writes:
			return nil, false
		case n.Op == script.OpAssign && n.Args[0].Op == script.OpHost:
			if target := n.Args[0]; !isOwn(target, dialect.Var) && !isOwn(target, dialect.VarAt) {
				return nil, false
			}
			written = append(written, defs.VarID(n.Args[0].Value))
		}
	}
	all := s.reads(do, nil)
	if all.has(Anything) || slices.ContainsFunc(written, func(id defs.VarID) bool { return slices.Contains(all.wide, s.Topics.Var(id)) }) {
		return nil, false
	}
	for loop := range do.All() {
		if loop.Op != script.OpFor {
			continue
		}
		body := s.reads(loop.Args[1], loop)
		for n := range loop.Args[1].All() {
			if n.Op == script.OpAssign && n.Args[0].Op == script.OpHost && body.has(s.Topics.Var(defs.VarID(n.Args[0].Value))) {
				return nil, false
			}
		}
	}
	return written, len(written) > 0
}

// reads returns what a node and those below it read or assign to, but for the entry that a loop has come to.
func (s *surveyor) reads(top, loop *script.Node) (r reading) {
	for n := range top.All() {
		if n.Op == script.OpHost && !n.Rolls && !isEntryOf(loop, n) {
			s.host(&r, n)
		}
	}
	return r
}
