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
		systems.AddLevels(e, w.province(p), state.Item{ID: id}, 1)
	}
}

// RemoveBuilding removes every level.
func (do *Effects) RemoveBuilding(p ProvinceID, id defs.BuildingID) {
	_, e := do.open()
	systems.RemoveLevels(e, state.Row(p), state.Item{ID: id}, defs.MaxLevel)
}

// Add adds levels of an item, up to its highest, free and unconditionally.
func (do *Effects) Add(h Holder, x Item, levels int) {
	w, e := do.open()
	if item, ok := w.item(x); ok {
		systems.AddLevels(e, w.row(e.Held[item.Kind].Scope, h), item, int64(levels))
	}
}

// Remove removes levels of an item, as far as there are any.
func (do *Effects) Remove(h Holder, x Item, levels int) {
	w, e := do.open()
	if item, ok := w.item(x); ok {
		systems.RemoveLevels(e, w.row(e.Held[item.Kind].Scope, h), item, int64(levels))
	}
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
		systems.SetOwner(e, defs.ScopeProvince, w.province(p), state.Row(c))
	}
}

// SetDevelopment sets a province's development.
func (do *Effects) SetDevelopment(p ProvinceID, development fixed.Num) {
	w, e := do.open()
	systems.SetDevelopment(e, w.province(p), development)
}

// SetStock sets a country's stock. One of a good that no mod's rule uses goes in the pool
// "stocks", which may then grow.
func (do *Effects) SetStock(c CountryID, id defs.GoodID, stock fixed.Num) {
	if w, e := do.open(); defined(id, w.Set().Goods.Len()) {
		systems.SetStock(e, w.country(c), id, stock)
	}
}

// SetVar sets a variable that is a number with no key, within its bounds.
func (do *Effects) SetVar(h Holder, id defs.VarID, value fixed.Num) {
	if w, e := do.open(); defined(id, w.Set().Vars.Len()) {
		if rule := &e.Rules.Vars[id]; !rule.Keyed && rule.Type.Form == defs.TypeNumber {
			systems.SetVar(e, w.row(rule.Scope, h), id, value)
		}
	}
}

// SetValue sets a variable of any type; the key is as for [World.Value]. A key or a value
// of the wrong type is an error, and changes nothing. The first write to a variable that no
// mod's rule writes allocates its room.
func (do *Effects) SetValue(h Holder, id defs.VarID, key, value Datum) error {
	w, e := do.open()
	if !defined(id, len(e.Rules.Vars)-1) {
		return nil
	}
	rule := &e.Rules.Vars[id]
	switch row := w.row(rule.Scope, h); {
	case !value.is(rule.Type) || !e.Valid(rule.Type, value.raw):
		return w.misfit(rule.Type, "the value", rule.ID)
	case rule.Keyed && (!key.is(rule.Key) || !e.Valid(rule.Key, key.raw)):
		return w.misfit(rule.Key, "the key", rule.ID)
	default:
		systems.SetValue(e, row, id, state.Row(key.raw), value.raw)
		return nil
	}
}

// Fire starts an event that has no parameters when the rule returns, or after days if
// that is above 0.
func (do *Effects) Fire(h Holder, id defs.EventID, days int) {
	_ = do.FireWith(h, id, days, Arguments{}) // one with parameters is left alone
}

// FireWith is Fire for any event. An argument that is missing or of the wrong type is an error.
func (do *Effects) FireWith(h Holder, id defs.EventID, days int, with Arguments) error {
	w, e := do.open()
	if !defined(id, w.Set().Events.Len()) {
		return nil
	}
	ev, args := &e.Rules.Events[id], state.Args{}
	for i := range ev.Params {
		if err := w.fits(with[i], ev.Params[i].Type, ev.Params[i].Name, ev.ID); err != nil {
			return err
		}
		args[i] = with[i].raw
	}
	systems.Fire(e, w.row(ev.Scope, h), id, int64(days), &args)
	return nil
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
