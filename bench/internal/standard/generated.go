package standard

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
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
	first, err := convert.FromSim(g.start)
	if err != nil {
		return nil, err
	}
	world := first.Blank()
	same := func(v snapshot.Value) snapshot.Value { return v }
	world.Scopes[defs.ScopeWorld].Copy(1, &first.Scopes[defs.ScopeWorld].Table, 1, same)
	name := func(t *snapshot.Scope, id string) {
		t.Column(snapshot.ID).SetText(t.Rows, id)
		t.Column(snapshot.Name).SetText(t.Rows, id)
	}
	for t := world.Countries(); t.Rows < plan.Countries; {
		t.Rows++
		t.Copy(t.Rows, &first.Countries().Table, 1, same)
		name(t, "c"+strconv.Itoa(t.Rows-1))
	}
	ids := func(prefix string, n int) []int64 {
		list := make([]int64, n)
		for i := range list {
			list[i] = world.Name("standard:" + prefix + strconv.Itoa(i))
		}
		return list
	}
	buildings, modifiers, goods := ids("b", plan.Types.Buildings), ids("m", plan.Types.Modifiers), ids("g", plan.Types.Goods)
	var sorted []Instance
	// A new world has its holdings in order of ID.
	inOrder := func(instances []Instance, ids []int64) []Instance {
		sorted = append(sorted[:0], instances...)
		slices.SortFunc(sorted, func(a, b Instance) int { return cmp.Compare(world.Names[ids[a.Type]], world.Names[ids[b.Type]]) })
		return sorted
	}
	t, plains, unrest := world.Provinces(), world.Name("standard:plains"), world.Name("standard:unrest")
	t.Reserve(len(plan.Provinces))
	borders := make([][4]int32, len(plan.Provinces)+1)
	join := func(a, b int) { borders[a][slices.Index(borders[a][:], 0)] = int32(b) }
	for i, from := range plan.Provinces {
		t.Rows++
		p := t.Rows
		name(t, "p"+strconv.Itoa(i))
		t.Column(snapshot.Owner).Set(p, int64(from.Owner+1))
		t.Column(snapshot.Terrain).Set(p, plains)
		t.Column(snapshot.Development).Set(p, int64(from.Development))
		for _, n := range plan.earlierNeighbors(i) {
			join(p, n+1)
			join(n+1, p)
		}
		if plan.Rules != Constant && from.Unrest != 0 {
			t.Column(snapshot.Vars).Add(p, unrest, int64(from.Unrest))
		}
		if plan.period > 0 {
			from = plan.Provinces[i%plan.period]
		}
		for _, n := range inOrder(from.Buildings, buildings) {
			t.Column(snapshot.Buildings).Add(p, buildings[n.Type], int64(n.Level))
		}
		for _, n := range inOrder(from.Modifiers, modifiers) {
			t.Column(snapshot.Modifiers).Add(p, modifiers[n.Type], 1, int64(plan.Modifiers[n.Type].Days))
		}
		for _, n := range inOrder(from.Goods, goods) {
			t.Column(snapshot.TradeGoods).Add(p, goods[n.Type], int64(fixed.FromInt(int64(n.Level))))
		}
	}
	for p, neighbors := range borders {
		for _, n := range neighbors {
			if n != 0 {
				t.Column(snapshot.Neighbors).Add(p, int64(n))
			}
		}
	}
	g.Plan, g.start = plan, convert.ToSim(world)
	return g, nil
}
