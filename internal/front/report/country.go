package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Country is a country with all that it holds.
type Country struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Color is "#rrggbb".
	Color     string   `json:"color"`
	AI        bool     `json:"ai"`
	Provinces []string `json:"provinces"`
	// Development and BuildingLevels are sums over its provinces.
	Development    fixed.Num `json:"development"`
	BuildingLevels int64     `json:"building_levels"`
	// Goods has the stocks that are not 0.
	Goods map[string]fixed.Num `json:"goods"`
	// Entities counts those that it owns, by kind.
	Entities map[string]int `json:"entities"`
	Condition
}

// CountryListing is a country as a list shows it.
type CountryListing struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Color     string `json:"color"`
	AI        bool   `json:"ai"`
	Provinces int    `json:"provinces"`
}

// Countries lists some countries of w.
func Countries(w *sim.World, countries []sim.Holder) []CountryListing {
	listings := make([]CountryListing, len(countries))
	for i, h := range countries {
		listings[i] = listingOf(w, w.Country(h.Country))
	}
	return listings
}

func listingOf(w *sim.World, c sim.Country) CountryListing {
	return CountryListing{c.ID, w.Set().Text("country."+c.ID, c.Name), fmt.Sprintf("#%06x", c.Color), c.AI, len(c.Provinces)}
}

// CountryOf describes the country c of w.
func CountryOf(w *sim.World, c sim.CountryID) Country {
	country := w.Country(c)
	listing := listingOf(w, country)
	r := Country{
		ID: listing.ID, Name: listing.Name, Color: listing.Color, AI: listing.AI,
		Provinces: ProvinceIDs(w, country.Provinces), Development: development(w, country),
		Goods: map[string]fixed.Num{}, Entities: countEntities(w, sim.Holder{Country: c}),
		Condition: ConditionOf(w, sim.Holder{Country: c}),
	}
	for _, p := range country.Provinces {
		for _, id := range w.Buildings().Get(p) {
			r.BuildingLevels += int64(w.Buildings().Level(p, id))
		}
	}
	for id, good := range w.Set().Goods.All() {
		if stock := w.Stock(c, id); stock != 0 {
			r.Goods[good.ID] = stock
		}
	}
	return r
}

// Leaders describes up to n countries, those with the most development first. A
// tie keeps the world's order.
func Leaders(w *sim.World, n int) []Country {
	type standing struct {
		country     sim.CountryID
		development fixed.Num
	}
	standings := make([]standing, w.CountryCount())
	for i := range standings {
		c := sim.CountryID(i + 1)
		standings[i] = standing{c, development(w, w.Country(c))}
	}
	slices.SortStableFunc(standings, func(a, b standing) int { return cmp.Compare(b.development, a.development) })
	leaders := make([]Country, min(n, len(standings)))
	for i := range leaders {
		leaders[i] = CountryOf(w, standings[i].country)
	}
	return leaders
}

func development(w *sim.World, country sim.Country) (total fixed.Num) {
	for _, p := range country.Provinces {
		total = total.Add(w.Province(p).Development)
	}
	return total
}
