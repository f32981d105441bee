package report

import (
	"encoding/json"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// Choice is an event that waits for an answer.
type Choice struct {
	Country string `json:"country"`
	// Province or Entity is set if the event is of one.
	Province string `json:"province,omitempty"`
	Entity   string `json:"entity,omitempty"`
	Event    string `json:"event"`
	Name     string `json:"name"`
	// Description is the event's own, or else its data.description, or "".
	Description string `json:"description"`
	// Args tell it from other choices for the same event.
	Args    map[string]Value `json:"args,omitempty"`
	Due     defs.Date        `json:"due"`
	Options []Answer         `json:"options"`
}

// Answer is one option of a [Choice].
type Answer struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Command gives this answer to this choice.
	Command sim.Order `json:"command"`
	Verdict
}

// Choices lists the pending choices of the country c, or of all if c is 0.
func Choices(w *sim.World, c sim.CountryID) []Choice {
	choices := []Choice{}
	for _, pending := range w.Choices() {
		if c == 0 || pending.Country == c {
			choices = append(choices, choiceOf(w, pending))
		}
	}
	return choices
}

func choiceOf(w *sim.World, pending sim.Choice) Choice {
	set, h := w.Set(), sim.Holder{Province: pending.Province, Country: pending.Country, Entity: pending.Entity}
	event := set.Events.Get(pending.Event)
	order := orderOn(w, pending.Country, h)
	choice := Choice{
		Country: order.Country, Province: order.Province, Entity: order.Entity,
		Event: event.ID, Name: set.Text("event."+event.ID, event.Name),
		Description: w.Description("event."+event.ID, h, pending.With), Args: ArgumentsOf(w, event.Params, pending.With),
		Due: pending.Due, Options: []Answer{},
	}
	var data struct{ Description string }
	if choice.Description == "" && json.Unmarshal(event.Data, &data) == nil {
		choice.Description = data.Description
	}
	order.Type, order.Event, order.Args = "choose", event.ID, argsOf(choice.Args)
	for _, o := range event.Options {
		key := "option." + event.ID + "." + o.ID
		order.Option = o.ID
		choice.Options = append(choice.Options, Answer{o.ID, set.Text(key, o.Name), w.Description(key, h, pending.With), order, verdictOn(w, order)})
	}
	return choice
}
