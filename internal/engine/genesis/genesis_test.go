package genesis

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/roster"
	"github.com/cadastre-sim/cadastre/internal/save/savejson"
)

type stock = []defs.Held[defs.GoodID, fixed.Num]

const ocean defs.TerrainID = 1

func named(id string) defs.Header { return defs.Header{ID: id} }

func terrains() []defs.Terrain {
	return []defs.Terrain{
		{Header: named("a:ocean"), Sea: true, Weight: 4}, {Header: named("a:plains"), Weight: 3},
		{Header: named("a:hills"), Weight: 3}, {Header: named("a:moon")},
	}
}

func goods() []defs.Good {
	return []defs.Good{{Header: named("a:gold")}, {Header: named("a:wool"), Weight: 6}, {Header: named("a:ore"), Weight: 2}, {Header: named("a:salt"), Weight: 2}}
}

func newSet(t testing.TB, generate *defs.Generate, terrains []defs.Terrain, goods []defs.Good) *defs.Set {
	t.Helper()
	set := &defs.Set{Mods: []defs.Mod{{ID: "a", Version: "1.0.0"}}, Game: defs.Game{Start: 1000}, Generate: generate}
	set.Terrains = register[defs.TerrainID](terrains)
	set.Goods = register[defs.GoodID](goods)
	set.Buildings = register[defs.BuildingID]([]defs.Building{{Header: named("a:mill")}, {Header: named("a:farm")}})
	set.Vars = register[defs.VarID]([]defs.Var{{Header: named("a:unrest"), Max: 10}})
	set.Modifiers = register[defs.ModifierID]([]defs.Modifier{
		{Header: named("a:plague"), Days: 180, MaxStacks: 2}, {Header: named("a:calm"), MaxStacks: 1},
	})
	return set
}

func register[ID ~uint16, T any](items []T) defs.Registry[ID, T] {
	return defs.Registry[ID, T](roster.New[ID](items, func(item *T) string { return reflect.ValueOf(*item).FieldByName("ID").String() }))
}

func mapOf(provinces, countries int) *defs.Generate {
	return &defs.Generate{Map: true, Provinces: provinces, Countries: countries}
}

// exported is a world as its JSON has it.
type exported struct {
	Countries []struct {
		ID, Name, Color string
		AI              bool
		Goods           map[string]json.Number
	}
	Provinces []exportedProvince
	text      string
}

type exportedProvince struct {
	ID, Name, Owner, Terrain string
	Development              float64
	Neighbors                []string
	Goods                    map[string]json.Number
}

func start(t testing.TB, set *defs.Set) (w exported, unbuilt []uint32) {
	t.Helper()
	made, unbuilt, err := Start(set, 7)
	require.NoError(t, err)
	require.NoError(t, made.Validate())
	text, err := savejson.Export(made)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &w))
	w.text = string(text)
	return w, unbuilt
}

func TestDeclaredWorld(t *testing.T) {
	set := newSet(t, nil, terrains(), goods())
	set.Countries = []defs.Country{{ID: "Red", Color: "#Cc0011", Goods: stock{{ID: 2, Value: 5}, {ID: 1, Value: 9}}, Modifiers: []defs.ModifierID{2}}}
	set.Provinces = []defs.Province{
		{
			ID: "p1", Name: "One", Owner: new("RED"), Neighbors: []string{"p3", "P2", "p2"}, Development: new(fixed.Num(0)),
			Buildings: []defs.Held[defs.BuildingID, int]{{ID: 1, Value: 2}, {ID: 2, Value: 0}},
			Modifiers: []defs.ModifierID{1, 2, 1, 1, 2}, Vars: []defs.Held[defs.VarID, fixed.Num]{{ID: 1, Value: 99}},
		},
		{ID: "p2", Neighbors: []string{"p1"}},
		{ID: "p3", Terrain: 3, Goods: stock{{ID: 3, Value: 4}}},
	}
	w, unbuilt := start(t, set)
	assert.Empty(t, unbuilt)
	assert.JSONEq(t, `{"format": "cadastre-save", "version": 1, "seed": "7", "date": "0002-09-28", "tick": 0, "mods": [{"id": "a", "version": "1.0.0"}],
		"countries": [{"id": "Red", "name": "Red", "color": "#cc0011", "ai": false, "goods": {"a:gold": 0.00009, "a:wool": 0.00005}, "modifiers": {"a:calm": {"stacks": 1}}}],
		"provinces": [
			{"id": "p1", "name": "One", "owner": "Red", "terrain": "a:plains", "development": 0, "neighbors": ["p2", "p3"], "buildings": {"a:mill": 2},
				"vars": {"a:unrest": 0.0001}, "modifiers": {"a:calm": {"stacks": 1}, "a:plague": {"stacks": 2, "days": 180}}},
			{"id": "p2", "name": "p2", "terrain": "a:ocean", "development": 1, "neighbors": ["p1"]},
			{"id": "p3", "name": "p3", "terrain": "a:hills", "development": 1, "neighbors": ["p1"], "goods": {"a:ore": 0.00004}}]}`, w.text)
	assert.Less(t, strings.Index(w.text, "a:gold"), strings.Index(w.text, "a:wool"))
}

