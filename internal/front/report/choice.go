package report

import (
	"encoding/json"
	"slices"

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
	// HolderName is what to call that, or else the country.
	HolderName string `json:"holder_name"`
	// From is who asks: the first holder among its arguments, or else its own.
	From Party `json:"from"`
	// Args tell it from other choices for the same event.
	Args map[string]Value `json:"args,omitempty"`
	// Due is the day on which it times out, so LastDay, the last to answer on, is the one before.
	Due     defs.Date `json:"due"`
	LastDay defs.Date `json:"last_day"`
	// Default is the option that a timeout would take now, or "" if none is available.
	Default string   `json:"default"`
	Options []Answer `json:"options"`
}

// Party is a holder of any scope.
type Party struct {
	ID    string `json:"id"`
	Scope string `json:"scope"`
	Name  string `json:"name"`
}

func askerOf(w *sim.World, h sim.Holder, with sim.Arguments) Party {
	if i := slices.IndexFunc(with[:], func(d sim.Datum) bool { return d.Holder() != sim.Holder{} }); i >= 0 {
		h = with[i].Holder()
	}
	return Party{IDOf(w, h), w.Set().ScopeName(ScopeOf(h)), NameOf(w, h)}
}

// Answer is one option of a [Choice].
type Answer struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Command gives this answer to this choice.
	Command sim.Order `json:"command"`
	// Effects are what it does.
	Effects []sim.Consequence `json:"effects"`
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
		HolderName: NameOf(w, h), From: askerOf(w, h, pending.With),
		Due: pending.Due, LastDay: pending.Due - 1, Options: []Answer{},
	}
	var data struct{ Description string }
	if choice.Description == "" && json.Unmarshal(event.Data, &data) == nil {
		choice.Description = data.Description
	}
	order.Type, order.Event, order.Args = "choose", event.ID, argsOf(choice.Args)
	for _, o := range event.Options {
		key := "option." + event.ID + "." + o.ID
		order.Option = o.ID
		outlook, _ := w.Outlook(order) // It fails only on what is unknown, which the verdict then has.
		effects := append([]sim.Consequence{}, outlook.Effects...)
		choice.Options = append(choice.Options, Answer{o.ID, set.Text(key, o.Name), w.Description(key, h, pending.With), order, effects, verdictOn(w, order)})
	}
	if i := slices.IndexFunc(choice.Options, func(a Answer) bool { return a.Allowed }); i >= 0 {
		choice.Default = choice.Options[i].ID
	}
	return choice
}
