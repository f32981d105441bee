// Package genesis makes the world that a new game starts from: the generated map,
// what mods declare on top of it, and what the seed fills in.
//
// Every draw is keyed by the seed and by string IDs, and every list of holdings is
// in order of ID. So the order of mods, or a mod that is unrelated, changes nothing.
package genesis

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// maxGenerated bounds the provinces, and the countries, of a generated map.
const maxGenerated = 10_000_000

type builder struct {
	set   *defs.Set
	world *snapshot.World
	dice  worldgen.Dice
	// namer names the generated countries and then the provinces, even those that mods rename.
	namer *worldgen.Namer
	// atlas is empty where no map is generated.
	atlas worldgen.Map
	// countries and provinces give positions, from 1, by folded ID. The provinces
	// of the atlas are left out, since their IDs are their positions.
	countries, provinces map[string]uint32

	entities map[defs.Scope]entityTable
	// starts are filled in once every holder that they could name is there.
	starts  []starting
	headers map[defs.Kind][]defs.Header

	anyTerrain, landTerrain lottery[defs.TerrainID]
	tradeGoods              lottery[defs.GoodID]
}

// Start returns the starting world. Generated provinces and countries come first,
// then the declared ones. Drawing buildings takes scripts, so it is left to the
// caller: unbuilt lists the provinces that are due some, by position from 1,
// ascending.
func Start(set *defs.Set, seed uint64) (start *snapshot.World, unbuilt []uint32, err error) {
	b := &builder{set: set, world: snapshot.New(), dice: worldgen.Dice(seed), headers: map[defs.Kind][]defs.Header{}}
	b.world.Seed, b.world.Date, b.world.Mods = seed, set.Game.Start, snapshot.ModsOf(set)
	plan := worldgen.Plan{Seed: seed}
	if g := set.Generate; g != nil && g.Map {
		if min(g.Provinces, g.Countries) < 0 || max(g.Provinces, g.Countries) > maxGenerated {
			return nil, nil, fmt.Errorf("[generate] asks for %d provinces and %d countries; each must be from 0 to %d", g.Provinces, g.Countries, maxGenerated)
		}
		plan.Provinces, plan.Countries = g.Provinces, g.Countries
	}
	for _, t := range set.Terrains.All() {
		plan.Terrains = append(plan.Terrains, worldgen.Terrain{ID: t.ID, Sea: t.Sea, Impassable: t.Impassable, Weight: int64(t.Weight), Tags: t.Tags})
	}
	b.atlas = worldgen.Generate(plan)
	b.namer = worldgen.NewNamer(plan.Countries + plan.Provinces)
	b.printTickets()
	if err := b.addCountries(plan.Countries); err != nil {
		return nil, nil, err
	}
	if unbuilt, err = b.addProvinces(); err != nil {
		return nil, nil, err
	}
	if err := b.addEntities(); err != nil {
		return nil, nil, err
	}
	return b.world, unbuilt, b.addValues()
}
