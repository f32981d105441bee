package systems

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// dormant holds the saved records that no definition took. No system reads them,
// and Capture writes them out again as they came.
type dormant struct {
	// held is indexed by scope.
	held          [2]map[state.Holder]holdings
	vars          []snapshot.Quantity
	constructions []heldWork
	choices       []heldChoice
	delayed       []queued
	// waitingWork and waitingChoices count those that lack only their place.
	waitingWork    map[state.ProvinceID]int
	waitingChoices map[state.Key]int
	// terrains says which of the missing terrains were sea.
	terrains map[string]bool
	// paid is the part of a live construction's cost that was in missing goods.
	paid map[state.ProvinceID][]snapshot.Quantity
	// rolls matter only while the date is still day.
	rolls []snapshot.Rolls
	day   defs.Date
}

// queued is a delayed event with its place in the order of firing.
type queued struct {
	snapshot.Pending
	place uint64
}

// holdings are the dormant records of one holder.
type holdings struct {
	terrain     string
	buildings   []snapshot.Building
	modifiers   []snapshot.Modifier
	goods, vars []snapshot.Quantity
}

func newDormant(day defs.Date) dormant {
	return dormant{
		held: [2]map[state.Holder]holdings{{}, {}},
		paid: map[state.ProvinceID][]snapshot.Quantity{}, day: day,
		waitingWork: map[state.ProvinceID]int{}, waitingChoices: map[state.Key]int{}, terrains: map[string]bool{},
	}
}

func (d *dormant) keep(scope defs.Scope, h state.Holder, left holdings) {
	if len(left.terrain)+len(left.buildings)+len(left.modifiers)+len(left.goods)+len(left.vars) > 0 {
		d.held[scope][h] = left
	}
}

// refund returns a share of what was paid in missing goods to their dormant stocks.
func (d *dormant) refund(c state.CountryID, p state.ProvinceID, share fixed.Num) {
	left := d.held[defs.ScopeCountry][state.Holder(c)]
	for _, paid := range d.paid[p] {
		i := slices.IndexFunc(left.goods, func(q snapshot.Quantity) bool { return q.ID == paid.ID })
		if i < 0 {
			i, left.goods = len(left.goods), append(left.goods, snapshot.Quantity{ID: paid.ID})
		}
		left.goods[i].Value = left.goods[i].Value.Add(paid.Value.Mul(share))
	}
	d.keep(defs.ScopeCountry, state.Holder(c), left)
}

// Dormant counts the records that one missing definition left behind.
type Dormant struct {
	Kind  defs.Kind
	ID    string
	Count int
}

// CountDormant lists what is dormant, by kind and then ID.
func CountDormant(e *Engine) []Dormant {
	d, counts := &e.dormant, map[Dormant]int{}
	add := func(kind defs.Kind, id string) { counts[Dormant{Kind: kind, ID: id}]++ }
	addAll := func(kind defs.Kind, records []snapshot.Quantity) {
		for _, q := range records {
			add(kind, q.ID)
		}
	}
	for _, held := range d.held {
		for _, left := range held {
			if left.terrain != "" {
				add(defs.KindTerrain, left.terrain)
			}
			for _, b := range left.buildings {
				add(defs.KindBuilding, b.ID)
			}
			for _, m := range left.modifiers {
				add(defs.KindModifier, m.ID)
			}
			addAll(defs.KindGood, left.goods)
			addAll(defs.KindVar, left.vars)
		}
	}
	addAll(defs.KindVar, d.vars)
	for _, paid := range d.paid {
		addAll(defs.KindGood, paid)
	}
	for _, c := range d.constructions {
		add(defs.KindBuilding, c.Building)
	}
	for _, p := range d.delayed {
		add(defs.KindEvent, p.Event)
	}
	for _, p := range d.choices {
		add(defs.KindEvent, p.Event)
	}
	list := slices.SortedFunc(maps.Keys(counts), func(a, b Dormant) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID))
	})
	for i := range list {
		list[i].Count = counts[list[i]]
	}
	return list
}
