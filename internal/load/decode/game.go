package mods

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

var capacityFields = newRecord("[game.capacity]",
	key("buildings", perHolder, func(c *defs.Capacity) *fixed.Num { return &c.Buildings }),
	key("modifiers", perHolder, func(c *defs.Capacity) *fixed.Num { return &c.Modifiers }),
	key("goods", perHolder, func(c *defs.Capacity) *fixed.Num { return &c.Goods }),
	key("vars", perHolder, func(c *defs.Capacity) *fixed.Num { return &c.Vars }),
	key("margin", number(fixed.One, 100*fixed.One), func(c *defs.Capacity) *fixed.Num { return &c.Margin }),
).from(defs.Capacity{Buildings: 5 * fixed.One, Modifiers: 3 * fixed.One, Goods: 2 * fixed.One, Vars: 2 * fixed.One, Margin: 3 * fixed.One / 2})

var gameFields = newRecord("[game]",
	key("start", date, func(g *defs.Game) *defs.Date { return &g.Start }),
	key("refund", number(0, fixed.One), func(g *defs.Game) *fixed.Num { return &g.Refund }),
	key("capacity", capacityFields.codec(), func(g *defs.Game) *defs.Capacity { return &g.Capacity }),
).from(defs.Game{Start: defaultStart, Refund: fixed.One / 2, Capacity: capacityFields.defaults})

var generateFields = newRecord("[generate]",
	key("map", flag, func(g *defs.Generate) *bool { return &g.Map }),
	key("provinces", whole(0, maxProvinces), func(g *defs.Generate) *int { return &g.Provinces }),
	key("countries", whole(0, maxCountries), func(g *defs.Generate) *int { return &g.Countries }),
	key("buildings", perHolder, func(g *defs.Generate) *fixed.Num { return &g.Buildings }),
	key("goods", stocks, func(g *defs.Generate) *[]defs.Held[defs.GoodID, fixed.Num] { return &g.Goods }),
).from(defs.Generate{Map: true, Provinces: 10_000, Countries: 200, Buildings: 2 * fixed.One})

// decodeSettings reads [game] and [generate], and so learns which IDs are generated.
func (l *loader) decodeSettings() {
	l.set.Game = gameFields.defaults
	if l.game != nil {
		gameFields.decode(l, l.game, &l.set.Game)
	}
	if l.generate == nil {
		return
	}
	before := l.errors
	g := generateFields.defaults
	generateFields.decode(l, l.generate, &g)
	l.set.Generate = &g
	provinces, countries := l.generate.Get("provinces"), l.generate.Get("countries")
	unsure := l.errors > before || l.generate.Incomplete
	// A mod may shrink the map without minding the countries of the base.
	if g.Map && !unsure && g.Countries > g.Provinces && countries != nil && (provinces == nil || provinces.File.Order <= countries.File.Order) {
		l.warnf(countries.Span, "there are only %d provinces, so only as many of the %d countries are made", g.Provinces, g.Countries)
	}
	g.Countries = min(g.Countries, g.Provinces)
	if unsure {
		l.provinces.generated, l.countries.generated = maxProvinces, maxCountries
		l.provinces.unsure, l.countries.unsure = true, true
	} else if g.Map {
		l.provinces.generated, l.countries.generated = g.Provinces, g.Countries
	}
}

// checkPools keeps a world from being too large to allocate.
func (l *loader) checkPools() {
	if l.provinces.unsure {
		return
	}
	holders := int64(max(l.provinces.count(l), l.countries.count(l)))
	c, written := l.set.Game.Capacity, l.game.Get("capacity")
	check := func(at *tree.Value, pool string, each fixed.Num) {
		if size := each.MulInt(holders).Int(); size > maxPool && at != nil {
			l.errorf(at.Span, "room for %s %s in each of %d holders makes %d, over the limit of %d", each, pool, holders, size, maxPool)
		}
	}
	for _, pool := range []struct {
		key      string
		expected fixed.Num
	}{{"buildings", c.Buildings}, {"modifiers", c.Modifiers}, {"goods", c.Goods}, {"vars", c.Vars}} {
		at := written.Get(pool.key)
		if at == nil {
			at = written.Get("margin")
		}
		check(at, pool.key, pool.expected.Mul(c.Margin))
	}
	if g := l.set.Generate; g != nil {
		check(l.generate.Get("buildings"), "buildings", g.Buildings)
	}
}
