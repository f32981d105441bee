package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Spawn makes an entity where a holder is and for its owner, as far as it has those, and
// returns its row. It returns 0 for the holder none, or if the world has halted.
func Spawn(e *Engine, scope, by defs.Scope, parent state.Row) state.Row {
	t, of := &e.Tables[scope], &e.Rules.Scopes[scope]
	rule := of.Entity
	switch {
	case parent == 0 || e.Halt != nil || rule.Disabled:
		return 0
	case t.Len() >= EntityLimit:
		exceed(e, "there are too many of %s; the limit is %d", rule.ID, EntityLimit)
		return 0
	case e.entities >= allEntitiesLimit:
		exceed(e, "there are too many entities with another %s; the limit is %d in all", rule.ID, allEntitiesLimit)
		return 0
	case t.Cap() == 0 && of.Spawned:
		resize(e, scope, 1+expectedOf(e, scope))
		e.openedLate(&t.Pool, true)
	case t.Len() == t.Cap():
		resize(e, scope, 1+min(e.grow(&t.Pool, t.Len()), EntityLimit))
	}
	h, owner, location := t.Spawn(), e.Tables[by].Owner[parent], state.Row(0)
	setGate(e, of.Gate, true)
	if e.entities++; t.Nearly(t.Len(), t.Cap()) {
		e.warnOfExpected(t.Pool.Name, t.Len(), t.Cap())
	}
	if len(rule.Names) > 0 {
		t.Name[h] = rule.Names[luck.Below(uint64(len(rule.Names)), luck.Mix(luck.Mix(e.Seed, rule.Hash), t.Hash[h]))]
	}
	if by == defs.ScopeProvince {
		location = parent
	} else if e.Tables[by].Mortal() {
		location = e.Tables[by].Location[parent]
	}
	enlist(e, scope, h, owner, location)
	wrote(e, rules.Entities, scope, h)
	if len(rule.Bonuses)+len(of.Incoming) > 0 {
		shiftBonuses(e, &rule.Source, h, 0, fixed.One)
		connectIncoming(e, scope, h, 0, 1)
	}
	if e.Frame.Fuel -= workPerEntity; e.OnChange != nil || of.First[defs.OnSpawned] != 0 {
		e.tell(Spawned, scope, h, "", 0, 0)
		pulse(e, defs.OnSpawned, scope, h, 0)
	}
	return h
}

// enlist gives an entity that is in no list an owner and a location, and puts it in theirs.
func enlist(e *Engine, scope defs.Scope, h, owner, location state.Row) {
	t := &e.Tables[scope]
	if e.Rules.Scopes[scope].Entity.OwnedByLocation {
		owner = e.Tables[defs.ScopeProvince].Owner[location]
	}
	if owner != 0 {
		t.Owner[h] = owner
		t.Owned.Link(uint32(h), uint32(owner))
	}
	if location != 0 {
		t.Location[h] = location
		t.Present.Link(uint32(h), uint32(location))
	}
	if e.rotas[scope] != nil {
		enterRota(e, scope, h, (*state.Chains).Link)
	}
	noteCountry(e, owner)
}

// delist undoes enlist. Where no entity of the kind has an owner, or a location, it spares that column a read.
func delist(e *Engine, scope defs.Scope, h state.Row) {
	t, owner := &e.Tables[scope], state.Row(0)
	if t.Owned.Len() > 0 {
		owner, t.Owner[h] = t.Owner[h], 0
		t.Owned.Unlink(uint32(h), uint32(owner))
	}
	if t.Present.Len() > 0 {
		t.Present.Unlink(uint32(h), uint32(t.Location[h]))
		t.Location[h] = 0
	}
	if e.rotas[scope] != nil {
		enterRota(e, scope, h, (*state.Chains).Unlink)
	}
	noteCountry(e, owner)
}

// SetLocation puts an entity in a province, or nowhere, and stops it.
func SetLocation(e *Engine, scope defs.Scope, h, p state.Row) {
	if h != 0 {
		Stop(e, scope, h)
		relocate(e, scope, h, p)
	}
}

func relocate(e *Engine, scope defs.Scope, h, p state.Row) {
	t := &e.Tables[scope]
	from := t.Location[h]
	if from == p {
		return
	}
	connectBonuses(e, scope, h, 1, 0)
	t.Present.Unlink(uint32(h), uint32(from))
	t.Present.Link(uint32(h), uint32(p))
	t.Location[h] = p
	wrote(e, rules.Entities, scope, h)
	connectBonuses(e, scope, h, 0, 1)
	changed := e.Rules.Scopes[scope].Entity.OwnedByLocation
	previous := t.Owner[h]
	if changed {
		changed = handOver(e, scope, h, e.Tables[defs.ScopeProvince].Owner[p])
	}
	if e.deliver(Change{Kind: ChangedLocation, From: from}, scope, h); changed {
		announceOwner(e, scope, h, previous)
	}
}

// SetName names a holder.
func SetName(e *Engine, scope defs.Scope, h state.Row, name string) {
	if t := &e.Tables[scope]; h != 0 && scope != defs.ScopeWorld && t.NameOf(h) != name {
		t.ReserveNames()
		t.Name[h] = name
		e.deliver(Change{Kind: ChangedName}, scope, h)
	}
}

// victim is an entity that is to be destroyed.
type victim struct {
	ref   state.Ref
	scope defs.Scope
}

