// Package genesis makes the world that a new game starts from: the generated map,
// what mods declare on top of it, and what the seed fills in.
//
// Every draw is keyed by the seed and by string IDs, and every list of holdings is
// in order of ID. So the order of mods, or a mod that is unrelated, changes nothing.
package genesis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// maxGenerated bounds the provinces, and the countries, of a generated map.
const maxGenerated = 10_000_000

type builder struct {
	set   *defs.Set
	world *snapshot.World
	dice  worldgen.Dice
	// atlas is empty where no map is generated.
	atlas worldgen.Map
	// countries and provinces give positions, from 1, by folded ID. The provinces
	// of the atlas are left out, since their IDs are their positions.
	countries, provinces map[string]uint32

	anyTerrain, landTerrain lottery[defs.TerrainID]
	tradeGoods              lottery[defs.GoodID]
}

// Start returns the starting world. Generated provinces and countries come first,
// then the declared ones. Drawing buildings takes scripts, so it is left to the
// caller: unbuilt lists the provinces that are due some, by position from 1,
// ascending.
func Start(set *defs.Set, seed uint64) (start *snapshot.World, unbuilt []uint32, err error) {
	b := &builder{set: set, world: &snapshot.World{Seed: seed, Date: set.Game.Start}, dice: worldgen.Dice(seed)}
	for _, mod := range set.Mods {
		b.world.Mods = append(b.world.Mods, snapshot.Mod{ID: mod.ID, Version: mod.Version})
	}
	plan := worldgen.Plan{Seed: seed}
	if g := set.Generate; g != nil && g.Map {
		if min(g.Provinces, g.Countries) < 0 || max(g.Provinces, g.Countries) > maxGenerated {
			return nil, nil, fmt.Errorf("[generate] asks for %d provinces and %d countries; each must be from 0 to %d", g.Provinces, g.Countries, maxGenerated)
		}
		plan.Provinces, plan.Countries = g.Provinces, g.Countries
	}
	for _, t := range set.Terrains.All() {
		plan.Terrains = append(plan.Terrains, worldgen.Terrain{ID: t.ID, Sea: t.Sea, Weight: int64(t.Weight), Tags: t.Tags})
	}
	b.atlas = worldgen.Generate(plan)
	b.printTickets()
	if err := b.addCountries(plan.Countries); err != nil {
		return nil, nil, err
	}
	if unbuilt, err = b.addProvinces(); err != nil {
		return nil, nil, err
	}
	return b.world, unbuilt, nil
}

func (b *builder) goods(held []defs.Held[defs.GoodID, fixed.Num]) []snapshot.Quantity {
	var goods []snapshot.Quantity
	for _, h := range held {
		goods = append(goods, snapshot.Quantity{ID: b.set.Goods.Get(h.ID).ID, Value: h.Value})
	}
	slices.SortFunc(goods, byID)
	return goods
}

func (b *builder) vars(held []defs.Held[defs.VarID, fixed.Num]) []snapshot.Quantity {
	var vars []snapshot.Quantity
	for _, h := range held {
		v := b.set.Vars.Get(h.ID)
		vars = append(vars, snapshot.Quantity{ID: v.ID, Value: min(max(h.Value, v.Min), v.Max)})
	}
	slices.SortFunc(vars, byID)
	return vars
}

func byID(a, b snapshot.Quantity) int { return cmp.Compare(a.ID, b.ID) }

// buildings leaves out those at level 0, by which a later mod takes one away.
func (b *builder) buildings(held []defs.Held[defs.BuildingID, int]) []snapshot.Building {
	var buildings []snapshot.Building
	for _, h := range held {
		if h.Value > 0 {
			buildings = append(buildings, snapshot.Building{ID: b.set.Buildings.Get(h.ID).ID, Level: int32(h.Value)})
		}
	}
	slices.SortFunc(buildings, func(a, b snapshot.Building) int { return cmp.Compare(a.ID, b.ID) })
	return buildings
}

func (b *builder) modifiers(listed []defs.ModifierID) []snapshot.Modifier {
	if len(listed) == 0 {
		return nil
	}
	var modifiers []snapshot.Modifier
	for _, id := range slices.Sorted(slices.Values(listed)) {
		m := b.set.Modifiers.Get(id)
		if last := len(modifiers) - 1; last < 0 || modifiers[last].ID != m.ID {
			modifiers = append(modifiers, snapshot.Modifier{ID: m.ID, Stacks: 1, Days: int32(m.Days)})
		} else if int(modifiers[last].Stacks) < m.MaxStacks {
			modifiers[last].Stacks++
		}
	}
	slices.SortFunc(modifiers, func(a, b snapshot.Modifier) int { return cmp.Compare(a.ID, b.ID) })
	return modifiers
}
