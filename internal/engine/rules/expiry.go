package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// LocalBonus is a modifier's first bonus to a total of its own holder. These are apart
// and small, so that expiry finds them in cache however many modifiers are defined.
type LocalBonus struct {
	Constant fixed.Num
	// Stat is 0 if there is no such bonus.
	Stat    defs.StatID
	Percent bool
	// Alone says that taking this from an array of totals is all that the modifier's end changes.
	Alone bool
}

// compileLocalBonuses must follow the wiring of gates.
func (c *compiler) compileLocalBonuses() {
	c.LocalBonuses = make([]LocalBonus, len(c.Modifiers))
	for id := range c.Modifiers {
		m := &c.Modifiers[id]
		if i := slices.IndexFunc(m.Bonuses, func(b Bonus) bool {
			return !b.Linked && b.Route.Way == defs.OnSelf && b.Pass == Stay && b.Column == state.Own
		}); i >= 0 {
			b := &m.Bonuses[i]
			c.LocalBonuses[id] = LocalBonus{b.Constant, b.Stat, b.Percent, len(m.Bonuses) == 1 && !b.Silent && m.Gate == 0}
		}
	}
}
