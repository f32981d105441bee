package persist

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// vars are the variables of every sort. A snapshot has the plain numbers apart from the rest.
type vars struct{}

var _ = register(vars{})

const retyped = "has another type or key now; what was saved with the former one is dormant"

func plain(rule *rules.Var) bool { return !rule.Keyed && rule.Type.Form == defs.TypeNumber }

func (vars) prepare(r *restorer) {
	r.Unwritten = map[state.Timed]bool{}
	numbers, counts := r.numbering(defs.KindVar), make([]int, len(r.Rules.Vars))
	for _, f := range [...]*snapshot.Field{snapshot.Vars, snapshot.Values} {
		for _, list := range r.columns(f) {
			for item := range list.All() {
				counts[numbers.peek(list.Cell(item, 0))]++
			}
		}
	}
	for id := 1; id < len(counts); id++ {
		rule := &r.Rules.Vars[id]
		if !rule.Dense && !rule.Keyed {
			r.needs[systems.PoolName(r.Engine, rule.Scope, "vars")] += counts[id]
		}
		if !rule.Simple && counts[id] > 0 {
			r.needs[rule.ID] += counts[id]
		}
	}
}

// variable returns the one that an item names, or 0 if it is missing or has another scope.
func (r *restorer) variable(e entry, numbers *numbering) (defs.VarID, *rules.Var) {
	id := defs.VarID(numbers.number(e.cell(0)))
	if id != 0 && !r.fits(e.cell(0), e.scope, r.Rules.Vars[id].Scope) {
		id = 0
	}
	return id, &r.Rules.Vars[id]
}

func (vars) restore(r *restorer) {
	numbers, days := r.numbering(defs.KindVar), map[state.Timed]int32{}
	r.each(snapshot.VarDays, func(e entry) bool {
		id := defs.VarID(numbers.peek(e.cell(0)))
		rule := &r.Rules.Vars[id]
		live, at := id != 0 && rule.Scope == e.scope && plain(rule), state.Timed{Holder: e.holder, Var: id}
		if live {
			days[at] = max(days[at], 1, int32(e.cell(1)))
		}
		return live
	})
	// written has the last holder to get each variable.
	written := make([]state.Row, len(r.Rules.Vars))
	r.each(snapshot.Vars, func(e entry) bool {
		id, rule := r.variable(e, numbers)
		if id == 0 {
			return false
		}
		if !plain(rule) {
			r.note(rule.ID, retyped)
			return false
		}
		at, n := state.Timed{Holder: e.holder, Var: id}, e.cell(1)
		if written[id] == e.holder {
			r.note(rule.ID, merged)
			n = max(n, r.Value(e.holder, id, 0))
		}
		written[id] = e.holder
		r.store(at, n, days[at])
		return true
	})
	r.each(snapshot.Values, func(e entry) bool {
		id, _ := r.variable(e, numbers)
		return id != 0 && r.typedEntry(e, id)
	})
}

// store gives an entry that was saved with no timer all the days of its variable.
func (r *restorer) store(at state.Timed, value int64, days int32) {
	rule := &r.Rules.Vars[at.Var]
	if n := fixed.Num(value); n < rule.Min || n > rule.Max {
		r.note(rule.ID, "is outside its min and max, and keeps its value until the next write")
	}
	if rule.Simple {
		systems.StoreVar(r.Engine, at.Holder, at.Var, fixed.Num(value))
	} else {
		delete(r.Unwritten, at)
		systems.StoreValue(r.Engine, at.Holder, at.Var, at.Key, value, cmp.Or(days, rule.Days))
	}
}

func (r *restorer) typedEntry(e entry, id defs.VarID) bool {
	rule, key, saved := &r.Rules.Vars[id], e.part(snapshot.Key), e.part(snapshot.Typed)
	if plain(rule) || rule.Keyed != (key.Form != 0) || rule.Keyed && !r.hasType(key, rule.Key) || !r.hasType(saved, rule.Type) {
		r.note(rule.ID, retyped)
		return false
	}
	at := state.Timed{Holder: e.holder, Var: id}
	if rule.Keyed {
		if at.Key = state.Row(r.value(key, rule.Key)); at.Key == 0 {
			return false
		}
	}
	if rule.Needed && saved.N == 0 {
		r.orphans = append(r.orphans, orphan{e.scope, r.Tables[e.scope].Ref(e.holder)})
	}
	value, present := r.value(saved, rule.Type), r.Value(at.Holder, id, at.Key)
	switch missing := r.remark.missing.ID != ""; {
	case present != int64(rule.Initial) && present != value && !r.Unwritten[at]:
		if rule.Type.Form > defs.TypeBoolean {
			r.note(rule.ID, "had two values for one entry; the first stays")
			break
		}
		if r.note(rule.ID, "had two values for one entry; the higher stays"); value > present {
			r.store(at, value, int32(e.part(snapshot.Lasts).N))
		}
	case missing:
		r.remark.entry = at
		systems.StoreValue(r.Engine, at.Holder, id, at.Key, 0, 0)
		r.Unwritten[at] = true
		return false
	default:
		r.store(at, value, int32(e.part(snapshot.Lasts).N))
	}
	return true
}

