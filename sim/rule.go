package sim

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// Rule is a game's own rule, written in Go. For runs to repeat and saves to
// continue, it must keep its state in the world's variables, and take its luck
// from its Effects.
type Rule struct {
	// Name keys the rule's luck, and names it in a [Change].
	Name string
	// Run is called once in each tick. The hooks and events that it sets off run
	// when it returns.
	Run func(w *World, do *Effects)
}

func checkRules(native []Rule) error {
	seen := map[string]bool{"": true}
	for i, rule := range native {
		if rule.Run == nil || seen[rule.Name] {
			return fmt.Errorf("sim: rule %d (%q) needs a name of its own and a Run function", i, rule.Name)
		}
		seen[rule.Name] = true
	}
	return nil
}

func (w *World) runRules() {
	for i, rule := range w.rules {
		w.effects = Effects{w, luck.NewDice(w.engine.LuckOfDay(rules.Identify(rule.Name).Hash))}
		systems.RunNative(w.engine, i, rule.Name, func() { rule.Run(w, &w.effects) })
	}
	w.effects = Effects{}
}

// Effects are the effects and the luck of scripts, for a [Rule]. Each does nothing
// to a holder or definition that is none. Using them outside Run panics.
type Effects struct {
	world *World
	dice  luck.Dice
}

func (do *Effects) open() (*World, *systems.Engine) {
	if do.world == nil {
		panic("sim: Effects used outside a Rule's Run")
	}
	return do.world, do.world.engine
}

// AddBuilding adds one level, up to the building's highest, free and unconditionally.
func (do *Effects) AddBuilding(p ProvinceID, id defs.BuildingID) {
	if w, e := do.open(); defined(id, w.Set().Buildings.Len()) {
		systems.AddLevel(e, w.province(p), state.Item{ID: id})
	}
}

// RemoveBuilding removes every level.
func (do *Effects) RemoveBuilding(p ProvinceID, id defs.BuildingID) {
	_, e := do.open()
	systems.RemoveItem(e, state.Row(p), state.Item{ID: id})
}

// AddModifier adds a stack and restarts the timer, for days or, if that is 0, for
// the modifier's own duration.
func (do *Effects) AddModifier(h Holder, id defs.ModifierID, days int) {
	if w, e := do.open(); defined(id, w.Set().Modifiers.Len()) {
		if days < 0 {
			days = 1
		}
		systems.AddModifier(e, w.row(e.Rules.Modifiers[id].Scope, h), id, int64(days))
	}
}

// RemoveModifier removes every stack.
func (do *Effects) RemoveModifier(h Holder, id defs.ModifierID) {
	if w, e := do.open(); defined(id, w.Set().Modifiers.Len()) {
		systems.RemoveModifier(e, w.row(e.Rules.Modifiers[id].Scope, h), id)
	}
}

// SetOwner hands a province to a country, or to nobody if c is 0.
func (do *Effects) SetOwner(p ProvinceID, c CountryID) {
	if w, e := do.open(); w.country(c) == state.Row(c) {
		systems.SetOwner(e, w.province(p), state.Row(c))
	}
}

// SetDevelopment sets a province's development.
func (do *Effects) SetDevelopment(p ProvinceID, development fixed.Num) {
	w, e := do.open()
	systems.SetDevelopment(e, w.province(p), development)
}

// SetStock sets a country's stock. The first write to a good that no mod's rule
// uses and nobody holds allocates its column.
func (do *Effects) SetStock(c CountryID, id defs.GoodID, stock fixed.Num) {
	if w, e := do.open(); defined(id, w.Set().Goods.Len()) {
		systems.SetStock(e, w.country(c), id, stock)
	}
}

// SetVar sets a variable, within its bounds.
func (do *Effects) SetVar(h Holder, id defs.VarID, value fixed.Num) {
	if w, e := do.open(); defined(id, w.Set().Vars.Len()) {
		systems.SetVar(e, w.row(e.Rules.Vars[id].Scope, h), id, value)
	}
}

// Fire starts an event when the rule returns, or after days if that is above 0.
func (do *Effects) Fire(h Holder, id defs.EventID, days int) {
	if w, e := do.open(); defined(id, w.Set().Events.Len()) {
		systems.Fire(e, w.row(e.Rules.Events[id].Scope, h), id, int64(days), &state.Args{})
	}
}

// Chance is true with the given probability.
func (do *Effects) Chance(probability fixed.Num) bool {
	do.open()
	return do.dice.Chance(probability)
}

// Random returns a whole number from lo to hi, both included.
func (do *Effects) Random(lo, hi int) int {
	do.open()
	return int(do.dice.Random(fixed.FromInt(int64(lo)), fixed.FromInt(int64(hi))).Int())
}
