package systems

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/sparse"
)

const (
	// expiryBatch is as many removals as leave all that they read in the fastest cache.
	expiryBatch            = 32
	effortPerExpiry Effort = 200
)

// expiring is the modifiers that are due today in one scope.
type expiring struct {
	list []state.Expiring
	// links has the first link of each of them that had any.
	links []int32
}

// ExpireModifiers removes every modifier that is due, and then runs their hooks:
// by holder and then by number, provinces first.
func ExpireModifiers(e *Engine) {
	e.profile.begin(PhaseExpiry)
	var due [2][]state.Expiring
	for scope := range e.Expiry {
		x := &e.expiring[scope]
		x.list, x.links = e.Expiry[scope].AppendDue(x.list[:0], e.Date), x.links[:0]
		due[scope] = x.list
	}
	count := len(due[0]) + len(due[1])
	if count == 0 {
		return
	}
	e.share(removeExpired, 2, Effort(count)*effortPerExpiry)
	for scope, list := range due {
		for _, first := range e.expiring[scope].links {
			shiftLinks(e, &first, 0)
		}
		for _, m := range list {
			if wakes := e.Rules.modifiers[m.ID].wakes; len(wakes) > 0 && e.Modifiers[scope].Count(m.ID) == 0 {
				wake(e, wakes)
			}
		}
	}
	if e.OnChange != nil || e.Rules.needs.expiryHooks {
		announceExpired(e, due)
	}
}

// removeExpired is a task of two items, which touch different memory: taking the
// modifiers out of their stores, and taking out their timers and bonuses.
func removeExpired(e *Engine, _ *hand, _, lo, hi int) {
	for scope := range e.expiring {
		list := e.expiring[scope].list
		if hi == 2 {
			e.Expiry[scope].RemoveDue(e.Date, len(list))
			for batch := range slices.Chunk(list, expiryBatch) {
				untotal(e, batch)
			}
		}
		if lo == 0 {
			for batch := range slices.Chunk(list, expiryBatch) {
				unstore(e, defs.Scope(scope), batch)
			}
		}
	}
}

func prefetchRows(store *sparse.Store[state.Holder, defs.ModifierID, state.Modifier], batch []state.Expiring) {
	var keys [expiryBatch]sparse.Key[state.Holder, defs.ModifierID]
	for i, m := range batch {
		keys[i].Holder, keys[i].Type = m.Holder, m.ID
	}
	store.Prefetch(keys[:len(batch)])
}

func unstore(e *Engine, scope defs.Scope, batch []state.Expiring) {
	store, x := e.Modifiers[scope], &e.expiring[scope]
	prefetchRows(store, batch)
	for _, m := range batch {
		if removed, _ := store.Remove(m.Holder, m.ID); removed.Links != 0 {
			x.links = append(x.links, removed.Links)
		}
	}
}

func untotal(e *Engine, batch []state.Expiring) {
	prefetchTotals(e, batch)
	for _, m := range batch {
		bonuses := e.Rules.modifiers[m.ID].bonuses
		for i := range bonuses {
			if b := &bonuses[i]; !b.linked {
				shiftTotals(e, b, m.Holder, b.constant.MulInt(int64(m.Stacks)), 0)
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
		if stat := e.Rules.modifiers[m.ID].local; stat != 0 {
			n, _ := e.Stats[stat].Local[m.Holder].Percent.Small()
			sum += n
		}
	}
	return sum
}

// announceExpired sorts the lists, so that nothing shows when each timer was set.
func announceExpired(e *Engine, due [2][]state.Expiring) {
	for scope, list := range due {
		slices.SortFunc(list, func(a, b state.Expiring) int {
			return cmp.Compare(state.NewKey(a.Holder, a.ID), state.NewKey(b.Holder, b.ID))
		})
		for _, m := range list {
			e.tell(ChangedModifier, defs.Scope(scope), m.Holder, e.Rules.modifiers[m.ID].id, whole(m.Stacks), 0)
		}
	}
	for _, list := range due {
		for _, m := range list {
			if e.Rules.modifiers[m.ID].onExpire != nil {
				enqueue(e, job{kind: jobExpired, id: uint16(m.ID), holder: m.Holder, level: m.Stacks})
				Drain(e)
			}
		}
	}
}
