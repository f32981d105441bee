package standard

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/sim"
)

// Generate is Load for a world that would take too long as TOML. Its rules and first
// country go through the loader, and the rest is added to their snapshot.
func Generate(plan *Plan) (*Game, error) {
	bare := *plan
	bare.Provinces, bare.Countries = nil, 1
	g, err := Load(&bare)
	if err != nil {
		return nil, err
	}
	world := *(*snapshot.Sealed)(g.start).Open()
	ids := func(prefix string, n int) []string {
		list := make([]string, n)
		for i := range list {
			list[i] = "standard:" + prefix + strconv.Itoa(i)
		}
		return list
	}
	buildings, modifiers, goods := ids("b", plan.Types.Buildings), ids("m", plan.Types.Modifiers), ids("g", plan.Types.Goods)
	world.Countries = slices.Repeat(world.Countries, plan.Countries)
	for i := range world.Countries {
		world.Countries[i].ID = "c" + strconv.Itoa(i)
		world.Countries[i].Name = world.Countries[i].ID
	}
	const sides = 4
	borders := make([]uint32, sides*len(plan.Provinces))
	world.Provinces = make([]snapshot.Province, len(plan.Provinces))
	for i, from := range plan.Provinces {
		p, id := &world.Provinces[i], "p"+strconv.Itoa(i)
		*p = snapshot.Province{ID: id, Name: id, Owner: uint32(from.Owner + 1), Terrain: "standard:plains", Development: from.Development}
		p.Neighbors = borders[sides*i:][:0:sides]
		for _, n := range plan.earlierNeighbors(i) {
			p.Neighbors = append(p.Neighbors, uint32(n+1))
			world.Provinces[n].Neighbors = append(world.Provinces[n].Neighbors, uint32(i+1))
		}
		if plan.Rules != Constant && from.Unrest != 0 {
			p.Vars = []snapshot.Quantity{{ID: "standard:unrest", Value: from.Unrest}}
		}
		if plan.period > 0 && i >= plan.period {
			same := &world.Provinces[i-plan.period]
			p.Buildings, p.Modifiers, p.Goods = same.Buildings, same.Modifiers, same.Goods
			continue
		}
		p.Buildings = inOrder(from.Buildings, buildings, func(id string, n Instance) snapshot.Building {
			return snapshot.Building{ID: id, Level: int32(n.Level)}
		})
		p.Modifiers = inOrder(from.Modifiers, modifiers, func(id string, n Instance) snapshot.Modifier {
			return snapshot.Modifier{ID: id, Stacks: 1, Days: int32(plan.Modifiers[n.Type].Days)}
		})
		p.Goods = inOrder(from.Goods, goods, func(id string, n Instance) snapshot.Quantity {
			return snapshot.Quantity{ID: id, Value: fixed.FromInt(int64(n.Level))}
		})
	}
	g.Plan, g.start = plan, (*sim.Snapshot)(snapshot.Seal(&world))
	return g, nil
}

// inOrder makes a record of each instance, in order of ID as a new world has them.
func inOrder[R any](instances []Instance, ids []string, record func(string, Instance) R) []R {
	var room [16]Instance
	sorted := append(room[:0], instances...)
	slices.SortFunc(sorted, func(a, b Instance) int { return cmp.Compare(ids[a.Type], ids[b.Type]) })
	records := make([]R, len(sorted))
	for i, n := range sorted {
		records[i] = record(ids[n.Type], n)
	}
	return records
}
