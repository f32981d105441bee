package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// The exported functions here are the effects of scripts. Each does nothing to
// holder 0, and leaves the hooks that it sets off in the queue.

// AddLevels adds levels, up to the item's highest.
func AddLevels(e *Engine, h state.Row, item state.Item, levels int64) {
	if h != 0 && item.ID != 0 && !e.Rules.Item(item).Disabled && (item.Kind != 0 || !e.Provinces.Barren(h)) {
		raise(e, h, item, levels)
	}
}

// raise runs on_built for each level that is gained.
func raise(e *Engine, h state.Row, item state.Item, levels int64) {
	rule, old := e.Rules.Item(item), e.Level(h, item)
	level := old + int32(max(0, min(levels, int64(rule.MaxLevel-old))))
	if level == old {
		return
	}
	if others := e.Held[item.Kind].Get(h); old == 0 && e.Rules.Kinds[item.Kind].Single {
		for ; len(others) > 0; others = e.Held[item.Kind].Get(h) {
			RemoveLevels(e, h, state.Item{Kind: item.Kind, ID: others[0]}, defs.MaxLevel)
		}
	}
	SetLevel(e, h, item, level)
	for ; old < level && rule.OnBuilt != nil && e.Halt == nil; old++ {
		hook(e, rule.Rule, rule.OnBuilt, h, old+1)
	}
}

// RemoveLevels removes levels, as far as there are any. on_removed runs when the last goes.
func RemoveLevels(e *Engine, h state.Row, item state.Item, levels int64) {
	if old := e.Level(h, item); old > 0 && levels > 0 {
		rule, level := e.Rules.Item(item), int32(max(0, int64(old)-levels))
		if SetLevel(e, h, item, level); level == 0 {
			hook(e, rule.Rule, rule.OnRemoved, h, old)
		}
	}
}

// SetLevel changes an item's level, with no hook. It must differ from the present one.
func SetLevel(e *Engine, h state.Row, item state.Item, level int32) {
	rule, held := e.Rules.Item(item), &e.Held[item.Kind]
	b, grew := held.Find(h, item.ID), false
	if b == nil {
		openKind(e, item.Kind)
		if b, grew = put(e, &held.Store, h, item.ID, state.Building{}); grew {
			e.reserveWorks()
		}
	}
	old := b.Level
	wroteHolding(e, &rule.Source, held.Scope, h)
	shiftBonuses(e, &rule.Source, h, rules.Whole(old), rules.Whole(level))
	shiftFlows(e, h, item, b, old, level)
	if b.Level = level; level == 0 {
		held.Remove(h, item.ID)
	}
	if rule.Gate != 0 {
		setGate(e, rule.Gate, held.Count(item.ID) > 0)
	}
	e.tellItem(ChangedBuilding, h, item, old, level)
}

// AddModifier adds a stack, up to the modifier's limit, and restarts its timer.
// If days is 0 the modifier's own duration applies.
func AddModifier(e *Engine, h state.Row, id defs.ModifierID, days int64) {
	rule := &e.Rules.Modifiers[id]
	if h == 0 || id == 0 || rule.Disabled {
		return
	}
	if days == 0 {
		days = int64(rule.Days)
	}
	stacks := e.Stacks(h, id)
	if stacks < rule.MaxStacks {
		stacks++
	}
	SetStacks(e, h, id, stacks, int32(min(days, defs.MaxDays)))
}

// RemoveModifier removes every stack.
func RemoveModifier(e *Engine, h state.Row, id defs.ModifierID) {
	if e.Stacks(h, id) > 0 {
		SetStacks(e, h, id, 0, 0)
	}
}

// SetStacks sets a modifier's stacks, and its days or 0 for no end.
func SetStacks(e *Engine, h state.Row, id defs.ModifierID, stacks, days int32) {
	rule := &e.Rules.Modifiers[id]
	t := &e.Tables[rule.Scope]
	m, grew := t.Modifiers.Find(h, id), false
	if m == nil {
		if m, grew = put(e, &t.Modifiers, h, id, state.Modifier{}); grew {
			e.reserveExpiry(rule.Scope, t.Modifiers.Cap())
		}
	}
	if m.Timer != 0 {
		t.Expiry.Remove(m.Timer)
		m.Timer = 0
	}
	if days > 0 {
		if t.Expiry.Len() == t.Expiry.Cap() {
			e.reserveExpiry(rule.Scope, t.Modifiers.Cap()) // no rule adds one, but a script from outside has
		}
		m.Timer = t.Expiry.Add(e.Date+defs.Date(days), state.NewExpiring(h, id, stacks))
	}
	old := m.Stacks
	wroteHolding(e, &rule.Source, rule.Scope, h)
	shiftBonuses(e, &rule.Source, h, rules.Whole(old), rules.Whole(stacks))
	if m.Stacks = stacks; stacks == 0 {
		t.Modifiers.Remove(h, id)
	}
	if rule.Gate != 0 {
		setGate(e, rule.Gate, t.Modifiers.Count(id) > 0)
	}
	e.tell(ChangedModifier, rule.Scope, h, rule.ID, rules.Whole(old), rules.Whole(stacks))
}

