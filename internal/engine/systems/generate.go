package systems

import (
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
	return int(min(count.Int(), int64(len(e.Rules.Buildable)))), dice
}

// DrawBuildings places first levels of buildings that could be ordered, for free
// and without their hooks.
func DrawBuildings(e *Engine, p state.Row) {
	const triesEach = 48
	count, dice := PlannedBuildings(e, p)
	for tries := count * triesEach; count > 0 && tries > 0; tries-- {
		item := state.Item{ID: luck.Draw(&dice, e.Rules.Buildable)}
		rule := e.Rules.Item(item)
		if rule.Replaces == 0 && e.Level(p, item) == 0 && rules.Passes(e.At(defs.ScopeProvince, p, 1), rule.When.Holds) {
			SetLevel(e, p, item, 1)
			count--
		}
	}
}
