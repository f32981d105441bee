package persist

import (
	"cmp"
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
	keys := slices.DeleteFunc(slices.Clone(c.Rolls.Table.Keys()), func(key state.Key) bool {
		i, _ := c.Rolls.Table.Index(key)
		return !c.Tables[c.Rules.Runnable[key.First()].Scope].Alive(c.Rolls.Holder[i])
	})
	order := func(key state.Key) state.Key {
		return c.key(key.First(), c.Rules.Runnable[key.First()].Scope, state.Row(key.Second()))
	}
	slices.SortFunc(keys, func(a, b state.Key) int { return cmp.Compare(order(a), order(b)) })
	for _, key := range keys {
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
		if rule := &w.Rules.Runnable[key.First()]; w.Tables[rule.Scope].Alive(w.Rolls.Holder[i]) {
			sums[eventsPart] += record(w.hash(rule.Scope, state.Row(key.Second())), rule.Hash, w.Rolls.Count[i])
		}
	}
}
