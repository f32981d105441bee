package report

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// maxAgents is how many of a country's entities are offered for one action on a target.
const maxAgents = 5

// Offers lists the actions of c and of its entities whose first parameter may be target, with
// that argument given. Of many entities it takes the first few, preferring those that are allowed.
func Offers(w *sim.World, c sim.CountryID, target sim.Holder) []Option {
	set, options, scope := w.Set(), []Option{}, ScopeOf(target)
	for id, action := range set.Actions.All() {
		if len(action.Params) == 0 || TypeName(set, action.Params[0].Type) != set.ScopeName(scope) {
			continue
		}
		args := sim.ArgsOf(map[string]string{action.Params[0].Name: IDOf(w, target)})
		var allowed, refused []sim.Holder
		for _, h := range agentsOf(w, c, action.Scope) {
			order := orderOn(w, c, h)
			order.Type, order.Action, order.Args = "act", action.ID, args
			switch {
			case h == target || action.Params[0].List != nil && !isCandidate(w, order, target):
			case w.Check(order) == nil:
				allowed = append(allowed, h)
			default:
				refused = append(refused, h)
			}
			if len(allowed) == maxAgents {
				break
			}
		}
		agents := slices.Concat(allowed, refused)
		for _, h := range agents[:min(len(agents), maxAgents)] {
			option := actionOption(w, c, h, id, args)
			option.HolderName = NameOf(w, h)
			options = append(options, option)
		}
	}
	return options
}

// agentsOf returns a country itself or its entities, as the scope asks.
func agentsOf(w *sim.World, c sim.CountryID, scope defs.Scope) (agents []sim.Holder) {
	if scope == defs.ScopeCountry {
		return []sim.Holder{{Country: c}}
	}
	if scope > defs.ScopeWorld {
		for _, x := range w.AppendEntities(nil, defs.EntityID(scope-defs.ScopeWorld), sim.Holder{Country: c}) {
			agents = append(agents, sim.Holder{Entity: x})
		}
	}
	return agents
}

func isCandidate(w *sim.World, order sim.Order, target sim.Holder) bool {
	for d := range w.Candidates(order, 0) {
		if d.Holder() == target {
			return true
		}
	}
	return false
}
