package report

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Advice is what the AI would weigh for a country.
type Advice struct {
	Country  string    `json:"country"`
	Date     defs.Date `json:"date"`
	Opinions []Opinion `json:"opinions"`
}

// Opinion is a [sim.Opinion] with its goods named.
type Opinion struct {
	Command  sim.Order            `json:"command"`
	Standing string               `json:"standing" enum:"ruinous,wanted,saving,unwanted,barred,never"`
	Weight   fixed.Num            `json:"weight"`
	Why      string               `json:"why"`
	Monthly  map[string]fixed.Num `json:"monthly,omitempty"`
}

// AdviceFor asks the AI about a country.
func AdviceFor(w *sim.World, c sim.CountryID) (Advice, error) {
	opinions, err := w.Advise(c)
	advice := Advice{w.Country(c).ID, w.Date(), make([]Opinion, len(opinions))}
	for i, o := range opinions {
		monthly := map[string]fixed.Num{}
		for _, flow := range o.Flows {
			monthly[w.Set().Goods.Get(flow.ID).ID] = flow.Value
		}
		advice.Opinions[i] = Opinion{o.Order, o.Standing, o.Weight, o.Why, monthly}
	}
	return advice, err
}