func TestGeneratedWorld(t *testing.T) {
	set := newSet(t, mapOf(5000, 1000), terrains(), goods())
	set.Generate.Goods = stock{{ID: 1, Value: 500}}
	w, unbuilt := start(t, set)
	require.Len(t, w.Provinces, 5000)
	var land []uint32
	yields := map[string]int{}
	for i, p := range w.Provinces {
		require.Equal(t, fmt.Sprint(i+1), p.ID)
		require.Regexp(t, "^[A-Z][a-z]+$", p.Name)
		if p.Terrain == "a:ocean" {
			require.Empty(t, p.Owner)
			require.Empty(t, p.Goods)
			continue
		}
		land = append(land, uint32(i+1))
		require.Contains(t, []int{1, 2}, len(p.Goods))
		for id := range p.Goods {
			if len(p.Goods) == 1 {
				yields[id]++
			}
		}
	}
	assert.Len(t, land, 3000)
	assert.Equal(t, land, unbuilt)
	assert.Len(t, yields, 3)
	assert.InEpsilon(t, 900, yields["a:wool"], 0.1)
	assert.InEpsilon(t, 300, yields["a:ore"], 0.2)

	names, colors := map[string]bool{}, map[string]bool{}
	for _, c := range w.Countries {
		names[c.Name], colors[c.Color] = true, true
		require.True(t, c.AI)
		require.Equal(t, map[string]json.Number{"a:gold": "0.005"}, c.Goods)
	}
	for _, p := range w.Provinces {
		names[p.Name] = true
	}
	assert.Len(t, names, 6000)
	assert.Len(t, colors, 1000)
}

func TestDeclarationsOverrideTheMapKeyByKey(t *testing.T) {
	set := newSet(t, mapOf(400, 8), terrains(), goods())
	set.Generate.Goods = stock{{ID: 1, Value: 500}}
	before, land := start(t, set)
	sea := slices.IndexFunc(before.Provinces, func(p exportedProvince) bool { return p.Owner == "" })
	id := func(position uint32) string { return fmt.Sprint(position) }
	set.Countries = []defs.Country{{ID: "new", AI: true, Goods: stock{}}, {ID: "C2", Name: "Mine"}}
	set.Provinces = []defs.Province{
		{ID: "007", Owner: new("c1"), Neighbors: []string{id(land[0])}},
		{ID: id(land[0]), Name: "Home", Buildings: []defs.Held[defs.BuildingID, int]{}},
		{ID: id(land[1]), Terrain: ocean},
		{ID: id(land[2]), Owner: new(""), Goods: stock{}},
		{ID: id(uint32(sea + 1)), Owner: new("new")},
	}
	after, unbuilt := start(t, set)

	want := slices.Clone(before.Provinces)
	home, sunk, wild := &want[land[0]-1], &want[land[1]-1], &want[land[2]-1]
	home.Name, home.Neighbors = "Home", append(home.Neighbors, "007")
	sunk.Terrain, sunk.Owner, sunk.Goods, sunk.Development = "a:ocean", "", nil, 0
	wild.Owner, wild.Goods = "", nil
	for _, p := range []exportedProvince{after.Provinces[sea], after.Provinces[400]} {
		assert.NotEqual(t, "a:ocean", p.Terrain)
		assert.NotEmpty(t, p.Goods)
		assert.Positive(t, p.Development)
	}
	assert.Equal(t, "new", after.Provinces[sea].Owner)
	want[sea] = after.Provinces[sea]
	assert.Equal(t, want, after.Provinces[:400])
	assert.Equal(t, slices.Sorted(slices.Values(append(land[3:], uint32(sea+1), 401))), unbuilt)

	mine := before.Countries[1]
	mine.Name, mine.AI = "Mine", false
	assert.Equal(t, mine, after.Countries[1])
	assert.Empty(t, after.Countries[8].Goods)
}

