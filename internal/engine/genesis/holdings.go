package genesis

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// holding is an item of a list by definition. Only a modifier has days.
type holding struct {
	id      string
	n, days int64
}

// put gives a row its holdings, in order of ID.
func (b *builder) put(list *snapshot.Column, row int, holdings []holding) {
	slices.SortFunc(holdings, func(a, b holding) int { return cmp.Compare(a.id, b.id) })
	for _, h := range holdings {
		if item := list.Add(row, b.world.Name(h.id), h.n); h.days != 0 {
			list.Columns[2].Set(item, h.days)
		}
	}
}

func (b *builder) goods(held []defs.Held[defs.GoodID, fixed.Num]) (goods []holding) {
	for _, h := range held {
		goods = append(goods, holding{id: b.set.Goods.Get(h.ID).ID, n: int64(h.Value)})
	}
	return goods
}

func (b *builder) vars(held []defs.Held[defs.VarID, fixed.Num]) (vars []holding) {
	for _, h := range held {
		v := b.set.Vars.Get(h.ID)
		vars = append(vars, holding{id: v.ID, n: int64(min(max(h.Value, v.Min), v.Max))})
	}
	return vars
}

// buildings leaves out those at level 0, by which a later mod takes one away.
func (b *builder) buildings(held []defs.Held[defs.BuildingID, int]) (buildings []holding) {
	for _, h := range held {
		if h.Value > 0 {
			buildings = append(buildings, holding{id: b.set.Buildings.Get(h.ID).ID, n: int64(h.Value)})
		}
	}
	return buildings
}

func (b *builder) modifiers(listed []defs.ModifierID) (modifiers []holding) {
	if len(listed) == 0 {
		return nil
	}
	for _, id := range slices.Sorted(slices.Values(listed)) {
		m := b.set.Modifiers.Get(id)
		if last := len(modifiers) - 1; last < 0 || modifiers[last].id != m.ID {
			modifiers = append(modifiers, holding{m.ID, 1, int64(m.Days)})
		} else if modifiers[last].n < int64(m.MaxStacks) {
			modifiers[last].n++
		}
	}
	return modifiers
}
