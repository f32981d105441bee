package mods

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

var countryFields = newRecord("a country",
	key("name", text, func(c *defs.Country) *string { return &c.Name }),
	key("color", color, func(c *defs.Country) *string { return &c.Color }),
	key("ai", flag, func(c *defs.Country) *bool { return &c.AI }),
	key("goods", stocks, func(c *defs.Country) *[]defs.Held[defs.GoodID, fixed.Num] { return &c.Goods }),
	key("modifiers", startingModifiers, func(c *defs.Country) *[]defs.ModifierID { return &c.Modifiers }),
	key("vars", startingVars, func(c *defs.Country) *[]defs.Held[defs.VarID, fixed.Num] { return &c.Vars }),
).from(defs.Country{AI: true})

var provinceFields = newRecord("a province",
	key("name", text, func(p *defs.Province) *string { return &p.Name }),
	key("owner", optional(countryID), func(p *defs.Province) **string { return &p.Owner }),
	key("terrain", reference[defs.TerrainID](defs.KindTerrain), func(p *defs.Province) *defs.TerrainID { return &p.Terrain }),
	key("development", optional(anyNumber), func(p *defs.Province) **fixed.Num { return &p.Development }),
	key("neighbors", listOf(provinceID), func(p *defs.Province) *[]string { return &p.Neighbors }),
	key("buildings", startingBuildings, func(p *defs.Province) *[]defs.Held[defs.BuildingID, int] { return &p.Buildings }),
	key("goods", tradeGoods, func(p *defs.Province) *[]defs.Held[defs.GoodID, fixed.Num] { return &p.Goods }),
	key("modifiers", startingModifiers, func(p *defs.Province) *[]defs.ModifierID { return &p.Modifiers }),
	key("vars", startingVars, func(p *defs.Province) *[]defs.Held[defs.VarID, fixed.Num] { return &p.Vars }),
).checked(checkProvince)

var (
	countryID  = holderID(func(l *loader) *holders { return &l.countries }, true)
	provinceID = holderID(func(l *loader) *holders { return &l.provinces }, false)
)

// A level or a yield of 0 is how a later mod takes one away.
var (
	tradeGoods = held[defs.GoodID](defs.KindGood, nonNegative, func(_ *loader, _ *tree.Value, _ dialect.Entry, yield fixed.Num) bool {
		return yield > 0
	})
	startingBuildings = held[defs.BuildingID](defs.KindBuilding, whole(0, defs.MaxLevel), func(l *loader, v *tree.Value, e dialect.Entry, level int) bool {
		if most := l.set.Buildings.Get(defs.BuildingID(e.Number)).MaxLevel; level > most {
			l.errorf(v.Span, "%s is at level %d, which is above its max_level of %d", e.ID(), level, most)
		}
		return level > 0
	})
)

var startingVars = held[defs.VarID](defs.KindVar, anyNumber, func(l *loader, v *tree.Value, e dialect.Entry, n fixed.Num) bool {
	l.checkWithin(v, n, l.set.Vars.Get(defs.VarID(e.Number)))
	return l.inScope(v.KeySpan, e)
})

var startingModifiers = listOf(
	reference[defs.ModifierID](defs.KindModifier).then(func(l *loader, v *tree.Value, id defs.ModifierID) (defs.ModifierID, bool) {
		return id, l.inScope(v.Span, l.definition(defs.KindModifier, uint16(id)).Entry)
	}),
).then(func(l *loader, v *tree.Value, list []defs.ModifierID) ([]defs.ModifierID, bool) {
	stacks := map[defs.ModifierID]int{}
	for _, id := range list {
		stacks[id]++
		if m := l.set.Modifiers.Get(id); stacks[id] == m.MaxStacks+1 {
			l.errorf(v.Span, "%s is listed more often than its max_stacks of %d", m.ID, m.MaxStacks)
		}
	}
	return list, true
})

func (l *loader) inScope(at tree.Span, e dialect.Entry) bool {
	if e.Scope != l.rule.scope {
		l.errorf(at, "%s is a %s %s, so a %s cannot have it", e.ID(), e.Scope, e.Kind, l.rule.scope)
	}
	return e.Scope == l.rule.scope
}

func checkProvince(l *loader, v *tree.Value, p *defs.Province) {
	if neighbors := v.Get("neighbors"); len(p.Neighbors) > 0 {
		for _, item := range neighbors.Items {
			if ident.Fold(item.Text) == ident.Fold(v.Key) {
				l.errorf(item.Span, "the province %q cannot be its own neighbor", v.Key)
			}
		}
	}
	id := p.Terrain
	if v.Get("terrain") == nil && !v.Incomplete && l.set.Generate == nil {
		id = 1
	}
	terrain := l.set.Terrains.Get(id)
	if !terrain.Sea {
		return
	}
	if p.Owner != nil && *p.Owner != "" {
		l.errorf(v.Get("owner").Span, "the province %q is sea (%s), so it cannot have an owner", v.Key, terrain.ID)
	}
	if len(p.Buildings) > 0 {
		l.errorf(v.Get("buildings").Span, "the province %q is sea (%s), so it cannot have buildings", v.Key, terrain.ID)
	}
}

// mergeWorld joins the tables that files have for one thing, and learns the IDs
// of all provinces and countries, which scripts may name.
func (l *loader) mergeWorld() {
	l.provinces = holders{noun: "province", limit: maxProvinces, generatedID: ident.GeneratedProvince}
	l.countries = holders{noun: "country", limit: maxCountries, generatedID: ident.GeneratedCountry}
	for _, section := range l.world {
		switch section.Key {
		case "game":
			l.game = l.merge(gameFields.shape, l.game, section)
		case "generate":
			l.generate = l.merge(generateFields.shape, l.generate, section)
		case "country":
			l.countries.add(l, countryFields.shape, section)
		case "province":
			l.provinces.add(l, provinceFields.shape, section)
		}
	}
	l.decodeSettings()
	l.checkPools()
}

// merge normalizes table and writes it over first, which may be nil.
func (l *loader) merge(s *shape, first, table *tree.Value) *tree.Value {
	l.normalize(s, table)
	if first == nil {
		return table
	}
	first.Merge(table, func(old, next *tree.Value) {
		if old.File.Mod == next.File.Mod {
			l.errorf(next.KeySpan, "this mod has already set %q at %s", next.Key, old.KeySpan)
		}
	})
	return first
}

func (l *loader) decodeWorld() {
	l.rule = rule{scope: defs.ScopeCountry}
	l.set.Countries = decodeHolders(l, &l.countries, countryFields, func(c *defs.Country) *string { return &c.ID })
	l.rule = rule{scope: defs.ScopeProvince}
	l.set.Provinces = decodeHolders(l, &l.provinces, provinceFields, func(p *defs.Province) *string { return &p.ID })
}

func decodeHolders[T any](l *loader, h *holders, fields record[T], id func(*T) *string) []T {
	list := make([]T, len(h.declared.Items))
	for i, table := range h.declared.Items {
		list[i] = fields.defaults
		*id(&list[i]), _ = h.find(table.Key) // it is declared
		fields.decode(l, table, &list[i])
	}
	return list
}
