package persist

import (
	"iter"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// restorer puts a snapshot's records into a world, or into its dormant state.
type restorer struct {
	*World
	noter
	saved      *snapshot.World
	numberings map[defs.Kind]*numbering
	needs      systems.Needs
	// goods are those that provinces yield.
	goods []defs.GoodID
	// remark is for the item that is being restored, should it be dormant.
	remark remark
	// orphans need an entity that was destroyed while they, or their variable, were dormant.
	orphans []orphan
}

func newRestorer(w *World, s *snapshot.World) *restorer {
	return &restorer{World: w, noter: noter{}, saved: s, numberings: map[defs.Kind]*numbering{}, needs: systems.Needs{}}
}

const merged = "had two instances in one holder after a rename; the higher stays"

// columns yields a field's saved column in each scope that has one, but for dormant kinds.
func (r *restorer) columns(f *snapshot.Field) iter.Seq2[defs.Scope, *snapshot.Column] {
	return func(yield func(defs.Scope, *snapshot.Column) bool) {
		for scope, s := range r.savedAs {
			if s == nil {
				continue
			}
			if c := r.saved.Scopes[s.index].Column(f); c != nil && !yield(defs.Scope(scope), c) {
				return
			}
		}
	}
}

// entry is an item of a holder's saved list.
type entry struct {
	list   *snapshot.Column
	item   int
	scope  defs.Scope
	holder state.Row
}

func (e entry) cell(i int) int64 { return e.list.Cell(e.item, i) }

func (e entry) part(f *snapshot.Field) snapshot.Value { return e.list.Column(f).Value(e.item) }

// each offers take every item of a list. One that it does not take is dormant.
func (r *restorer) each(f *snapshot.Field, take func(entry) bool) {
	for scope, list := range r.columns(f) {
		left := r.savedAs[scope].left.Column(f)
		for row, item := range list.Each() {
			if r.remark = (remark{}); take(entry{list, item, scope, state.Row(row)}) {
				continue
			}
			left.Copy(left.Add(row), &list.Table, item, func(v snapshot.Value) snapshot.Value { return v })
			if r.remark != (remark{}) {
				r.remarks[leftItem{left, left.Rows}] = r.remark
			}
		}
	}
}

// subject returns the holder that an item of the world's is about. The row is 0 if its kind is dormant.
func (r *restorer) subject(e entry) (defs.Scope, state.Row) {
	v := e.part(snapshot.Subject)
	if scope, live := r.liveAs[v.Of]; live {
		return scope, state.Row(v.N)
	}
	return 0, 0
}

// fits reports whether a definition has the scope that a record was saved with.
func (r *restorer) fits(name int64, saved, defined defs.Scope) bool {
	if saved != defined {
		r.note(r.saved.Names[name], "has the scope "+r.Rules.Scopes[defined].Name+" now; what was saved with the scope "+r.Rules.Scopes[saved].Name+" is dormant")
	}
	return saved == defined
}
