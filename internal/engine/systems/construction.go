package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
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

// closeConstruction ends the work in a province, which had that many days left.
func closeConstruction(e *Engine, p state.ProvinceID, left int32) {
	c := &e.Constructions
	row, _ := c.Table.Index(p)
	id := c.Building[row]
	c.Due.Remove(c.Timer[row])
	c.Table.Remove(p)
	for paid := c.Paid.Get(p); len(paid) > 0; paid = c.Paid.Get(p) {
		c.Paid.Remove(p, paid[0])
	}
	if e.dormant.paid[p] != nil {
		e.dormant.paid[p] = nil
	}
	e.tell(ChangedConstruction, defs.ScopeProvince, p, e.Rules.buildings[id].id, whole(left), 0)
}

// cancelConstruction gives the province's owner a share of what its work cost.
func cancelConstruction(e *Engine, p state.ProvinceID, share fixed.Num) {
	all := &e.Constructions
	if c := e.Provinces.Owner[p]; c != 0 {
		for i, good := range all.Paid.Get(p) {
			SetStock(e, c, good, e.Ledger.Holding(c, good).Add(all.Paid.At(p, i).Mul(share)))
		}
		e.dormant.refund(c, p, share)
	}
	row, _ := all.Table.Index(p)
	closeConstruction(e, p, DaysLeft(e, all.Due.Date(all.Timer[row])))
	resumeWork(e, p)
}

// finishConstruction raises the building, or refunds it in full if there is no
// longer room for a level, or what it replaces has gone.
func finishConstruction(e *Engine, p state.ProvinceID) {
	row, _ := e.Constructions.Table.Index(p)
	id := e.Constructions.Building[row]
	rule, level := &e.Rules.buildings[id], Level(e, p, id)
	if level >= rule.maxLevel || obstacle(e, p, id) != 0 {
		cancelConstruction(e, p, fixed.One)
		return
	}
	closeConstruction(e, p, 0)
	if rule.replaces != 0 && level == 0 {
		RemoveBuilding(e, p, rule.replaces)
	}
	raise(e, p, id)
	resumeWork(e, p)
}
