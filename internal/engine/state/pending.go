package state

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
	"github.com/cadastre-sim/cadastre/sparse"
)

// Constructions are the buildings on order, by province.
type Constructions struct {
	Table    *soa.Keyed[ProvinceID]
	Building []defs.BuildingID
	Timer    []Timer
	// Due holds each province as a Key.
	Due Wheel[Key]
	// Paid is what each order cost, for its refund.
	Paid *sparse.Store[ProvinceID, defs.GoodID, fixed.Num]
}

// Expiring is a timed modifier. Every change of its stacks sets its timer again.
type Expiring struct {
	Holder Holder
	Stacks int32
	ID     defs.ModifierID
}

// Delayed is an event that waits for its day.
type Delayed struct {
	// Place is its place in the order in which events were fired.
	Place  uint64
	Holder Holder
	Event  defs.EventID
}

// Choices are the events that wait for a player, by a key of event and holder.
type Choices struct {
	Table    *soa.Keyed[Key]
	Previous []CountryID
	Timer    []Timer
	Due      Wheel[Key]
}

// Rolls counts today's rolls, by a key of rule and holder.
type Rolls struct {
	Table *soa.Keyed[Key]
	Count []uint32
}