// varsByScope lists the dense variables and the keyed ones that have room.
func (w *World) varsByScope() (dense, keyed [][]defs.VarID) {
	dense, keyed = make([][]defs.VarID, len(w.Tables)), make([][]defs.VarID, len(w.Tables))
	for id := range w.Rules.Vars {
		if rule := &w.Rules.Vars[id]; rule.Keyed && w.Values[id].Open {
			keyed[rule.Scope] = append(keyed[rule.Scope], defs.VarID(id))
		} else if w.DenseVars[id] != nil {
			dense[rule.Scope] = append(dense[rule.Scope], defs.VarID(id))
		}
	}
	return dense, keyed
}

func (vars) capture(c *capturer) {
	name := namer(c, len(c.Rules.Vars), func(id defs.VarID) string { return c.Rules.Vars[id].ID })
	dense, keyed := c.varsByScope()
	c.holders(func(t *snapshot.Scope, row int, scope defs.Scope, h state.Row) {
		for _, ids := range [...][]defs.VarID{dense[scope], c.Tables[scope].Vars.Get(h)} {
			for _, id := range ids {
				switch n, rule := c.Var(h, id), &c.Rules.Vars[id]; {
				case n == rule.Initial:
				case !plain(rule):
					c.typedEntry(t, row, name(id), state.Timed{Holder: h, Var: id}, int64(n))
				default:
					if t.Column(snapshot.Vars).Add(row, name(id), int64(n)); rule.Days > 0 {
						t.Column(snapshot.VarDays).Add(row, name(id), int64(c.ValueDays(h, id, 0)))
					}
				}
			}
		}
		for _, id := range keyed[scope] {
			keys, _ := c.Values[id].Keys(h)
			if typ := c.Rules.Vars[id].Key; len(keys) > 1 && rules.IsEntity(typ) {
				keys = c.inOrder(typ.Scope, slices.Values(keys))
			}
			for _, key := range keys {
				c.typedEntry(t, row, name(id), state.Timed{Holder: h, Key: key, Var: id}, c.Value(h, id, key))
			}
		}
	}, snapshot.Vars, snapshot.VarDays, snapshot.Values)
}

func (c *capturer) typedEntry(t *snapshot.Scope, row int, name int64, at state.Timed, value int64) {
	if c.Unwritten[at] {
		return // the dormant one stands for it
	}
	list, rule := t.Column(snapshot.Values), &c.Rules.Vars[at.Var]
	item := list.Add(row, name)
	if rule.Keyed {
		list.Column(snapshot.Key).SetValue(item, c.value(rule.Key, int64(at.Key)))
	}
	list.Column(snapshot.Typed).SetValue(item, c.value(rule.Type, value))
	list.Column(snapshot.Lasts).Set(item, int64(c.ValueDays(at.Holder, at.Var, at.Key)))
}

// hashEntry takes the hash of the holder.
func (w *World) hashEntry(holder uint64, h state.Row, id defs.VarID, key state.Row, value int64) uint64 {
	rule := &w.Rules.Vars[id]
	if rule.Simple {
		return record(holder, rule.Hash, value)
	}
	return record(record(holder, rule.Hash, w.hashValue(rule.Key, int64(key))), w.hashValue(rule.Type, value), w.ValueDays(h, id, key))
}

func (vars) sum(w *World, sums *Sums) {
	var sum uint64
	dense, keyed := w.varsByScope()
	for scope := range w.Tables {
		t := &w.Tables[scope]
		for key, n := range t.Vars.All() {
			sum += w.hashEntry(t.Hash[key.Holder], key.Holder, key.Type, 0, int64(*n))
		}
		for _, id := range dense[scope] {
			column, initial := w.DenseVars[id], w.Rules.Vars[id].Initial
			for _, h := range w.All(defs.Scope(scope)) {
				if column[h] != initial {
					sum += w.hashEntry(t.Hash[h], h, id, 0, int64(column[h]))
				}
			}
		}
		for _, id := range keyed[scope] {
			for _, h := range w.All(defs.Scope(scope)) {
				keys, slots := w.Values[id].Keys(h)
				for i, key := range keys {
					sum += w.hashEntry(t.Hash[h], h, id, key, w.Values[id].Value[slots[i]])
				}
			}
		}
	}
	sums[varsPart] += sum
}
