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

// DrawBuildings places first levels of buildings that could be ordered, by their weights,
// for free and without their hooks.
func DrawBuildings(e *Engine, p state.Row) {
	const triesEach = 48
	kind := &e.Rules.Kinds[0]
	if e.shares == nil {
		var total uint64
		for _, id := range kind.Buildable {
			total += uint64(kind.Items[id].Share)
			e.shares = append(e.shares, total)
		}
	}
	count, dice := PlannedBuildings(e, p)
	for tries := count * triesEach; count > 0 && tries > 0; tries-- {
		i, _ := slices.BinarySearch(e.shares, luck.Below(e.shares[len(e.shares)-1], dice.Roll())+1)
		if i == len(e.shares) {
			return // every weight is 0
		}
		item := state.Item{ID: kind.Buildable[i]}
		rule := e.Rules.Item(item)
		if rule.Replaces == 0 && e.Level(p, item) == 0 && !e.AtLimit(p, item) && rules.Passes(e.At(defs.ScopeProvince, p, 1), rule.When.Holds) {
			SetLevel(e, p, item, 1)
			count--
		}
	}
}
