package report

import "github.com/cadastre-sim/cadastre/sim"

func holderOfChange(c *sim.Change) sim.Holder {
	return sim.Holder{Province: c.Province, Country: c.Country, Entity: c.Entity}
}

// Places gives put the name and ID of each holder that a change is about, which may be "".
// Like the rest here, it is for a change that has just been made.
func Places(w *sim.World, c *sim.Change, put func(name, text string)) {
	put("province", w.Province(c.Province).ID)
	put("entity", w.EntityID(c.Entity))
	put("country", w.Country(c.Country).ID)
	put("previous", w.Country(c.Previous).ID)
	switch c.Kind {
	case sim.Spawned, sim.Destroyed, sim.LocationChanged, sim.RouteChanged:
		now := w.Entity(c.Entity)
		put("from", w.Province(c.From).ID)
		put("location", w.Province(now.Location).ID)
		put("destination", w.Province(now.Destination).ID)
	}
}

// Wording returns the name and text of what a change says in words, or "".
func Wording(w *sim.World, c *sim.Change) (name, text string) {
	switch c.Kind {
	case sim.News:
		return "description", w.Description("event."+c.ID, holderOfChange(c), w.Arguments(*c))
	case sim.NameChanged, sim.Spawned:
		return "name", NameOf(w, holderOfChange(c))
	}
	return "", ""
}

// HasAmounts reports whether Old and New mean anything in a kind of change.
func HasAmounts(kind sim.ChangeKind) bool {
	switch kind {
	case sim.BuildingChanged, sim.ModifierChanged, sim.DevelopmentChanged, sim.StockChanged, sim.VarChanged,
		sim.ConstructionChanged, sim.EventScheduled, sim.ChoiceOffered, sim.ControlChanged:
		return true
	}
	return false
}

// EventArguments describes those of the event that a change is about, or is nil.
func EventArguments(w *sim.World, c *sim.Change) map[string]Value {
	with := w.Arguments(*c)
	if with == (sim.Arguments{}) {
		return nil
	}
	id, _ := w.Set().Events.Lookup(c.ID)
	return ArgumentsOf(w, w.Set().Events.Get(id).Params, with)
}
