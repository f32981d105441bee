package systems

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
	"github.com/cadastre-sim/cadastre/sparse"
)

// poolLimit is the most instances that one pool is given room for at the start.
const poolLimit = 1 << 26

// slack keeps a small world's queues from being the first thing to fill.
const slack = 256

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
	for i := range e.Tables {
		t := &e.Tables[i]
		if t.Pool.Name = e.Rules.Scopes[i].Name; t.Mortal() {
			e.entities += t.Len()
		}
		if t.Resize(1 + roomOf(e, defs.Scope(i))); !t.Mortal() || t.Cap() > 0 {
			e.Housed = append(e.Housed, defs.Scope(i))
		}
	}
	countries.Pool.Name = "countries"
	prepareCountries(e)
	e.Provinces.Realms = state.NewRealms(e.Tables[defs.ScopeProvince].Owner, countries.Cap())
	for _, p := range e.All(defs.ScopeProvince) {
		e.sites += only(!e.Provinces.Barren(p) || e.Tables[defs.ScopeProvince].Owner[p] != 0, 1) // a save keeps its owners
	}
	a := allocator{e: e, needs: needs}
	if a.stores(); a.err != nil {
		return a.err
	}
	e.allocateColumns()
	e.allocateQueues(needs)
	openGates(e)
	for id := range e.Rules.Vars {
		if rule := &e.Rules.Vars[id]; !rule.Simple && needs[rule.ID] > 0 {
			OpenVar(e, defs.VarID(id), needs[rule.ID])
		}
	}
	if e.Rules.Needs.CountryBorders {
		openCountryBorders(e)
	}
	e.reserveLists()
	listPayers(e)
	placeEntities(e)
	for _, p := range e.All(defs.ScopeProvince) {
		shiftBonuses(e, &e.Rules.Terrains[e.Provinces.Terrain[p]].Source, p, 0, fixed.One)
	}
	return nil
}

// placeEntities puts the entities that a world starts with in their lists, and gives their own
// bonuses. Nothing else has any yet.
func placeEntities(e *Engine) {
	for i := range e.Tables {
		if t := &e.Tables[i]; t.Mortal() {
			for _, h := range t.All() {
				owner := t.Owner[h]
				t.Owner[h] = 0
				enlist(e, defs.Scope(i), h, owner, t.Location[h])
			}
		}
	}
	for i := range e.Tables {
		if t := &e.Tables[i]; t.Mortal() {
			for _, h := range t.All() {
				shiftBonuses(e, &e.Rules.Scopes[i].Entity.Source, h, 0, fixed.One)
			}
		}
	}
}

type allocator struct {
	e     *Engine
	needs Needs
	// modest holds a pool to the limit, where there is nobody to take an error.
	modest bool
	err    error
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
	r := e.Rules
	e.Held = make([]state.Held, len(r.Kinds))
	for i := range e.Held {
		a.kind(uint16(i), i == 0 || a.needs[KindPoolName(e, uint16(i))] > 0)
	}
	// Rules name the goods that they use, unless a script may write the stock of any.
	const looseGoods = 64
	loose := rules.Whole(int32(only(r.Needs.AnyStock, min(len(r.Goods)-1-len(r.Stocked), looseGoods))))
	e.Ledger = state.NewLedger(e.Tables[defs.ScopeCountry].Cap(), len(r.Goods)-1)
	e.Ledger.Name = "accounts"
	allocate(a, &e.Ledger.Loose, storePlan{"stocks", defs.ScopeCountry, len(r.Goods), loose, false, true})
	a.tradeGoods()
	// Nothing can be put in the stores of a table with no rows, so those share theirs.
	modifiers, _ := sparse.New[state.Row, defs.ModifierID, state.Modifier](sparse.Config{})
	vars, _ := sparse.New[state.Row, defs.VarID, fixed.Num](sparse.Config{})
	for i := range e.Tables {
		e.Tables[i].Modifiers.Store, e.Tables[i].Vars.Store = modifiers, vars
	}
	for _, scope := range e.Housed {
		a.table(scope)
	}
}

