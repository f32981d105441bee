package systems

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/sparse"
)

// Entities, kinds and variables that only sleeping rules use share spareBytes, the smallest first.
// If that leaves no more than fewSleepers, they get room too, and else those that play can
// reach do, if they are no more than fewReached. The rest get it on first use.
const spareBytes, fewSleepers, fewReached = 1 << 18, 16, 256

// wanted is something that rules name and that has no room yet, with a guess at its size.
type wanted struct {
	rules.Use
	bytes int64
}

// foresee makes room for what a world does not have yet, and is likely to.
func foresee(o *outlook) {
	e := o.e
	var chosen, asleep []wanted
	for _, w := range listWanted(e) {
		if o.likely[w.Use] {
			chosen = append(chosen, w)
		} else {
			asleep = append(asleep, w)
		}
	}
	slices.SortStableFunc(asleep, func(a, b wanted) int { return cmp.Compare(a.bytes, b.bytes) })
	fit := 0
	for left := int64(spareBytes); fit < len(asleep) && asleep[fit].bytes <= left; fit++ {
		left -= asleep[fit].bytes
	}
	if len(asleep)-fit <= fewSleepers {
		fit = len(asleep)
	} else if rest := slices.DeleteFunc(asleep[fit:], func(w wanted) bool { return !o.reaches(w.Use) }); len(rest) <= fewReached {
		fit += len(rest)
	}
	chosen = append(chosen, asleep[:fit]...)
	slices.SortStableFunc(chosen, func(a, b wanted) int { return cmp.Compare(a.Way, b.Way) })
	for _, w := range chosen {
		switch w.Way {
		case rules.Spawns:
			resize(e, defs.Scope(w.ID), 1+expectedOf(e, defs.Scope(w.ID)))
		case rules.Gives:
			openKind(e, w.ID)
		default:
			prepareVar(e, defs.VarID(w.ID))
		}
	}
}

// trimVars takes the room from a pool of variables that is empty, where over manyVars are defined
// and no rule that is awake writes any. The first write gives it back.
func trimVars(e *Engine, likely map[rules.Use]bool) {
	const manyVars = 64
	defined, written := make([]int, len(e.Tables)), make([]bool, len(e.Tables))
	for id := range e.Rules.Vars {
		if rule := &e.Rules.Vars[id]; id > 0 && !rule.Dense && !rule.Keyed {
			defined[rule.Scope]++
			written[rule.Scope] = written[rule.Scope] || likely[rules.Use{Way: rules.Writes, ID: uint16(id)}]
		}
	}
	for _, scope := range e.Housed {
		if store := &e.Tables[scope].Vars; defined[scope] > manyVars && !written[scope] && !e.native && store.Len() == 0 {
			config := store.Config
			config.Capacity = 0
			store.Store, _ = sparse.New[state.Row, defs.VarID, fixed.Num](config) // it was made with more
		}
	}
}

func prepareVar(e *Engine, id defs.VarID) {
	rule := &e.Rules.Vars[id]
	if !rule.Simple && !e.Values[id].Open {
		OpenVar(e, id, 0)
	}
	if rule.Dense && e.DenseVars[id] == nil {
		openColumn(e, id)
	}
}

func listWanted(e *Engine) (all []wanted) {
	// Roughly what each takes whatever its size, and for a row or an instance.
	const perPools, perVar, perEntity, perItem, perEntry, perCell = 1 << 16, 400, 600, 200, 50, 8
	r, rows := e.Rules, make([]int64, len(e.Tables))
	for i := range e.Tables {
		if rows[i] = int64(e.Tables[i].Cap()); rows[i] == 0 && r.Scopes[i].Spawned && e.Tables[i].Mortal() {
			rows[i] = int64(expectedOf(e, defs.Scope(i)))
			bytes := perPools + perEntity*rows[i] + perCell*int64(e.Tables[defs.ScopeProvince].Size())
			all = append(all, wanted{rules.Use{Way: rules.Spawns, ID: uint16(i)}, bytes})
		}
	}
	times := func(expected fixed.Num) int64 { return 1 + min(expected.Int(), poolLimit) }
	for i := range r.Kinds {
		if kind := &r.Kinds[i]; kind.Used && !e.Held[i].Open {
			all = append(all, wanted{rules.Use{Way: rules.Gives, ID: uint16(i)}, perPools + perItem*rows[kind.Scope]*times(kind.Expected)})
		}
	}
	for id := range r.Vars {
		rule, each := &r.Vars[id], int64(0)
		if !rule.Written || (rule.Simple || e.Values[id].Open) && (!rule.Dense || e.DenseVars[id] != nil) {
			continue
		}
		switch {
		case rule.Keyed:
			each = perEntry * times(rule.Expected)
		case rule.Days > 0:
			each = perEntry
		case rule.Dense || rule.ByValue:
			each = perCell
		}
		all = append(all, wanted{rules.Use{Way: rules.Writes, ID: uint16(id)}, perVar + each*rows[rule.Scope]})
	}
	return all
}

// openedLate counts as growth the room that is made in play for something that rules name.
func (e *Engine) openedLate(p *state.Pool, named bool) {
	if named && !e.starting {
		p.Grown++
		e.log.Warn().Str("pool", p.Name).Msg("a pool was made on its first use")
	}
}
