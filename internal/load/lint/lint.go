// Package lint warns of rules that can never take effect.
package lint

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
)

// maxLints bounds the warnings about rules that can have no effect.
const maxLints = 1000

// linter warns of what can never happen. It takes whatever it cannot decide to be
// possible, so it misses some dead rules but accuses no live one.
type linter struct {
	*decode.Load
	*prospects
	// lands is the number of terrains that can be built on.
	lands, warned int
}

// Run counts an event as used if one of the tested scripts fires it.
func Run(l *decode.Load, tested []*script.Program) {
	if l.Blind {
		return
	}
	t := linter{Load: l}
	for _, terrain := range l.Set.Terrains.All() {
		if !terrain.Sea && !terrain.Impassable {
			t.lands++
		}
	}
	t.prospects = newProspects(l.Set, func(when *defs.Script) bool { return t.impossible(when) == "" })
	for _, program := range tested {
		for event := range dialect.Uses(program, dialect.Fire) {
			certain().gives(t.given[defs.KindEvent][event])
		}
	}
	for _, k := range t.built {
		t.lintBuildings(k)
	}
	// An error may have hidden the rule that produces a good or fires an event.
	if l.Errors == 0 {
		t.lintGoods()
		t.lintEvents()
	}
}

func (t *linter) warn(kind defs.Kind, number uint16, format string, args ...any) {
	d := t.Definition(kind, number)
	if t.warned++; t.warned <= maxLints {
		t.Warnf(d.Table.KeySpan, "the %s %s %s", kind[strings.IndexByte(string(kind), ':')+1:], d.ID(), fmt.Sprintf(format, args...))
	} else if t.warned == maxLints+1 {
		t.Warnf(d.Table.KeySpan, "over the limit of %d warnings about unusable definitions; the rest are left out", maxLints)
	}
}

// lintBuildings passes over a building that a script or the starting world places,
// since barring orders for it is the way to make a ruin or a reward.
func (t *linter) lintBuildings(k *built) {
	for i, b := range k.all {
		id := i + 1
		if !k.orderable || b.Disabled || k.ordered[id].holds() || t.given[k.kind][id].holds() {
			continue
		}
		why := t.impossible(b.When)
		if t.Errors > 0 && (why == "" || placedInDoubt(b)) {
			continue
		}
		if why == "" {
			why = t.obstacle(k, id)
		}
		t.warn(k.kind, uint16(id), "can never be built: %s", why)
	}
}

// placedInDoubt reports whether b has the plain "false" that marks a building as
// placed by a script, which an error may have hidden.
func placedInDoubt(b defs.Building) bool { return b.When.String() == "false" }

// obstacle says what a building lacks, given that its condition is not impossible in itself.
func (t *linter) obstacle(k *built, id int) string {
	b, stands := k.all[id-1], t.had[k.kind]
	if b.Replaces != 0 && !stands[b.Replaces].holds() {
		return "it replaces " + t.absent(stands[b.Replaces])
	}
	if cause := k.allowed[id].cause(); cause == &stands[id].fact {
		return "its condition needs one to stand already"
	} else if cause != nil {
		return "its condition needs " + t.absent(t.holdings[cause])
	}
	for _, cost := range b.Cost {
		if positive(rootOf(cost.Value)) && !t.stocked[cost.Good].holds() {
			return fmt.Sprintf("it costs %s, which no country can ever have", t.Set.Goods.Get(cost.Good).ID)
		}
	}
	return "its condition is never true"
}

// absent names something that no holder can have.
func (t *linter) absent(h *holding) string {
	id := t.Definition(h.kind, h.number).ID()
	switch {
	case h.disabled:
		return id + ", which is disabled"
	case h.kind == defs.KindBuilding:
		return id + ", which can never stand"
	case h.kind != defs.KindGood && h.kind != defs.KindModifier:
		return id + ", which nobody can have"
	case h.kind == defs.KindModifier:
		return id + ", which nothing adds"
	}
	return id + ", which is no province's trade good"
}

// lintGoods leaves a building's cost to lintBuildings. A starting stock will do for
// an action's cost, which is paid once, but not for a monthly intake.
func (t *linter) lintGoods() {
	consumers := make([]string, t.Set.Goods.Len()+1)
	note := func(consumer string, amounts []defs.Amount, supply []*fact) {
		for _, a := range amounts {
			if consumers[a.Good] == "" && !isZero(a.Value) && !supply[a.Good].holds() {
				consumers[a.Good] = consumer
			}
		}
	}
	for _, k := range t.built {
		for _, b := range k.all {
			if !b.Disabled {
				note(b.ID, b.Consumes, t.produced)
			}
		}
	}
	for _, a := range t.Set.Actions.All() {
		if !a.Disabled {
			note(a.ID, a.Cost, t.stocked)
		}
	}
	for good, consumer := range consumers {
		if consumer != "" {
			t.warn(defs.KindGood, uint16(good), "is consumed by %s but never produced; no province, stat, script or working building yields it", consumer)
		}
	}
}

func (t *linter) lintEvents() {
	for id, e := range t.Set.Events.All() {
		switch {
		case e.Disabled || e.On != defs.OnFire || t.given[defs.KindEvent][id].holds():
		case t.firers[id] != "":
			t.warn(defs.KindEvent, uint16(id), "is never fired: nothing fires it but rules that never run, such as %s", t.firers[id])
		default:
			t.warn(defs.KindEvent, uint16(id), `is never fired: nothing fires it; give it a key such as on = "month", or fire it from a script`)
		}
	}
}
