package report

import (
	"errors"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Verdict says whether a command would be accepted now, or why not.
type Verdict struct {
	Allowed bool            `json:"allowed"`
	Code    sim.RefusalCode `json:"code,omitempty"`
	Reason  string          `json:"reason,omitempty"`
}

func verdictOn(w *sim.World, c sim.Command) Verdict {
	if refusal, ok := errors.AsType[*sim.Refusal](w.Check(c)); ok {
		return Verdict{Code: refusal.Code, Reason: refusal.Message}
	}
	return Verdict{Allowed: true}
}

// Option is a command that a country could give.
type Option struct {
	Command sim.Order `json:"command"`
	// Name is that of the building or the action. A cancel has that of what is on order.
	Name string               `json:"name"`
	Cost map[string]fixed.Num `json:"cost"`
	// Days is nil except for a build.
	Days *int `json:"days,omitempty"`
	Verdict
}

// Options lists what c might do in p: build each building, cancel, demolish what
// stands, and each action. If p is 0, it lists the country's own actions.
func Options(w *sim.World, c sim.CountryID, p sim.ProvinceID) []Option {
	set, scope, options := w.Set(), defs.ScopeCountry, []Option{}
	offer := func(order sim.Order, name string, days *int) {
		order.Country, order.Province = w.Country(c).ID, w.Province(p).ID
		option := Option{order, name, map[string]fixed.Num{}, days, verdictOn(w, order)}
		cost, _ := w.Cost(order) // It fails only on a name, which the verdict then has.
		for _, amount := range cost {
			option.Cost[set.Goods.Get(amount.ID).ID] = amount.Value
		}
		options = append(options, option)
	}
	title := func(b defs.Building) string { return set.Text("building."+b.ID, b.Name) }
	if p != 0 {
		scope = defs.ScopeProvince
		for _, b := range set.Buildings.All() {
			offer(sim.Order{Type: "build", Building: b.ID}, title(b), new(b.Days))
		}
		onOrder := ""
		if work, ok := w.Construction(p); ok {
			onOrder = title(set.Buildings.Get(work.Building))
		}
		offer(sim.Order{Type: "cancel"}, onOrder, nil)
		for _, id := range w.Buildings().Get(p) {
			b := set.Buildings.Get(id)
			offer(sim.Order{Type: "demolish", Building: b.ID}, title(b), nil)
		}
	}
	for _, a := range set.Actions.All() {
		if a.Scope == scope {
			offer(sim.Order{Type: "act", Action: a.ID}, set.Text("action."+a.ID, a.Name), nil)
		}
	}
	return options
}
