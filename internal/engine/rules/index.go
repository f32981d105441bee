package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// index stands for some holders of a scope that a world can list without going through
// them all. The planner finds one that includes all for which a condition holds. The nil
// index is everybody.
type index struct {
	indexKey
	// parts are those of an intersection or a union, or the one that is reached or exists.
	parts []*index
	// route leads from the holders to those of parts[0].
	route Route
	// clause is for the form steady.
	clause *steadyClause
	// test is for the forms that are asked.
	test Test
	// size counts it and all its parts, which is what an estimate costs.
	size int
	gate GateID
}

// indexKey is all that there is to an index without parts.
type indexKey struct {
	form    form
	scope   defs.Scope
	holding Holding
	// id is a variable, a terrain or a good.
	id   uint16
	mark uint32
	// name is the folded ID of a country or a province.
	name string
}

type form uint8

const (
	// Those that have a holding, a variable that is not at its default, or a terrain.
	holding form = iota
	varied
	ofTerrain
	// marked is those whose variable is at a mark.
	marked
	// named is one holder, and ownedBy what a country has of a scope.
	named
	ownedBy
	// askedOfOwner is those whose owner passes a test.
	askedOfOwner
	// missing is everybody while a name means nothing, which is rare.
	missing
	// living is all the entities of a kind.
	living
	// stocked is everybody while any country has a stock of a good, and askedOnce while a test passes.
	stocked
	askedOnce
	// steady is everybody while a clause on the date and the world's variables holds.
	steady
	intersection
	union
	// reaching is those from which a route leads to one of a part.
	reaching
	// existing is everybody while a part has anybody.
	existing
)

// everybody is the estimate of what cannot be listed.
const everybody = 1 << 30

// sortCost is how many holders can be tested in the time that it takes to merge one into a list.
const sortCost = 8

// Varied counts the entries of a variable that are not at its default.
func (w *World) Varied(id defs.VarID) int {
	switch rule := &w.Rules.Vars[id]; {
	case rule.Keyed:
		return w.Values[id].Len()
	case rule.Dense:
		return int(w.DenseVaried[id])
	default:
		return w.Tables[rule.Scope].Vars.Count(id)
	}
}

// isStocked reports whether any country's stock of a good is other than 0.
func (w *World) isStocked(good defs.GoodID) bool {
	if w.Ledger.Slot(good) < 0 {
		return w.Ledger.Loose.Count(good) > 0
	}
	return slices.ContainsFunc(w.All(defs.ScopeCountry), func(c state.Row) bool { return w.Ledger.Holding(c, good) != 0 })
}

// estimate guesses the number of its holders. It is 0 only if there are none.
func (x *index) estimate(f *Frame) (n int) {
	w := f.Host.World
	switch x.form {
	case holding:
		return w.Count(x.holding)
	case varied:
		return w.Varied(defs.VarID(x.id))
	case ofTerrain:
		return len(w.Provinces.OfTerrain.Of(state.Row(x.id)))
	case marked:
		return w.countMarked(defs.VarID(x.id), x.mark)
	case named:
		return only(w.Tables[x.scope].Find(x.name) != 0, 1)
	case missing:
		return only(w.Tables[x.scope].Find(x.name) == 0, everybody)
	case ownedBy:
		return CountTargets(f, Owned(x.scope), w.Tables[defs.ScopeCountry].Find(x.name))
	case askedOfOwner:
		return x.countAsked(f)
	case askedOnce:
		return only(x.ask(f, 0), everybody)
	case stocked:
		return only(w.isStocked(defs.GoodID(x.id)), everybody)
	case living:
		return w.Tables[x.scope].Len()
	case steady:
		return only(x.clause.holds(f), everybody)
	case existing:
		return only(x.parts[0].estimate(f) > 0, everybody)
	case intersection:
		_, n = x.narrowest(f)
		return n
	case reaching:
		const usual = 6
		each := max(1, w.Tables[x.route.From].Len()/max(1, w.Tables[x.route.To].Len()))
		if x.route.Way == defs.OnNeighbors {
			each = usual
		}
		return int(min(int64(x.parts[0].estimate(f))*int64(each), everybody))
	}
	for _, part := range x.parts {
		n = int(min(int64(n)+int64(part.estimate(f)), everybody))
	}
	return n
}

func only(condition bool, n int) int {
	if condition {
		return n
	}
	return 0
}

// narrowest returns the smallest part of an intersection, or else x itself, and its estimate.
func (x *index) narrowest(f *Frame) (best *index, least int) {
	if x.form != intersection {
		return x, x.estimate(f)
	}
	for _, part := range x.parts {
		if narrow, n := part.narrowest(f); best == nil || n < least {
			best, least = narrow, n
		}
		if least == 0 {
			break
		}
	}
	return best, least
}

