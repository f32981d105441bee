package rules

import (
	"math"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// router is a frame's working space for finding the quickest route. Of routes that are
// equally quick it finds the same one whatever came before, since it settles provinces
// by their days and then by their rows.
type router struct {
	// marks is by province.
	marks  []mark
	number uint32
	heap   []waypoint
	// busy is set during a search, whose scripts may not start another.
	busy bool
}

// mark is how the search with that number has reached a province.
type mark struct {
	days   int64
	from   state.Row
	number uint32
}

// barred is the days of a province that may be entered from no side.
const barred = -1

// waypoint has the low half of the days to a province above its row. Those in the heap are
// at most a step apart, so their differences order them.
type waypoint uint64

// before returns 1 or 0.
func (a waypoint) before(b waypoint) int { return int((a - b) >> 63) }

// readsFrom reports whether a script of a step reads its first parameter.
func readsFrom(s *defs.Script) bool {
	if s != nil {
		for n := range root(s).All() {
			if n.Op == script.OpParam && n.Value == 0 {
				return true
			}
		}
	}
	return false
}

// ReserveRouter gives a frame the room to find routes without allocating.
func (w *World) ReserveRouter(f *Frame) {
	if r := &f.Host.router; r.marks == nil {
		r.marks, r.heap = make([]mark, w.Tables[defs.ScopeProvince].Size()), make([]waypoint, 0, len(w.Provinces.Borders.List)+1)
	}
}

// StepDays returns the days that an entity takes from one province into another, or 0 if
// it may not go. It leaves the frame as it found it.
func StepDays(f *Frame, scope defs.Scope, h, from, to state.Row) int32 {
	this, first, second := f.This, f.Params[0], f.Params[1]
	f.This = int64(f.Host.Tables[scope].Ref(h))
	days := f.Host.Rules.Scopes[scope].Entity.step(f, from, to)
	f.This, f.Params[0], f.Params[1] = this, first, second
	return days
}

func (x *Entity) step(f *Frame, from, to state.Row) int32 {
	f.Params[0], f.Params[1] = int64(from), int64(to)
	if f.Fuel -= 1 + f.Rate*x.work; f.Host.Provinces.Impassable[to] || !Passes(f, x.when) {
		return 0
	}
	return wholeDays(x.days.Of(f))
}

// FindRoute returns the days of an entity's quickest route to a province, or -1 if there
// is none. [Before] then traces it. An entity may leave an impassable province, but enters none.
func FindRoute(f *Frame, scope defs.Scope, h, goal state.Row) int64 {
	w, r := f.Host.World, &f.Host.router
	entity, start := w.Rules.Scopes[scope].Entity, w.Tables[scope].Location[h]
	if !entity.Moves || start == 0 || goal == 0 || r.busy || goal != start && w.Provinces.Impassable[goal] {
		return -1
	}
	w.ReserveRouter(f)
	if r.number++; r.number == 0 {
		clear(r.marks)
		r.number++
	}
	this, first, second, days := f.This, f.Params[0], f.Params[1], int64(-1)
	f.This, r.busy, r.heap = int64(w.Tables[scope].Ref(h)), true, r.heap[:0]
	for r.reach(start, 0, 0); len(r.heap) > 0 && f.Fuel >= 0; {
		next := r.pop()
		p := state.Row(next)
		at := r.marks[p].days
		if p == goal {
			days = at
			break
		}
		if uint32(at) == uint32(next>>32) { // or else it was reached sooner since
			r.leave(f, entity, p, at)
		}
	}
	f.This, f.Params[0], f.Params[1], r.busy = this, first, second, false
	return days
}

// Before returns the province that comes before one on the latest route, or 0 for its start.
func Before(f *Frame, p state.Row) state.Row { return f.Host.router.marks[p].from }

// leave weighs the steps out of a province that is reached in so many days at best.
func (r *router) leave(f *Frame, entity *Entity, p state.Row, days int64) {
	f.Fuel -= f.Rate * workPerWrite
	// A step takes a day at least. If it takes the same from every side, the first way in is the quickest.
	marks, number, unbeaten := r.marks, r.number, days+1
	if entity.daysAlike {
		unbeaten = math.MaxInt64
	}
	for _, n := range f.Host.Provinces.Borders.Of(p) {
		m := &marks[n]
		if m.number == number && m.days <= unbeaten {
			continue
		}
		switch step := int64(entity.step(f, p, n)); {
		case step == 0 && entity.whenAlike:
			*m = mark{days: barred, number: number}
		case step > 0 && (m.number != number || days+step < m.days):
			r.reach(n, p, days+step)
		}
	}
}

func (r *router) reach(p, from state.Row, days int64) {
	x := waypoint(days)<<32 | waypoint(p)
	r.marks[p], r.heap = mark{days, from, r.number}, append(r.heap, x)
	rise(r.heap, len(r.heap)-1, x)
}

// rise puts a waypoint in the heap, at or above a place that is free.
func rise(heap []waypoint, i int, x waypoint) {
	for ; i > 0 && x.before(heap[(i-1)>>1]) != 0; i = (i - 1) >> 1 {
		heap[i] = heap[(i-1)>>1]
	}
	heap[i] = x
}

// pop moves the gap down to a leaf, which takes no branch that is hard to predict, and fills it with the last.
func (r *router) pop() waypoint {
	heap, last, i := r.heap, len(r.heap)-1, 0
	first := heap[0]
	for child := 1; child < last; i, child = child, 2*child+1 {
		child += heap[child+1].before(heap[child])
		heap[i] = heap[child]
	}
	rise(heap, i, heap[last])
	r.heap = heap[:last]
	return first
}
