package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// The exported functions here are the effects of scripts. Each does nothing to
// holder 0, and leaves the hooks that it sets off in the queue.

// AddBuilding adds one level, up to the building's highest.
func AddBuilding(e *Engine, p state.ProvinceID, id defs.BuildingID) {
	if p != 0 && !e.Rules.buildings[id].disabled && !isSea(e, p) {
		raise(e, p, id)
	}
}

func raise(e *Engine, p state.ProvinceID, id defs.BuildingID) {
	b := &e.Rules.buildings[id]
	if level := Level(e, p, id) + 1; level <= b.maxLevel {
		setLevel(e, p, id, level)
		if b.onBuilt != nil {
			enqueue(e, job{kind: jobBuilt, id: uint16(id), holder: p, level: level})
		}
	}
}

// RemoveBuilding removes every level.
func RemoveBuilding(e *Engine, p state.ProvinceID, id defs.BuildingID) {
	if level := Level(e, p, id); level > 0 {
		setLevel(e, p, id, 0)
		if e.Rules.buildings[id].onRemoved != nil {
			enqueue(e, job{kind: jobRemoved, id: uint16(id), holder: p, level: level})
		}
	}
}

// setLevel changes a building's level. It must differ from the present one.
func setLevel(e *Engine, p state.ProvinceID, id defs.BuildingID, level int32) {
	rule := &e.Rules.buildings[id]
	b := e.Buildings.Find(p, id)
	if b == nil {
		b = put(e, poolBuildings, e.Buildings, p, id, state.Building{})
	}
	old := b.Level
	shiftBonuses(e, rule.bonuses, p, &b.Links, old, level)
	shiftFlows(e, p, id, b, old, level)
	if b.Level = level; level == 0 {
		e.Buildings.Remove(p, id)
	}
	if len(rule.wakes) > 0 && e.Buildings.Count(id) <= 1 {
		wake(e, rule.wakes)
	}
	e.tell(ChangedBuilding, defs.ScopeProvince, p, rule.id, whole(old), whole(level))
}

// AddModifier adds a stack, up to the modifier's limit, and restarts its timer.
// If days is 0 the modifier's own duration applies.
func AddModifier(e *Engine, h state.Holder, id defs.ModifierID, days int64) {
	rule := &e.Rules.modifiers[id]
	if h == 0 || rule.disabled {
		return
	}
	if days == 0 {
		days = int64(rule.days)
	}
	stacks := Stacks(e, h, id)
	if stacks < rule.maxStacks {
		stacks++
	}
	setStacks(e, h, id, stacks, int32(min(days, defs.MaxDays)))
}

// RemoveModifier removes every stack.
func RemoveModifier(e *Engine, h state.Holder, id defs.ModifierID) {
	if Stacks(e, h, id) > 0 {
		setStacks(e, h, id, 0, 0)
	}
}

// setStacks sets a modifier's stacks, and its days or 0 for no end.
func setStacks(e *Engine, h state.Holder, id defs.ModifierID, stacks, days int32) {
	rule := &e.Rules.modifiers[id]
	store, expiry := e.Modifiers[rule.scope], &e.Expiry[rule.scope]
	m := store.Find(h, id)
	if m == nil {
		m = put(e, poolModifiers+pool(rule.scope), store, h, id, state.Modifier{})
	}
	if m.Timer != 0 {
		expiry.Remove(m.Timer)
		m.Timer = 0
	}
	if days > 0 {
		m.Timer = expiry.Add(e.Date+defs.Date(days), state.Expiring{Holder: h, Stacks: stacks, ID: id})
	}
	old := m.Stacks
	shiftBonuses(e, rule.bonuses, h, &m.Links, old, stacks)
	if m.Stacks = stacks; stacks == 0 {
		store.Remove(h, id)
	}
	if len(rule.wakes) > 0 && store.Count(id) <= 1 {
		wake(e, rule.wakes)
	}
	e.tell(ChangedModifier, rule.scope, h, rule.id, whole(old), whole(stacks))
}

// setYield gives a province a trade good that the ledger has in use.
func setYield(e *Engine, p state.ProvinceID, id defs.GoodID, yield fixed.Num) {
	stored := e.TradeGoods.Find(p, id)
	if stored == nil {
		stored = put(e, poolGoods, e.TradeGoods, p, id, 0)
	}
	account, _ := e.Ledger.Account(e.Provinces.Owner[p], id)
	replace(&e.Ledger.Income[account], *stored, yield)
	if *stored = yield; e.TradeGoods.Count(id) == 1 {
		wake(e, e.Rules.goods[id].wakes)
	}
}

