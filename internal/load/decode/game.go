package decode

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

const (
	maxProvinces = 4_000_000
	maxCountries = 65_000
	// maxPool leaves room for the default capacities on the largest map.
	maxPool = 32_000_000
	// defaultStart is 1444-11-11.
	defaultStart defs.Date = 1444*defs.DaysPerYear + 314
)

var (
	perHolder = number(0, defs.MaxPerKind*fixed.One)
	stocks    = held[defs.GoodID](defs.KindGood, anyNumber, nil)
)

var capacityFields = NewRecord("[game.capacity]",
	Key("buildings", perHolder, func(c *defs.Capacity) *fixed.Num { return &c.Buildings }),
	Key("modifiers", perHolder, func(c *defs.Capacity) *fixed.Num { return &c.Modifiers }),
	Key("goods", perHolder, func(c *defs.Capacity) *fixed.Num { return &c.Goods }),
	Key("vars", perHolder, func(c *defs.Capacity) *fixed.Num { return &c.Vars }),
	Key("countries", Whole(0, maxCountries), func(c *defs.Capacity) *int { return &c.Countries }),
	Key("route_steps", Whole(0, maxProvinces), func(c *defs.Capacity) *int { return &c.RouteSteps }),
	Key("margin", number(fixed.One, 100*fixed.One), func(c *defs.Capacity) *fixed.Num { return &c.Margin }),
).From(defs.Capacity{Countries: -1, RouteSteps: 16, Buildings: 5 * fixed.One, Modifiers: 3 * fixed.One, Goods: 2 * fixed.One, Vars: 2 * fixed.One, Margin: 3 * fixed.One / 2})

// GameFields is the field table of [game].
var GameFields = NewRecord("[game]",
	Key("start", date, func(g *defs.Game) *defs.Date { return &g.Start }),
	Key("refund", number(0, fixed.One), func(g *defs.Game) *fixed.Num { return &g.Refund }),
	Key("capacity", capacityFields.Codec(), func(g *defs.Game) *defs.Capacity { return &g.Capacity }),
).From(defs.Game{Start: defaultStart, Refund: fixed.One / 2, Capacity: capacityFields.defaults})

// GenerateFields is the field table of [generate].
var GenerateFields = NewRecord("[generate]",
	Key("map", Flag, func(g *defs.Generate) *bool { return &g.Map }),
	Key("provinces", Whole(0, maxProvinces), func(g *defs.Generate) *int { return &g.Provinces }),
	Key("countries", Whole(0, maxCountries), func(g *defs.Generate) *int { return &g.Countries }),
	Key("buildings", perHolder, func(g *defs.Generate) *fixed.Num { return &g.Buildings }),
	Key("goods", stocks, func(g *defs.Generate) *[]defs.Held[defs.GoodID, fixed.Num] { return &g.Goods }),
).From(defs.Generate{Map: true, Provinces: 10_000, Countries: 200, Buildings: 2 * fixed.One})

// decodeSettings reads [game] and [generate], and so learns which IDs are generated.
func decodeSettings(l *Load) {
	l.Set.Game = GameFields.defaults
	if l.game != nil {
		GameFields.Decode(l, l.game, &l.Set.Game)
	}
	if l.generate == nil {
		return
	}
	before := l.Errors
	g := GenerateFields.defaults
	GenerateFields.Decode(l, l.generate, &g)
	l.Set.Generate = &g
	provinces, countries := l.generate.Get("provinces"), l.generate.Get("countries")
	unsure := l.Errors > before || l.generate.Incomplete
	// A mod may shrink the map without minding the countries of the base.
	if g.Map && !unsure && g.Countries > g.Provinces && countries != nil && (provinces == nil || provinces.File.Order <= countries.File.Order) {
		l.Warnf(countries.Span, "there are only %d provinces, so only as many of the %d countries are made", g.Provinces, g.Countries)
	}
	g.Countries = min(g.Countries, g.Provinces)
	if unsure {
		l.Provinces.generated, l.Countries.generated = maxProvinces, maxCountries
		l.Provinces.Unsure, l.Countries.Unsure = true, true
	} else if g.Map {
		l.Provinces.generated, l.Countries.generated = g.Provinces, g.Countries
	}
}

// checkPools keeps a world from being too large to allocate.
func checkPools(l *Load) {
	if l.Provinces.Unsure {
		return
	}
	holders := int64(max(l.Provinces.count(l), l.Countries.count(l)))
	c, written := l.Set.Game.Capacity, l.game.Get("capacity")
	for _, pool := range []struct {
		key      string
		expected fixed.Num
	}{{"buildings", c.Buildings}, {"modifiers", c.Modifiers}, {"goods", c.Goods}, {"vars", c.Vars}} {
		at := written.Get(pool.key)
		if at == nil {
			at = written.Get("margin")
		}
		checkRoom(l, at, pool.key, pool.expected.Mul(c.Margin), holders)
	}
	if g := l.Set.Generate; g != nil {
		checkRoom(l, l.generate.Get("buildings"), "buildings", g.Buildings, holders)
	}
}

// checkExpected does so for the pools that entities, kinds and vars ask for.
func checkExpected(l *Load) {
	if l.Errors > 0 {
		return
	}
	holders := []int64{int64(l.Provinces.count(l)), int64(l.Countries.count(l)), 1}
	margin := l.Set.Game.Capacity.Margin
	for id, e := range l.Set.Entities.All() {
		at := l.Definition(defs.KindEntity, uint16(id)).Table.Get("expected")
		checkRoom(l, at.Get("country"), "of "+e.ID, e.PerCountry.Mul(margin), holders[defs.ScopeCountry])
		checkRoom(l, at.Get("province"), "of "+e.ID, e.PerProvince.Mul(margin), holders[defs.ScopeProvince])
		count := e.PerCountry.MulInt(holders[defs.ScopeCountry]).Add(e.PerProvince.MulInt(holders[defs.ScopeProvince])).Int()
		if holders = append(holders, max(count, int64(len(e.Start)))); e.Move != nil {
			steps := fixed.FromInt(int64(l.Set.Game.Capacity.RouteSteps))
			checkRoom(l, l.game.Get("capacity").Get("route_steps"), "steps", steps.Mul(margin), holders[e.Scope])
		}
	}
	check := func(kind defs.Kind, number uint16, scope defs.Scope, each fixed.Num) {
		d := l.Definition(kind, number)
		checkRoom(l, d.Table.Get("expected"), "of "+d.ID(), each.Mul(margin), holders[scope])
	}
	for id, k := range l.Set.Declared.All() {
		check(defs.KindKind, uint16(id), k.Scope, k.Expected)
	}
	for id, v := range l.Set.Vars.All() {
		check(defs.KindVar, uint16(id), v.Scope, v.Expected)
	}
}

func checkRoom(l *Load, at *tree.Value, pool string, each fixed.Num, holders int64) {
	if size := each.MulInt(holders).Int(); size > maxPool && at != nil {
		l.Errorf(at.Span, "room for %s %s in each of %d holders makes %d, over the limit of %d", each, pool, holders, size, maxPool)
	}
}
