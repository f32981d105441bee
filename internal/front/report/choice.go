package report

import (
	"encoding/json"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// Choice is an event that waits for an answer.
type Choice struct {
	Country string `json:"country"`
	// Province is "" for a country's event.
	Province string `json:"province,omitempty"`
	Event    string `json:"event"`
	Name     string `json:"name"`
	// Description is the event's data.description, or "".
	Description string    `json:"description"`
	Due         defs.Date `json:"due"`
	Options     []Answer  `json:"options"`
}

// Answer is one option of a [Choice].
type Answer struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Verdict
}

// Choices lists the pending choices of the country c, or of all if c is 0.
func Choices(w *sim.World, c sim.CountryID) []Choice {
	set, choices := w.Set(), []Choice{}
	for _, pending := range w.Choices() {
		if c != 0 && pending.Country != c {
			continue
		}
		event := set.Events.Get(pending.Event)
		choice := Choice{
			Country: w.Country(pending.Country).ID, Province: w.Province(pending.Province).ID,
			Event: event.ID, Name: set.Text("event."+event.ID, event.Name), Due: pending.Due, Options: []Answer{},
		}
		var data struct{ Description string }
		if json.Unmarshal(event.Data, &data) == nil {
			choice.Description = data.Description
		}
		for _, o := range event.Options {
			verdict := verdictOn(w, sim.Choose{Country: pending.Country, Province: pending.Province, Event: pending.Event, Option: o.ID})
			choice.Options = append(choice.Options, Answer{o.ID, set.Text("option."+event.ID+"."+o.ID, o.Name), verdict})
		}
		choices = append(choices, choice)
	}
	return choices
}
