package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

const hundred = 100 * fixed.One

// winner is the largest bonus so far in one group.
type winner struct {
	value   fixed.Num
	group   int32
	percent bool
}

// tally gathers the bonuses of one read. Its groups are the frame's winners from
// index groups on.
type tally struct {
	state.Total
	groups int
}

// Stat returns a stat of a holder of its scope.
func Stat(e *Engine, h state.Holder, id defs.StatID) fixed.Num {
	f := e.frame
	fuel := f.Fuel
	f.Fuel = tickFuel(e)
	n := readStat(f, id, h)
	f.Fuel = fuel
	return n
}

// readStat leaves the frame as it found it, so a script can call it at any point.
func readStat(f *frame, id defs.StatID, h state.Holder) fixed.Num {
	if h == 0 {
		return 0
	}
	e := f.Host.Engine
	rule, stat := &e.Rules.stats[id], &e.Stats[id]
	this, level := f.This, f.Host.level
	t := tallyRealm(f, stat, Controller(e, rule.scope, h))
	n := finishStat(f, rule, stat, h, &t)
	f.This, f.Host.level = this, level
	return n
}

// tallyRealm starts a read with the bonuses that come through a country.
func tallyRealm(f *frame, stat *state.Stat, c state.CountryID) tally {
	t := tally{groups: len(f.Host.winners)}
	if c == 0 {
		return t
	}
	if stat.Realm != nil {
		t.Total = stat.Realm[c]
	}
	if stat.Linked[defs.OnOwner] > 0 {
		t.gather(f, stat.Heads[defs.OnOwner][c])
	}
	return t
}

// finishStat adds a holder's own bonuses to t, pops t's groups and returns the stat.
func finishStat(f *frame, rule *statRule, stat *state.Stat, h state.Holder, t *tally) fixed.Num {
	if stat.Local != nil {
		t.Add, t.Percent = t.Add.Plus(stat.Local[h].Add), t.Percent.Plus(stat.Local[h].Percent)
	}
	if stat.Linked[defs.OnSelf] > 0 {
		t.gather(f, stat.Heads[defs.OnSelf][h])
	}
	if stat.Linked[defs.OnNeighbors] > 0 {
		for _, n := range f.Host.Borders.Of(h) {
			if head := stat.Heads[defs.OnNeighbors][n]; head != 0 {
				t.gather(f, head)
			}
		}
	}
	for _, w := range f.Host.winners[t.groups:] {
		term(&t.Total, w.percent).Add(w.value)
	}
	f.Host.winners = f.Host.winners[:t.groups]
	f.This = int64(h)
	return rule.combine(t.Add.With(rule.base.of(f)).Num(), t.Percent.With(hundred).Num())
}

// combine applies a percentage that includes the first 100, and the stat's bounds.
func (r *statRule) combine(sum, percent fixed.Num) fixed.Num {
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
func (t *tally) gather(f *frame, head int32) {
	e := f.Host.Engine
	for i := head; i != 0; i = e.Links.All[i].Next {
		link := &e.Links.All[i]
		b := &e.Rules.bonuses[link.Bonus]
		f.This, f.Host.level = int64(link.Source), link.Level
		if f.Fuel -= f.Rate * b.work; !passes(f, b.when) {
			continue
		}
		if n := b.of(f).MulInt(int64(link.Level)); b.group == 0 {
			term(&t.Total, b.percent).Add(n)
		} else {
			t.compete(f, winner{n, b.group, b.percent})
		}
	}
}

func (t *tally) compete(f *frame, rival winner) {
	winners := f.Host.winners[t.groups:]
	for i := range winners {
		if winners[i].group == rival.group {
			if outranks(rival.value, winners[i].value) {
				winners[i] = rival
			}
			return
		}
	}
	f.Host.winners = append(f.Host.winners, rival)
}

// outranks reports whether a is larger in magnitude, or the positive one of a tie.
func outranks(a, b fixed.Num) bool { return a.Abs() > b.Abs() || a.Abs() == b.Abs() && a > b }

// sumStat adds up a province stat over a country, weighing what comes through the
// country once for all of them.
func sumStat(f *frame, id defs.StatID, c state.CountryID) (sum state.Sum) {
	e := f.Host.Engine
	rule, stat, provinces := &e.Rules.stats[id], &e.Stats[id], e.Realms.Of(c)
	realm := tallyRealm(f, stat, c)
	end := len(f.Host.winners)
	if rule.onDevelopment && stat.Local != nil && end == realm.groups && stat.Linked[defs.OnSelf]+stat.Linked[defs.OnNeighbors] == 0 {
		return sumAccumulated(rule, stat.Local, e.Provinces.Development, provinces, realm.Total)
	}
	for _, p := range provinces {
		f.Host.winners = append(f.Host.winners, f.Host.winners[realm.groups:end]...)
		sum.Add(finishStat(f, rule, stat, p, &tally{realm.Total, end}))
	}
	f.Host.winners = f.Host.winners[:realm.groups]
	return sum
}

// sumAccumulated is sumStat where there is no script to run and no link to follow.
func sumAccumulated(rule *statRule, local []state.Total, base []fixed.Num, provinces []state.ProvinceID, realm state.Total) (sum state.Sum) {
	realm.Percent.Add(hundred)
	realmAdd, excess := realm.Add.Small()
	realmPercent, more := realm.Percent.Small()
	excess |= more
	// Terms that take the short way are below 2^40, and there are at most 2^23 of them.
	var small fixed.Num
	excess |= uint64(len(provinces)) >> 23
	lo, hi := rule.min, rule.max
	if lo > 1<<39 || hi < -1<<39 {
		excess = 1
	}
	for _, p := range provinces {
		own := &local[p]
		add, a := own.Add.Small()
		percent, b := own.Percent.Small()
		percent = max(0, percent+realmPercent)
		if excess|a|b|uint64(base[p]+1<<32)>>33|uint64(percent)>>28 == 0 {
			small += min(max((add+realmAdd+base[p])*percent/hundred, lo), hi)
		} else {
			sum.Add(rule.combine(own.Add.Plus(realm.Add).With(base[p]).Num(), own.Percent.Plus(realm.Percent).Num()))
		}
	}
	return sum.With(small)
}
