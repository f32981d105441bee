package ai

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// kind is a kind of item that can be ordered or demolished.
type kind struct {
	*rules.Kind
	index uint16
	// menu leaves out what replaces another item, which is found from what stands, unless
	// the country itself is the holder.
	menu
	// notes is by item, and replaced lists the items whose note has an heir.
	notes    []note
	replaced []defs.BuildingID
	// rounds is how many decisions of this turn are about it.
	rounds int
}

// note is what is known of an item without a country.
type note struct {
	prior    fixed.Num
	cost     uint64
	maxLevel int32
	// heir is the first offer that replaces it, and sibling the next that replaces what it does.
	heir, sibling defs.BuildingID
	// mayLose says that its recipe might take more than it gives.
	mayLose bool
}

func newKinds(r *rules.Rules) (kinds []kind) {
	for i := range r.Kinds {
		rule := &r.Kinds[i]
		if len(rule.Buildable) == 0 && !rule.CanDemolish {
			continue
		}
		k := kind{Kind: rule, index: uint16(i), menu: newMenu(len(rule.Buildable)), notes: make([]note, len(rule.Items))}
		k.replaced = make([]defs.BuildingID, 0, len(rule.Buildable))
		for id := 1; id < len(k.notes); id++ {
			k.notes[id] = noteOn(r, state.Item{Kind: k.index, ID: defs.BuildingID(id)})
		}
		kinds = append(kinds, k)
	}
	slices.SortFunc(kinds, func(a, b kind) int { return cmp.Compare(a.Name, b.Name) })
	return kinds
}

// noteOn weighs an item as far as its amounts are constant. Otherwise its prior is 1.
func noteOn(r *rules.Rules, item state.Item) note {
	rule, known := r.Item(item), true
	worth := func(good defs.GoodID, a rules.Amount) fixed.Num {
		price := r.Goods[good].ListPrice()
		known = known && a.Computed == nil && price.Computed == nil
		return a.Constant.Mul(price.Constant)
	}
	var gain, cost fixed.Num
	inputs, outputs := r.Recipe(item)
	for _, fl := range outputs {
		gain = gain.Add(worth(fl.Good, fl.Amount))
	}
	for _, fl := range inputs {
		gain = gain.Sub(worth(fl.Good, fl.Amount))
	}
	n := note{prior: fixed.One, cost: listCost(r, rule.Cost), maxLevel: rule.MaxLevel, mayLose: gain < 0 || !known && len(inputs) > 0}
	for _, price := range rule.Cost {
		cost = cost.Add(worth(price.Good, price.Amount))
	}
	if rule.Weight != nil {
		n.prior = constantOrOne(*rule.Weight)
	} else if known && len(rule.Bonuses) == 0 && rule.Rehearsal == nil {
		n.prior = weightOf(gain, cost)
	}
	return n
}

func (k *kind) restock(offers []defs.BuildingID) {
	if !k.renew(state.CastIDs[uint16](offers)) {
		return
	}
	defer k.rank()
	for _, id := range k.replaced {
		k.notes[id].heir = 0
	}
	k.replaced = k.replaced[:0]
	for _, id := range offers {
		rule := &k.Items[id]
		if rule.Weight != nil && constantOrOne(*rule.Weight) <= 0 {
			continue
		}
		if rule.Replaces == 0 || k.Scope == defs.ScopeCountry {
			o := offer{id: uint16(id), cost: k.notes[id].cost}
			if rule.Weight != nil {
				o.weight = rule.Weight.Computed
			}
			k.add(o, &rule.When, k.notes[id].prior)
			continue
		}
		old := &k.notes[rule.Replaces]
		if old.heir == 0 {
			k.replaced = append(k.replaced, rule.Replaces)
		}
		k.notes[id].sibling, old.heir = old.heir, id
	}
}