func TestOrderAndUnrelatedDefinitionsChangeNothing(t *testing.T) {
	for _, generate := range []*defs.Generate{mapOf(1000, 20), {Provinces: 1000, Countries: 20}} {
		world := func(terrains []defs.Terrain, goods []defs.Good, declared ...string) (map[string]string, int) {
			set := newSet(t, generate, terrains, goods)
			for _, id := range declared {
				set.Countries = append(set.Countries, defs.Country{ID: id})
				set.Provinces = append(set.Provinces, defs.Province{ID: id, Owner: &id})
			}
			w, _ := start(t, set)
			facts := map[string]string{}
			for _, p := range w.Provinces {
				facts[p.ID] = fmt.Sprint(p.Name, p.Terrain, p.Development, p.Goods)
				for _, c := range w.Countries {
					if c.ID == p.Owner {
						facts[p.ID] += fmt.Sprint(c)
					}
				}
			}
			return facts, len(w.Provinces)
		}
		want, count := world(terrains(), goods(), "x", "y")
		assert.Equal(t, generate.Map, count > 2)
		moreTerrains, moreGoods := append(terrains(), defs.Terrain{Header: named("b:ice")}), append(goods(), defs.Good{Header: named("b:tea")})
		slices.Reverse(moreTerrains)
		slices.Reverse(moreGoods)
		got, _ := world(moreTerrains, moreGoods, "w", "y", "x")
		delete(got, "w")
		assert.Equal(t, want, got)
	}
}

func TestTerrainWithoutWeights(t *testing.T) {
	sea, land := defs.Terrain{Header: named("a:sea"), Sea: true}, defs.Terrain{Header: named("a:land")}
	for _, c := range []struct {
		terrains  []defs.Terrain
		countries int
		want      string
		owned     int
	}{
		{nil, 3, "", 50},
		{[]defs.Terrain{sea, land}, 80, "a:land", 50},
		{[]defs.Terrain{land, sea}, 0, "a:land", 0},
		{[]defs.Terrain{sea}, 3, "a:sea", 0},
	} {
		w, unbuilt := start(t, newSet(t, mapOf(50, c.countries), c.terrains, goods()[:2]))
		assert.Len(t, w.Countries, c.countries)
		assert.Len(t, unbuilt, c.owned)
		for _, p := range w.Provinces {
			require.Equal(t, c.want, p.Terrain)
		}
	}
}

func TestErrors(t *testing.T) {
	for want, spoil := range map[string]func(*defs.Set){
		`"p": its owner "blue" is not`: func(s *defs.Set) { s.Provinces[0].Owner = new("blue") },
		`"p": its neighbor "1" is not`: func(s *defs.Set) { s.Provinces[0].Neighbors = []string{"1"} },
		"its own neighbor":             func(s *defs.Set) { s.Provinces[0].Neighbors = []string{"P"} },
		"a:ocean is sea":               func(s *defs.Set) { s.Provinces[0].Terrain = ocean },
		"every terrain is sea":         func(s *defs.Set) { s.Terrains = newSet(t, nil, terrains()[:1], nil).Terrains },
		`the color "#f00"`:             func(s *defs.Set) { s.Countries[0].Color = "#f00" },
		"asks for -1 provinces":        func(s *defs.Set) { s.Generate = mapOf(-1, 0) },
		"and 10000001 countries":       func(s *defs.Set) { s.Generate = mapOf(1, maxGenerated+1) },
	} {
		set := newSet(t, nil, terrains(), nil)
		set.Countries, set.Provinces = []defs.Country{{ID: "red"}}, []defs.Province{{ID: "p", Owner: new("red")}}
		spoil(set)
		_, _, err := Start(set, 1)
		require.ErrorContains(t, err, want)
	}
}

func BenchmarkStart(b *testing.B) {
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			set := newSet(b, mapOf(n, n/50), terrains(), goods())
			for b.Loop() {
				_, _, err := Start(set, 1)
				require.NoError(b, err)
			}
		})
	}
}
