package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// An event whose statements write only their own holder's variables runs for a batch of holders at once.
// The batch is on trial: if it would add or remove an entry, or runs out of fuel, its writes are
// undone and its holders take turns. So it leaves exactly what they would.

// mostUndone is how many writes a batch may make.
const mostUndone = 4096

// sweeping is the working space of such a batch.
type sweeping struct {
	undo    []overwritten
	spoiled bool
	dice    rules.Dice
}

// overwritten is what a variable had at a row, or if it is keyed, in a slot.
type overwritten struct {
	old int64
	at  uint32
	id  defs.VarID
}

// sweepEvent has an event happen to its holders in batches, or reports that it cannot.
func sweepEvent(e *Engine, id defs.EventID, holders []state.Row) bool {
	ev, least, most := &e.Rules.Events[id], rules.LeastBatched, vector.Width
	if ev.Sweep.Solo {
		least, most = 1, 1
	}
	// An observer hears of each holder's changes together.
	if ev.Sweep.Batched == nil || e.OnChange != nil || len(e.Unwritten) > 0 || len(holders) < least {
		return false
	}
	for width := most; len(holders) > 0 && e.Halt == nil; {
		some := holders[:min(len(holders), max(width, least))]
		if holders = holders[len(some):]; width >= least && tryBatch(e, ev, some) {
			width = min(most, width+width/8+1)
			continue
		}
		width = max(width/4, least-1, min(most, 1))
		for i := 0; i < len(some) && e.Halt == nil; i++ {
			happen(e, id, some[i], &noArgs)
		}
	}
	return true
}

// tryBatch runs an event's statements for some holders, or does nothing and returns false.
func tryBatch(e *Engine, ev *rules.Event, holders []state.Row) bool {
	f, s := e.Frame, e.sweep
	r := ev.Sweep.Open(f)
	if r == nil {
		return false
	}
	if f.Host.Dice = &s.dice; ev.Sweep.Rolls {
		dealDice(e, ev, holders)
	}
	fuel := f.Fuel + f.Once
	s.undo, s.spoiled = s.undo[:0], false
	ev.Sweep.Sweep(f, r, vector.Load(&r[0].Vector, holders))
	f.Close(r)
	if f.Host.Dice = nil; s.spoiled || f.Fuel < 0 {
		undoBatch(e)
		f.Fuel = fuel - f.Once
		return false
	}
	for i, h := range holders[:only(ev.Sweep.Rolls, len(holders))] {
		if rolled := s.dice.Rolled[i]; rolled > 0 {
			StoreRolls(e, ev.Rule, h, rolled)
		}
	}
	return true
}

func dealDice(e *Engine, ev *rules.Event, holders []state.Row) {
	dice, t, key := &e.sweep.dice, &e.Tables[ev.Scope], e.LuckOfDay(ev.Luck)
	for i, h := range holders {
		dice.Key[i], dice.Rolled[i] = luck.Mix(key, t.Hash[h]), e.RolledToday(ev.Rule, t.Ref(h))
	}
}

func undoBatch(e *Engine) {
	for i := len(e.sweep.undo) - 1; i >= 0; i-- {
		x := e.sweep.undo[i]
		if rule, values := &e.Rules.Vars[x.id], e.Values[x.id]; !rule.Keyed {
			StoreVar(e, state.Row(x.at), x.id, fixed.Num(x.old))
		} else if values.Value[x.at] = x.old; rule.Symmetric {
			values.Value[values.Twin[x.at]] = x.old
		}
	}
}

// room returns where to note that many writes, or nil if the batch is spoiled.
func (s *sweeping) room(writes int) []overwritten {
	start := len(s.undo)
	if s.spoiled = s.spoiled || start+writes > cap(s.undo); s.spoiled {
		return nil
	}
	s.undo = s.undo[:start+writes]
	return s.undo[start:]
}

// Assign compiles a write to a variable of this that is a number with no timer.
func (statements) Assign(r *rules.Rules, b rules.Batch, target *script.Node, value rules.Kernel) rules.Sweep {
	id := defs.VarID(target.Value)
	rule := &r.Vars[id]
	if rule.Days > 0 || rule.Type.Form != defs.TypeNumber {
		return nil
	}
	places, store := rules.SlotsOf(b, target), storeEntries
	if !rule.Keyed {
		places, store = b.Next().Holder(target.Args[0]), storeVars
	} else if places == nil {
		return assignEntries(b, target, value)
	}
	return func(f *rules.Frame, r script.Registers, lanes vector.Lanes) {
		store(engineOf(f), id, value(f, r, lanes), places(f, r, lanes), lanes)
	}
}

