package verbs

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Refund returns what a command would give back now. Only a cancel does.
func Refund(w *rules.World, c Command) []state.Quantity { return AppendRefund(nil, w, c) }

// AppendRefund appends the [Refund] to a list.
func AppendRefund(refund []state.Quantity, w *rules.World, c Command) []state.Quantity {
	if c.Verb != Cancel || table[Cancel].absent(w, c) {
		return refund
	}
	for good, paid := range w.Held[c.Item.Kind].Orders.Paid.Of(c.Holder) {
		if amount := paid.Mul(w.Rules.Set.Game.Refund); amount != 0 {
			refund = append(refund, state.Quantity{ID: good, Value: amount})
		}
	}
	return refund
}

// Journey returns the provinces that a move would enter, and the day of the last. It is
// false for any other command, and for a move with no route.
func Journey(w *rules.World, c Command) (route []state.Row, arrives defs.Date, ok bool) {
	defer w.Return(w.Borrow())
	if c.Verb != Move || rules.FindRoute(w.Frame, c.Scope, c.Holder, c.Target) < 0 {
		return nil, 0, false
	}
	for p := c.Target; p != w.Tables[c.Scope].Location[c.Holder]; p = rules.Before(w.Frame, p) {
		route = append(route, p)
	}
	slices.Reverse(route)
	return route, Arrival(w, c.Scope, c.Holder, route), true
}

// Arrival returns the day on which an entity would end a route, if its steps took what
// they take now. A first step that is under way keeps its progress.
func Arrival(w *rules.World, scope defs.Scope, h state.Row, route []state.Row) defs.Date {
	defer w.Return(w.Borrow())
	t := &w.Tables[scope]
	date, from := w.Date, t.Location[h]
	for i, to := range route {
		if m := &t.Moves; i == 0 && m.Next(h) == to && m.Timer[h] != 0 {
			date = m.Due.Date(m.Timer[h])
		} else {
			date += defs.Date(max(1, rules.StepDays(w.Frame, scope, h, from, to)))
		}
		from = to
	}
	return date
}
