package rules

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// mostIndexed is the longest list of holders that a search for an argument takes from an index.
const mostIndexed = 1024

// Domain is a parameter of an action, taken apart so that an argument can be looked for without
// going through its list. Its scripts run in the action's frame, with the arguments so far.
type Domain struct {
	// List is the parameter's list without its where, or nil for all of its type.
	List func(*Frame) []state.Row
	// Owner is set if that is a country's entities, and gives the country.
	Owner Value
	// Suits has the clauses of the action's condition that this argument is the last to decide.
	Suits Test
	// Only is set if a clause says what the argument must equal.
	Only Value
	// Where is that of the list, and reads the argument.
	Where Test
	index *index
}

// Indexed lists holders among which are all that suit, if an index has fewer than length.
// The caller cuts the frame's stack of lists back.
func (d *Domain) Indexed(f *Frame, scope defs.Scope, length int) ([]state.Row, bool) {
	start := len(f.Lists)
	listed := d.index.list(f, scope, min(length, mostIndexed))
	return f.Lists[start:], listed != nil
}

// lastParam returns the slot of the last parameter that n reads, or -1.
func lastParam(n *script.Node) int64 {
	last := int64(-1)
	for inner := range n.All() {
		if inner.Op == script.OpParam {
			last = max(last, inner.Value)
		}
	}
	return last
}

// weightGuard returns the clauses of COND that read no argument, for a weight of the form if(COND, x, 0).
func weightGuard(weight *defs.Script) []*script.Node {
	if weight == nil {
		return nil
	}
	n := root(weight)
	if n.Op != script.OpChoose || n.Args[2].Op != script.OpConst || n.Args[2].Value != 0 {
		return nil
	}
	return slices.DeleteFunc(n.Args[0].Clauses(), func(clause *script.Node) bool { return lastParam(clause) >= 0 })
}

// planArguments takes the guard on an action's weight apart, and gives its parameters their domains.
func (c *compiler) planArguments(a *Action, when, weight *defs.Script) {
	var ofCountry []*script.Node
	decided := make([][]*script.Node, 1+len(a.Params))
	for _, clause := range weightGuard(weight) {
		if a.Scope == defs.ScopeCountry || !readsThis(clause) {
			ofCountry = append(ofCountry, clause)
		} else if rewritten := forOwner(clause); rewritten != nil {
			ofCountry = append(ofCountry, rewritten)
		} else {
			decided[0] = append(decided[0], clause)
		}
	}
	if when != nil {
		p := split(when, a.Scope, true)
		ofCountry, a.Decided = slices.Concat(ofCountry, p.world, p.owner), len(a.Params)+len(p.rest) == 0
	}
	slices.SortStableFunc(ofCountry, func(x, y *script.Node) int { return cmp.Compare(effortOf(x), effortOf(y)) })
	if a.Open = c.every(ofCountry); len(a.Params) == 0 {
		return
	}
	if when != nil {
		for _, clause := range root(when).Clauses() {
			i := 1 + lastParam(clause)
			decided[i] = append(decided[i], clause)
		}
	}
	a.Ready = c.every(decided[0])
	for i := range a.Params {
		if p := &a.Params[i]; p.Type.Form != defs.TypeNumber {
			c.planArgument(p, int64(i), decided[1+i])
		}
	}
}

func (c *compiler) planArgument(p *Param, slot int64, clauses []*script.Node) {
	d := &Domain{Suits: c.every(clauses)}
	if p.Domain = d; p.List != nil {
		loop := root(p.List)
		where := replace(loop.Args[1], func(n *script.Node) *script.Node {
			if n.Op == script.OpLocal && n.Value == loop.Value {
				return &script.Node{Op: script.OpParam, Type: n.Type, Value: slot}
			}
			return nil
		})
		clauses = slices.Concat(clauses, where.Clauses())
		c.planList(p, slot, loop.Args[0], where)
	}
	isArgument := func(n *script.Node) bool { return n.Op == script.OpParam && n.Value == slot }
	var all *script.Node
	for _, clause := range clauses {
		for side := 0; clause.Op == script.OpEqual && side < 2; side++ {
			if other := clause.Args[1-side]; isArgument(clause.Args[side]) && lastParam(other) < slot {
				d.Only = c.Compiler().Value(other)
			}
		}
		if all != nil {
			clause = &script.Node{Op: script.OpAnd, Type: script.Bool, Args: []*script.Node{all, clause}}
		}
		all = clause
	}
	if all == nil || p.Type.Form != defs.TypeHolder {
		return
	}
	d.index = newPlanner(c.Rules).plan(replace(all, func(n *script.Node) *script.Node {
		switch {
		case isArgument(n):
			return &script.Node{Op: script.OpThis, Type: n.Type}
		case n.Op == script.OpThis:
			return unknown(n.Type)
		}
		return nil
	}), false)
}

// planList compiles a parameter's list, and has Has answer at once where a holder's row tells.
func (c *compiler) planList(p *Param, slot int64, of, where *script.Node) {
	d, scope, compile := p.Domain, p.Type.Scope, c.Compiler()
	d.Where = compile.Test(where)
	var within func(f *Frame, value int64) bool
	switch {
	case of.Op == script.OpHost && of.Code == dialect.Defined:
		c.sortByID(p.Type.Kind)
		defined := int64(len(c.byID[p.Type.Kind]))
		within = func(_ *Frame, value int64) bool { return 0 < value && value <= defined }
	case of.Op == script.OpHost && isWhole(of):
		within = func(f *Frame, value int64) bool { return f.Host.Tables[scope].Alive(state.Ref(value)) }
	case of.Op == script.OpHost && (of.Code == dialect.Owned || of.Code == dialect.Entities):
		holder, owned := compile.Value(of.Args[0]), scopeOf(of.Args[0]) == defs.ScopeCountry
		if d.List = compile.List(of); owned && of.Code == dialect.Entities {
			d.Owner = holder
		}
		within = func(f *Frame, value int64) bool {
			t, h := &f.Host.Tables[scope], state.Row(holder(f))
			column := t.Location
			if owned {
				column = t.Owner
			}
			return h != 0 && t.Alive(state.Ref(value)) && column[state.Row(value)] == h
		}
	default:
		d.List = compile.List(of)
		return
	}
	work := workPerLookup + compile.Work(where)
	p.Has = func(f *Frame, value int64) bool {
		given := f.Params[slot]
		f.Params[slot], f.Fuel = value, f.Fuel-f.Rate*work
		has := within(f, value) && d.Where(f)
		f.Params[slot] = given
		return has
	}
}