// SetOwner hands a province, with all its bonuses and flows, to a country or to nobody.
func SetOwner(e *Engine, p state.ProvinceID, to state.CountryID) {
	from := e.Provinces.Owner[p]
	if p == 0 || from == to || to != 0 && isSea(e, p) {
		return
	}
	connect(e, p, 1, 0)
	e.Provinces.Owner[p] = to
	connect(e, p, 0, 1)
	for i, good := range e.TradeGoods.Get(p) {
		lost, _ := e.Ledger.Account(from, good)
		gained, _ := e.Ledger.Account(to, good)
		e.Ledger.Income[lost].Sub(*e.TradeGoods.At(p, i))
		e.Ledger.Income[gained].Add(*e.TradeGoods.At(p, i))
	}
	e.Realms.Move(p, from, to)
	e.choicesPassed = e.choicesPassed || e.Countries.AI[to]
	e.deliver(Change{Kind: ChangedOwner, Previous: from}, defs.ScopeProvince, p)
	if len(e.Rules.pulses[defs.OnOwnerChanged]) > 0 {
		enqueue(e, job{kind: jobConquered, holder: p, previous: from})
	}
}

// connect switches the effects of a province's buildings and modifiers off, from
// 1 to 0, or on again.
func connect(e *Engine, p state.ProvinceID, from, to int32) {
	for i, id := range e.Buildings.Get(p) {
		b := e.Buildings.At(p, i)
		shiftBonuses(e, e.Rules.buildings[id].bonuses, p, &b.Links, from*b.Level, to*b.Level)
		shiftFlows(e, p, id, b, from*b.Level, to*b.Level)
	}
	modifiers := e.Modifiers[defs.ScopeProvince]
	for i, id := range modifiers.Get(p) {
		m := modifiers.At(p, i)
		shiftBonuses(e, e.Rules.modifiers[id].bonuses, p, &m.Links, from*m.Stacks, to*m.Stacks)
	}
}

// SetDevelopment sets a province's development.
func SetDevelopment(e *Engine, p state.ProvinceID, development fixed.Num) {
	if old := e.Provinces.Development[p]; p != 0 && old != development {
		e.Provinces.Development[p] = development
		e.tell(ChangedDevelopment, defs.ScopeProvince, p, "", old, development)
	}
}

// SetStock sets a country's stock of a good.
func SetStock(e *Engine, c state.CountryID, id defs.GoodID, stock fixed.Num) {
	old := e.Ledger.Holding(c, id)
	if c == 0 || old == stock {
		return
	}
	account, inUse := e.Ledger.Account(c, id)
	if !inUse {
		e.openGoods(id)
		account, _ = e.Ledger.Account(c, id)
	}
	e.Ledger.Stock[account] = stock
	e.tell(ChangedStock, defs.ScopeCountry, state.Holder(c), e.Rules.goods[id].id, old, stock)
}

// SetVar sets a variable, within its bounds.
func SetVar(e *Engine, h state.Holder, id defs.VarID, n fixed.Num) {
	rule := &e.Rules.vars[id]
	n = min(max(n, rule.min), rule.max)
	if old := Var(e, h, id); h != 0 && old != n {
		storeVar(e, h, id, n)
		e.tell(ChangedVar, rule.scope, h, rule.id, old, n)
	}
}

func storeVar(e *Engine, h state.Holder, id defs.VarID, n fixed.Num) {
	rule := &e.Rules.vars[id]
	if rule.dense {
		e.DenseVars[id][h] = n
		return
	}
	store := e.Vars[rule.scope]
	if n == rule.initial {
		store.Remove(h, id)
	} else if stored := store.Find(h, id); stored != nil {
		*stored = n
	} else {
		put(e, poolVars+pool(rule.scope), store, h, id, n)
	}
}

// Fire starts an event after the running script, or after a delay of a day or more.
func Fire(e *Engine, h state.Holder, id defs.EventID, days int64) {
	ev := &e.Rules.events[id]
	switch {
	case h == 0 || ev.disabled:
	case days < 1:
		enqueue(e, job{kind: jobEvent, id: uint16(id), holder: h})
	case e.Delayed.Len() >= min(chainLimit(e), waitingLimit):
		halt(e, ev.rule, "more than %d delayed events are waiting", e.Delayed.Len())
	default:
		days := int32(min(days, defs.MaxDays))
		schedule(e, h, id, days)
		e.tell(EventScheduled, ev.scope, h, ev.id, 0, whole(days))
	}
}

func schedule(e *Engine, h state.Holder, id defs.EventID, days int32) {
	if e.Delayed.Len() == e.Delayed.Cap() {
		e.Delayed.Reserve(e.grow(poolDelayed, e.Delayed.Len()))
	}
	e.Fired++
	e.Delayed.Add(e.Date+defs.Date(days), state.Delayed{Place: e.Fired, Holder: h, Event: id})
}
