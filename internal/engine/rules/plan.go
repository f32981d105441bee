package rules

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Plan is a condition split by what its clauses read. A part that has no clauses is nil.
type Plan struct {
	index *index
	// OfWorld reads no holder, and OfOwner has the owner as its holder.
	OfWorld, OfOwner Test
	// rest has an event's other clauses. Those that are in the index sure need only pass restOfSure.
	rest, restOfSure Filter
	sure             *index
}

// parts are the clauses of a condition. Those of the owner are rewritten for it.
type parts struct{ world, owner, rest []*script.Node }

// split sorts clauses. Those of a country go to its owner, which is itself, if ownsItself.
func split(when *defs.Script, scope defs.Scope, ownsItself bool) (p parts) {
	for _, clause := range root(when).Clauses() {
		switch {
		case mentions(clause, script.OpParam) || !isPure(clause):
			p.rest = append(p.rest, clause)
		case !readsThis(clause):
			p.world = append(p.world, clause)
		case scope == defs.ScopeCountry && ownsItself:
			p.owner = append(p.owner, clause)
		case forOwner(clause) != nil:
			p.owner = append(p.owner, forOwner(clause))
		default:
			p.rest = append(p.rest, clause)
		}
	}
	return p
}

func (c *compiler) every(clauses []*script.Node) Test { return charged(c, c.Compiler().Every(clauses)) }

func (c *compiler) planOf(when *defs.Script, scope defs.Scope, ofEvent bool) (plan Plan, p parts) {
	if plan.index = c.planner.living(scope); when == nil {
		return plan, p
	}
	p = split(when, scope, !ofEvent)
	if plan.OfWorld, plan.OfOwner = c.every(p.world), c.every(p.owner); isPure(root(when)) {
		plan.index = both(c.planner.plan(root(when), ofEvent), plan.index)
	}
	return plan, p
}

// planned compiles the condition of a command.
func (c *compiler) planned(when *defs.Script, scope defs.Scope) Condition {
	condition := c.condition(when)
	if plan, _ := c.planOf(when, scope, false); plan.index != nil || plan.OfWorld != nil || plan.OfOwner != nil {
		condition.Plan = &plan
	}
	return condition
}

func isPeriodic(pulse defs.Pulse) bool {
	return pulse == defs.OnDay || pulse == defs.OnMonth || pulse == defs.OnYear
}

// planEvent plans the condition of an event, which is compiled whole as holds.
func (c *compiler) planEvent(d *defs.Event, holds Test) Plan {
	plan, p := c.planOf(d.When, d.Scope, true)
	// The other pulses count their rolls, even those that cannot succeed.
	if d.Chance != nil && isPeriodic(d.On) && isPure(root(d.Chance)) {
		positive := &script.Node{Op: script.OpGreater, Type: script.Bool, Args: []*script.Node{root(d.Chance), literal(script.Number, 0)}}
		plan.index = both(plan.index, c.planner.plan(positive, false))
	}
	if len(p.world)+len(p.owner) > 0 {
		holds = c.every(p.rest)
	}
	plan.rest = c.filter(p.rest, holds, d.On)
	if i := slices.IndexFunc(p.rest, func(n *script.Node) bool { return isOwn(n, dialect.Has) && n.Args[1].Op == script.OpConst }); i >= 0 {
		plan.sure = c.planner.holders(c.HoldingOf(p.rest[i]))
		others := slices.Delete(p.rest, i, i+1)
		plan.restOfSure = c.filter(others, c.every(others), d.On)
	}
	return plan
}

// Narrow appends to rows the holders that a plan's index has, in the order in which they were
// made, and returns the test that is left for them beside OfWorld and OfOwner. If it is
// quicker to test a list of some length, it appends nothing and returns false.
func (p *Plan) Narrow(f *Frame, scope defs.Scope, length int, rows []state.Row) ([]state.Row, Filter, bool) {
	start := len(f.Lists)
	listed := p.index.list(f, scope, length)
	rows, f.Lists = append(rows, f.Lists[start:]...), f.Lists[:start]
	if listed != nil && listed == p.sure {
		return rows, p.restOfSure, true
	}
	return rows, p.rest, listed != nil
}

// CouldHoldFor is false only if a condition holds for nothing that a country controls.
func CouldHoldFor(f *Frame, p *Plan, country state.Row) bool {
	if p == nil {
		return true
	}
	this := f.This
	f.This = int64(country)
	holds := Passes(f, p.OfWorld) && Passes(f, p.OfOwner)
	f.This = this
	return holds
}

// WhyScans says why an event of a pulse goes through every holder of its scope, or
// returns "" if it does not.
func (r *Rules) WhyScans(id defs.EventID) string {
	ev, d := &r.Events[id], r.Set.Events.Get(id)
	if !isPeriodic(ev.Pulse) || ev.Scope == defs.ScopeWorld || ev.Plan.index.narrows() {
		return ""
	}
	if d.When == nil {
		return "it has no condition"
	}
	var quoted []string
	for _, clause := range split(d.When, ev.Scope, false).rest {
		quoted = append(quoted, (*script.Program)(d.When).Quote(clause))
	}
	if len(quoted) == 0 {
		return "its condition reads only the owner and the world"
	}
	return "no index for " + strings.Join(slices.Compact(quoted), "; ")
}

// plannedLoop has any, count and sum go through an index of the holders that can count,
// where that is shorter than their list.
func (b backend) plannedLoop(n *script.Node) Value {
	all, p := n.Args[0], newPlanner(b.rules)
	p.steps = stepsPerPlan
	var x *index
	if n.Op != script.OpSum {
		x = p.where(bodyOf(n), true)
	} else if value, unless := p.usual(bodyOf(n)); value == 0 {
		x = unless
	}
	if x == nil {
		return nil
	}
	scope, _ := dialect.ScopeOf(all.Type.Item)
	items, holder, whole := b.List(all), b.arg(all, 0), isWhole(all)
	return b.rules.Compiler().LoopOver(n, func(f *Frame) []state.Row {
		listed, start := items(f), len(f.Lists)
		if x.list(f, scope, len(listed)) == nil {
			return listed
		}
		if whole {
			return f.Lists[start:]
		}
		c, owner := state.Row(holder(f)), f.Host.Tables[scope].Owner
		return slices.DeleteFunc(f.Lists[start:], func(h state.Row) bool { return owner[h] != c })
	})
}
