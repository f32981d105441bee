package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Pool says how full one pre-allocated pool is.
type Pool struct {
	Name                  string
	Used, Capacity, Grown int
}

// Pools reports on every pool. Those that share a name are added up.
func Pools(e *Engine) (pools []Pool) {
	add := func(p state.Pool, sized interface {
		Len() int
		Cap() int
	}) {
		i := slices.IndexFunc(pools, func(listed Pool) bool { return listed.Name == p.Name })
		if i < 0 {
			i, pools = len(pools), append(pools, Pool{Name: p.Name})
		}
		pools[i] = Pool{p.Name, pools[i].Used + sized.Len(), pools[i].Capacity + sized.Cap(), pools[i].Grown + p.Grown}
	}
	for _, i := range e.kinds {
		add(e.Held[i].Pool, &e.Held[i])
	}
	for i := range e.Tables {
		if t := &e.Tables[i]; defs.Scope(i) < defs.ScopeWorld || t.Mortal() && t.Modifiers.Cap() > 0 {
			add(t.Modifiers.Pool, t.Modifiers)
		}
	}
	pools = append(pools, Pool{e.Provinces.TradeGoods.Name, e.Provinces.TradeGoods.Len(), e.goodsRoom, 0})
	for i := range e.Tables {
		if t := &e.Tables[i]; defs.Scope(i) < defs.ScopeWorld || t.Mortal() && t.Vars.Cap() > 0 {
			add(t.Vars.Pool, t.Vars)
		}
	}
	for _, i := range e.kinds {
		add(e.Held[i].Orders.Paid.Pool, &e.Held[i].Orders.Paid)
	}
	add(e.Delayed.Pool, &e.Delayed)
	add(e.Choices.Pool, &e.Choices)
	add(e.Links.Pool, &e.Links)
	add(e.Rolls.Pool, e.Rolls.Table)
	add(e.queue.Pool, &e.queue)
	for i := range e.Tables {
		if t := &e.Tables[i]; t.Cap() > t.Len() || t.Grown > 0 || t.Mortal() && t.Cap() > 0 {
			if add(t.Pool, t); t.Moves.Name != "" {
				add(t.Moves.Pool, &t.Moves)
			}
		}
	}
	if loose := &e.Ledger.Loose; loose.Cap() > 0 {
		add(loose.Pool, loose)
	}
	if l := &e.Ledger; l.Cap() < len(e.Rules.Stocked) || l.Grown > 0 {
		add(l.Pool, l)
	}
	if e.Cells.Cap() > 0 {
		add(e.Cells.Pool, &e.Cells)
	}
	if e.Bundles.Cap() > 0 {
		add(e.Bundles.Pool, &e.Bundles)
	}
	if slices.ContainsFunc(e.Works[:], func(w state.Works) bool { return w.Grown > 0 }) {
		for kind := range e.Works {
			add(e.Works[kind].Pool, &e.Works[kind])
		}
	}
	if borders := &e.Countries.Borders; borders.Open {
		add(borders.Pool, borders)
	}
	for i := range e.Values {
		if values := e.Values[i]; values.Open && e.Rules.Vars[i].Keyed {
			add(values.Pool, values)
		}
	}
	return pools
}

// warner returns what a store calls on reaching 80% of its capacity.
func (e *Engine) warner(name string) func(used, capacity int) {
	return func(used, capacity int) {
		e.log.Warn().Str("pool", name).Int("used", used).Int("capacity", capacity).
			Msg("a pool is 80% full; raise it in [game.capacity]")
	}
}

// warnOfExpected is the warning of a pool that its own definition sizes.
func (e *Engine) warnOfExpected(name string, used, capacity int) {
	e.log.Warn().Str("pool", name).Int("used", used).Int("capacity", capacity).Msg("a pool is 80% full; raise its expected")
}

// grow counts and logs the growth of a full pool, and returns its new capacity.
func (e *Engine) grow(p *state.Pool, used int) int {
	capacity := used + max(used/2, 16)
	if e.starting {
		return capacity
	}
	p.Grown++
	e.log.Warn().Str("pool", p.Name).Int("used", used).Int("capacity", capacity).
		Int("grown", p.Grown).Msg("a pool was full and has grown")
	return capacity
}

// put adds an instance that h does not have, growing a full store. The pointer is
// good until the store next changes.
func put[T ~uint16, V any](e *Engine, store *state.Store[T, V], h state.Row, typ T, payload V) (stored *V, grew bool) {
	if grew = store.Len() == store.Cap(); grew {
		store.Grow(max(e.grow(&store.Pool, store.Len()), store.Config.Capacity))
	}
	if _, err := store.Add(h, typ, payload); err != nil {
		panic("systems: broken invariant in " + store.Name + ": " + err.Error())
	}
	return store.Find(h, typ), grew
}

func (e *Engine) reserveChoices(capacity int) {
	e.Choices.Reserve(capacity)
	e.Choices.Table.Reserve(capacity)
	e.timers = make([]state.Timer, 0, capacity)
}
