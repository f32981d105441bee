// Package rules compiles a set of definitions into the form that a tick runs, and
// reads a world by them. Nothing here changes a world: the statements of scripts are
// compiled by an [Effects], which package systems supplies.
package rules

import (
	"sync"
	"sync/atomic"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// World is a state with its rules, which is all that reading needs.
type World struct {
	state.World
	Rules *Rules
	// Marked runs parallel to that of the rules.
	Marked []Marked
	// Extremes is by variable, and kept for those that have gauges.
	Extremes []Extremes
	// Profile is nil unless the world is being timed.
	Profile *profile.Profile
	// Frame is that of the goroutine that uses the world.
	Frame *Frame
	// spare has the frames that Borrow has made.
	spare []*Frame
	// filtering keeps threads apart, since a filter may tidy its store's index.
	filtering sync.Mutex
	// Unsettled is the work that conquests have left to the next script that lists a country's
	// provinces. It does not go by when they are sorted in, which readers and threads may hasten.
	Unsettled atomic.Int64
}

// Writer is the engine, in a frame that may run statements.
type Writer interface{ Reader() *World }

// Context is what a script can reach besides its holder and its parameters.
type Context struct {
	*World
	Writer Writer
	// Rule is the running rule, and Rolled its rolls for this holder today, or
	// negative until that is first needed.
	Rule   RuleID
	Rolled int64
	// HolderHash is that of the rule's holder, which may die while it runs.
	HolderHash uint64
	// Dice take their place while statements run in a batch.
	Dice *Dice
	// Trial, if set, changes what stats read as.
	Trial *Trial
	// forecast takes the effects of a rehearsal.
	forecast *Forecast
	// Aside says that the fuel is not the tick's, so that reads must leave it no less to do.
	Aside bool
	// winners is a stack of the groups met by the stats that are being read, and
	// latest has, by group, the height of its topmost there, or 0.
	winners []winner
	latest  []int32
	router  router
	search  search
}

// The script compiler's types, for this game.
type (
	// Frame is what a script runs in.
	Frame = script.Frame[Context, state.Row]
	// Value computes anything but a list.
	Value = script.Value[Context, state.Row]
	// Test computes a condition.
	Test = script.Test[Context, state.Row]
	// Step runs statements.
	Step = script.Step[Context, state.Row]
	// Place reads and writes something that scripts assign to.
	Place = script.Place[Context, state.Row]
	// Compiler turns checked scripts into those.
	Compiler = script.Compiler[Context, state.Row]

	list = script.List[Context, state.Row]
)

// CacheLine is padding that keeps two threads from writing to one line.
const CacheLine = 128

// NewFrame returns a frame for reading, which any one goroutine may use.
func (w *World) NewFrame() *Frame {
	winners := make([]winner, 0, 2*w.Rules.groups+CacheLine/16)
	f := &Frame{Fuel: w.TickFuel(), Rate: 1, Host: Context{World: w, winners: winners, latest: make([]int32, w.Rules.groups+1+CacheLine/4)}}
	if w.Rules.Needs.Search {
		f.Host.search.reserve(w.Tables[defs.ScopeProvince].Size())
	}
	if w.Rules.Needs.TravelDays {
		w.ReserveRouter(f)
	}
	return f
}

// AllowBatches gives a frame its registers, unless the world is being timed: a batch mixes the work of many rules.
func (w *World) AllowBatches(f *Frame) {
	if w.Profile == nil && f.Registers == nil {
		f.Registers = make(script.Registers, FrameRegisters)
	}
}

// LongestList returns the most items that a list of scripts can have.
func (w *World) LongestList() int {
	longest := w.Rules.mostDefined
	for i := range w.Tables {
		longest = max(longest, w.Tables[i].Size())
	}
	return longest
}

// Borrow gives the world another frame, with a tick's fuel, until Return is given the
// result. So an observer may read while a script is running.
func (w *World) Borrow() (running *Frame) {
	running = w.Frame
	if last := len(w.spare) - 1; last < 0 {
		w.Frame = w.NewFrame()
		w.Frame.Host.Aside = true
	} else {
		w.Frame, w.spare = w.spare[last], w.spare[:last]
		w.Frame.Fuel, w.Frame.Rate = w.TickFuel(), 1
	}
	return running
}

// Return ends a Borrow.
func (w *World) Return(running *Frame) { w.Frame, w.spare = running, append(w.spare, w.Frame) }

// At points the world's frame at a holder, with a level as the first parameter.
func (w *World) At(scope defs.Scope, h state.Row, level int32) *Frame {
	return At(w.Frame, scope, h, level)
}

// With points the world's frame at a holder, with arguments.
func (w *World) With(scope defs.Scope, h state.Row, args *state.Args) *Frame {
	return With(w.Frame, scope, h, args)
}

// At is [World.At] for any frame.
func At(f *Frame, scope defs.Scope, h state.Row, level int32) *Frame {
	f.This, f.Params[0] = int64(f.Host.Tables[scope].Ref(h)), int64(Whole(level))
	return f
}

// With is [World.With] for any frame.
func With(f *Frame, scope defs.Scope, h state.Row, args *state.Args) *Frame {
	f.This, f.Params = int64(f.Host.Tables[scope].Ref(h)), *args
	return f
}

// NoteConquest adds to Unsettled, as far as the work of sorting the whole map.
func (w *World) NoteConquest(from, to state.Row) {
	const provincesPerWork, workPerSorted = 32, 2
	shifted := int64(w.Provinces.Realms.Count(from)+w.Provinces.Realms.Count(to)) / provincesPerWork
	w.Unsettled.Store(min(w.Unsettled.Load()+shifted, workPerSorted*int64(w.Tables[defs.ScopeProvince].Len())))
}

// provincesOf lists a country's provinces for a script.
func provincesOf(f *Frame, c state.Row) []state.Row {
	if w := f.Host.World; !f.Host.Aside && f.Host.forecast == nil && w.Unsettled.Load() != 0 {
		work := w.Unsettled.Swap(0)
		f.Fuel, f.Once = f.Fuel-work, f.Once+work
	}
	return f.Host.Provinces.Realms.Of(c)
}

// Passes reports whether a condition holds. One that was left out does.
func Passes(f *Frame, condition Test) bool { return condition == nil || condition(f) }

// Whole returns a count as a number.
func Whole(n int32) fixed.Num { return fixed.Num(n) * fixed.One }

// LuckOfDay is the key from which a rule's rolls come today.
func (w *World) LuckOfDay(rule uint64) uint64 {
	return luck.Mix(luck.Mix(luck.Mix(0, w.Seed), rule), uint64(w.Date))
}

// Roll makes the running rule's next roll for its holder. The roll that a pulse
// makes for an event's chance happens once a day at most, and is not counted.
func Roll(f *Frame) uint64 {
	c := &f.Host
	if c.Rolled < 0 {
		c.Rolled = int64(c.RolledToday(c.Rule, state.Ref(f.This)))
	}
	c.Rolled++
	rule := &c.Rules.Runnable[c.Rule]
	return luck.Mix(luck.Mix(c.LuckOfDay(rule.Hash), c.HolderHash), uint64(c.Rolled))
}

// RolledToday returns how often a rule has rolled for a holder in the runs that have ended.
func (w *World) RolledToday(rule RuleID, holder state.Ref) uint32 {
	if i, ok := w.Rolls.Table.Index(state.NewKey(rule, holder.Row())); ok && w.Rolls.Holder[i] == holder {
		return w.Rolls.Count[i]
	}
	return 0
}
