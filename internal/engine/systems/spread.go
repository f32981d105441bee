package systems

import (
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

// rota has the holders of a scope by their own days.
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
	for i := range e.Tables {
		scope := defs.Scope(i)
		if reserveRota(e, scope); !e.Tables[i].Mortal() {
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
		if !spread || t.Cap() == 0 {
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
