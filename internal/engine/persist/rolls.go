package persist

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// rolls are today's counts of each rule's rolls. A renamed rule has new luck, so starts from none.
type rolls struct{}

var _ = register(rolls{})

func (rolls) prepare(*restorer) {}

func (rolls) restore(r *restorer) {
	if r.saved.Own(snapshot.Rolls).Empty() {
		return
	}
	numbers := make(map[string]rules.RuleID, len(r.Rules.Runnable))
	for i, rule := range r.Rules.Runnable {
		numbers[rule.ID] = rules.RuleID(i)
	}
	r.each(snapshot.Rolls, func(e entry) bool {
		scope, h := r.subject(e)
		id, ok := numbers[ident.Fold(r.saved.Names[e.cell(0)])]
		if ok = ok && h != 0 && r.Rules.Runnable[id].Scope == scope; ok {
			systems.StoreRolls(r.Engine, id, h, uint32(e.cell(2)))
		}
		return ok
	})
}

func (rolls) capture(c *capturer) {
	list, left := c.out.Own(snapshot.Rolls), c.left.Own(snapshot.Rolls)
	for _, key := range slices.Sorted(slices.Values(c.Rolls.Table.Keys())) {
		i, _ := c.Rolls.Table.Index(key)
		rule := &c.Rules.Runnable[key.First()]
		item := list.Add(1, c.out.Name(rule.ID), 0, int64(c.Rolls.Count[i]))
		list.Column(snapshot.Subject).SetValue(item, c.holder(rule.Scope, state.Row(key.Second())))
	}
	// Dormant ones matter only on the day of their save.
	for item := 1; item <= left.Rows && c.left.Date == c.Date; item++ {
		c.carry(list, 1, left, item)
	}
}

func (rolls) sum(w *World, sums *Sums) {
	for i, key := range w.Rolls.Table.Keys() {
		rule := &w.Rules.Runnable[key.First()]
		sums[eventsPart] += record(w.hash(rule.Scope, state.Row(key.Second())), rule.Hash, w.Rolls.Count[i])
	}
}
