package ai

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// owned is a country's entities of one kind. Listing them more than once a turn would be quadratic.
type owned struct {
	refs  []state.Ref
	stamp uint64
}

// count returns how many holders of a scope the country controls.
func (p *planner) count(scope defs.Scope) int {
	if scope == defs.ScopeCountry {
		return 1
	}
	if scope == defs.ScopeProvince {
		return p.e.Provinces.Realms.Count(p.country)
	}
	known := &p.owned[scope]
	if f := p.f; known.stamp != p.stamp {
		start := len(f.Lists)
		known.refs, known.stamp = known.refs[:0], p.stamp
		for _, h := range rules.InOrder(f, rules.Owned(scope), p.country) {
			known.refs = append(known.refs, p.e.Tables[scope].Ref(h))
		}
		f.Lists = f.Lists[:start]
	}
	return len(known.refs)
}

// roundsFor returns how many of a turn's decisions are about a scope.
func (p *planner) roundsFor(scope defs.Scope) int {
	if n := p.count(scope); n > 0 {
		return 1 + n/holdersPerDecision
	}
	return 0
}

// holder returns the i-th of those holders, counting round and round. It returns 0 if there
// is none, or if that one has died or changed hands in this turn.
func (p *planner) holder(scope defs.Scope, i uint64) state.Row {
	n := uint64(p.count(scope))
	switch {
	case n == 0:
		return 0
	case scope == defs.ScopeCountry:
		return p.country
	case scope == defs.ScopeProvince:
		return p.e.Provinces.Realms.Of(p.country)[i%n]
	}
	if t, ref := &p.e.Tables[scope], p.owned[scope].refs[i%n]; t.Alive(ref) && t.Owner[ref.Row()] == p.country {
		return ref.Row()
	}
	return 0
}

// nearby returns the holder so many places after that of the decision. Keeping to a few
// that are listed together spares most of the waits for memory.
func (p *planner) nearby(scope defs.Scope, places int) state.Row {
	return p.holder(scope, p.focus+uint64(places))
}
