package report

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Condition is what provinces and countries both have.
type Condition struct {
	// Modifiers has stacks. Expires has the day on which each timed one is gone.
	Modifiers map[string]int       `json:"modifiers"`
	Expires   map[string]defs.Date `json:"expires"`
	// Stats and Vars have every definition of the holder's scope.
	Stats map[string]fixed.Num `json:"stats"`
	Vars  map[string]fixed.Num `json:"vars"`
}

func conditionOf(w *sim.World, scope defs.Scope, h sim.Holder) Condition {
	set := w.Set()
	c := Condition{map[string]int{}, map[string]defs.Date{}, map[string]fixed.Num{}, map[string]fixed.Num{}}
	for m := range w.ModifiersOf(h) {
		id := set.Modifiers.Get(m.ID).ID
		c.Modifiers[id] = m.Stacks
		if m.Days > 0 {
			c.Expires[id] = w.Date() + defs.Date(m.Days)
		}
	}
	for id, stat := range set.Stats.All() {
		if stat.Scope == scope {
			c.Stats[stat.ID] = w.Stat(h, id)
		}
	}
	for id, v := range set.Vars.All() {
		if v.Scope == scope {
			c.Vars[v.ID] = w.Var(h, id)
		}
	}
	return c
}
