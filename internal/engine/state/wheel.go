package state

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
)

// spokes is the number of days in one turn of a wheel. A timer that is further
// off is passed over once a turn.
const spokes = 1024

// Timer names an entry of a [Wheel]. No entry is 0.
type Timer int32

// Wheel is a timer queue with a ring of entries for each day, so adding and
// removing are O(1) and a day meets little but its own timers. Entries of one day
// keep the order in which they were added.
type Wheel[T any] struct {
	// Entry 0 is unused, and the next spokes entries head the rings.
	entries []entry[T]
	free    Timer
	used    int
	// early keeps the reads of hints from being optimised away.
	early Timer
}

type entry[T any] struct {
	next, prev Timer
	due        defs.Date
	// ahead is a hint: the entry that was added to the ring some places later. A walk
	// reads it early, so as not to wait for memory at each step. In a head, it is the
	// entry that gets the next hint, and due counts the places after that one.
	ahead Timer
	value T
}

// lead is about the number of reads that a processor keeps in flight.
const lead = 12

func spoke(day defs.Date) Timer { return Timer(day%spokes) + 1 }

// Reserve makes room for capacity timers in all. Call it before anything else.
func (w *Wheel[T]) Reserve(capacity int) {
	grown := make([]entry[T], max(len(w.entries), 1+spokes), 1+spokes+max(capacity, w.Cap()))
	if copy(grown, w.entries) == 0 {
		for head := Timer(1); head <= spokes; head++ {
			grown[head].next, grown[head].prev = head, head
		}
	}
	w.entries = grown
}

// Len returns the number of timers.
func (w *Wheel[T]) Len() int { return w.used }

// Cap returns how many timers fit. Add allocates beyond it.
func (w *Wheel[T]) Cap() int { return max(0, cap(w.entries)-1-spokes) }

// Add starts a timer.
func (w *Wheel[T]) Add(due defs.Date, value T) Timer {
	t := w.free
	if t == 0 {
		t = Timer(len(w.entries))
		w.entries = append(w.entries, entry[T]{})
	}
	w.free = w.entries[t].next
	head := spoke(due)
	last := w.entries[head].prev
	w.entries[t] = entry[T]{head, last, due, t, value}
	w.entries[last].next, w.entries[head].prev = t, t
	switch h := &w.entries[head]; {
	case h.ahead <= spokes:
		h.ahead, h.due = t, 0
	case h.due < lead:
		h.due++
	default:
		trailing := &w.entries[h.ahead]
		trailing.ahead, h.ahead = t, trailing.next
	}
	w.used++
	return t
}

// Remove stops a running timer and returns its value.
func (w *Wheel[T]) Remove(t Timer) T {
	e := w.entries[t]
	w.entries[e.prev].next, w.entries[e.next].prev = e.next, e.prev
	if h := &w.entries[spoke(e.due)]; h.ahead == t {
		h.ahead, h.due = e.next, h.due-1
	}
	w.entries[t].next, w.free = w.free, t
	w.used--
	return e.value
}

// Date returns the day on which a running timer is due.
func (w *Wheel[T]) Date(t Timer) defs.Date { return w.entries[t].due }

// Value returns the value of a running timer.
func (w *Wheel[T]) Value(t Timer) T { return w.entries[t].value }

// Next returns the timer that is due on day and follows after, or the first if
// after is 0. It returns 0 when there is no more.
func (w *Wheel[T]) Next(day defs.Date, after Timer) Timer {
	head := spoke(day)
	if after == 0 {
		after = head
	}
	for t := w.entries[after].next; t != head; t = w.entries[t].next {
		if w.entries[t].due == day {
			return t
		}
	}
	return 0
}

// AppendDue appends the values of the timers that are due on day.
func (w *Wheel[T]) AppendDue(values []T, day defs.Date) []T {
	entries, head, early := w.entries, spoke(day), Timer(0)
	for t := entries[head].next; t != head; t = entries[t].next {
		e := &entries[t]
		if early |= entries[e.ahead].next; e.due == day {
			values = append(values, e.value)
		}
	}
	w.early = early
	return values
}

// AppendTimers appends the timers that are due on day.
func (w *Wheel[T]) AppendTimers(timers []Timer, day defs.Date) []Timer {
	for t := w.Next(day, 0); t != 0; t = w.Next(day, t) {
		timers = append(timers, t)
	}
	return timers
}

// RemoveDue removes the count timers that are due on day.
func (w *Wheel[T]) RemoveDue(day defs.Date, count int) {
	for t := w.entries[spoke(day)].next; count > 0; {
		next := w.entries[t].next
		if w.entries[t].due == day {
			w.Remove(t)
			count--
		}
		t = next
	}
}

// Each visits every timer, in no fixed order. A visit may remove its own.
func (w *Wheel[T]) Each(visit func(Timer)) {
	for head := Timer(1); head <= spokes && w.used > 0; head++ {
		for t := w.entries[head].next; t != head; {
			next := w.entries[t].next
			visit(t)
			t = next
		}
	}
}

// InOrder returns every timer, in the order in which they will come due.
func (w *Wheel[T]) InOrder() []Timer {
	timers := make([]Timer, 0, w.used)
	for head := Timer(1); head <= spokes; head++ {
		for t := w.entries[head].next; t != head; t = w.entries[t].next {
			timers = append(timers, t)
		}
	}
	slices.SortStableFunc(timers, func(a, b Timer) int { return int(w.Date(a) - w.Date(b)) })
	return timers
}
