package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// spreadDays has the days over which each pulse is spread: for a month, those that every month has.
var spreadDays = [...]int{defs.OnMonth: 28, defs.OnYear: defs.DaysPerYear}

// ownDay returns a holder's own day of the month or the year, from 1.
func ownDay(hash uint64, pulse defs.Pulse) uint32 {
	return uint32(luck.Below(uint64(spreadDays[pulse]), hash)) + 1
}

// dayOf returns the day of the month or of the year, from 1.
func dayOf(date defs.Date, pulse defs.Pulse) uint32 {
	if pulse == defs.OnMonth {
		return uint32(date.Day())
	}
	return uint32(date%defs.DaysPerYear) + 1
}

// calendar has the provinces of each day, in order. It never changes, so each day's lie together.
type calendar struct {
	provinces []state.Row
	// ends is by day.
	ends []int32
}

func newCalendar(e *Engine, pulse defs.Pulse) calendar {
	hashes := e.Tables[defs.ScopeProvince].Hash
	byDay := make([][]state.Row, spreadDays[pulse]+1)
	for _, p := range e.All(defs.ScopeProvince) {
		day := ownDay(hashes[p], pulse)
		byDay[day] = append(byDay[day], p)
	}
	c := calendar{slices.Concat(byDay...), make([]int32, len(byDay))}
	for day := 1; day < len(byDay); day++ {
		c.ends[day] = c.ends[day-1] + int32(len(byDay[day]))
	}
	return c
}

// of returns the provinces of a day, from 1.
func (c *calendar) of(day uint32) []state.Row {
	if int(day) >= len(c.ends) {
		return nil
	}
	return c.provinces[c.ends[day-1]:c.ends[day]]
}

// rota has the holders of any other scope by their own days.
type rota struct {
	// byDay is by pulse. Each day's holders are in the order in which they were made.
	byDay [len(spreadDays)]state.Chains
	// today is those of one day. It is good for that date and pulse, until the table has had more changes.
	today   []state.Row
	date    defs.Date
	pulse   defs.Pulse
	changes uint64
}

// openRotas enters the holders that a world starts with, but for entities, which are entered as they are placed.
func openRotas(e *Engine) {
	e.rotas = make([]*rota, len(e.Tables))
	for pulse, spread := range e.Rules.Scopes[defs.ScopeProvince].Spread {
		if spread {
			e.calendars[pulse] = newCalendar(e, defs.Pulse(pulse))
		}
	}
	for i := range e.Tables {
		scope := defs.Scope(i)
		if reserveRota(e, scope); scope != defs.ScopeProvince && !e.Tables[i].Mortal() {
			for _, h := range e.All(scope) {
				enterRota(e, scope, h, (*state.Chains).Link)
			}
		}
	}
}

// reserveRota makes room for all the holders of a scope, if it has events that are spread.
func reserveRota(e *Engine, scope defs.Scope) {
	t := &e.Tables[scope]
	for pulse, spread := range e.Rules.Scopes[scope].Spread {
		if !spread || t.Cap() == 0 || scope == defs.ScopeProvince {
			continue
		}
		if e.rotas[scope] == nil {
			e.rotas[scope] = &rota{}
		}
		r := e.rotas[scope]
		r.byDay[pulse].Reserve(t.Size(), spreadDays[pulse]+1)
		r.today = room(r.today, t.Cap())
	}
}

// enterRota links a holder to its days, or unlinks it.
func enterRota(e *Engine, scope defs.Scope, h state.Row, change func(c *state.Chains, item, target uint32)) {
	for pulse, spread := range e.Rules.Scopes[scope].Spread {
		if spread {
			change(&e.rotas[scope].byDay[pulse], uint32(h), ownDay(e.Tables[scope].Hash[h], defs.Pulse(pulse)))
		}
	}
}

// holdersOfToday lists those whose day it is for a spread event.
func holdersOfToday(e *Engine, ev *rules.Event) []state.Row {
	if ev.Scope == defs.ScopeProvince {
		return e.calendars[ev.Pulse].of(dayOf(e.Date, ev.Pulse))
	}
	t, r := &e.Tables[ev.Scope], e.rotas[ev.Scope]
	if r == nil {
		return nil
	}
	if r.date != e.Date || r.pulse != ev.Pulse || r.changes != t.Changes {
		r.date, r.pulse, r.changes = e.Date, ev.Pulse, t.Changes
		r.today = r.byDay[ev.Pulse].Append(r.today[:0], state.Row(dayOf(e.Date, ev.Pulse)))
	}
	return r.today
}
