package state

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
)

// Item is a definition that is held in levels. Kind 0 is buildings.
type Item struct {
	Kind uint16
	ID   defs.BuildingID
}

// Held is the instances of one kind of item, and the orders for more.
type Held struct {
	Scope defs.Scope
	// Open says that it has room. A kind that nothing uses has none.
	Open bool
	Store[defs.BuildingID, Building]
	Orders Orders
}

// Building is an item that a holder has.
type Building struct {
	Level int32
	// Work is its place in its list of works, if it is in one.
	Work int32
}

// Quantity is an amount of a good.
type Quantity = defs.Held[defs.GoodID, fixed.Num]

// Missing is an amount of a good that no loaded mod defines.
type Missing struct {
	ID    string
	Value fixed.Num
}

// Orders are the items of one kind that are being built, one for each holder at most.
type Orders struct {
	Table    *soa.Keyed[Row]
	Building []defs.BuildingID
	Timer    []Timer
	Due      Wheel[Row]
	// ByItem leads from an item to the holders that have ordered it, if the kind has limits.
	ByItem Chains
	// Paid and PaidMissing are what each order cost, for its refund.
	Paid        Payments
	PaidMissing map[Row][]Missing
	// Waiting has the saved orders that found their holder busy, oldest first. Each
	// resumes as soon as the holder is free, so that saving changes no game.
	Waiting map[Row][]Order
}

// Order is work that is not under way.
type Order struct {
	ID      defs.BuildingID
	Days    int32
	Paid    []Quantity
	Missing []Missing
}
