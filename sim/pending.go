package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Construction is a building on order.
type Construction struct {
	Building defs.BuildingID
	// Due is the day on which it will stand.
	Due defs.Date
}

// Construction returns what a province is building, if anything.
func (w *World) Construction(p ProvinceID) (Construction, bool) {
	id, due := w.engine.Ordered(0, state.Row(p))
	return Construction{id, due}, id != 0
}

// Choice is an event that waits for a [Choose].
type Choice struct {
	// Country is who may choose: for a province's event, its present owner.
	Country CountryID
	// Province is 0 for a country's event.
	Province ProvinceID
	Event    defs.EventID
	// Due is the day on which the first available option is taken.
	Due defs.Date
	// With has its arguments, which tell it from other choices for the same event.
	With Arguments
	// Entity is set for an entity's event.
	Entity Entity
}

// Choices lists the pending choices, by event, then by holder, then oldest first.
func (w *World) Choices() []Choice {
	e := w.engine
	return convert(e.PendingChoices(), func(t state.Timer) Choice {
		choice, args := e.Choices.Value(t), e.Choices.Args.Get(int(t))
		scope, row := e.Rules.Events[choice.Event].Scope, choice.Holder.Row()
		return Choice{CountryID(e.Tables[scope].Owner[row]), holderOf(scope, choice.Holder).Province, choice.Event, e.Choices.Date(t), argumentsOf(e.Rules.Events[choice.Event].Params, &args), holderOf(scope, choice.Holder).Entity}
	})
}