// list puts its holders on the frame's stack of lists, in the order in which they were made, and
// returns the part that it listed. It returns nil if it is quicker to test those of a list
// of some length.
func (x *index) list(f *Frame, scope defs.Scope, length int) *index {
	if x == nil || x.size > length {
		return nil
	}
	best, n := x.narrowest(f)
	if n == 0 {
		return best
	}
	sorted := len(best.parts) == 0 && best.form != askedOfOwner && (best.form != marked || !f.Host.Rules.Vars[best.id].Marks.Listed())
	// A column is gone through whole, in the order made, which pays only if most holders are spared a test.
	column := best.form == varied && (f.Host.Rules.Vars[best.id].Dense || f.Host.Rules.Vars[best.id].Keyed)
	if n >= length || !sorted && n*sortCost > length || column && 2*n > length {
		return nil
	}
	start, t := len(f.Lists), &f.Host.Tables[scope]
	if !best.collect(f, start+length) {
		f.Lists = f.Lists[:start]
		return nil
	}
	if !sorted || t.Mortal() && !column {
		t.Sort(f.Lists[start:])
		f.Lists = f.Lists[:start+len(slices.Compact(f.Lists[start:]))]
	}
	return best
}

// collect appends its holders, perhaps more than once. It gives up, and returns false, rather
// than let the stack pass end.
func (x *index) collect(f *Frame, end int) bool {
	w := f.Host.World
	switch x.form {
	case union:
		return !slices.ContainsFunc(x.parts, func(part *index) bool { return !part.collect(f, end) })
	case intersection:
		best, _ := x.narrowest(f)
		return best.collect(f, end)
	case reaching:
		return x.collectReaching(f, end)
	}
	switch n := x.estimate(f); {
	case n == 0:
	case n > end-len(f.Lists):
		return false
	case x.form == holding:
		f.Lists = w.appendFilter(f.Lists, x.holding)
	case x.form == ofTerrain:
		f.Lists = append(f.Lists, w.Provinces.OfTerrain.Of(state.Row(x.id))...)
	case x.form == marked && w.Rules.Vars[x.id].Marks.Listed():
		f.Lists = w.appendMarked(f.Lists, defs.VarID(x.id), x.mark)
	case x.form == named:
		pushOne(f, w.Tables[x.scope].Find(x.name))
	case x.form == ownedBy:
		pushOwned(f, x.scope, w.Tables[defs.ScopeCountry].Find(x.name))
	case x.form == askedOfOwner:
		for _, c := range w.All(defs.ScopeCountry) {
			if x.ask(f, c) {
				pushOwned(f, x.scope, c)
			}
		}
	case x.form == living:
		f.Lists = append(f.Lists, w.All(x.scope)...)
	default:
		return collectVaried(f, defs.VarID(x.id), end)
	}
	return true
}

func (x *index) collectReaching(f *Frame, end int) bool {
	start, back := len(f.Lists), x.route.Reverse()
	if !x.parts[0].collect(f, end) {
		return false
	}
	reached := len(f.Lists)
	for i := start; i < reached; i++ {
		top := len(f.Lists)
		if CountTargets(f, back, f.Lists[i]) >= end-top {
			return false
		}
		sources := Targets(f, back, f.Lists[i])
		f.Lists = append(f.Lists[:top], sources...)
	}
	f.Lists = slices.Delete(f.Lists, start, reached)
	return true
}

// collectVaried is collect for a variable. One that is dense or keyed has no list of its
// holders, but its column is quick to go through, unless the list that it would spare is short.
func collectVaried(f *Frame, id defs.VarID, end int) bool {
	w := f.Host.World
	rule := &w.Rules.Vars[id]
	if !rule.Dense && !rule.Keyed {
		w.filtering.Lock()
		defer w.filtering.Unlock()
		f.Lists = w.Tables[rule.Scope].Vars.AppendFilter(f.Lists, id)
		return true
	}
	if w.Tables[rule.Scope].Len() > 2*(end-len(f.Lists)) {
		return false
	}
	for _, h := range w.All(rule.Scope) {
		if keys, _ := w.Values[id].Keys(h); len(keys) > 0 || rule.Dense && w.Var(h, id) != rule.Initial {
			f.Lists = append(f.Lists, h)
		}
	}
	return true
}

// narrows reports whether it can ever be listed as some of its scope, and not just all or none.
func (x *index) narrows() bool {
	return x != nil && (x.form <= missing || x.form == reaching && (x.parts[0].form == living || x.parts[0].narrows()) ||
		x.form == intersection && slices.ContainsFunc(x.parts, (*index).narrows) ||
		x.form == union && !slices.ContainsFunc(x.parts, func(part *index) bool { return !part.narrows() }))
}
