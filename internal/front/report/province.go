package report

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Province is a province with all that it holds.
type Province struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Owner is nil if it has none.
	Owner       *string   `json:"owner"`
	Terrain     string    `json:"terrain"`
	Development fixed.Num `json:"development"`
	Neighbors   []string  `json:"neighbors"`
	// Buildings has levels, and Goods has monthly yields.
	Buildings map[string]int       `json:"buildings"`
	Goods     map[string]fixed.Num `json:"goods"`
	// Entities counts those that are there, by kind.
	Entities map[string]int `json:"entities"`
	Condition
	// Construction is nil unless something is on order.
	Construction *Construction `json:"construction"`
}

// Construction is something on order, and the day on which it will stand.
type Construction struct {
	Building string    `json:"building"`
	Due      defs.Date `json:"due"`
}

// ProvinceOf describes the province p of w.
func ProvinceOf(w *sim.World, p sim.ProvinceID) Province {
	set, province := w.Set(), w.Province(p)
	r := Province{
		ID: province.ID, Name: set.Text("province."+province.ID, province.Name), Terrain: set.Terrains.Get(province.Terrain).ID,
		Development: province.Development, Neighbors: ProvinceIDs(w, province.Neighbors),
		Buildings: map[string]int{}, Goods: map[string]fixed.Num{},
		Entities: countEntities(w, sim.Holder{Province: p}), Condition: ConditionOf(w, sim.Holder{Province: p}),
	}
	if province.Owner != 0 {
		r.Owner = new(w.Country(province.Owner).ID)
	}
	for _, id := range w.Buildings().Get(p) {
		r.Buildings[set.Buildings.Get(id).ID] = w.Buildings().Level(p, id)
	}
	for _, id := range w.TradeGoods().Get(p) {
		r.Goods[set.Goods.Get(id).ID] = w.TradeGoods().Yield(p, id)
	}
	if c, ok := w.Construction(p); ok {
		r.Construction = &Construction{set.Buildings.Get(c.Building).ID, c.Due}
	}
	return r
}

// ProvinceIDs returns the string IDs of provinces.
func ProvinceIDs(w *sim.World, provinces []sim.ProvinceID) []string {
	ids := make([]string, len(provinces))
	for i, p := range provinces {
		ids[i] = w.Province(p).ID
	}
	return ids
}