// assignEntries compiles a write to an entry that must be looked up.
func assignEntries(b rules.Batch, target *script.Node, value rules.Kernel) rules.Sweep {
	key := target.Args[1]
	for n := range key.All() {
		if n.Rolls {
			return nil // its rolls come before those of the value, and only once
		}
	}
	id, at := defs.VarID(target.Value), b.Next().Register()
	holders, keys := b.Holder(target.Args[0]), b.Next().Holder(key)
	return func(f *rules.Frame, r script.Registers, lanes vector.Lanes) {
		e, values, slots := engineOf(f), value(f, r, lanes), &r[at].Vector
		of, key := holders(f, r, lanes), keys(f, r, lanes)
		for _, i := range lanes {
			slots[i] = int64(e.Values[id].Find(state.Row(of[i]), state.Row(key[i])))
			e.sweep.spoiled = e.sweep.spoiled || slots[i] == 0
		}
		storeEntries(e, id, values, slots, lanes)
	}
}

// storeVars is SetVar for a batch.
func storeVars(e *Engine, id defs.VarID, values, rows *vector.Vector, lanes vector.Lanes) {
	rule, column, undo := &e.Rules.Vars[id], e.DenseVars[id], e.sweep.room(len(lanes))
	if len(undo) == 0 {
		return
	}
	lo, hi, initial := rule.Min, rule.Max, rule.Initial
	if column == nil || rule.Marks != nil || e.Writes != nil && e.Rules.Topics.Local[e.Rules.Topics.Var(id)] {
		for k, i := range lanes {
			h := state.Row(rows[i])
			undo[k] = overwritten{int64(e.Var(h, id)), uint32(h), id}
			SetVar(e, h, id, fixed.Num(values[i]))
		}
		return
	}
	varied, changed, least, most := 0, fixed.Num(0), fixed.Max, fixed.Min
	for k, i := range lanes {
		h, n := uint32(rows[i]), min(max(fixed.Num(values[i]), lo), hi)
		old := column[h]
		column[h], undo[k] = n, overwritten{int64(old), h, id}
		varied += vector.One(old == initial) - vector.One(n == initial)
		changed, least, most = changed|(old^n), min(least, n), max(most, n)
	}
	if e.DenseVaried[id] += int32(varied); changed == 0 {
		return
	}
	if wrote(e, e.Rules.Topics.Var(id), rule.Scope, 0); rule.Watched {
		noteVar(e, 0, id, least, least)
		noteVar(e, 0, id, most, most)
	}
}

// storeEntries is SetValue for a batch of entries that exist, and spoils it if one would go.
func storeEntries(e *Engine, id defs.VarID, values, slots *vector.Vector, lanes vector.Lanes) {
	rule, entries, undo := &e.Rules.Vars[id], e.Values[id], e.sweep.room(len(lanes))
	if len(undo) == 0 {
		return
	}
	lo, hi, initial, column, gone := int64(rule.Min), int64(rule.Max), int64(rule.Initial), entries.Value, 0
	undo, _, _ = undo[:len(lanes)], slots[0], values[0]
	for k, i := range lanes {
		slot, n := uint32(slots[i]), min(max(values[i], lo), hi)
		undo[k], column[slot] = overwritten{column[slot], slot, id}, n
		gone |= vector.One(n == initial)
	}
	if twins := entries.Twin; rule.Symmetric {
		for _, x := range undo {
			column[twins[x.at]] = column[x.at]
		}
	}
	e.sweep.spoiled = gone != 0
	topic := e.Rules.Topics.Var(id)
	if wrote(e, topic, rule.Scope, 0); e.Writes != nil && e.Rules.Topics.Local[topic] {
		for _, x := range undo {
			if wrote(e, topic, rule.Scope, entries.Holder[x.at]); rule.Symmetric {
				wrote(e, topic, rule.Scope, entries.Key[x.at])
			}
		}
	}
}
