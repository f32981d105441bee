package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// spreadDays is the days of a month that every month has.
const spreadDays = 28

// isTheDay reports whether today is a holder's own day of the month or the year.
func isTheDay(hash uint64, pulse defs.Pulse, day uint64) bool {
	if pulse == defs.OnMonth {
		return luck.Below(spreadDays, hash) == day
	}
	return luck.Below(defs.DaysPerYear, hash) == day
}

// dayOf returns the day of the month or of the year, from 0.
func dayOf(date defs.Date, pulse defs.Pulse) uint64 {
	if pulse == defs.OnMonth {
		return uint64(date.Day() - 1)
	}
	return uint64(date % defs.DaysPerYear)
}

// today is the holders of a scope whose day it is, for all the spread events of a pulse.
type today struct {
	holders []state.Row
	// The list is good for that date and pulse, until the table has had more changes.
	date    defs.Date
	pulse   defs.Pulse
	changes uint64
}

// holdersOfToday lists those whose day it is for a spread event.
func holdersOfToday(e *Engine, ev *rules.Event) []state.Row {
	t, known := &e.Tables[ev.Scope], &e.today[ev.Scope]
	if known.date != e.Date || known.pulse != ev.Pulse || known.changes != t.Changes {
		*known = today{known.holders[:0], e.Date, ev.Pulse, t.Changes}
		day := dayOf(e.Date, ev.Pulse)
		for _, h := range t.All() {
			if isTheDay(t.Hash[h], ev.Pulse, day) {
				known.holders = append(known.holders, h)
			}
		}
	}
	return known.holders
}
