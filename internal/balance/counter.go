package balance

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// countIndex finds, by string ID, where the definitions of one set are counted.
type countIndex struct {
	buildings, modifiers map[string]slot
	// rules has an event, an action, or both.
	rules   map[string][]int
	options map[[2]string]int
}

// slot is an index in [Setup.Counted], and whether a hook runs when its subject
// comes or goes.
type slot struct {
	index            int
	onComing, onGone bool
}

func newCountIndex(set *defs.Set, counted []Subject) countIndex {
	x := countIndex{map[string]slot{}, map[string]slot{}, map[string][]int{}, map[[2]string]int{}}
	index := indexOf(counted)
	for _, b := range set.Buildings.All() {
		x.buildings[b.ID] = slot{index[subjectKey{KindBuilding, b.ID}], b.OnBuilt != nil, b.OnRemoved != nil}
	}
	for _, m := range set.Modifiers.All() {
		x.modifiers[m.ID] = slot{index[subjectKey{KindModifier, m.ID}], false, m.OnExpire != nil}
	}
	for _, event := range set.Events.All() {
		x.rules[event.ID] = []int{index[subjectKey{KindEvent, event.ID}]}
		for _, option := range event.Options {
			x.options[[2]string{event.ID, option.ID}] = index[subjectKey{KindOption, event.ID + "." + option.ID}]
		}
	}
	for _, action := range set.Actions.All() {
		x.rules[action.ID] = append(x.rules[action.ID], index[subjectKey{KindAction, action.ID}])
	}
	return x
}

func (x *countIndex) countHolders(w *sim.World, holders []int32) {
	set := w.Set()
	for id, building := range set.Buildings.All() {
		holders[x.buildings[building.ID].index] = int32(w.Buildings().Count(id))
	}
	for id, modifier := range set.Modifiers.All() {
		holders[x.modifiers[modifier.ID].index] = int32(w.Modifiers().Count(id))
	}
	for c := range sim.CountryID(w.CountryCount()) {
		for m := range w.ModifiersOf(sim.Holder{Country: c + 1}) {
			holders[x.modifiers[set.Modifiers.Get(m.ID).ID].index]++
		}
	}
}

// counter counts what happens in one game.
type counter struct {
	*countIndex
	counts []int64
	// hooks are those that have yet to run. A hook is announced under the ID of its
	// building or modifier, which an event or action may have too.
	hooks map[string]int
}

func newCounter(index *countIndex, counts []int64) *counter {
	return &counter{index, counts, map[string]int{}}
}

func (n *counter) observe(c sim.Change) {
	switch c.Kind {
	case sim.BuildingChanged:
		b := n.buildings[c.ID]
		if c.New > c.Old {
			n.counts[b.index] += (c.New - c.Old).Int()
		}
		if c.New > c.Old && b.onComing || c.New == 0 && b.onGone {
			n.hooks[c.ID]++
		}
	case sim.ModifierChanged:
		m := n.modifiers[c.ID]
		if c.New > 0 {
			n.counts[m.index]++
		} else if expired := c.Rule == ""; expired && m.onGone {
			n.hooks[c.ID]++
		}
	case sim.RuleRan:
		if n.hooks[c.ID] > 0 {
			n.hooks[c.ID]--
			return
		}
		for _, i := range n.rules[c.ID] {
			n.counts[i]++
		}
	case sim.ChoiceMade:
		if i, ok := n.options[[2]string{c.ID, c.Option}]; ok {
			n.counts[i]++
		}
	}
}
