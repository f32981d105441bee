package rules

import (
	"iter"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// maxTried bounds the work of trying out bonuses that reach very many holders.
const maxTried = 1024

// Trial is one instance at another level than it has. A frame that has it reads stats
// as if that were so, while the world's totals and links stay as they are.
type Trial struct {
	source   state.Row
	from, to fixed.Num
	// first and end are the range of its bonuses' indexes.
	first, end int32
	beside     bool
	tried      []tried
	room       [maxTried]tried
}

// tried is a bonus at a row of its column.
type tried struct {
	bonus *Bonus
	row   state.Row
}

// Set makes the trial that of a holder's bonuses, of which there must be some.
func (t *Trial) Set(f *Frame, bonuses []Bonus, source state.Row, from, to int32) {
	t.begin(bonuses, source, from, to)
	for i := range bonuses {
		b, start := &bonuses[i], len(f.Lists)
		for _, target := range InOrder(f, b.Route, source) {
			if row := f.Host.Kept(&b.Path, target); row != 0 && len(t.tried) < maxTried {
				t.tried = append(t.tried, tried{b, row})
			}
		}
		f.Lists = f.Lists[:start]
	}
}

func (t *Trial) begin(bonuses []Bonus, source state.Row, from, to int32) {
	t.source, t.from, t.to, t.tried = source, Whole(from), Whole(to), t.room[:0]
	t.first, t.end = bonuses[0].Index, bonuses[0].Index+int32(len(bonuses))
	t.beside = source == 0
}

// Beside makes the tried instance a further one, like that of its holder, which stays.
func (t *Trial) Beside() { t.beside = true }

// Reached visits the holders whose own stats the trial changes through a reference.
func (t *Trial) Reached(visit func(scope defs.Scope, h state.Row)) {
	for _, x := range t.tried {
		if b := x.bonus; b.Column == state.Own && b.Pass == Stay && b.Route.Way >= defs.OnList {
			visit(b.Route.To, x.row)
		}
	}
}

// replaces reports whether the tried instance gives a link, alone or with others.
func (t *Trial) replaces(link *state.Link) bool {
	if t.beside || link.Bonus < t.first || t.end <= link.Bonus {
		return false
	}
	if link.Source != 0 {
		return link.Source == t.source
	}
	return link.Scale == t.from && slices.ContainsFunc(t.tried, func(x tried) bool { return x.bonus.Index == link.Bonus && x.row == link.Row })
}

// Payers yields the stats of a scope that pay and may be other than 0 in a frame: the
// world's, and then any that only the frame's trial gives a bonus.
func Payers(f *Frame, scope defs.Scope) iter.Seq[defs.StatID] {
	return func(yield func(defs.StatID) bool) {
		w, t := f.Host.World, f.Host.Trial
		for _, id := range w.Paying[scope] {
			if !yield(id) {
				return
			}
		}
		if t == nil {
			return
		}
		bonuses := w.Rules.Bonuses[t.first:t.end]
		for i := range bonuses {
			id := bonuses[i].Stat
			waking := bonuses[i].Silent && w.Stats[id].Reaching == 0 && w.Rules.Stats[id].Scope == scope
			if waking && slices.IndexFunc(bonuses, func(b Bonus) bool { return b.Stat == id }) == i && !yield(id) {
				return
			}
		}
	}
}

// apply adds to a read of a stat what the trial changes.
func (t *Trial) apply(f *Frame, id defs.StatID, h state.Row, sums *tally) {
	for _, x := range t.tried {
		switch b := x.bonus; {
		case b.Stat != id || !f.Host.reads(b, x.row, h):
		case !b.Linked:
			sums.Term(b.Percent).Replace(b.Constant.Mul(t.from), b.Constant.Mul(t.to))
		case t.to != 0:
			sums.weigh(f, b, t.source, t.to, 1)
		}
	}
}

// reads reports whether a holder's stat has what is kept at a row of a bonus's column.
func (w *World) reads(b *Bonus, row, h state.Row) bool {
	switch b.Column {
	case state.Realm:
		return row == w.Tables[w.Rules.Stats[b.Stat].Scope].Owner[h]
	case state.Place:
		return row == w.Tables[w.Rules.Stats[b.Stat].Scope].Location[h]
	case state.Around:
		return slices.Contains(w.Provinces.Borders.Of(h), row)
	}
	return row == h
}
