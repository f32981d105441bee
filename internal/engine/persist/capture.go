package systems

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/sparse"
)

// Capture copies a world into a snapshot. Dormant records follow the live ones, but
// for delayed events, which all stay in the order in which they were fired.
func Capture(e *Engine) *snapshot.World {
	s := &snapshot.World{Seed: e.Seed, Date: e.Date, Tick: e.Tick}
	if e.Halt != nil {
		s.Halted = e.Halt.Error()
	}
	for _, mod := range e.Rules.Set.Mods {
		s.Mods = append(s.Mods, snapshot.Mod{ID: mod.ID, Version: mod.Version})
	}
	c := capturer{Engine: e}
	for id, rule := range e.Rules.vars {
		if rule.dense {
			c.dense[rule.scope] = append(c.dense[rule.scope], defs.VarID(id))
		}
	}
	c.stocked = slices.Sorted(slices.Values(e.Ledger.Goods))
	s.Countries = make([]snapshot.Country, len(e.All(defs.ScopeCountry)))
	for i := range s.Countries {
		s.Countries[i] = c.country(state.Holder(i + 1))
	}
	s.Provinces = make([]snapshot.Province, len(e.All(defs.ScopeProvince)))
	for i := range s.Provinces {
		s.Provinces[i] = c.province(state.Holder(i + 1))
	}
	s.Vars = c.variables(defs.ScopeWorld, state.TheWorld, e.dormant.vars)
	s.Terrains = c.terrains()
	s.Constructions, s.Delayed, s.Choices, s.Rolls = c.constructions(), c.delayed(), c.choices(), c.rolls()
	return s
}

// slab hands out many small slices from a few large allocations.
type slab[T any] struct{ open []T }

// reserve makes sure that the next n items go in one piece.
func (s *slab[T]) reserve(n int) {
	if cap(s.open) < n {
		s.open = make([]T, 0, max(n, 1024))
	}
}

func (s *slab[T]) add(item T) { s.open = append(s.open, item) }

// take returns the items added since the last take, followed by more.
func (s *slab[T]) take(more []T) []T {
	s.open = append(s.open, more...)
	n := len(s.open)
	if n == 0 {
		return nil
	}
	taken := s.open[:n:n]
	s.open = s.open[n:]
	return taken
}

type capturer struct {
	*Engine
	dense      [3][]defs.VarID
	stocked    []defs.GoodID
	quantities slab[snapshot.Quantity]
	buildings  slab[snapshot.Building]
	modifiers  slab[snapshot.Modifier]
	neighbors  slab[uint32]
}

func (c *capturer) country(h state.Holder) snapshot.Country {
	names, left := &c.Holders[defs.ScopeCountry], c.dormant.held[defs.ScopeCountry][h]
	c.quantities.reserve(len(c.stocked))
	for _, good := range c.stocked {
		if stock := c.Ledger.Holding(state.CountryID(h), good); stock != 0 {
			c.quantities.add(snapshot.Quantity{ID: c.Rules.goods[good].id, Value: stock})
		}
	}
	return snapshot.Country{
		ID: names.ID[h], Name: names.Name[h], Color: c.Countries.Color[h], AI: c.Countries.AI[h],
		Goods:     c.quantities.take(left.goods),
		Modifiers: c.timed(defs.ScopeCountry, h, left.modifiers),
		Vars:      c.variables(defs.ScopeCountry, h, left.vars),
	}
}

func (c *capturer) province(p state.ProvinceID) snapshot.Province {
	names, left := &c.Holders[defs.ScopeProvince], c.dormant.held[defs.ScopeProvince][p]
	c.neighbors.reserve(len(c.Borders.Of(p)))
	for _, n := range c.Borders.Of(p) {
		c.neighbors.add(uint32(n))
	}
	c.buildings.reserve(len(c.Buildings.Get(p)))
	for i, id := range c.Buildings.Get(p) {
		c.buildings.add(snapshot.Building{ID: c.Rules.buildings[id].id, Level: c.Buildings.At(p, i).Level})
	}
	return snapshot.Province{
		ID: names.ID[p], Name: names.Name[p], Owner: uint32(c.Provinces.Owner[p]),
		Terrain:     cmp.Or(left.terrain, c.Rules.terrains[c.Provinces.Terrain[p]].id),
		Development: c.Provinces.Development[p],
		Neighbors:   c.neighbors.take(nil),
		Buildings:   c.buildings.take(left.buildings),
		Modifiers:   c.timed(defs.ScopeProvince, p, left.modifiers),
		Goods:       c.goods(c.TradeGoods, p, left.goods),
		Vars:        c.variables(defs.ScopeProvince, p, left.vars),
	}
}

func (c *capturer) goods(store *sparse.Store[state.Holder, defs.GoodID, fixed.Num], p state.ProvinceID, left []snapshot.Quantity) []snapshot.Quantity {
	c.quantities.reserve(len(store.Get(p)))
	for i, id := range store.Get(p) {
		c.quantities.add(snapshot.Quantity{ID: c.Rules.goods[id].id, Value: *store.At(p, i)})
	}
	return c.quantities.take(left)
}

