package report

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/sim"
)

// Advice is what the AI would weigh for a country.
type Advice struct {
	Country  string    `json:"country"`
	Date     defs.Date `json:"date"`
	Opinions []Opinion `json:"opinions"`
}

// Opinion is what the AI makes of a building, a definition of a held kind or an action.
type Opinion struct {
	Command  sim.Order            `json:"command"`
	Standing string               `json:"standing" enum:"ruinous,wanted,saving,unwanted,barred,never"`
	Weight   fixed.Num            `json:"weight"`
	Why      string               `json:"why"`
	Monthly  map[string]fixed.Num `json:"monthly,omitempty"`
}

// AdviceFor asks the AI about a country.
func AdviceFor(w *sim.World, c sim.CountryID) (Advice, error) {
	opinions, err := private.Of(w).Advise(c)
	advice := Advice{w.Country(c).ID, w.Date(), make([]Opinion, len(opinions))}
	for i, o := range opinions {
		monthly := map[string]fixed.Num{}
		for _, flow := range o.Flows {
			monthly[w.Set().Goods.Get(flow.ID).ID] = flow.Value
		}
		advice.Opinions[i] = Opinion{sim.Order(o.Order), o.Standing.String(), o.Weight, o.Why, monthly}
	}
	return advice, err
}
