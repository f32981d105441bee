package systems

import (
	"fmt"
	"math/big"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
	"github.com/cadastre-sim/cadastre/sparse"
)

// poolLimit is the most instances that one pool is given room for at the start.
const poolLimit = 1 << 26

// Needs counts the instances that a world starts with, by [state.Pool] name. Pools
// are made at least that large.
type Needs map[string]int

// PoolName returns the name of a scope's pool of "modifiers" or "vars".
func PoolName(e *Engine, scope defs.Scope, of string) string {
	if scope == defs.ScopeProvince {
		return of
	}
	return e.Rules.Scopes[scope].Name + "_" + of
}

// KindPoolName returns the name of the pool of a kind of item.
func KindPoolName(e *Engine, kind uint16) string {
	if kind == 0 {
		return "buildings"
	}
	return string(e.Rules.Kinds[kind].Name)
}

// Allocate makes the stores, columns, queues and working space that the rules need.
func Allocate(e *Engine, needs Needs) error {
	countries := &e.Tables[defs.ScopeCountry]
	copy(countries.Owner[1:], countries.Live)
	e.Provinces.Realms = state.NewRealms(e.Tables[defs.ScopeProvince].Owner, len(countries.Live))
	a := allocator{e: e, needs: needs}
	if a.stores(); a.err != nil {
		return a.err
	}
	e.allocateColumns()
	e.allocateQueues()
	return nil
}

type allocator struct {
	e     *Engine
	needs Needs
	err   error
}

// storePlan sizes a store.
type storePlan struct {
	name  string
	scope defs.Scope
	// entries is the length of the table of rules that it is for.
	entries  int
	expected fixed.Num
	// filtered says that users filter it, and own that no mod sizes it.
	filtered, own bool
}

func (a *allocator) stores() {
	e := a.e
	r, expect := e.Rules, e.Rules.Set.Game.Capacity
	e.Held = make([]state.Held, len(r.Kinds))
	for i := range e.Held {
		held, kind := &e.Held[i], &r.Kinds[i]
		held.Scope = kind.Scope
		allocate(a, &held.Store, storePlan{KindPoolName(e, uint16(i)), kind.Scope, len(kind.Items), expect.Buildings, true, false})
		allocate(a, &held.Orders.Paid, storePlan{"payments", kind.Scope, len(r.Goods), rules.Whole(int32(min(r.Needs.Costs, 2))), false, true})
	}
	allocate(a, &e.Provinces.TradeGoods, storePlan{"goods", defs.ScopeProvince, len(r.Goods), expect.Goods, true, false})
	for i := range e.Tables {
		t, scope := &e.Tables[i], defs.Scope(i)
		modifiers := storePlan{name: PoolName(e, scope, "modifiers"), scope: scope, entries: 1, filtered: scope == defs.ScopeProvince}
		if scope != defs.ScopeWorld {
			modifiers.entries, modifiers.expected = len(r.Modifiers), expect.Modifiers
		}
		vars := storePlan{name: PoolName(e, scope, "vars"), scope: scope, entries: 1}
		if r.Scopes[i].Vars {
			vars.entries, vars.expected = len(r.Vars), expect.Vars
		}
		allocate(a, &t.Modifiers, modifiers)
		allocate(a, &t.Vars, vars)
	}
}

func allocate[T ~uint16, V any](a *allocator, store *state.Store[T, V], plan storePlan) {
	if a.err != nil {
		return
	}
	rows, margin := a.e.Tables[plan.scope].Size(), a.e.Rules.Set.Game.Capacity.Margin
	config := sparse.Config{Holders: rows, Types: plan.entries - 1, OnWarn: a.e.warner(plan.name)}
	if plan.own {
		margin, config.OnWarn = fixed.One, nil
	}
	if !plan.filtered {
		config.CacheSize = 1
	}
	capacity := roomFor(rows-1, plan.expected, margin)
	if capacity.Cmp(big.NewInt(poolLimit)) > 0 {
		a.err = fmt.Errorf("[game.capacity] asks for %s %s, which is over the limit of %d", capacity, plan.name, poolLimit)
		return
	}
	config.Capacity, store.Name = max(int(capacity.Int64()), a.needs[plan.name]), plan.name
	store.Store, a.err = sparse.New[state.Row, T, V](config)
}

