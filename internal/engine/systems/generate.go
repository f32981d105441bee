package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

var generateHash = rules.Identify("generate").Hash

// PlannedBuildings returns how many buildings a province starts with if enough can
// be built there, from 0 to twice the average, and the dice to draw them with.
func PlannedBuildings(e *Engine, p state.Row) (int, luck.Dice) {
	dice := luck.NewDice(luck.Mix(luck.Mix(luck.Mix(0, e.Seed), generateHash), e.Tables[defs.ScopeProvince].Hash[p]))
	spread := uint64(e.Rules.Set.Generate.Buildings) + 1
	count := fixed.Num(luck.Below(spread, dice.Roll()) + luck.Below(spread, dice.Roll()) + luck.Below(uint64(fixed.One), dice.Roll()))
	return int(min(count.Int(), int64(len(e.Rules.Kinds[0].Buildable)))), dice
}

// shares is the offers that a world may start with, and the running totals of their weights.
type shares struct {
	version uint64
	ids     []defs.BuildingID
	totals  []uint64
}

func currentShares(e *Engine) *shares {
	if version := OffersVersion(e); e.shares == nil || e.shares.version != version {
		s, total := &shares{version: version}, uint64(0)
		for _, id := range Offers(e, 0) {
			if rule := &e.Rules.Kinds[0].Items[id]; rule.Share > 0 && rule.Replaces == 0 {
				total += uint64(rule.Share)
				s.ids, s.totals = append(s.ids, id), append(s.totals, total)
			}
		}
		e.shares = s
	}
	return e.shares
}

// DrawBuildings places first levels of buildings that could be ordered, by their weights,
// for free and without their hooks.
func DrawBuildings(e *Engine, p state.Row) {
	for count, dice := PlannedBuildings(e, p); count > 0; count-- {
		id := drawBuilding(e, p, &dice)
		if id == 0 {
			return
		}
		SetLevel(e, p, state.Item{ID: id}, 1)
	}
}

// drawBuilding draws among all that could stand in a province, or returns 0. A few blind
// draws mostly find one, with the same odds as going through them all.
func drawBuilding(e *Engine, p state.Row, dice *luck.Dice) (drawn defs.BuildingID) {
	const blindDraws = 16
	s, items := currentShares(e), e.Rules.Kinds[0].Items
	if len(s.ids) == 0 {
		return 0
	}
	fits := func(id defs.BuildingID) bool {
		item := state.Item{ID: id}
		return e.Level(p, item) == 0 && !rules.AtLimit(e.Frame, p, item) && rules.Passes(e.At(defs.ScopeProvince, p, 1), items[id].When.Holds)
	}
	for range blindDraws {
		if i, _ := slices.BinarySearch(s.totals, luck.Below(s.totals[len(s.totals)-1], dice.Roll())+1); fits(s.ids[i]) {
			return s.ids[i]
		}
	}
	var total uint64
	for _, id := range s.ids {
		if share := uint64(items[id].Share); fits(id) {
			if total += share; luck.Below(total, dice.Roll()) < share {
				drawn = id
			}
		}
	}
	return drawn
}