// tradeGoods makes the store of trade goods. No rule adds one, so it has memory only for those
// that the world starts with, however many its pool would take.
func (a *allocator) tradeGoods() {
	e := a.e
	plan := storePlan{name: "goods", scope: defs.ScopeProvince, entries: len(e.Rules.Goods), expected: e.Rules.Set.Game.Capacity.Goods, filtered: true}
	e.goodsRoom = a.capacity(plan)
	plan.expected, plan.own = 0, true
	allocate(a, &e.Provinces.TradeGoods, plan)
	if used := a.needs[plan.name]; used > 0 && e.Provinces.TradeGoods.Nearly(used, e.goodsRoom) {
		e.warner(plan.name)(used, e.goodsRoom)
	}
}

// table makes the stores of a scope, which must be empty.
func (a *allocator) table(scope defs.Scope) {
	e := a.e
	r, t, expect := e.Rules, &e.Tables[scope], e.Rules.Set.Game.Capacity
	modifiers := storePlan{name: PoolName(e, scope, "modifiers"), scope: scope, entries: 1, filtered: scope == defs.ScopeProvince}
	if scope < defs.ScopeWorld || r.Scopes[scope].Modifiers {
		modifiers.entries, modifiers.expected = len(r.Modifiers), expect.Modifiers
	}
	vars := storePlan{name: PoolName(e, scope, "vars"), scope: scope, entries: 1}
	if r.Scopes[scope].Vars {
		vars.entries, vars.expected = len(r.Vars), expect.Vars
	}
	allocate(a, &t.Modifiers, modifiers)
	allocate(a, &t.Vars, vars)
}

// kind makes the stores of a kind of item. Unless it is to be open, they have no room at all.
func (a *allocator) kind(index uint16, open bool) {
	e := a.e
	held, kind, o := &e.Held[index], &e.Rules.Kinds[index], &e.Held[index].Orders
	plan := storePlan{KindPoolName(e, index), kind.Scope, len(kind.Items), kind.Expected, index == 0, false}
	if kind.Single {
		plan.expected, plan.own = fixed.One, true
	} else if all := rules.Whole(int32(len(kind.Items) - 1)); index > 0 && all <= kind.Expected.Mul(e.Rules.Set.Game.Capacity.Margin) {
		plan.expected, plan.own = all, true // it can never be too small
	}
	if held.Scope, held.Open = kind.Scope, open; !open {
		held.Store.Store, _ = sparse.New[state.Row, defs.BuildingID, state.Building](sparse.Config{})
		if o.Table = soa.NewKeyed[state.Row](0); kind.Used {
			a.capacity(plan) // so that too large a pool is an error now
		}
		return
	}
	allocate(a, &held.Store, plan)
	t := &e.Tables[kind.Scope]
	o.Paid.Name = "payments"
	o.Paid.Reserve(t.Size(), only(kind.CanBuild, min(e.Rules.Needs.Costs, 2)*e.holdersOf(index)))
	o.Table = soa.NewKeyed[state.Row](0, soa.Col(&o.Building), soa.Col(&o.Timer))
	o.PaidMissing, o.Waiting = map[state.Row][]state.Missing{}, map[state.Row][]state.Order{}
	reserveOrders(e, index, e.holdersOf(index))
	e.kinds, t.Kinds = insert(e.kinds, index), insert(t.Kinds, index)
}

// reserveOrders makes room for that many orders of a kind.
func reserveOrders(e *Engine, index uint16, orders int) {
	kind, o := &e.Rules.Kinds[index], &e.Held[index].Orders
	t := &e.Tables[kind.Scope]
	o.Table.Reserve(orders)
	o.Paid.Reserve(t.Size(), 0)
	if o.Due.Reserve(orders); kind.Limited {
		o.ByItem.Reserve(t.Size(), len(kind.Items))
	}
}

// openKind makes room for a kind, if it has none.
func openKind(e *Engine, index uint16) {
	if e.Held[index].Open {
		return
	}
	a := allocator{e: e, modest: true}
	a.kind(index, true)
	e.openedLate(&e.Held[index].Pool, e.Rules.Kinds[index].Used)
	e.reserveWorks()
}

