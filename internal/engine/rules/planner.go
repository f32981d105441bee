package rules

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// planner finds the index of a condition. To it, this is the holder that is tested and a
// parameter is anything that it cannot know. It changes nothing in the rules.
type planner struct {
	rules *Rules
	// The maps give equal indexes one address, so that conditions share their gates.
	leaves  map[indexKey]*index
	clauses map[string]*index
	gauges  map[string]*Gauge
	sources map[sourceKey]*index
	tags    map[defs.Kind]map[string][]int64
	// forEvent allows indexes that depend on the past, and asking those that run scripts.
	forEvent, asking bool
	// frame computes constants.
	frame *Frame
	// steps is what is left of the work that one condition may take.
	steps int
}

// stepsPerPlan is far more than a written condition takes. Functions can nest so that one takes more.
const stepsPerPlan = 20_000

func newPlanner(r *Rules) *planner {
	return &planner{
		rules: r, leaves: map[indexKey]*index{}, clauses: map[string]*index{}, sources: map[sourceKey]*index{},
		gauges: map[string]*Gauge{}, tags: map[defs.Kind]map[string][]int64{},
		frame: &Frame{Host: Context{World: &World{Rules: r}}},
	}
}

// plan returns an index of the holders for which a condition may hold.
func (p *planner) plan(condition *script.Node, forEvent bool) *index {
	p.steps, p.forEvent = stepsPerPlan, forEvent
	var x, restless *index
	for _, clause := range knowingReferences(condition).Clauses() {
		// A pulse asks the other clauses once, or once a country, in any case.
		if p.asking = forEvent && readsThis(clause) && forOwner(clause) == nil; forEvent && isRestless(clause) {
			restless = both(restless, p.where(clause, true))
		} else {
			x = both(x, p.where(clause, true))
		}
	}
	// To wake an event every other day costs more than to leave it to its other clauses.
	return cmp.Or(x, restless)
}

// where returns an index of the holders for which n may come to want.
func (p *planner) where(n *script.Node, want bool) *index {
	if p.steps--; p.steps < 0 {
		return nil
	}
	switch n.Op {
	case script.OpConst:
		if (n.Value != 0) == want {
			return nil
		}
		return either()
	case script.OpNot:
		return p.where(n.Args[0], !want)
	case script.OpAnd, script.OpOr:
		if (n.Op == script.OpAnd) == want {
			return both(p.where(n.Args[0], want), p.where(n.Args[1], want))
		}
		return either(p.alternative(n.Args[0], want), p.alternative(n.Args[1], want))
	case script.OpChoose:
		return either(both(p.where(n.Args[0], true), p.where(n.Args[1], want)), both(p.where(n.Args[0], false), p.where(n.Args[2], want)))
	case script.OpLet:
		return p.where(p.expand(n), want)
	}
	if consistsOf(n, func(*script.Node) bool { return false }) {
		return p.where(literal(n.Type, p.compute(n)), want)
	}
	if x := p.steady(n, want); x != nil {
		return x
	}
	if x := p.equality(n, want); x != nil {
		return x
	}
	if x, ok := p.byTerrain(n, want); ok {
		return x
	}
	if value, unless := p.usual(n); (value != 0) != want && unless != nil {
		return both(p.beyond(n, want), unless)
	}
	return both(p.beyond(n, want), p.byCases(n, want))
}

