package systems

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
	"github.com/cadastre-sim/cadastre/sparse"
)

// poolLimit is the most instances that one pool is given room for at the start.
const poolLimit = 1 << 26

// layOutMap makes the rows of the provinces and countries, all but their terrain.
func (e *Engine) layOutMap(s *snapshot.World) {
	provinces, countries := len(s.Provinces), len(s.Countries)
	e.Holders[defs.ScopeProvince] = holders(provinces, func(i int) (string, string) { return s.Provinces[i].ID, s.Provinces[i].Name })
	e.Holders[defs.ScopeCountry] = holders(countries, func(i int) (string, string) { return s.Countries[i].ID, s.Countries[i].Name })
	e.Holders[defs.ScopeWorld] = holders(1, func(int) (string, string) { return "world", "world" })
	e.Sequence = make([]state.Holder, max(provinces, countries, 1))
	for i := range e.Sequence {
		e.Sequence[i] = state.Holder(i + 1)
	}

	c := &e.Countries
	c.Table = soa.New(countries+1, soa.Col(&c.Color), soa.Col(&c.AI))
	c.Table.Resize(countries + 1)
	for i := range s.Countries {
		c.Color[i+1], c.AI[i+1] = s.Countries[i].Color, s.Countries[i].AI
		if day := e.Holders[defs.ScopeCountry].Hash[i+1] % daysPerTurn; c.AI[i+1] {
			e.turns[day] = append(e.turns[day], state.CountryID(i+1))
		}
	}

	p := &e.Provinces
	p.Table = soa.New(provinces+1, soa.Col(&p.Owner), soa.Col(&p.Terrain), soa.Col(&p.Development), soa.Col(&p.Sea))
	p.Table.Resize(provinces + 1)
	e.Borders.Start = make([]uint32, provinces+2)
	for i := range s.Provinces {
		p.Owner[i+1], p.Development[i+1] = state.CountryID(s.Provinces[i].Owner), s.Provinces[i].Development
		e.Borders.Start[i+2] = e.Borders.Start[i+1] + uint32(len(s.Provinces[i].Neighbors))
	}
	e.Borders.List = make([]state.ProvinceID, 0, e.Borders.Start[provinces+1])
	for i := range s.Provinces {
		for _, n := range s.Provinces[i].Neighbors {
			e.Borders.List = append(e.Borders.List, state.ProvinceID(n))
		}
	}
	e.Realms = state.NewRealms(p.Owner, countries)
	e.mapSum = sumMap(e)
}

func holders(n int, at func(i int) (id, name string)) state.Holders {
	h := state.Holders{
		ID: make([]string, n+1), Name: make([]string, n+1), Hash: make([]uint64, n+1),
		Row: make(map[string]state.Holder, n),
	}
	for i := 1; i <= n; i++ {
		h.ID[i], h.Name[i] = at(i - 1)
		key := ident.Fold(h.ID[i])
		h.Hash[i], h.Row[key] = identify(key).hash, state.Holder(i)
	}
	return h
}

// startNeeds counts the instances that a world starts with, by pool.
func startNeeds(s *snapshot.World) (needs [poolCount]int) {
	for i := range s.Provinces {
		p := &s.Provinces[i]
		needs[poolBuildings] += len(p.Buildings)
		needs[poolModifiers] += len(p.Modifiers)
		needs[poolGoods] += len(p.Goods)
	}
	for i := range s.Countries {
		needs[poolCountryModifiers] += len(s.Countries[i].Modifiers)
	}
	return needs
}

// allocateStores makes the sparse stores, with room for what is expected or needed.
func (e *Engine) allocateStores(needs [poolCount]int) error {
	r, expect := e.Rules, e.Rules.Set.Game.Capacity
	a := allocator{e: e, needs: needs}
	allocate(&a, &e.Buildings, poolBuildings, defs.ScopeProvince, len(r.buildings), expect.Buildings)
	allocate(&a, &e.TradeGoods, poolGoods, defs.ScopeProvince, len(r.goods), expect.Goods)
	for scope := range defs.ScopeWorld {
		allocate(&a, &e.Modifiers[scope], poolModifiers+pool(scope), scope, len(r.modifiers), expect.Modifiers)
		allocate(&a, &e.Vars[scope], poolVars+pool(scope), scope, len(r.vars), r.expectedVars(scope))
	}
	allocate(&a, &e.Constructions.Paid, poolPayments, defs.ScopeProvince, len(r.goods), whole(int32(min(r.needs.costs, 2))))
	return a.err
}

// expectedVars is 0 for a scope whose store no variable could use.
func (r *Rules) expectedVars(scope defs.Scope) fixed.Num {
	if slices.ContainsFunc(r.vars[1:], func(v varRule) bool { return v.scope == scope && !v.dense }) {
		return r.Set.Game.Capacity.Vars
	}
	return 0
}

type allocator struct {
	e     *Engine
	needs [poolCount]int
	err   error
}

