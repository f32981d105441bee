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
	// The command is judged by number, and the order is how a client gives it.
	offer := func(command sim.Command, order sim.Order, name string, days *int) {
		order.Country, order.Province = w.Country(c).ID, w.Province(p).ID
		option := Option{order, name, map[string]fixed.Num{}, days, verdictOn(w, command)}
		cost, _ := w.Cost(command) // It fails only on an unknown holder, which the verdict then has.
		for _, amount := range cost {
			option.Cost[set.Goods.Get(amount.ID).ID] = amount.Value
		}
		options = append(options, option)
	}
	title := func(b defs.Building) string { return set.Text("building."+b.ID, b.Name) }
	if p != 0 {
		scope = defs.ScopeProvince
		for id, b := range set.Buildings.All() {
			offer(sim.Build{Country: c, Province: p, Building: id}, sim.Order{Type: "build", Building: b.ID}, title(b), new(b.Days))
		}
		onOrder := ""
		if work, ok := w.Construction(p); ok {
			onOrder = title(set.Buildings.Get(work.Building))
		}
		offer(sim.Cancel{Country: c, Province: p}, sim.Order{Type: "cancel"}, onOrder, nil)
		for _, id := range w.Buildings().Get(p) {
			b := set.Buildings.Get(id)
			offer(sim.Demolish{Country: c, Province: p, Building: id}, sim.Order{Type: "demolish", Building: b.ID}, title(b), nil)
		}
	}
	for id, a := range set.Actions.All() {
		if a.Scope == scope {
			offer(sim.Act{Country: c, Province: p, Action: id}, sim.Order{Type: "act", Action: a.ID}, set.Text("action."+a.ID, a.Name), nil)
		}
	}
	return options
}
