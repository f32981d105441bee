package ai

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// kind is a shelf in one turn.
type kind struct {
	*shelf
	hand
	// rounds is how many decisions of the turn are about it.
	rounds int
	// passed says that it has not been searched for goals, and so may have no hand yet.
	passed bool
	// dealtAt is the turn that the hand is of.
	dealtAt uint64
}

// shelf is a kind of item that can be ordered or demolished.
type shelf struct {
	*rules.Kind
	index uint16
	// menu leaves out what replaces another item, which is found from what stands, unless
	// the country itself is the holder.
	menu
	// notes is by item, and replaced lists the items whose note has an heir.
	notes    []note
	replaced []defs.BuildingID
	// cheapest is what findCheapest lists.
	cheapest []defs.BuildingID
	// mayLose says that some note does.
	mayLose bool
}

// note is what is known of an item without a country.
type note struct {
	prior fixed.Num
	// cost is that of a lead, and least the least that it can cost. Both are at list prices.
	cost, least uint64
	maxLevel    int32
	// heir is the first offer that replaces it, and sibling the next that replaces what it does.
	heir, sibling defs.BuildingID
	// mayLose says that its recipe might take more than it gives.
	mayLose bool
}

func newShelves(r *rules.Rules) (kinds []shelf) {
	for i := range r.Kinds {
		rule := &r.Kinds[i]
		if len(rule.Buildable) == 0 && !rule.CanDemolish {
			continue
		}
		k := shelf{Kind: rule, index: uint16(i), menu: newMenu(len(rule.Buildable)), notes: make([]note, len(rule.Items))}
		k.replaced, k.cheapest = make([]defs.BuildingID, 0, len(rule.Buildable)), make([]defs.BuildingID, 0, len(rule.Buildable))
		for id := 1; id < len(k.notes); id++ {
			k.notes[id] = noteOn(r, state.Item{Kind: k.index, ID: defs.BuildingID(id)})
			k.mayLose = k.mayLose || k.notes[id].mayLose
		}
		kinds = append(kinds, k)
	}
	slices.SortFunc(kinds, func(a, b shelf) int { return cmp.Compare(a.Name, b.Name) })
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
	n := note{prior: fixed.One, maxLevel: rule.MaxLevel, mayLose: gain < 0 || !known && len(inputs) > 0}
	var least fixed.Num
	for i, price := range rule.Cost {
		// The least is most often the price of a first level.
		if rule.LeastCost[i] > 0 {
			price.Amount = rules.Amount{Constant: rule.LeastCost[i]}
		}
		cost, least = cost.Add(worth(price.Good, price.Amount)), least.Add(listWorth(r, price.Good, rule.LeastCost[i]))
		if price.Computed != nil {
			n.cost = mostPrior
		}
	}
	n.least = uint64(min(least, mostPrior))
	n.cost = max(n.cost, n.least)
	if rule.Weight != nil {
		n.prior = constantOrOne(*rule.Weight)
	} else if known && len(rule.Bonuses) == 0 && rule.Rehearsal == nil {
		n.prior = weightOf(gain, cost)
	}
	return n
}

func (k *shelf) mayWant(id defs.BuildingID) bool {
	weight := k.Items[id].Weight
	return weight == nil || constantOrOne(*weight) > 0
}

func (k *shelf) restock(offers []defs.BuildingID) {
	if !k.renew(state.CastIDs[uint16](offers)) {
		return
	}
	defer k.rank()
	k.findCheapest(offers)
	for _, id := range k.replaced {
		k.notes[id].heir = 0
	}
	k.replaced = k.replaced[:0]
	for _, id := range offers {
		rule := &k.Items[id]
		if !k.mayWant(id) {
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