// SetYield gives a province a trade good that the ledger has in use.
func SetYield(e *Engine, p state.Row, id defs.GoodID, yield fixed.Num) {
	goods, rule := &e.Provinces.TradeGoods, &e.Rules.Goods[id]
	stored := goods.Find(p, id)
	if stored == nil {
		stored, _ = put(e, goods, p, id, 0)
	}
	account, _ := e.Ledger.Account(e.Tables[defs.ScopeProvince].Owner[p], id)
	e.Ledger.Income[account].Replace(*stored, yield)
	shiftBonuses(e, &rule.Source, p, *stored, yield)
	*stored = yield
	wroteAll(e)
	setGate(e, rule.Gate, true)
}

// SetDevelopment sets a province's development.
func SetDevelopment(e *Engine, p state.Row, development fixed.Num) {
	if old := e.Provinces.Development[p]; p != 0 && old != development {
		e.Provinces.Development[p] = development
		wrote(e, rules.Development, defs.ScopeProvince, p)
		e.tell(ChangedDevelopment, defs.ScopeProvince, p, "", old, development)
	}
}

// SetStock sets a country's stock of a good.
func SetStock(e *Engine, c state.Row, id defs.GoodID, stock fixed.Num) {
	old := e.Ledger.Holding(c, id)
	if c == 0 || id == 0 || old == stock {
		return
	}
	if e.Rules.Goods[id].Named != 0 {
		UseGood(e, id)
	}
	wrote(e, e.Rules.Topics.Stock(id), defs.ScopeCountry, c)
	wrote(e, rules.AnyStock, defs.ScopeCountry, c)
	switch account, inUse := e.Ledger.Account(c, id); {
	case inUse:
		e.Ledger.Stock[account] = stock
	case stock == 0:
		e.Ledger.Loose.Remove(c, id)
	case old == 0:
		put(e, &e.Ledger.Loose, c, id, stock)
	default:
		*e.Ledger.Loose.Find(c, id) = stock
	}
	noteStock(e, id, stock)
	e.tell(ChangedStock, defs.ScopeCountry, c, e.Rules.Goods[id].ID, old, stock)
}

// SetVar is [SetValue] for a variable with no key.
func SetVar(e *Engine, h state.Row, id defs.VarID, n fixed.Num) {
	rule := &e.Rules.Vars[id]
	if !rule.Simple {
		SetValue(e, h, id, 0, int64(n))
		return
	}
	n = min(max(n, rule.Min), rule.Max)
	if old := e.Var(h, id); h != 0 && old != n {
		StoreVar(e, h, id, n)
		e.tell(ChangedVar, rule.Scope, h, rule.ID, old, n)
	}
}

// StoreVar is [StoreValue] for a variable that is Simple.
func StoreVar(e *Engine, h state.Row, id defs.VarID, n fixed.Num) {
	rule := &e.Rules.Vars[id]
	var old fixed.Num
	if rule.Watched {
		old = e.Var(h, id)
	}
	wrote(e, e.Rules.Topics.Var(id), rule.Scope, h)
	if store := &e.Tables[rule.Scope].Vars; rule.Dense {
		if e.DenseVars[id] == nil {
			openColumn(e, id)
		}
		cell := &e.DenseVars[id][h]
		e.DenseVaried[id] += int32(only(*cell == rule.Initial, 1) - only(n == rule.Initial, 1))
		*cell = n
	} else if n == rule.Initial {
		store.Remove(h, id)
	} else if stored := store.Find(h, id); stored != nil {
		*stored = n
	} else {
		put(e, store, h, id, n)
	}
	if rule.Watched {
		noteVar(e, h, id, old, n)
	}
}

// Fire starts an event after the running script, or after a delay of a day or more.
func Fire(e *Engine, h state.Row, id defs.EventID, days int64, args *state.Args) {
	ev := &e.Rules.Events[id]
	switch {
	case h == 0 || id == 0 || ev.Disabled:
	case days < 1:
		enqueue(e, job{rule: ev.Rule, event: id, holder: e.Tables[ev.Scope].Ref(h)}, args)
	case tooMany(e, &e.Delayed, &e.sweptDelayed, e.Delayed.Remove):
		halt(e, ev.Rule, "more than %d delayed events are waiting", e.Delayed.Len())
	default:
		days := int32(min(days, defs.MaxDays))
		Schedule(e, h, id, days, args)
		e.tellEvent(EventScheduled, id, h, args, days)
	}
}

// Schedule delays an event, with the next Place in the order of firing.
func Schedule(e *Engine, h state.Row, id defs.EventID, days int32, args *state.Args) {
	d := &e.Delayed
	if d.Len() == d.Cap() {
		if sweep(e, d, &e.sweptDelayed, d.Remove); crowded(d) {
			d.Reserve(e.grow(&d.Pool, d.Cap()))
		}
	}
	e.Fired++
	t := d.Add(e.Date+defs.Date(days), state.Pending{Place: e.Fired, Holder: e.Tables[e.Rules.Events[id].Scope].Ref(h), Event: id})
	d.Args.Set(int(t), args)
}
