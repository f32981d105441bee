package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

const hundred = 100 * fixed.One

// winner is the largest bonus so far in one group.
type winner struct {
	value fixed.Num
	// hides is the height of the group's next winner down the stack, or 0.
	group, hides int32
}

// tally gathers the bonuses of one read. Its total includes its groups, which are the frame's
// winners from index first on. Those before index own serve other reads too, and must stay.
type tally struct {
	state.Total
	first, own int32
	// receiver is the holder whose stat it is.
	receiver state.Ref
}

// Stat returns a stat of a holder of its scope.
func (w *World) Stat(h state.Row, id defs.StatID) fixed.Num {
	f := w.Frame
	fuel, aside := f.Fuel, f.Host.Aside
	f.Fuel, f.Host.Aside = workPerTick, true
	n := ReadStat(f, id, h)
	f.Fuel, f.Host.Aside = fuel, aside
	return n
}

// ReadStat leaves the frame as it found it, so a script can call it at any point.
func ReadStat(f *Frame, id defs.StatID, h state.Row) fixed.Num {
	if h == 0 {
		return 0
	}
	w := f.Host.World
	rule, stat := &w.Rules.Stats[id], &w.Stats[id]
	this, first, table := f.This, f.Params[0], &w.Tables[rule.Scope]
	t := tallyRealm(f, id, stat, table.Owner[h], table.Ref(h))
	if rule.placed {
		t.addPlace(f, id, stat, table.Location[h])
	}
	if f.Host.Trial != nil {
		f.Host.Trial.apply(f, id, h, &t)
	}
	n := finishStat(f, id, rule, stat, h, &t)
	f.This, f.Params[0] = this, first
	return n
}

// tallyRealm starts a read with the bonuses that come through a country.
func tallyRealm(f *Frame, id defs.StatID, stat *state.Stat, c state.Row, receiver state.Ref) tally {
	height := int32(len(f.Host.winners))
	t := tally{first: height, own: height, receiver: receiver}
	if c == 0 {
		return t
	}
	if totals := stat.Totals[state.Realm]; totals != nil {
		t.Total = totals[c]
	}
	if stat.Linked[state.Realm] > 0 {
		t.gather(f, stat.Heads[state.Realm][c])
	}
	if stat.Cells[state.Realm] > 0 {
		t.addCell(f, id, state.Realm, c)
	}
	return t
}

// addPlace adds the bonuses that come through the province of an entity.
func (t *tally) addPlace(f *Frame, id defs.StatID, stat *state.Stat, p state.Row) {
	if totals := stat.Totals[state.Place]; totals != nil {
		t.Add, t.Percent = t.Add.Plus(totals[p].Add), t.Percent.Plus(totals[p].Percent)
	}
	if stat.Linked[state.Place] > 0 {
		t.gather(f, stat.Heads[state.Place][p])
	}
	if stat.Cells[state.Place] > 0 {
		t.addCell(f, id, state.Place, p)
	}
}

// addCell adds the bonuses at a row of a scattered column.
func (t *tally) addCell(f *Frame, id defs.StatID, column state.Column, row state.Row) {
	if cell := f.Host.Cells.Find(id, column, row); cell != nil {
		t.Add, t.Percent = t.Add.Plus(cell.Add), t.Percent.Plus(cell.Percent)
		t.gather(f, cell.Head)
	}
}

// addCells adds what a holder has in the scattered columns that addOwn reads.
func (t *tally) addCells(f *Frame, id defs.StatID, stat *state.Stat, h state.Row) {
	if stat.Cells[state.Own] > 0 {
		t.addCell(f, id, state.Own, h)
	}
	if stat.Cells[state.Around] > 0 {
		for _, n := range f.Host.Provinces.Borders.Of(h) {
			t.addCell(f, id, state.Around, n)
		}
	}
}

// addOwn adds a holder's own bonuses, and pops the groups that are t's alone.
func (t *tally) addOwn(f *Frame, id defs.StatID, stat *state.Stat, h state.Row) {
	if own := stat.Totals[state.Own]; own != nil {
		t.Add, t.Percent = t.Add.Plus(own[h].Add), t.Percent.Plus(own[h].Percent)
	}
	if stat.Linked[state.Own] > 0 {
		t.gather(f, stat.Heads[state.Own][h])
	}
	if stat.Linked[state.Around] > 0 {
		for _, n := range f.Host.Provinces.Borders.Of(h) {
			if head := stat.Heads[state.Around][n]; head != 0 {
				t.gather(f, head)
			}
		}
	}
	if stat.Cells[state.Own]|stat.Cells[state.Around] != 0 {
		t.addCells(f, id, stat, h)
	}
	f.Host.popWinners(t.own)
}