// allocate makes one store. The table of rules that it is for has that many entries.
func allocate[T ~uint16, V any](a *allocator, store **sparse.Store[state.Holder, T, V], p pool, scope defs.Scope, entries int, expected fixed.Num) {
	if a.err != nil {
		return
	}
	holders, margin := len(a.e.All(scope)), a.e.Rules.Set.Game.Capacity.Margin
	config := sparse.Config{Holders: holders + 1, Types: entries - 1, OnWarn: a.e.warner(p)}
	if p == poolPayments {
		margin, config.OnWarn = fixed.One, nil // no mod sizes this one
	}
	if p != poolBuildings && p != poolModifiers && p != poolGoods {
		config.CacheSize = 1 // nothing filters these through the cache
	}
	capacity := roomFor(holders, expected, margin)
	if capacity.Cmp(big.NewInt(poolLimit)) > 0 {
		a.err = fmt.Errorf("[game.capacity] asks for %s %s, which is over the limit of %d", capacity, poolNames[p], poolLimit)
		return
	}
	config.Capacity = max(int(capacity.Int64()), a.needs[p])
	*store, a.err = sparse.New[state.Holder, T, V](config)
}

// roomFor returns holders × expected × margin, rounded up.
func roomFor(holders int, expected, margin fixed.Num) *big.Int {
	const scale = int64(fixed.One * fixed.One)
	n := big.NewInt(int64(holders))
	n.Mul(n, big.NewInt(int64(expected))).Mul(n, big.NewInt(int64(margin)))
	return n.Add(n, big.NewInt(scale-1)).Div(n, big.NewInt(scale))
}

// allocateRest makes the columns, queues and working space that the rules need.
func (e *Engine) allocateRest() {
	r := e.Rules
	provinces, countries := len(e.All(defs.ScopeProvince)), len(e.All(defs.ScopeCountry))
	e.Ledger = state.NewLedger(countries, len(r.goods)-1, r.stocked)
	e.allocateColumns(provinces+1, countries+1)
	for pulse, events := range r.pulses {
		e.Awake[pulse] = make([]uint64, (len(events)+63)/64)
		wake(e, events)
	}

	// The slack keeps a small world's queues from being the first thing to fill.
	holders := provinces + countries + 256
	only := func(needed bool, capacity int) int {
		if !needed {
			return 0
		}
		return capacity
	}
	c := &e.Constructions
	c.Table = soa.NewKeyed[state.ProvinceID](provinces, soa.Col(&c.Building), soa.Col(&c.Timer))
	c.Due.Reserve(provinces)
	e.Delayed.Reserve(only(r.needs.delays, holders))
	e.Choices.Table = soa.NewKeyed[state.Key](only(r.needs.choices, holders), soa.Col(&e.Choices.Previous), soa.Col(&e.Choices.Timer))
	e.Rolls.Table = soa.NewKeyed[state.Key](only(r.needs.rolls, 2*holders), soa.Col(&e.Rolls.Count))
	e.Links.Reserve(only(r.needs.links[0], e.Buildings.Cap()+256) + only(r.needs.links[1], e.Modifiers[0].Cap()+e.Modifiers[1].Cap()+256))
	e.queue.reserve(holders)

	e.due = make([]state.Key, 0, provinces)
	for _, p := range []pool{poolBuildings, poolModifiers, poolCountryModifiers, poolChoices} {
		e.reserveBeside(p)
	}
	e.picked = make([]state.Holder, 0, len(e.Sequence))
	e.bill = make([]fixed.Num, 0, r.needs.costs)
	e.frame = &frame{Rate: 1, Lists: make([]state.Holder, 0, r.needs.loops*len(e.Sequence)), Host: context{Engine: e, winners: make([]winner, 0, 2*r.groups)}}
	e.addHand()
	RenewLimits(e)
}

func (e *Engine) allocateColumns(provinceRows, countryRows int) {
	r := e.Rules
	e.Stats = make([]state.Stat, len(r.stats))
	for id := range r.stats {
		rule, stat := &r.stats[id], &e.Stats[id]
		if rule.totalled[defs.OnSelf] || rule.totalled[defs.OnNeighbors] {
			stat.Local = make([]state.Total, provinceRows)
		}
		if rule.totalled[defs.OnOwner] {
			stat.Realm = make([]state.Total, countryRows)
		}
		for route, rows := range [...]int{provinceRows, provinceRows, countryRows} {
			if rule.linked[route] {
				stat.Heads[route] = make([]int32, rows)
			}
		}
	}
	e.DenseVars = make([][]fixed.Num, len(r.vars))
	for id, rule := range r.vars {
		if rule.dense {
			e.DenseVars[id] = make([]fixed.Num, len(e.Holders[rule.scope].ID))
			for _, h := range e.All(rule.scope) {
				e.DenseVars[id][h] = rule.initial
			}
		}
	}
}
