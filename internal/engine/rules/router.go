package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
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

type waypoint struct {
	days     int64
	province state.Row
}

func (a waypoint) before(b waypoint) bool {
	return a.days < b.days || a.days == b.days && a.province < b.province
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
		at := r.pop()
		if at.province == goal {
			days = at.days
			break
		}
		if at.days > r.marks[at.province].days {
			continue // it was reached sooner since
		}
		f.Fuel -= f.Rate * workPerWrite
		for _, n := range w.Provinces.Borders.Of(at.province) {
			// A step takes a day at least, so most need not be weighed.
			m := &r.marks[n]
			if m.number == r.number && m.days <= at.days+1 {
				continue
			}
			if step := int64(entity.step(f, at.province, n)); step > 0 && (m.number != r.number || at.days+step < m.days) {
				r.reach(n, at.province, at.days+step)
			}
		}
	}
	f.This, f.Params[0], f.Params[1], r.busy = this, first, second, false
	return days
}

// Before returns the province that comes before one on the latest route, or 0 for its start.
func Before(f *Frame, p state.Row) state.Row { return f.Host.router.marks[p].from }

func (r *router) reach(p, from state.Row, days int64) {
	r.marks[p], r.heap = mark{days, from, r.number}, append(r.heap, waypoint{days, p})
	heap := r.heap
	for i := len(heap) - 1; i > 0 && heap[i].before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (r *router) pop() waypoint {
	first, last := r.heap[0], r.heap[len(r.heap)-1]
	heap, i := r.heap[:len(r.heap)-1], 0
	for child := 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[i] = heap[child]
	}
	r.heap[i] = last
	r.heap = heap
	return first
}