func allocate[T ~uint16, V any](a *allocator, store *state.Store[T, V], plan storePlan) {
	config := sparse.Config{Holders: a.e.Tables[plan.scope].Size(), Types: plan.entries - 1, Capacity: a.capacity(plan)}
	if a.err != nil {
		return
	}
	// A lean store makes its cache on the first filter, which a rule in Go may call within a tick.
	config.Lean = !plan.filtered || !a.e.native
	if !plan.own {
		config.OnWarn = a.e.warner(plan.name)
	}
	if !plan.filtered {
		config.CacheSize = 1
	}
	store.Name, store.Config = plan.name, config
	store.Store, a.err = sparse.New[state.Row, T, V](config)
}

// capacity returns the room that a store is given, or sets the error.
func (a *allocator) capacity(plan storePlan) int {
	margin := a.e.Rules.Set.Game.Capacity.Margin
	if plan.own {
		margin = fixed.One
	}
	capacity := roomFor(a.e.Tables[plan.scope].Cap(), plan.expected, margin)
	if capacity.Cmp(big.NewInt(poolLimit)) <= 0 {
		return max(int(capacity.Int64()), a.needs[plan.name])
	}
	if !a.modest && a.err == nil {
		a.err = fmt.Errorf("[game.capacity] asks for %s %s, which is over the limit of %d", capacity, plan.name, poolLimit)
	}
	return slack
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
	e.Values, e.DenseVars = slices.Repeat([]*state.Values{{}}, len(r.Vars)), make([][]fixed.Num, len(r.Vars))
	e.Refunds = map[state.Row][]state.Missing{}
	for _, id := range r.Scopes[defs.ScopeWorld].Dense {
		openColumn(e, id)
	}
	e.layOutStats()
	for _, scope := range e.Housed {
		gatherFirstStats(e, scope)
	}
	e.reserveColumns()
	e.DenseVaried = make([]int32, len(r.Vars))
	e.Provinces.OfTerrain = state.ByTerrain(e.Provinces.Terrain, len(r.Terrains)-1)
}

func (e *Engine) allocateQueues(needs Needs) {
	r := e.Rules
	e.expiring = make([]expiries, len(e.Tables))
	openRotas(e)
	for _, scope := range e.Housed {
		e.reserveExpiry(scope, needs[PoolName(e, scope, "modifiers")])
	}
	fitExpiry(e)
	for kind := range e.Works {
		e.Works[kind].Name = "works"
	}
	e.Bundles.Name, e.Bundles.Keyed = "bonus_bundles", soa.NewKeyed[state.Key](0, soa.Col(&e.Bundles.All))
	e.Links.Name = "bonuses"
	e.Links.Reserve(0)
	e.Delayed.Name, e.Delayed.Args.Width = "delayed_events", r.Needs.Params
	e.Delayed.Reserve(0)
	e.Choices.Name, e.Choices.Args.Width = "choices", r.Needs.Params
	e.Choices.Table, e.Choices.Waiting = soa.NewKeyed[state.Key](0, soa.Col(&e.Choices.First)), map[state.Key][]state.WaitingChoice{}
	e.reserveChoices(0)
	e.Rolls.Name, e.Rolls.Table = "rolls", soa.NewKeyed[state.Key](0, soa.Col(&e.Rolls.Count), soa.Col(&e.Rolls.Holder))
	e.queue.Name, e.queue.args.Width = "hooks", r.Needs.Params
	e.reserveQueues()

	e.bill = make([]fixed.Num, 0, r.Needs.Costs)
	e.Frame = e.NewFrame()
	e.Frame.Host.Writer = e
	e.AllowBatches(e.Frame)
	if slices.ContainsFunc(r.Events, func(ev rules.Event) bool { return ev.Sweep.Batched != nil }) {
		e.sweep = &sweeping{undo: make([]overwritten, 0, mostUndone)}
	}
	e.addWorker()
}

// allRoom returns how many holders there is room for, with some slack.
func (e *Engine) allRoom() int {
	holders := slack - 1
	for _, scope := range e.Housed {
		holders += e.Tables[scope].Cap()
	}
	return holders
}

// reserveQueues sizes the queues, which all scopes share.
func (e *Engine) reserveQueues() {
	r := e.Rules
	holders := e.allRoom()
	if r.Needs.Delays && holders > e.Delayed.Cap() {
		e.Delayed.Reserve(holders)
	}
	if r.Needs.Choices && holders > e.Choices.Cap() {
		e.reserveChoices(holders)
	}
	e.Rolls.Table.Reserve(only(r.Needs.Rolls, 2*holders))
	reserveHooks(e)
}