func (c *capturer) timed(scope defs.Scope, h state.Holder, left []snapshot.Modifier) []snapshot.Modifier {
	store := c.Modifiers[scope]
	c.modifiers.reserve(len(store.Get(h)))
	for i, id := range store.Get(h) {
		m := store.At(h, i)
		c.modifiers.add(snapshot.Modifier{ID: c.Rules.modifiers[id].id, Stacks: m.Stacks, Days: ModifierDays(c.Engine, scope, m)})
	}
	return c.modifiers.take(left)
}

func (c *capturer) variables(scope defs.Scope, h state.Holder, left []snapshot.Quantity) []snapshot.Quantity {
	var sparse []defs.VarID
	if scope != defs.ScopeWorld {
		sparse = c.Vars[scope].Get(h)
	}
	c.quantities.reserve(len(c.dense[scope]) + len(sparse))
	for _, ids := range [...][]defs.VarID{c.dense[scope], sparse} {
		for _, id := range ids {
			if rule, n := &c.Rules.vars[id], Var(c.Engine, h, id); n != rule.initial {
				c.quantities.add(snapshot.Quantity{ID: rule.id, Value: n})
			}
		}
	}
	return c.quantities.take(left)
}

func (c *capturer) constructions() (list []snapshot.Construction) {
	all := &c.Constructions
	for row, p := range all.Table.Keys() {
		list = append(list, snapshot.Construction{
			Province: uint32(p), Building: c.Rules.buildings[all.Building[row]].id,
			Days: DaysLeft(c.Engine, all.Due.Date(all.Timer[row])), Paid: c.goods(all.Paid, p, c.dormant.paid[p]),
		})
	}
	slices.SortFunc(list, func(a, b snapshot.Construction) int { return cmp.Compare(a.Province, b.Province) })
	for _, work := range c.dormant.constructions {
		list = append(list, work.Construction)
	}
	return list
}

func savedHolder(scope defs.Scope, h state.Holder) snapshot.Holder {
	if scope == defs.ScopeWorld {
		h = 0
	}
	return snapshot.Holder{Scope: scope, Number: uint32(h)}
}

func (c *capturer) pending(id defs.EventID, h state.Holder, due defs.Date, previous state.CountryID) snapshot.Pending {
	ev := &c.Rules.events[id]
	return snapshot.Pending{Event: ev.id, Holder: savedHolder(ev.scope, h), Days: DaysLeft(c.Engine, due), Previous: uint32(previous)}
}

func (c *capturer) delayed() (list []snapshot.Pending) {
	all := slices.Clone(c.dormant.delayed)
	for _, t := range c.Delayed.InOrder() {
		waiting := c.Delayed.Value(t)
		all = append(all, queued{c.pending(waiting.Event, waiting.Holder, c.Delayed.Date(t), 0), waiting.Place})
	}
	slices.SortFunc(all, func(a, b queued) int { return cmp.Compare(a.place, b.place) })
	for _, q := range all {
		list = append(list, q.Pending)
	}
	return list
}

// terrains lists, by ID, those that some province has.
func (c *capturer) terrains() (list []snapshot.Terrain) {
	for id, sea := range c.dormant.terrains {
		list = append(list, snapshot.Terrain{ID: id, Sea: sea})
	}
	seen := make([]bool, len(c.Rules.terrains))
	for p, id := range c.Provinces.Terrain {
		if id != 0 && !seen[id] && c.dormant.held[defs.ScopeProvince][state.Holder(p)].terrain == "" {
			seen[id] = true
			list = append(list, snapshot.Terrain{ID: c.Rules.terrains[id].id, Sea: c.Rules.terrains[id].sea})
		}
	}
	slices.SortFunc(list, func(a, b snapshot.Terrain) int { return cmp.Compare(a.ID, b.ID) })
	return list
}

func (c *capturer) choices() (list []snapshot.Pending) {
	all := &c.Choices
	for _, key := range slices.Sorted(slices.Values(all.Table.Keys())) {
		row, _ := all.Table.Index(key)
		list = append(list, c.pending(defs.EventID(key.First()), state.Holder(key.Second()), all.Due.Date(all.Timer[row]), all.Previous[row]))
	}
	for _, choice := range c.dormant.choices {
		list = append(list, choice.Pending)
	}
	return list
}

func (c *capturer) rolls() (list []snapshot.Rolls) {
	for _, key := range slices.Sorted(slices.Values(c.Rolls.Table.Keys())) {
		row, _ := c.Rolls.Table.Index(key)
		rule := &c.Rules.lucky[key.First()]
		list = append(list, snapshot.Rolls{Rule: rule.id, Holder: savedHolder(rule.scope, state.Holder(key.Second())), Count: c.Rolls.Count[row]})
	}
	if c.dormant.day == c.Date {
		list = append(list, c.dormant.rolls...)
	}
	return list
}
