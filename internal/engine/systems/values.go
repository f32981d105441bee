package systems

import (
	"math/big"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// SetValue writes an entry of a variable of any sort, within its bounds, and restarts its
// timer. The value is as scripts hold it, and the key a row or a definition's number.
func SetValue(e *Engine, h state.Row, id defs.VarID, key state.Row, value int64) {
	rule := &e.Rules.Vars[id]
	if h == 0 || rule.Keyed && key == 0 {
		return
	}
	if isBare(e, id) {
		setBare(e, h, id, value)
		return
	}
	if len(e.Unwritten) > 0 {
		delete(e.Unwritten, state.Timed{Holder: h, Key: key, Var: id})
		if rule.Symmetric {
			delete(e.Unwritten, state.Timed{Holder: key, Key: h, Var: id})
		}
	}
	value = int64(min(max(fixed.Num(value), rule.Min), rule.Max))
	old := StoreValue(e, h, id, key, value, rule.Days)
	switch {
	case old == value || e.OnChange == nil:
	case !rule.Keyed && rule.Type.Form == defs.TypeNumber:
		e.tell(ChangedVar, rule.Scope, h, rule.ID, fixed.Num(old), fixed.Num(value))
	default:
		e.deliver(Change{Kind: ChangedValue, ID: rule.ID, Var: id, Args: state.Args{int64(key), old, value}}, rule.Scope, h)
		if rule.Symmetric && key != h {
			e.deliver(Change{Kind: ChangedValue, ID: rule.ID, Var: id, Args: state.Args{int64(h), old, value}}, rule.Scope, key)
		}
	}
}

// StoreValue sets an entry, whatever its bounds, for days or if that is 0 for good. It
// tells nobody, and returns what was there. A symmetric entry is set from both sides.
func StoreValue(e *Engine, h state.Row, id defs.VarID, key state.Row, value int64, days int32) (old int64) {
	rule := &e.Rules.Vars[id]
	if !e.Values[id].Open && !rule.Simple {
		if value == int64(rule.Initial) {
			return value
		}
		OpenVar(e, id, 0)
		e.openedLate(&e.Values[id].Pool, rule.Written && rule.Keyed)
	}
	if !rule.Keyed {
		return storeSingle(e, h, id, value, days)
	}
	if rule.Symmetric && key != h {
		storeKeyed(e, key, id, h, value, days)
	}
	return storeKeyed(e, h, id, key, value, days)
}

func storeSingle(e *Engine, h state.Row, id defs.VarID, value int64, days int32) (old int64) {
	rule, values := &e.Rules.Vars[id], e.Values[id]
	old = int64(e.Var(h, id))
	setTimer(e, state.Slot(h), state.Timed{Holder: h, Var: id}, value != int64(rule.Initial), days)
	if old == value {
		return old
	}
	StoreVar(e, h, id, fixed.Num(value))
	if rule.ByValue {
		values.ByValue.Unlink(uint32(h), uint32(old))
		values.ByValue.Link(uint32(h), uint32(value))
	}
	if rule.Routed {
		shiftReference(e, rule.Forward, h, state.Row(old), 1, 0)
		shiftReference(e, rule.Forward, h, state.Row(value), 0, 1)
	}
	return old
}

func storeKeyed(e *Engine, h state.Row, id defs.VarID, key state.Row, value int64, days int32) (old int64) {
	rule, values := &e.Rules.Vars[id], e.Values[id]
	slot, present := values.Find(h, key), value != int64(rule.Initial)
	switch old = int64(rule.Initial); {
	case slot != 0:
		old = values.Value[slot]
	case !present:
		return old
	case values.Len() >= entryLimit && !e.starting:
		exceed(e, "%s has more than %d entries", rule.ID, entryLimit)
		return value
	default:
		if values.Len() == values.Cap() {
			reserveVar(e, id, e.grow(&values.Pool, values.Len()))
		}
		if slot = values.Add(h, key); rule.ByKey {
			values.ByKey.Link(slot, uint32(key))
		}
		if rule.Symmetric {
			twin := values.Find(key, h) // slot 0 takes the first of the two
			values.Twin[slot], values.Twin[twin] = twin, slot
		}
		noteMark(e, rule, slot, int64(key), true)
		if values.Nearly(values.Len(), values.Cap()) && values.Cap() < (e.Tables[rule.Scope].Size()-1)*keyCount(e, rule.Key) {
			e.warnOfExpected(values.Name, values.Len(), values.Cap())
		}
		if rule.Routed {
			shiftReference(e, rule.Forward, h, key, 0, 1)
		}
	}
	wrote(e, e.Rules.Topics.Var(id), rule.Scope, h)
	if values.Value[slot] = value; rule.ByValue {
		values.ByValue.Unlink(slot, uint32(old))
		values.ByValue.Link(slot, uint32(value))
	}
	setTimer(e, slot, state.Timed{Holder: h, Key: key, Var: id}, present, days)
	if !present {
		noteMark(e, rule, slot, int64(key), false)
		if values.Remove(slot); rule.ByKey {
			values.ByKey.Unlink(slot, uint32(key))
		}
		if rule.Routed {
			shiftReference(e, rule.Forward, h, key, 1, 0)
		}
	}
	setGate(e, rule.Gate, values.Len() > 0)
	return old
}

func setTimer(e *Engine, slot state.Slot, entry state.Timed, present bool, days int32) {
	timers := e.Values[entry.Var].Timer
	if timers == nil {
		return
	}
	if timers[slot] != 0 {
		e.VarExpiry.Remove(timers[slot])
		timers[slot] = 0
	}
	if present && days > 0 {
		timers[slot] = e.VarExpiry.Add(e.Date+defs.Date(days), entry)
	}
}

// OpenVar gives a variable that is not Simple its room: what is expected, or for that many
// entries if they are more. Writing opens one too, which then allocates.
func OpenVar(e *Engine, id defs.VarID, entries int) {
	rule, values := &e.Rules.Vars[id], e.Values[id]
	if !values.Open {
		values = &state.Values{Open: true, Pool: state.Pool{Name: rule.ID}}
		e.Values[id] = values
		if t := &e.Tables[rule.Scope]; rule.Keyed || rule.Dense {
			t.OpenVars = insert(t.OpenVars, id)
		}
		for _, typ := range [...]defs.Type{rule.Key, rule.Type} {
			if rules.IsEntity(typ) {
				e.Tables[typ.Scope].Referrers = insert(e.Tables[typ.Scope].Referrers, id)
			}
		}
	}
	if rule.Keyed {
		holders := e.Tables[rule.Scope].Size() - 1
		expected := roomFor(holders, rule.Expected, e.Rules.Set.Game.Capacity.Margin)
		// The slack is for a small world, and for the world's own variables.
		most := min(int64(holders)*int64(keyCount(e, rule.Key)), entryLimit)
		if expected.Add(expected, big.NewInt(slack)); expected.IsInt64() {
			most = min(most, expected.Int64())
		}
		entries = max(entries, int(most), values.Cap())
	}
	reserveVar(e, id, entries)
}

// insert keeps a list ascending, and without repeats. It copies, so as to disturb no loop over the list.
func insert[ID ~uint16](list []ID, id ID) []ID {
	if i, found := slices.BinarySearch(list, id); !found {
		return slices.Insert(slices.Clip(list), i, id)
	}
	return list
}

// keyCount returns the number of values that a key may have, other than none.
func keyCount(e *Engine, key defs.Type) int {
	if key.Form == defs.TypeHolder {
		return e.Tables[key.Scope].Size() - 1
	}
	return len(e.Rules.Headers(key.Kind))
}

func reserveVar(e *Engine, id defs.VarID, entries int) {
	rule, values := &e.Rules.Vars[id], e.Values[id]
	slots := e.Tables[rule.Scope].Size()
	if rule.Keyed {
		values.Reserve(slots, entries)
		slots = values.Cap() + 1
		values.Value, values.Twin = state.Lengthen(values.Value, slots), state.Lengthen(values.Twin, only(rule.Symmetric, slots))
	}
	if reserveMarks(e, id); rule.ByKey {
		values.ByKey.Reserve(slots, e.Tables[rule.Key.Scope].Size())
	}
	if rule.ByValue {
		values.ByValue.Reserve(slots, e.Tables[rule.Type.Scope].Size())
	}
	if rules.IsEntity(rule.Key) || rules.IsEntity(rule.Type) {
		e.entries = room(e.entries, 2*slots)
	}
	if more := slots - len(values.Timer); rule.Days > 0 && more > 0 {
		values.Timer = state.Lengthen(values.Timer, slots)
		e.VarExpiry.Reserve(e.VarExpiry.Cap() + more)
		e.timed = slices.Grow(e.timed, e.VarExpiry.Cap())
	}
}

// expireValues puts the entries that are due back to their defaults, by variable, holder and key.
func expireValues(e *Engine) {
	if e.VarExpiry.Len() == 0 {
		return
	}
	due := e.VarExpiry.AppendDue(e.timed[:0], e.Date)
	slices.SortFunc(due, e.CompareEntries)
	for _, x := range due {
		SetValue(e, x.Holder, x.Var, x.Key, int64(e.Rules.Vars[x.Var].Initial))
	}
}
