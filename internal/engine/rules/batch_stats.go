package rules

import (
	"slices"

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
	this, first := f.This, f.Params[0]
	throughRealms := stat.Totals[state.Realm] != nil || stat.Linked[state.Realm]|stat.Cells[state.Realm] != 0
	for len(lanes) > 0 {
		h, alike := state.Row(rows[lanes[0]]), len(lanes)
		owner := table.Owner[h]
		if throughRealms {
			for alike = 1; !rule.selective && alike < len(lanes) && table.Owner[rows[lanes[alike]]] == owner; {
				alike++
			}
		}
		before := f.Fuel + f.Once
		realm := tallyRealm(f, id, stat, owner, table.Ref(h))
		realm.own = int32(len(f.Host.winners))
		f.Fuel -= int64(alike-1) * (before - f.Fuel - f.Once)
		finishStats(f, id, &realm, &out.Vector, &r[0], bases, lanes[:alike])
		f.Host.popWinners(realm.first)
		lanes = lanes[alike:]
	}
	f.This, f.Params[0] = this, first
	f.Close(r)
}

// sumInBatches is the loop of SumStat, over provinces that all get a realm's bonuses. It returns
// false if it has done nothing.
func sumInBatches(f *Frame, id defs.StatID, provinces []state.Row, realm *tally) (sum state.Sum, done bool) {
	rule := &f.Host.Rules.Stats[id]
	if len(provinces) < LeastBatched {
		return sum, false
	}
	r := rule.bases.Open(f)
	if r == nil {
		return sum, false
	}
	for some := range slices.Chunk(provinces, vector.Width) {
		lanes := vector.Load(&r[0].Vector, some)
		stats := rule.bases.Value(f, r, lanes)
		finishStats(f, id, realm, stats, &r[0], stats, lanes)
		for _, n := range stats[:len(some)] {
			sum.Add(fixed.Num(n))
		}
	}
	f.Close(r)
	return sum, true
}

// finishStats is finishStat for some lanes that all get a realm's bonuses. The holders are in the
// vector of rows, whose selection it uses up. Out may be bases.
func finishStats(f *Frame, id defs.StatID, realm *tally, out *vector.Vector, rows *vector.Register, bases *vector.Vector, lanes vector.Lanes) {
	rule, stat := &f.Host.Rules.Stats[id], &f.Host.Stats[id]
	if !rule.placed && stat.Cells[state.Own]|stat.Cells[state.Around] == 0 {
		lanes = finishTotalled(f.Host.World, id, realm.Total, out, rows, bases, lanes)
	}
	table := &f.Host.Tables[rule.Scope]
	for _, i := range lanes {
		h, t := state.Row(rows.Vector[i]), *realm
		if t.receiver = table.Ref(h); rule.placed {
			t.addPlace(f, id, stat, table.Location[h])
		}
		t.addOwn(f, id, stat, h)
		out[i] = int64(rule.of(&t.Total, fixed.Num(bases[i])))
	}
}

// finishTotalled does the lanes that have no link to follow, and only small numbers. It returns the others.
func finishTotalled(w *World, id defs.StatID, realm state.Total, out *vector.Vector, rows *vector.Register, bases *vector.Vector, lanes vector.Lanes) vector.Lanes {
	rule, stat := &w.Rules.Stats[id], &w.Stats[id]
	// With no column, a mask of 0 leads every holder to an empty total.
	totals, mask := stat.Totals[state.Own], int64(-1)
	if totals == nil {
		totals, mask = noTotals[:], 0
	}
	realmAdd, excess := realm.Add.Small()
	realmPercent, more := realm.Percent.With(hundred).Small()
	// This loop is apart and short, so that its waits for memory overlap.
	for _, i := range lanes {
		_, large := totals[rows.Vector[i]&mask].Add.Small()
		excess |= large
	}
	if excess|more != 0 {
		return lanes
	}
	linked := stat.Linked[state.Own]|stat.Linked[state.Around] != 0
	lo, hi, left := rule.min, rule.max, 0
	_, _, _ = out[0], bases[0], rows.Vector[0]
	for _, i := range lanes {
		own, base := &totals[rows.Vector[i]&mask], fixed.Num(bases[i])
		add, _ := own.Add.Small()
		percent, large := own.Percent.Small()
		percent = max(0, percent+realmPercent)
		if large|uint64(base+1<<32)>>33|uint64(percent)>>28 != 0 || linked && w.hasLinks(stat, state.Row(rows.Vector[i])) {
			rows.Selected[uint8(left)] = i
			left++
			continue
		}
		out[i] = int64(min(max((add+realmAdd+base)*percent/hundred, lo), hi))
	}
	return rows.Selected[:left]
}

var noTotals [1]state.Total

// hasLinks reports whether a holder has any in the arrays that addOwn reads.
func (w *World) hasLinks(stat *state.Stat, h state.Row) bool {
	heads := int32(0)
	if stat.Linked[state.Own] > 0 {
		heads = stat.Heads[state.Own][h]
	}
	if stat.Linked[state.Around] > 0 {
		for _, n := range w.Provinces.Borders.Of(h) {
			heads |= stat.Heads[state.Around][n]
		}
	}
	return heads != 0
}
