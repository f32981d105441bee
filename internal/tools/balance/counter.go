package balance

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// countIndex finds, by string ID, the indexes in [Setup.Counted] of one set's definitions.
type countIndex struct {
	buildings, held, modifiers, events, actions map[string]int
	options                                     map[[2]string]int
	// spawned goes by the number of the kind of entity.
	spawned map[defs.EntityID]int
}

func newCountIndex(set *defs.Set, counted []Subject) countIndex {
	index := indexOf(counted)
	of := func(kind Kind) map[string]int {
		byID := map[string]int{}
		for _, s := range definedIn(set, kind) {
			byID[s.ID] = index[subjectKey{kind, s.ID}]
		}
		return byID
	}
	x := countIndex{of(KindBuilding), of(KindHeld), of(KindModifier), of(KindEvent), of(KindAction), map[[2]string]int{}, map[defs.EntityID]int{}}
	for id, kind := range set.Entities.All() {
		x.spawned[id] = index[subjectKey{KindSpawned, kind.ID}]
	}
	for _, event := range set.Events.All() {
		for _, option := range event.Options {
			x.options[[2]string{event.ID, option.ID}] = index[subjectKey{KindOption, event.ID + "." + option.ID}]
		}
	}
	return x
}

func (x *countIndex) countHolders(w *sim.World, holders []int32) {
	set := w.Set()
	for id, building := range set.Buildings.All() {
		holders[x.buildings[building.ID]] = int32(w.Buildings().Count(id))
	}
	for _, kind := range KindHeld.in(set) {
		for i, h := range set.Headers(kind) {
			holders[x.held[h.ID]] = int32(w.Held(kind).Count(defs.DefID(i + 1)))
		}
	}
	var modified []sim.Holder
	for id, modifier := range set.Modifiers.All() {
		modified = w.AppendModified(modified[:0], id)
		holders[x.modifiers[modifier.ID]] = int32(len(modified))
	}
}

// counter counts what happens in one game.
type counter struct {
	*countIndex
	counts []int64
}

func newCounter(index *countIndex, counts []int64) *counter { return &counter{index, counts} }

func (n *counter) observe(c sim.Change) {
	switch c.Kind {
	case sim.BuildingChanged:
		byID := n.buildings
		if c.Of != "" {
			byID = n.held
		}
		n.counts[byID[c.ID]] += max(0, c.New-c.Old).Int()
	case sim.ModifierChanged:
		if c.New > 0 {
			n.counts[n.modifiers[c.ID]]++
		}
	case sim.RuleRan:
		switch c.RuleKind {
		case defs.KindEvent:
			n.counts[n.events[c.ID]]++
		case defs.KindAction:
			n.counts[n.actions[c.ID]]++
		}
	case sim.Spawned:
		if i, ok := n.spawned[c.Entity.Kind()]; ok {
			n.counts[i]++
		}
	case sim.ChoiceMade:
		if i, ok := n.options[[2]string{c.ID, c.Option}]; ok {
			n.counts[i]++
		}
	}
}
