package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

func statKernel(b Batch, n *script.Node) Kernel {
	id, holder, at := defs.StatID(n.Value), b.Holder(n.Args[0]), b.Register()
	return func(f *Frame, r script.Registers, lanes vector.Lanes) *vector.Vector {
		holders, out := holder(f, r, lanes), &r[at].Vector
		if f.Fuel -= int64(len(lanes)) * (1 + f.Rate*f.Host.Rules.Stats[id].work); f.Fuel < 0 {
			vector.Fill(out, lanes, 0)
		} else {
			readStats(f, id, &r[at], holders, lanes)
		}
		return out
	}
}

// readStats is ReadStat for a batch. It works the base out for all at once, and weighs what comes
// through a country once for each run of its holders. It leaves the stats in out.
func readStats(f *Frame, id defs.StatID, out *vector.Register, holders *vector.Vector, lanes vector.Lanes) {
	w := f.Host.World
	rule, stat := &w.Rules.Stats[id], &w.Stats[id]
	var r script.Registers
	if len(lanes) >= LeastBatched && f.Host.Trial == nil {
		r = rule.bases.Open(f)
	}
	if r == nil {
		for _, i := range lanes {
			out.Vector[i] = int64(ReadStat(f, id, state.Row(holders[i])))
		}
		return
	}
	rows, some := &r[0].Vector, 0
	for _, i := range lanes {
		rows[i], out.Vector[i], out.Selected[uint8(some)] = int64(state.Row(holders[i])), 0, i
		some += vector.One(rows[i] != 0)
	}
	lanes = out.Selected[:some]
	bases, table := rule.bases.Value(f, r, lanes), &w.Tables[rule.Scope]
	this, first, height := f.This, f.Params[0], int32(len(f.Host.winners))
	var (
		realm tally
		owner state.Row
		fuel  int64
	)
	for k, i := range lanes {
		h := state.Row(rows[i])
		if c := table.Owner[h]; k > 0 && c == owner && !rule.selective {
			f.Fuel -= fuel
		} else {
			f.Host.popWinners(height)
			before := f.Fuel + f.Once
			realm, owner = tallyRealm(f, id, stat, c, table.Ref(h)), c
			realm.own, fuel = int32(len(f.Host.winners)), before-f.Fuel-f.Once
		}
		t := realm
		if t.receiver = table.Ref(h); rule.placed {
			t.addPlace(f, id, stat, table.Location[h])
		}
		t.addOwn(f, id, stat, h)
		out.Vector[i] = int64(rule.of(&t.Total, fixed.Num(bases[i])))
	}
	f.Host.popWinners(height)
	f.This, f.Params[0] = this, first
	f.Close(r)
}

// sumInBatches is the loop of SumStat, over provinces that all get a realm's bonuses. It returns
// false if it has done nothing.
func sumInBatches(f *Frame, id defs.StatID, provinces []state.Row, realm tally) (sum state.Sum, done bool) {
	rule, stat := &f.Host.Rules.Stats[id], &f.Host.Stats[id]
	if len(provinces) < LeastBatched {
		return sum, false
	}
	r := rule.bases.Open(f)
	if r == nil {
		return sum, false
	}
	own := stat.Totals[state.Own]
	totalled := own != nil && stat.Linked[state.Own]|stat.Linked[state.Around]|stat.Cells[state.Around] == 0
	for len(provinces) > 0 {
		some := provinces[:min(len(provinces), vector.Width)]
		bases := rule.bases.Value(f, r, vector.Load(&r[0].Vector, some))
		if provinces = provinces[len(some):]; totalled {
			sum = sum.Plus(sumTotalled(rule, own, bases, some, realm.Total))
			continue
		}
		for i, p := range some {
			t := realm
			t.receiver = state.Ref(p)
			t.addOwn(f, id, stat, p)
			sum.Add(rule.of(&t.Total, fixed.Num(bases[i])))
		}
	}
	f.Close(r)
	return sum, true
}

// sumTotalled adds up the stat of a batch of provinces, where there is no link to follow.
func sumTotalled(rule *Stat, local []state.Total, bases *vector.Vector, provinces []state.Row, realm state.Total) (sum state.Sum) {
	realm.Percent.Add(hundred)
	realmAdd, excess := realm.Add.Small()
	realmPercent, more := realm.Percent.Small()
	excess |= more
	// Terms that take the short way are below 2^40.
	var small fixed.Num
	lo, hi := rule.min, rule.max
	if lo > 1<<39 || hi < -1<<39 {
		excess = 1
	}
	for i, p := range provinces {
		own, base := &local[p], fixed.Num(bases[uint8(i)])
		add, a := own.Add.Small()
		percent, b := own.Percent.Small()
		percent = max(0, percent+realmPercent)
		if excess|a|b|uint64(base+1<<32)>>33|uint64(percent)>>28 == 0 {
			small += min(max((add+realmAdd+base)*percent/hundred, lo), hi)
		} else {
			sum.Add(rule.combine(own.Add.Plus(realm.Add).With(base).Num(), own.Percent.Plus(realm.Percent).Num()))
		}
	}
	return sum.With(small)
}