// finishStat adds a holder's own bonuses to t, and returns the stat.
func finishStat(f *Frame, id defs.StatID, rule *Stat, stat *state.Stat, h state.Row, t *tally) fixed.Num {
	t.addOwn(f, id, stat, h)
	f.This = int64(t.receiver)
	return rule.of(&t.Total, rule.base.Of(f))
}

// of returns the stat that some bonuses and a base come to.
func (r *Stat) of(t *state.Total, base fixed.Num) fixed.Num {
	return r.combine(t.Add.With(base).Num(), t.Percent.With(hundred).Num())
}

// combine applies a percentage that includes the first 100, and the stat's bounds.
func (r *Stat) combine(sum, percent fixed.Num) fixed.Num {
	percent = max(percent, 0)
	var n fixed.Num
	if uint64(sum+1<<34)>>35|uint64(percent)>>28 == 0 {
		n = sum * percent / hundred // fits 63 bits, and divides by a constant
	} else {
		n = sum.MulDiv(percent, hundred)
	}
	return min(max(n, r.min), r.max)
}

// gather weighs a list of links.
func (t *tally) gather(f *Frame, head int32) {
	w, trial := f.Host.World, f.Host.Trial
	for i := head; i != 0; i = w.Links.All[i].Next {
		link := &w.Links.All[i]
		b := &w.Rules.Bonuses[link.Bonus]
		if link.Source == 0 && link.Standing == state.Sheaf {
			t.addSheaf(f, b.Sheaf, link)
			continue
		}
		if link.Source == 0 && b.Bundled {
			t.addBundle(f, b, link)
			continue
		}
		times := link.Instances()
		if trial != nil && trial.replaces(link) {
			times--
		}
		if times > 0 {
			t.weigh(f, b, link.Source, link.Scale, times)
		}
	}
}

func (t *tally) weigh(f *Frame, b *Bonus, source state.Row, scale fixed.Num, times int32) {
	if f.Fuel -= f.Rate * b.work; !b.applies(f, source, t.receiver, scale) {
		return
	}
	if n := b.Of(f).Mul(scale); b.group == 0 {
		t.Term(b.Percent).AddTimes(n, times)
	} else {
		t.compete(&f.Host, b, n)
	}
}

// applies reports whether a bonus's conditions hold. It leaves the frame at the source.
func (b *Bonus) applies(f *Frame, source state.Row, receiver state.Ref, scale fixed.Num) bool {
	f.This, f.Params[0] = int64(receiver), int64(scale)
	received := Passes(f, b.Where)
	f.This = int64(f.Host.Tables[b.Route.From].Ref(source))
	return received && Passes(f, b.When)
}

// compete counts a grouped bonus if it is the largest of its group so far.
func (t *tally) compete(c *Context, b *Bonus, value fixed.Num) {
	height := c.latest[b.group]
	if height > t.first {
		best := &c.winners[height-1]
		if !state.Outranks(value, best.value) {
			return
		}
		t.Term(b.Percent).Sub(best.value)
	}
	if t.Term(b.Percent).Add(value); height > t.own {
		c.winners[height-1].value = value
		return
	}
	c.winners = append(c.winners, winner{value, b.group, height})
	c.latest[b.group] = int32(len(c.winners))
}

// popWinners cuts the stack of winners back to a height.
func (c *Context) popWinners(height int32) {
	for top := len(c.winners) - 1; top >= int(height); top-- {
		c.latest[c.winners[top].group] = c.winners[top].hides
		c.winners = c.winners[:top]
	}
}

// SumStat adds up a stat over all of its scope that a country controls, weighing what
// comes through the country once for all of them.
func SumStat(f *Frame, id defs.StatID, c state.Row) (sum state.Sum) {
	w := f.Host.World
	rule, stat := &w.Rules.Stats[id], &w.Stats[id]
	if rule.Scope == defs.ScopeCountry {
		return sum.With(ReadStat(f, id, c))
	}
	if rule.selective || rule.Scope != defs.ScopeProvince {
		start := len(f.Lists)
		for _, h := range Targets(f, Owned(rule.Scope), c) {
			sum.Add(ReadStat(f, id, h))
		}
		f.Lists = f.Lists[:start]
		return sum
	}
	provinces := w.Provinces.Realms.Of(c)
	realm := tallyRealm(f, id, stat, c, 0)
	realm.own = int32(len(f.Host.winners))
	sum, done := sumInBatches(f, id, provinces, &realm)
	for i := 0; i < len(provinces) && !done; i++ {
		sum.Add(finishStat(f, id, rule, stat, provinces[i], &tally{realm.Total, realm.first, realm.own, state.Ref(provinces[i])}))
	}
	f.Host.popWinners(realm.first)
	return sum
}