// Destroy ends an entity at once, with all that it has and all that need it, and with no
// hook or refund.
func Destroy(e *Engine, scope defs.Scope, h state.Row) {
	t := &e.Tables[scope]
	if h == 0 || !t.Alive(t.Ref(h)) {
		return
	}
	e.dying = victim{t.Ref(h), scope}
	// A stack, where recursion would not, takes a chain of any length.
	for dissolve(e, scope, h); len(e.victims) > 0; {
		last := len(e.victims) - 1
		e.dying, e.victims = e.victims[last], e.victims[:last]
		if e.Tables[e.dying.scope].Alive(e.dying.ref) {
			dissolve(e, e.dying.scope, e.dying.ref.Row())
		}
	}
	e.dying = victim{}
}

// dissolve destroys the entity that is dying. Nobody is told of what it loses, only that it goes.
func dissolve(e *Engine, scope defs.Scope, h state.Row) {
	t, of := &e.Tables[scope], &e.Rules.Scopes[scope]
	e.Frame.Fuel -= workPerEntity
	for _, id := range t.Referrers {
		if isBare(e, id) {
			dropBare(e, id, h)
		} else if e.Varied(id) > 0 {
			dropReferences(e, id, scope, h)
		}
	}
	for _, id := range t.OpenVars {
		if isBare(e, id) {
			setBare(e, h, id, 0)
		} else if e.Varied(id) > 0 {
			dropEntries(e, h, id)
		}
	}
	for _, kind := range t.Kinds {
		dropItems(e, kind, h)
	}
	if t.Modifiers.Len() > 0 || t.Vars.Len() > 0 {
		dropStored(e, t, h)
	}
	for _, id := range t.Dense {
		if initial := e.Rules.Vars[id].Initial; e.DenseVaried[id] > 0 && e.DenseVars[id][h] != initial {
			StoreVar(e, h, id, initial)
		}
	}
	if len(e.Choices.Waiting) > 0 {
		dropWaiting(e, scope, h)
	}
	if of.Entity.Moves {
		Stop(e, scope, h)
	}
	if e.OnChange != nil { // it is still there for the observer to name
		e.deliver(Change{Kind: Destroyed}, scope, h)
	}
	if len(of.Entity.Bonuses)+len(of.Incoming) > 0 {
		connectIncoming(e, scope, h, 1, 0)
		shiftBonuses(e, &of.Entity.Source, h, fixed.One, 0)
	}
	delist(e, scope, h)
	t.Free(h)
	wrote(e, rules.Entities, scope, h)
	setGate(e, of.Gate, t.Len() > 0)
	e.entities--
	e.deaths++
}

func dropEntries(e *Engine, h state.Row, id defs.VarID) {
	initial := int64(e.Rules.Vars[id].Initial)
	if !e.Rules.Vars[id].Keyed {
		SetValue(e, h, id, 0, initial)
		return
	}
	start := len(e.Frame.Lists)
	for _, key := range slices.Backward(rules.Keys(e.Frame, h, id)) {
		SetValue(e, h, id, key, initial)
	}
	e.Frame.Lists = e.Frame.Lists[:start]
}

func dropStored(e *Engine, t *state.Table, h state.Row) {
	for has := t.Modifiers.Get(h); len(has) > 0; has = t.Modifiers.Get(h) {
		SetStacks(e, h, has[len(has)-1], 0, 0)
	}
	for has := t.Vars.Get(h); len(has) > 0; has = t.Vars.Get(h) {
		id := has[len(has)-1]
		StoreValue(e, h, id, 0, int64(e.Rules.Vars[id].Initial), 0)
	}
}

func dropWaiting(e *Engine, scope defs.Scope, h state.Row) {
	for key := range e.Choices.Waiting {
		if key.Second() == uint32(h) && e.Rules.Events[key.First()].Scope == scope {
			delete(e.Choices.Waiting, key)
		}
	}
}

func dropItems(e *Engine, kind uint16, h state.Row) {
	held := &e.Held[kind]
	if id, _ := e.Ordered(kind, h); id != 0 {
		delete(held.Orders.Waiting, h)
		closeOrder(e, kind, h, 0)
	}
	for has := held.Get(h); len(has) > 0; has = held.Get(h) {
		SetLevel(e, h, state.Item{Kind: kind, ID: has[len(has)-1]}, 0)
	}
}

// sweep drops the lapsed ones among delayed events or choices, but for those that are due
// today, which a phase may be going through. Swept is the count of deaths when it last did.
func sweep(e *Engine, pool *state.DelayedEvents, swept *uint64, drop func(state.Timer) state.Pending) {
	if *swept == e.deaths {
		return
	}
	*swept = e.deaths
	pool.Each(func(t state.Timer) {
		if pool.Date(t) != e.Date && e.Lapsed(pool, t) {
			drop(t)
		}
	})
}

// crowded reports whether a full pool is still so full after a sweep that it should grow.
func crowded(pool *state.DelayedEvents) bool { return pool.Len() >= pool.Cap()-pool.Cap()/8 }

// tooMany reports whether as many delayed events or choices are waiting as may.
func tooMany(e *Engine, pool *state.DelayedEvents, swept *uint64, drop func(state.Timer) state.Pending) bool {
	limit := min(chainLimit(e), waitingLimit)
	if pool.Len() >= limit {
		sweep(e, pool, swept, drop)
	}
	return pool.Len() >= limit
}
