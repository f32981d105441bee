package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/state"
)

func constructing(e *Engine, p state.ProvinceID) bool {
	_, busy := e.Constructions.Table.Index(p)
	return busy
}

// openConstruction starts work in a province that has none. The table has a row
// for every province, so it is never full.
func openConstruction(e *Engine, p state.ProvinceID, id defs.BuildingID, days int32) {
	c := &e.Constructions
	row, _ := c.Table.Add(p)
	c.Building[row], c.Timer[row] = id, c.Due.Add(e.Date+defs.Date(max(1, days)), state.Key(p))
	e.tell(ChangedConstruction, defs.ScopeProvince, p, e.Rules.buildings[id].id, 0, whole(days))
}

// closeConstruction ends the work in a province, and returns what it was building.
func closeConstruction(e *Engine, p state.ProvinceID) defs.BuildingID {
	c := &e.Constructions
	row, _ := c.Table.Index(p)
	id, left := c.Building[row], c.Due.Date(c.Timer[row])-e.Date
	c.Due.Remove(c.Timer[row])
	c.Table.Remove(p)
	for paid := c.Paid.Get(p); len(paid) > 0; paid = c.Paid.Get(p) {
		c.Paid.Remove(p, paid[0])
	}
	delete(e.dormant.paid, p)
	e.tell(ChangedConstruction, defs.ScopeProvince, p, e.Rules.buildings[id].id, whole(int32(left)), 0)
	return id
}

// refund gives a country the game's share of what a province's work cost.
func refund(e *Engine, c state.CountryID, p state.ProvinceID) {
	paid, share := e.Constructions.Paid, e.Rules.Set.Game.Refund
	for i, good := range paid.Get(p) {
		SetStock(e, c, good, e.Ledger.Holding(c, good).Add(paid.At(p, i).Mul(share)))
	}
	e.dormant.refund(c, p, share)
}
