package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// MoveTo sends an entity by the quickest route, and reports whether there is one. If there
// is none, nothing changes. A step that the new route begins with too keeps its progress.
func MoveTo(e *Engine, scope defs.Scope, h, goal state.Row) bool {
	if h == 0 || rules.FindRoute(e.Frame, scope, h, goal) < 0 {
		return false
	}
	TakeRoute(e, scope, h, goal)
	return true
}

// TakeRoute is MoveTo by the route that the world's frame has just found.
func TakeRoute(e *Engine, scope defs.Scope, h, goal state.Row) {
	t, f := &e.Tables[scope], e.Frame
	if goal == t.Location[h] {
		Stop(e, scope, h)
		return
	}
	m := &t.Moves
	was, next := m.Destination[h], m.Next(h)
	for m.Next(h) != 0 {
		m.Pop(h)
	}
	for p := goal; p != t.Location[h]; p = rules.Before(f, p) {
		pushStep(e, t, h, p)
	}
	wrote(e, rules.Entities, scope, h)
	if m.Destination[h] = goal; m.Next(h) != next || m.Timer[h] == 0 {
		setStep(e, m, h, max(1, rules.StepDays(f, scope, h, t.Location[h], m.Next(h))))
	}
	if was != goal || m.Next(h) != next {
		e.deliver(Change{Kind: ChangedRoute}, scope, h)
	}
}

// RestoreRoute sets an entity of a kind that moves on a saved route, which is not empty,
// with that many days left of its first step.
func RestoreRoute(e *Engine, scope defs.Scope, h state.Row, route []state.Row, days int32) {
	t := &e.Tables[scope]
	for _, p := range slices.Backward(route) {
		pushStep(e, t, h, p)
	}
	t.Moves.Destination[h] = route[len(route)-1]
	setStep(e, &t.Moves, h, max(1, days))
}

func pushStep(e *Engine, t *state.Table, h, p state.Row) {
	m := &t.Moves
	if m.Len() == m.Cap() {
		m.Reserve(t.Size(), e.grow(&m.Pool, m.Len()))
	}
	if m.Push(h, p); m.Nearly(m.Len(), m.Cap()) && !e.starting {
		e.warner(m.Name)(m.Len(), m.Cap())
	}
	if m.Len() > stepLimit && !e.starting {
		exceed(e, "the routes of %s have more than %d steps", t.Pool.Name, stepLimit)
	}
}

// setStep starts an entity's timer again, or for 0 days ends it.
func setStep(e *Engine, m *state.Moves, h state.Row, days int32) {
	if m.Timer[h] != 0 {
		m.Due.Remove(m.Timer[h])
		m.Timer[h] = 0
	}
	if days > 0 {
		m.Timer[h] = m.Due.Add(e.Date+defs.Date(days), h)
	}
}

// Stop ends an entity's journey.
func Stop(e *Engine, scope defs.Scope, h state.Row) {
	m := &e.Tables[scope].Moves
	if m.Destination == nil || m.Destination[h] == 0 {
		return
	}
	for m.Next(h) != 0 {
		m.Pop(h)
	}
	setStep(e, m, h, 0)
	m.Destination[h] = 0
	wrote(e, rules.Entities, scope, h)
	e.deliver(Change{Kind: ChangedRoute}, scope, h)
}

// FinishSteps ends the steps that are due: one entity at a time, by kind and then in the
// order made, each followed by what it sets off.
func FinishSteps(e *Engine) {
	if !e.Rules.Needs.Routes {
		return
	}
	e.Profile.Begin(profile.Movement)
	for _, scope := range e.Housed {
		t := &e.Tables[scope]
		if t.Moves.Due.Len() == 0 {
			continue
		}
		due := t.Moves.Due.AppendDue(e.picked[:0], e.Date)
		t.Sort(due)
		for _, h := range due {
			// One that has since stopped, turned or died has no step that is due today.
			if timer := t.Moves.Timer[h]; e.Halt == nil && timer != 0 && t.Moves.Due.Date(timer) == e.Date {
				finishStep(e, scope, h)
				CheckFuel(e, t.Pool.Name)
				Drain(e)
			}
		}
	}
}

func finishStep(e *Engine, scope defs.Scope, h state.Row) {
	t := &e.Tables[scope]
	m := &t.Moves
	next := m.Next(h)
	if setStep(e, m, h, 0); rules.StepDays(e.Frame, scope, h, t.Location[h], next) == 0 {
		reroute(e, scope, h)
		return
	}
	m.Pop(h)
	relocate(e, scope, h, next)
	if m.Next(h) == 0 {
		Stop(e, scope, h)
	} else if days := rules.StepDays(e.Frame, scope, h, next, m.Next(h)); days > 0 {
		setStep(e, m, h, days)
	} else {
		reroute(e, scope, h)
	}
	pulse(e, defs.OnArrived, scope, h, 0)
}

func reroute(e *Engine, scope defs.Scope, h state.Row) {
	if !MoveTo(e, scope, h, e.Tables[scope].Moves.Destination[h]) {
		Stop(e, scope, h)
	}
}
