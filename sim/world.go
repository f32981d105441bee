package sim

import (
	"errors"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/ai"
	"github.com/cadastre-sim/cadastre/internal/engine/genesis"
	"github.com/cadastre-sim/cadastre/internal/engine/persist"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/lang/annex"
)

// Options set up a world. The zero value works.
type Options struct {
	// Seed decides the generated map and all luck. A restored world keeps its own.
	Seed uint64
	// Players are the IDs of countries to take from the AI, before any start or join event runs.
	// One that the world does not have is an error. Other countries stay as they are.
	Players []string
	// PlayersIfPresent is like Players, but an ID that the world does not have is ignored.
	PlayersIfPresent []string
	// Logger gets the warnings about pools. The zero Logger is silent.
	Logger zerolog.Logger
	// Workers is the most threads that a tick may use; 0 is the same as 1. It never
	// changes a result. Rules and OnChange always run on the caller's goroutine.
	Workers int
	// Rules run in each tick, in order, after the events and before the AI.
	Rules []Rule
	// OnChange is called for each change as soon as it is made, in ticks and
	// commands alike. A day's expiries are made together, as are each half of the
	// economy's payments. It may read the world; changing or saving it gives [ErrBusy].
	OnChange func(Change)
	// OnLog gets each line that a script writes with log, and the rule's string ID. Without
	// it, log costs nothing. It may do what OnChange may.
	OnLog func(rule, line string)
	// Clock, if set, times the ticks for [World.Profile]; pass time.Now. They are
	// then slower, and use one thread.
	Clock func() time.Time
}

func (o Options) setup() systems.Setup {
	return systems.Setup{Log: o.Logger, Clock: o.Clock, Native: convert(o.Rules, func(r Rule) string { return r.Name })}
}

var (
	// ErrClosed is returned by a call that would change a closed world.
	ErrClosed = errors.New("sim: the world is closed")
	// ErrBusy is returned by a call that belongs between ticks, when a [Rule] or
	// [Options.OnChange] makes it. A rule gives commands with [Effects.Apply].
	ErrBusy = errors.New("sim: the world is in the middle of a tick or a command")

	errNoSet = errors.New("sim: the set of definitions is nil")
)

// World is one game in progress.
type World struct {
	engine  *systems.Engine
	kept    *persist.World
	planner *ai.Council
	rules   []Rule
	effects Effects
	busy    bool
	closed  bool
	// observers counts the calls of OnChange and OnLog that are under way.
	observers int

	privateAnnex //nolint:unused // package annex reaches it
}

// New makes the starting world of set and runs its start events, and then its join events.
func New(set *defs.Set, opts Options) (*World, error) {
	if set == nil {
		return nil, errNoSet
	}
	start, unbuilt, err := genesis.Start(set, opts.Seed)
	if err != nil {
		return nil, err
	}
	kept, _, err := persist.Create(set, start, unbuilt, opts.setup())
	if err != nil {
		return nil, err
	}
	w, err := wrap(kept, opts)
	if err != nil {
		return nil, err
	}
	systems.RunEvents(w.engine, defs.OnStart)
	if systems.RunEvents(w.engine, defs.OnJoin); w.engine.Halt != nil {
		w.Close()
		return nil, w.engine.Halt
	}
	return w, nil
}

func wrap(kept *persist.World, opts Options) (*World, error) {
	if err := checkRules(opts.Rules); err != nil {
		return nil, err
	}
	engine := kept.Engine
	if err := seatPlayers(engine, opts); err != nil {
		return nil, err
	}
	w := &World{engine: engine, kept: kept, rules: slices.Clone(opts.Rules)}
	annex.Set(w, (*private)(w))
	if observe := opts.OnChange; observe != nil {
		engine.OnChange = func(c systems.Change) {
			w.observers++
			observe(w.publicChange(&c))
			w.observers--
		}
	}
	if observe := opts.OnLog; observe != nil {
		engine.OnLog = func(rule, line string) {
			w.observers++
			observe(rule, line)
			w.observers--
		}
	}
	if opts.Clock == nil {
		systems.StartWorkers(engine, opts.Workers, systems.WorthSharing)
	}
	w.planner = ai.New(engine)
	return w, nil
}

// Close ends the world's threads. It can still be read and saved, but not changed.
func (w *World) Close() {
	w.closed = true
	systems.StopWorkers(w.engine)
}

// Tick plays one day. If a rule runs away, the error names it; the world can then
// be read and saved, but every later Tick returns the same error. A panic in a [Rule]
// or in [Options.OnChange] goes on to the caller, and halts the world likewise.
func (w *World) Tick() error {
	if err := w.begin(); err != nil {
		return err
	}
	defer w.release()
	e := w.engine
	systems.BeginDay(e)
	systems.ExpireModifiers(e)
	systems.FinishConstructions(e)
	systems.FinishSteps(e)
	systems.FireDelayedEvents(e)
	systems.TimeOutChoices(e)
	newMonth := e.Date.Day() == 1
	if newMonth {
		systems.RunEconomy(e)
	}
	systems.RunEvents(e, defs.OnDay)
	systems.RunPeriodic(e, defs.OnMonth, newMonth)
	systems.RunPeriodic(e, defs.OnYear, newMonth && e.Date.Month() == 1)
	w.runRules()
	w.planner.Run()
	systems.EndDay(e)
	return w.end()
}

// begin starts a tick or a command, unless the world cannot change now.
func (w *World) begin() error {
	switch {
	case w.closed:
		return ErrClosed
	case w.busy:
		return ErrBusy
	case w.engine.Halt != nil:
		return w.engine.Halt
	case w.reading():
		return ErrBusy
	}
	w.busy = true
	systems.RenewLimits(w.engine)
	return nil
}

func (w *World) end() error {
	w.busy = false
	return w.engine.Halt
}

// release halts a world that a panic has taken past end.
func (w *World) release() {
	if w.busy {
		w.busy, w.effects = false, Effects{}
		systems.Abandon(w.engine)
	}
}

// Halted returns the error of the runaway rule or the panic that stopped the world, or nil. A
// world that is restored from a halted one has halted too.
func (w *World) Halted() error { return w.engine.Halt }

// Set returns the definitions that the world plays by.
func (w *World) Set() *defs.Set { return w.engine.Rules.Set }

// Seed returns the seed that the world was made with.
func (w *World) Seed() uint64 { return w.engine.Seed }

// Date returns the current day.
func (w *World) Date() defs.Date { return w.engine.Date }

// Ticks returns the number of days played since the world was made.
func (w *World) Ticks() int64 { return w.engine.Tick }

// Pool says how full a pre-allocated pool is. One that is full grows by half, logs
// a warning and counts it in Grown; no result depends on its capacity.
type Pool struct {
	Name                  string
	Used, Capacity, Grown int
}

// Pools reports on every pool, among them "buildings", "modifiers", "goods" and "vars".
func (w *World) Pools() []Pool {
	return convert(systems.Pools(w.engine), func(p systems.Pool) Pool { return Pool(p) })
}

func convert[From, To any](list []From, one func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = one(item)
	}
	return converted
}