// roomFor returns holders × expected × margin, rounded up.
func roomFor(holders int, expected, margin fixed.Num) *big.Int {
	const scale = int64(fixed.One * fixed.One)
	n := big.NewInt(int64(holders))
	n.Mul(n, big.NewInt(int64(expected))).Mul(n, big.NewInt(int64(margin)))
	return n.Add(n, big.NewInt(scale-1)).Div(n, big.NewInt(scale))
}

// only returns the capacity of a pool that may not be needed at all.
func only(needed bool, capacity int) int {
	if !needed {
		return 0
	}
	return capacity
}

func (e *Engine) allocateColumns() {
	r := e.Rules
	e.Ledger = state.NewLedger(len(e.All(defs.ScopeCountry)), len(r.Goods)-1, r.Stocked)
	e.Refunds = map[state.Row][]state.Missing{}
	e.Stats = make([]state.Stat, len(r.Stats))
	for id := range r.Stats {
		rule, stat := &r.Stats[id], &e.Stats[id]
		for column, scope := range [state.Columns]defs.Scope{rule.Scope, defs.ScopeCountry, defs.ScopeProvince} {
			if rule.Totalled[column] {
				stat.Totals[column] = make([]state.Total, e.Tables[scope].Size())
			}
			if rule.Linked[column] {
				stat.Heads[column] = make([]int32, e.Tables[scope].Size())
			}
		}
	}
	e.DenseVars = make([][]fixed.Num, len(r.Vars))
	for id, rule := range r.Vars {
		if rule.Dense {
			e.DenseVars[id] = make([]fixed.Num, e.Tables[rule.Scope].Size())
			for _, h := range e.All(rule.Scope) {
				e.DenseVars[id][h] = rule.Initial
			}
		}
	}
	e.Awake = make([][]uint64, len(r.Pulses))
	for pulse, events := range r.Pulses {
		e.Awake[pulse] = make([]uint64, (len(events)+63)/64)
		wake(e, events)
	}
}

func (e *Engine) allocateQueues() {
	r := e.Rules
	// The slack keeps a small world's queues from being the first thing to fill.
	const slack = 256
	holders, links, longest := e.Holders()+slack, 0, 0
	e.expiring = make([][]state.Expiring, len(e.Tables))
	for i := range e.Tables {
		t, scope := &e.Tables[i], &r.Scopes[i]
		if e.reserveExpiry(defs.Scope(i)); scope.ItemLinks || scope.ModifierLinks {
			t.Links = make([]int32, t.Size())
		}
		links, longest = links+only(scope.ModifierLinks, t.Modifiers.Cap()), max(longest, t.Size()-1)
	}
	for i := range e.Held {
		held := &e.Held[i]
		o, rows := &held.Orders, e.Tables[held.Scope].Size()-1
		o.Table = soa.NewKeyed[state.Row](rows, soa.Col(&o.Building), soa.Col(&o.Timer))
		o.PaidMissing, o.Waiting = map[state.Row][]state.Missing{}, map[state.Row][]state.Order{}
		o.Due.Reserve(rows)
		links += only(r.Scopes[held.Scope].ItemLinks, held.Cap())
	}
	e.reserveWorks()
	e.Links.Name = "bonuses"
	e.Links.Reserve(only(links > 0, links+slack))

	e.Delayed.Name, e.Delayed.Args.Width = "delayed_events", r.Needs.Params
	e.Delayed.Reserve(only(r.Needs.Delays, holders))
	e.Choices.Name, e.Choices.Args.Width = "choices", r.Needs.Params
	e.Choices.Table, e.Choices.Waiting = soa.NewKeyed[state.Key](0, soa.Col(&e.Choices.First)), map[state.Key][]state.WaitingChoice{}
	e.reserveChoices(only(r.Needs.Choices, holders))
	e.Rolls.Name, e.Rolls.Table = "rolls", soa.NewKeyed[state.Key](only(r.Needs.Rolls, 2*holders), soa.Col(&e.Rolls.Count))
	e.queue.Name, e.queue.args.Width = "hooks", r.Needs.Params
	e.queue.reserve(holders)

	e.due, e.picked = make([]state.Row, 0, longest), make([]state.Row, 0, longest)
	e.bill = make([]fixed.Num, 0, r.Needs.Costs)
	e.Frame = e.NewFrame()
	e.Frame.Lists, e.Frame.Host.Writer = make([]state.Row, 0, r.Needs.Loops*longest), e
	e.addWorker()
}
