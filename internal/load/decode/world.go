package decode

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// CountryFields is the field table of a starting country.
var CountryFields = NewRecord("a country",
	Key("name", Text, func(c *defs.Country) *string { return &c.Name }),
	Key("color", Color, func(c *defs.Country) *string { return &c.Color }),
	Key("ai", Flag, func(c *defs.Country) *bool { return &c.AI }),
	Key("goods", stocks, func(c *defs.Country) *[]defs.Held[defs.GoodID, fixed.Num] { return &c.Goods }),
	Key("modifiers", startingModifiers, func(c *defs.Country) *[]defs.ModifierID { return &c.Modifiers }),
	varsKey(func(c *defs.Country) (*plainVars, *[]defs.StartValue) { return &c.Vars, &c.Values }),
	Key("has", startingHoldings, func(c *defs.Country) *[]defs.Holding { return &c.Has }),
).From(defs.Country{AI: true})

// ProvinceFields is the field table of a starting province.
var ProvinceFields = NewRecord("a province",
	Key("name", Text, func(p *defs.Province) *string { return &p.Name }),
	Key("owner", optional(countryID), func(p *defs.Province) **string { return &p.Owner }),
	Key("terrain", reference[defs.TerrainID](defs.KindTerrain), func(p *defs.Province) *defs.TerrainID { return &p.Terrain }),
	Key("development", optional(anyNumber), func(p *defs.Province) **fixed.Num { return &p.Development }),
	Key("neighbors", ListOf(provinceID), func(p *defs.Province) *[]string { return &p.Neighbors }),
	Key("buildings", startingBuildings, func(p *defs.Province) *[]defs.Held[defs.BuildingID, int] { return &p.Buildings }),
	Key("goods", tradeGoods, func(p *defs.Province) *[]defs.Held[defs.GoodID, fixed.Num] { return &p.Goods }),
	Key("modifiers", startingModifiers, func(p *defs.Province) *[]defs.ModifierID { return &p.Modifiers }),
	varsKey(func(p *defs.Province) (*plainVars, *[]defs.StartValue) { return &p.Vars, &p.Values }),
	Key("has", startingHoldings, func(p *defs.Province) *[]defs.Holding { return &p.Has }),
).Checked(checkProvince)

var (
	countryID  = holderID(func(l *Load) *Holders { return &l.Countries }, true)
	provinceID = holderID(func(l *Load) *Holders { return &l.Provinces }, false)
)

// A level or a yield of 0 is how a later mod takes one away.
var (
	tradeGoods = held[defs.GoodID](defs.KindGood, nonNegative, func(_ *Load, _ *tree.Value, _ dialect.Entry, yield fixed.Num) bool {
		return yield > 0
	})
	startingBuildings = held[defs.BuildingID](defs.KindBuilding, Whole(0, defs.MaxLevel), func(l *Load, v *tree.Value, e dialect.Entry, level int) bool {
		if most := l.Set.Buildings.Get(defs.BuildingID(e.Number)).MaxLevel; level > most {
			l.Errorf(v.Span, "%s is at level %d, which is above its max_level of %d", e.ID(), level, most)
		}
		return level > 0
	})
)

func checkProvince(l *Load, v *tree.Value, p *defs.Province) {
	if neighbors := v.Get("neighbors"); len(p.Neighbors) > 0 {
		for _, item := range neighbors.Items {
			if ident.Fold(item.Text) == ident.Fold(v.Key) {
				l.Errorf(item.Span, "the province %q cannot be its own neighbor", v.Key)
			}
		}
	}
	id := p.Terrain
	if v.Get("terrain") == nil && !v.Incomplete && l.Set.Generate == nil {
		id = 1
	}
	terrain := l.Set.Terrains.Get(id)
	what := "sea"
	if !terrain.Sea {
		if what = "impassable"; !terrain.Impassable {
			return
		}
	}
	if p.Owner != nil && *p.Owner != "" {
		l.Errorf(v.Get("owner").Span, "the province %q is %s (%s), so it cannot have an owner", v.Key, what, terrain.ID)
	}
	if len(p.Buildings) > 0 {
		l.Errorf(v.Get("buildings").Span, "the province %q is %s (%s), so it cannot have buildings", v.Key, what, terrain.ID)
	}
}

// mergeWorld joins the tables that files have for one thing, and learns the IDs
// of all provinces and countries, which scripts may name.
func mergeWorld(l *Load) {
	l.Provinces = Holders{noun: "province", limit: maxProvinces, generatedID: ident.GeneratedProvince}
	l.Countries = Holders{noun: "country", limit: maxCountries, generatedID: ident.GeneratedCountry}
	for _, name := range l.EntityNames() {
		l.entities = append(l.entities, &Holders{noun: name, limit: maxStartingEntities})
	}
	for _, section := range l.World {
		switch section.Key {
		case "game":
			l.game = merge(l, GameFields.Shape, l.game, section)
		case "generate":
			l.generate = merge(l, GenerateFields.Shape, l.generate, section)
		case "country":
			l.Countries.add(l, CountryFields.Shape, section)
		case "province":
			l.Provinces.add(l, ProvinceFields.Shape, section)
		default:
			addEntities(l, section)
		}
	}
	decodeSettings(l)
	checkPools(l)
}

// merge normalizes table and writes it over first, which may be nil.
func merge(l *Load, s *shape.Shape, first, table *tree.Value) *tree.Value {
	l.Normalize(s, table)
	if first == nil {
		return table
	}
	first.Merge(table, func(old, next *tree.Value) {
		if old.File.Mod == next.File.Mod {
			l.Errorf(next.KeySpan, "this mod has already set %q at %s", next.Key, old.KeySpan)
		}
	})
	return first
}

func decodeWorld(l *Load) {
	l.Rule = Rule{Scope: defs.ScopeCountry}
	l.Set.Countries = decodeHolders(l, &l.Countries, CountryFields, func(c *defs.Country) *string { return &c.ID })
	l.Rule = Rule{Scope: defs.ScopeProvince}
	l.Set.Provinces = decodeHolders(l, &l.Provinces, ProvinceFields, func(p *defs.Province) *string { return &p.ID })
	for i, h := range l.entities {
		entity := itemOf(l.Set.Entities, uint16(i+1))
		l.Rule = Rule{Scope: entity.Scope}
		h.count(l)
		entity.Start = decodeHolders(l, h, StartFields, func(e *defs.StartEntity) *string { return &e.ID })
	}
}

func decodeHolders[T any](l *Load, h *Holders, fields Record[T], id func(*T) *string) []T {
	list := make([]T, len(h.Declared.Items))
	for i, table := range h.Declared.Items {
		list[i], l.Rule.id = fields.defaults, table.Key
		*id(&list[i]), _ = h.find(table.Key) // it is declared
		fields.Decode(l, table, &list[i])
	}
	return list
}
