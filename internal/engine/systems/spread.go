package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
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

// findToday lists the holders whose day it is, once for all the spread events of a pulse.
// It returns false if the pulse has none.
func findToday(e *Engine, pulse defs.Pulse) (spread bool) {
	for scope := range e.Tables {
		if !e.Rules.Scopes[scope].Spread[pulse] {
			continue
		}
		t, today, day := &e.Tables[scope], e.today[scope][:0], dayOf(e.Date, pulse)
		for _, h := range t.Live {
			if isTheDay(t.Hash[h], pulse, day) {
				today = append(today, h)
			}
		}
		e.today[scope], spread = today, true
	}
	return spread
}