// byTerrain tries a clause that reads nothing but the province's terrain on each terrain.
func (p *planner) byTerrain(n *script.Node, want bool) (*index, bool) {
	n = replace(n, func(n *script.Node) *script.Node {
		if isOwn(n, dialect.Terrain) {
			return &script.Node{Op: script.OpLocal, Type: n.Type}
		}
		if n.Op == script.OpLocal {
			return unknown(n.Type)
		}
		return nil
	})
	if !mentions(n, script.OpLocal) || !consistsOf(n, func(n *script.Node) bool {
		return n.Op == script.OpLocal || n.Op == script.OpHost && (n.Code == dialect.Tagged || n.Code == dialect.Sea || n.Code == dialect.Passable)
	}) {
		return nil, false
	}
	// A sea whose terrain is missing may have none.
	terrains := []*index{p.leaf(indexKey{form: ofTerrain})}
	for id, d := range p.rules.Set.Terrains.All() {
		tried := replace(n, func(n *script.Node) *script.Node {
			switch {
			case n.Op == script.OpLocal:
				return literal(n.Type, int64(id))
			case n.Op == script.OpHost && n.Code == dialect.Sea && n.Args[0].Op == script.OpLocal:
				return literal(n.Type, int64(only(d.Sea, 1)))
			case n.Op == script.OpHost && n.Code == dialect.Passable && n.Args[0].Op == script.OpLocal:
				return literal(n.Type, int64(only(!d.Impassable, 1)))
			case n.Op == script.OpHost && n.Code == dialect.Tagged && n.Args[0].Op == script.OpLocal:
				return literal(n.Type, int64(only(slices.Contains(d.Tags, n.Text), 1)))
			}
			return nil
		})
		if p.steps--; p.steps < 0 || mentions(tried, script.OpHost) {
			return nil, false
		}
		if (p.compute(tried) != 0) == want {
			terrains = append(terrains, p.leaf(indexKey{form: ofTerrain, id: uint16(id)}))
		}
	}
	return either(terrains...), true
}

// compute works out an expression of constants.
func (p *planner) compute(n *script.Node) int64 { return p.rules.Compiler().Value(n)(p.frame) }

// through turns an index of what an expression gives into one of the holders that are tested.
func (p *planner) through(holder *script.Node, x *index) *index {
	if holder.Op == script.OpThis {
		return x
	}
	if route, ok := p.wayTo(holder); ok {
		return p.through(holder.Args[0], wrap(reaching, route, x))
	}
	return wrap(existing, Route{}, x)
}

// wayTo returns the route to a holder or a list from its Args[0], if that can be followed back.
func (p *planner) wayTo(n *script.Node) (Route, bool) {
	if n.Op != script.OpHost {
		return Route{}, false
	}
	from := scopeOf(n.Args[0])
	switch n.Code {
	case dialect.Owner:
		return Route{Way: defs.OnOwner, From: from, To: defs.ScopeCountry}, true
	case dialect.Location:
		return Route{Way: defs.OnLocation, From: from, To: defs.ScopeProvince}, true
	case dialect.Neighbors:
		return Route{Way: defs.OnNeighbors, From: from, To: from}, true
	case dialect.Var:
		v := &p.rules.Vars[n.Value]
		return v.Forward, v.ByValue
	case dialect.VarKeys:
		v := &p.rules.Vars[n.Value]
		return v.Forward, v.ByKey || v.Symmetric
	}
	return p.rules.routeOf(n)
}

func (p *planner) leaf(key indexKey) *index {
	if p.leaves[key] == nil {
		p.leaves[key] = &index{indexKey: key, size: 1}
	}
	return p.leaves[key]
}

func (p *planner) holders(x Holding) *index { return p.leaf(indexKey{form: holding, holding: x}) }

// living is everybody, for a scope whose holders never die.
func (p *planner) living(scope defs.Scope) *index {
	if scope <= defs.ScopeWorld {
		return nil
	}
	return p.leaf(indexKey{form: living, scope: scope})
}

func join(how form, parts []*index) *index {
	if len(parts) == 1 {
		return parts[0]
	}
	x := &index{indexKey: indexKey{form: how}, parts: parts, size: 1}
	for _, part := range parts {
		x.size = min(x.size+part.size, everybody/2)
	}
	return x
}

func (x *index) isNobody() bool { return x != nil && x.form == union && len(x.parts) == 0 }

func both(a, b *index) *index {
	switch {
	case a == nil || b.isNobody():
		return b
	case b == nil || a.isNobody():
		return a
	}
	return join(intersection, []*index{a, b})
}

// either returns a union. That of nothing is nobody.
func either(parts ...*index) *index {
	if slices.Contains(parts, nil) {
		return nil
	}
	return join(union, slices.DeleteFunc(parts, (*index).isNobody))
}

func wrap(how form, route Route, part *index) *index {
	if part == nil || part.isNobody() {
		return part
	}
	return &index{indexKey: indexKey{form: how}, parts: []*index{part}, route: route, size: 1 + part.size}
}
