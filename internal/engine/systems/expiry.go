package systems

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/sparse"
)

const (
	// ExpiryBatch is as many removals as leave all that they read in the fastest cache.
	ExpiryBatch                  = 32
	effortPerExpiry rules.Effort = 200
)

// expiries are the modifiers of one scope that are due today.
type expiries struct {
	list []state.Expiring
	// generations has those of their holders, if these are entities, from before the first hook.
	generations []uint32
}

// ExpireModifiers ends every timed value and modifier that is due, and then runs their hooks:
// by scope, then by holder and then by number.
func ExpireModifiers(e *Engine) {
	e.Profile.Begin(profile.Expiry)
	expireValues(e)
	count := 0
	for _, scope := range e.Housed {
		today := &e.expiring[scope]
		if today.list = today.list[:0]; e.Tables[scope].Expiry.Len() > 0 {
			today.list = e.Tables[scope].Expiry.AppendDue(today.list, e.Date)
		}
		count += len(today.list)
	}
	if count == 0 {
		return
	}
	e.share(removeExpired, 2, rules.Effort(count)*effortPerExpiry)
	for scope := range e.expiring {
		list := e.expiring[scope].list
		for _, m := range list {
			if e.Rules.LocalBonuses[m.ID()].Alone {
				continue
			}
			rule := &e.Rules.Modifiers[m.ID()]
			for i := 0; rule.Linked && i < len(rule.Bonuses); i++ {
				if b := &rule.Bonuses[i]; b.Sourced() {
					shiftBonus(e, e.Frame, b, m.Holder(), rules.Whole(m.Stacks()), 0)
				}
			}
			if rule.Gate != 0 {
				setGate(e, rule.Gate, e.Tables[scope].Modifiers.Count(m.ID()) > 0)
			}
		}
	}
	if wroteAll(e); e.OnChange != nil || e.Rules.Needs.ExpiryHooks {
		announceExpired(e)
	}
}

// removeExpired is a task of two items, which touch different memory: taking the
// modifiers out of their stores, and taking out their timers and bonuses.
func removeExpired(e *Engine, w *worker, _, lo, hi int) {
	for scope := range e.expiring {
		list := e.expiring[scope].list
		t := &e.Tables[scope]
		if len(list) == 0 {
			continue
		}
		if hi == 2 {
			t.Expiry.RemoveDue(e.Date, len(list))
			for batch := range slices.Chunk(list, ExpiryBatch) {
				untotal(e, w.frame, batch)
			}
		}
		if lo == 0 {
			for batch := range slices.Chunk(list, ExpiryBatch) {
				prefetchRows(t, batch)
				for _, m := range batch {
					t.Modifiers.Remove(m.Holder(), m.ID())
				}
			}
		}
	}
}

// PrefetchModifiers asks for the memory that setting a batch of one scope's modifiers needs.
func PrefetchModifiers(e *Engine, scope defs.Scope, batch []state.Expiring) {
	prefetchTotals(e, batch)
	prefetchRows(&e.Tables[scope], batch)
}

func prefetchRows(t *state.Table, batch []state.Expiring) {
	var keys [ExpiryBatch]sparse.Key[state.Row, defs.ModifierID]
	for i, m := range batch {
		keys[i].Holder, keys[i].Type = m.Holder(), m.ID()
	}
	t.Modifiers.Prefetch(keys[:len(batch)])
}

func untotal(e *Engine, f *rules.Frame, batch []state.Expiring) {
	prefetchTotals(e, batch)
	for _, m := range batch {
		// This write is not counted, since ExpireModifiers ends with wroteAll.
		if b := &e.Rules.LocalBonuses[m.ID()]; b.Alone {
			if totals := e.Stats[b.Stat].Totals[state.Own]; totals != nil {
				totals[m.Holder()].Term(b.Percent).Replace(b.Constant.Mul(rules.Whole(m.Stacks())), 0)
				continue
			}
		}
		bonuses := e.Rules.Modifiers[m.ID()].Bonuses
		for i := range bonuses {
			if b := &bonuses[i]; !b.Sourced() {
				shiftBonus(e, f, b, m.Holder(), rules.Whole(m.Stacks()), 0)
			}
		}
	}
}

// prefetchTotals reads a total of each holder, so that the waits for memory overlap.
// It returns a sum, and is not inlined, so that no read is optimised away.
//
//go:noinline
//nolint:unparam // the result is there to be thrown away
func prefetchTotals(e *Engine, batch []state.Expiring) (sum fixed.Num) {
	for _, m := range batch {
		if totals := e.Stats[e.Rules.LocalBonuses[m.ID()].Stat].Totals[state.Own]; totals != nil {
			n, _ := totals[m.Holder()].Percent.Small()
			sum += n
		}
	}
	return sum
}

// announceExpired sorts the lists, so that nothing shows when each timer was set.
func announceExpired(e *Engine) {
	for scope := range e.expiring {
		t, today := &e.Tables[scope], &e.expiring[scope]
		slices.SortFunc(today.list, func(a, b state.Expiring) int {
			return cmp.Or(t.Compare(a.Holder(), b.Holder()), cmp.Compare(a.ID(), b.ID()))
		})
		today.generations = today.generations[:0]
		for _, m := range today.list {
			if t.Mortal() {
				today.generations = append(today.generations, t.Generation[m.Holder()])
			}
			e.tell(ChangedModifier, defs.Scope(scope), m.Holder(), e.Rules.Modifiers[m.ID()].ID, rules.Whole(m.Stacks()), 0)
		}
	}
	for scope, today := range e.expiring {
		for i, m := range today.list {
			if t, h := &e.Tables[scope], m.Holder(); !t.Mortal() || t.Generation[h] == today.generations[i] {
				rule := &e.Rules.Modifiers[m.ID()]
				hook(e, rule.Rule, rule.OnExpire, h, m.Stacks())
				Drain(e)
			}
		}
	}
}
