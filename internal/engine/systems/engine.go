// Package systems holds the functions that change a world: the effects of scripts,
// and the phases of a tick.
//
// Every change to an instance goes through effects.go, values.go, references.go, owner.go, entities.go or expiry.go, which
// keep all that is derived from it current: stat totals, the ledger's flows, the lists
// of works, and which rules are awake.
package systems

import (
	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Engine is a running world, with its working space.
type Engine struct {
	rules.World
	// Halt is the error after which the world no longer ticks.
	Halt error
	// OnChange, if set, hears of every change once it is made.
	OnChange func(Change)
	// OnLog, if set, gets the lines of the effect log, with the rule that wrote each.
	OnLog func(rule, line string)

	log   zerolog.Logger
	team  team
	gates gates
	// starting is set while the world is made, when a pool may grow unremarked.
	starting bool
	// native says that it has rules in Go, which may do anything.
	native bool
	// shares is, meanwhile, what buildings are drawn from.
	shares *shares
	// choicesPassed says that a pending choice may be an AI's to answer.
	choicesPassed bool

	// entities counts those that exist, and deaths those that were destroyed. The next two
	// are the deaths at the latest sweeps.
	entities                           int
	deaths, sweptDelayed, sweptChoices uint64
	// dying is the entity that is being destroyed, and victims those that may follow it.
	dying   victim
	victims []victim

	// cause is the name of the rule that is running, or "".
	cause     string
	causeKind defs.Kind
	queue     queue
	// announced has the goods in use, in the order in which changes to their stocks are told.
	announced []defs.GoodID
	// swept has the stats that this month's economy adds up country by country, and
	// scatteredPay says that others have paid.
	swept        []defs.StatID
	scatteredPay bool
	// scriptedConverters counts the scripted works that have inputs.
	scriptedConverters int
	// workTypes counts, by kind of item, the types that may be in each list of works.
	workTypes [][state.NoWork]demand
	// goodsRoom is the capacity of the pool of trade goods, and sites counts the provinces that can have buildings.
	goodsRoom, sites int
	// The rest is working space for payments, events and timers.
	bill []fixed.Num
	// picked has the holders that an event has picked, or whose orders or steps are due.
	picked []state.Row
	timers []state.Timer
	timed  []state.Timed
	// rotas is by scope, and nil for one that has no spread events or no room.
	rotas []*rota
	// calendars is by pulse, and serves provinces in place of a rota.
	calendars [len(spreadDays)]calendar
	// kinds lists the kinds of item that are open.
	kinds   []uint16
	picking picking
	// sweep is nil unless some event's statements run in batches.
	sweep *sweeping
	// passing has, by country, whether it passes the clauses of an event that read only the owner.
	passing []bool
	entries []state.Timed
	// expiring has the modifiers that are due today, by scope.
	expiring []expiries
}

// Reader returns the world, for reading.
func (e *Engine) Reader() *rules.World { return &e.World }

// Deaths counts the entities that have been destroyed since the world was made or loaded.
func (e *Engine) Deaths() uint64 { return e.deaths }

// engineOf returns the engine of a frame that is running statements.
func engineOf(f *rules.Frame) *Engine { return f.Host.Writer.(*Engine) }

// BeginDay advances the date.
func BeginDay(e *Engine) {
	e.Date++
	e.Tick++
	wroteAll(e)
	passDate(e)
	e.Rolls.Table.Clear()
	e.Provinces.TradeGoods.NextFrame()
	for _, kind := range e.kinds {
		e.Held[kind].NextFrame()
	}
	for _, i := range e.Housed {
		e.Tables[i].Modifiers.NextFrame()
	}
}

// EndDay ends the last phase of a tick.
func EndDay(e *Engine) { e.Profile.Begin(profile.NoPhase) }
