package report

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Condition is what every holder has.
type Condition struct {
	// Modifiers has stacks. Expires has the day on which each timed one is gone.
	Modifiers map[string]int       `json:"modifiers"`
	Expires   map[string]defs.Date `json:"expires"`
	// Stats has every one of the holder's scope, Vars the variables that are plain
	// numbers, and Values the others.
	Stats  map[string]fixed.Num      `json:"stats"`
	Vars   map[string]fixed.Num      `json:"vars"`
	Values map[string]Entries[Value] `json:"values"`
	// Resets has the day on which each timed variable goes back to its default.
	Resets map[string]Entries[defs.Date] `json:"resets"`
	// Inverses has those that refer to the holder.
	Inverses map[string][]string `json:"inverses"`
	// Has has levels, and Orders what is on order, by declared kind.
	Has    map[string]map[string]int `json:"has"`
	Orders map[string]Construction   `json:"orders"`
	// Names has, by ID, what to call each entity in Values and Inverses.
	Names map[string]string `json:"names,omitempty"`
}

// ConditionOf describes a holder of w.
func ConditionOf(w *sim.World, h sim.Holder) Condition {
	set, scope := w.Set(), ScopeOf(h)
	c := Condition{
		Modifiers: map[string]int{}, Expires: map[string]defs.Date{}, Stats: map[string]fixed.Num{}, Vars: map[string]fixed.Num{},
		Values: map[string]Entries[Value]{}, Resets: map[string]Entries[defs.Date]{}, Inverses: map[string][]string{},
		Has: map[string]map[string]int{}, Orders: map[string]Construction{}, Names: map[string]string{},
	}
	for m := range w.ModifiersOf(h) {
		id := set.Modifiers.Get(m.ID).ID
		c.Modifiers[id] = m.Stacks
		if m.Days > 0 {
			c.Expires[id] = w.Date() + defs.Date(m.Days)
		}
	}
	for id, stat := range set.Stats.All() {
		if stat.Scope == scope {
			c.Stats[stat.ID] = w.Stat(h, id)
		}
	}
	for id, v := range set.Vars.All() {
		if v.Scope == scope {
			c.addVar(w, h, id)
		}
		if v.Inverse != "" && targetOf(v) == scope {
			holders := w.AppendInverse(nil, h, id)
			c.Inverses[v.Inverse] = IDsOf(w, holders)
			c.addNames(w, holders...)
		}
	}
	for _, kind := range set.Declared.All() {
		if kind.Held && kind.Scope == scope {
			c.addHeld(w, h, kind)
		}
	}
	return c
}

// targetOf returns the scope that has a variable's inverse.
func targetOf(v defs.Var) defs.Scope {
	if v.Keyed {
		return v.Key.Scope
	}
	return v.Type.Scope
}

func (c *Condition) addNames(w *sim.World, holders ...sim.Holder) {
	for _, h := range holders {
		if w.Exists(h.Entity) {
			c.Names[IDOf(w, h)] = NameOf(w, h)
		}
	}
}

func (c *Condition) addVar(w *sim.World, h sim.Holder, id defs.VarID) {
	v := w.Set().Vars.Get(id)
	if !v.Keyed {
		if v.Plain() {
			c.Vars[v.ID] = w.Var(h, id)
		} else {
			value := w.Value(h, id, sim.Datum{})
			c.Values[v.ID] = Entries[Value]{One: ValueOf(w, value)}
			c.addNames(w, value.Holder())
		}
		if days := w.ValueDays(h, id, sim.Datum{}); days > 0 {
			c.Resets[v.ID] = Entries[defs.Date]{One: w.Date() + defs.Date(days)}
		}
		return
	}
	values, resets := map[string]Value{}, map[string]defs.Date{}
	for _, key := range w.AppendKeys(nil, h, id) {
		name, value := w.Show(key).ID, w.Value(h, id, key)
		values[name] = ValueOf(w, value)
		c.addNames(w, key.Holder(), value.Holder())
		if days := w.ValueDays(h, id, key); days > 0 {
			resets[name] = w.Date() + defs.Date(days)
		}
	}
	if c.Values[v.ID] = (Entries[Value]{ByKey: values}); len(resets) > 0 {
		c.Resets[v.ID] = Entries[defs.Date]{ByKey: resets}
	}
}

func (c *Condition) addHeld(w *sim.World, h sim.Holder, kind defs.DeclaredKind) {
	held, levels := w.Held(defs.Kind(kind.ID)), map[string]int{}
	for _, id := range held.Get(h) {
		levels[kind.Definitions.Get(id).ID] = held.Level(h, id)
	}
	c.Has[kind.ID] = levels
	if id, due := held.Ordered(h); id != 0 {
		c.Orders[kind.ID] = Construction{kind.Definitions.Get(id).ID, due}
	}
}
