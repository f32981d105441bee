package persist

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// items are what is held in levels.
type items struct{}

var _ = register(items{})

func (items) prepare(r *restorer) {
	r.needs[systems.KindPoolName(r.Engine, 0)] += r.saved.Provinces().Column(snapshot.Buildings).Rows
}

func (items) restore(r *restorer) {
	numbers := r.numbering(defs.KindBuilding)
	r.each(snapshot.Buildings, func(e entry) bool {
		return r.item(e.holder, state.Item{ID: defs.BuildingID(numbers.number(e.cell(0)))}, int32(e.cell(1)))
	})
}

func (r *restorer) item(h state.Row, item state.Item, level int32) bool {
	if item.ID == 0 {
		return false
	}
	rule, present := r.Rules.Item(item), r.Level(h, item)
	if present > 0 {
		r.note(rule.ID, merged)
	}
	if level > rule.MaxLevel {
		r.note(rule.ID, "stands above its max_level, and keeps its levels")
	}
	if level > present {
		systems.SetLevel(r.Engine, h, item, level)
	}
	return true
}

func (c *capturer) itemNamer(kind uint16) func(defs.BuildingID) int64 {
	all := c.Rules.Kinds[kind].Items
	return namer(c, len(all), func(id defs.BuildingID) string { return all[id].ID })
}

func (items) capture(c *capturer) {
	held, name := &c.Held[0], c.itemNamer(0)
	c.out.Provinces().Column(snapshot.Buildings).Reserve(held.Len())
	c.each(snapshot.Buildings, func(list *snapshot.Column, row int, _ defs.Scope, h state.Row) {
		for i, id := range held.Get(h) {
			list.Add(row, name(id), int64(held.At(h, i).Level))
		}
	})
}

func (items) sum(w *World, sums *Sums) {
	var sum uint64
	for kind := range w.Held {
		hashes, all := w.Tables[w.Held[kind].Scope].Hash, w.Rules.Kinds[kind].Items
		for key, b := range w.Held[kind].All() {
			sum += record(hashes[key.Holder], all[key.Type].Hash, b.Level)
		}
	}
	sums[buildingsPart] += sum
}
