package sim

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// Construction is a building on order.
type Construction struct {
	Building defs.BuildingID
	// Due is the day on which it will stand.
	Due defs.Date
}

// Construction returns what a province is building, if anything.
func (w *World) Construction(p ProvinceID) (Construction, bool) {
	all := &w.engine.Constructions
	row, ok := all.Table.Index(p)
	if !ok {
		return Construction{}, false
	}
	return Construction{all.Building[row], all.Due.Date(all.Timer[row])}, true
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
}

// Choices lists the pending choices, by event and then by holder.
func (w *World) Choices() []Choice {
	e, all := w.engine, &w.engine.Choices
	return convert(slices.Sorted(slices.Values(all.Table.Keys())), func(key state.Key) Choice {
		event, holder := defs.EventID(key.First()), state.Holder(key.Second())
		scope := e.Rules.EventScope(event)
		row, _ := all.Table.Index(key)
		return Choice{systems.Controller(e, scope, holder), holderOf(scope, holder).Province, event, all.Due.Date(all.Timer[row])}
	})
}
