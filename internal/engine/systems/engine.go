// Package systems holds the functions that make, change and read a world.
//
// [Rules] are a set of definitions compiled for running, and are shared between
// worlds. An [Engine] is one world's state with its rules and its working space.
// Every change to an instance goes through effects.go or expiry.go, which keep
// all that is derived from it current: stat totals, the ledger's flows, the lists
// of works, and which events are awake.
package systems

import (
	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Engine is a running world.
type Engine struct {
	state.World
	Rules *Rules
	// Halt is the error after which the world no longer ticks.
	Halt error
	// OnChange, if set, hears of every change once it is made.
	OnChange func(Change)

	log   zerolog.Logger
	frame *frame
	team  team
	// profile is nil unless the world is being timed.
	profile *profile
	grown   [poolCount]int
	// starting is set while the world is made, when a pool may grow unremarked.
	starting bool
	dormant  dormant
	mapSum   uint64
	// turns lists the AI countries by the day of their turn.
	turns [daysPerTurn][]state.CountryID

	// choicesPassed says that a pending choice may be an AI's to answer.
	choicesPassed bool

	// cause is the name of the rule that is running, or "".
	cause     string
	causeKind defs.Kind
	queue     queue
	// picked, due and bill are working space for events, timers and payments.
	bill     []fixed.Num
	picked   []state.Holder
	due      []state.Key
	picking  picking
	expiring [2]expiring
	// trialLinks heads the links of a building that the AI is only trying out.
	trialLinks int32
}

// context is what a script can reach besides its holder.
type context struct {
	*Engine
	// rule and rolls are the running rule, and its rolls for this holder today;
	// rolls is negative until it is first needed.
	rule  ruleID
	rolls int64
	// winners is a stack of the groups met by the stats that are being read.
	winners []winner
}

type (
	frame = script.Frame[context, state.Holder]
	value = script.Value[context, state.Holder]
	test  = script.Test[context, state.Holder]
	list  = script.List[context, state.Holder]
	step  = script.Step[context, state.Holder]
	place = script.Place[context, state.Holder]
)

// at points the engine's frame at a holder, for evaluating a rule's expressions.
func (e *Engine) at(h state.Holder, level int32) *frame {
	f := e.frame
	f.This, f.Params[0] = int64(h), int64(whole(level))
	return f
}

// passes reports whether a condition holds. One that was left out does.
func passes(f *frame, condition test) bool { return condition == nil || condition(f) }

// Controller returns the country that a holder is or belongs to, or 0.
func Controller(e *Engine, scope defs.Scope, h state.Holder) state.CountryID {
	switch scope {
	case defs.ScopeProvince:
		return e.Provinces.Owner[h]
	case defs.ScopeCountry:
		return state.CountryID(h)
	}
	return 0
}

// BeginDay advances the date.
func BeginDay(e *Engine) {
	e.Date++
	e.Tick++
	e.Rolls.Table.Clear()
	e.Buildings.NextFrame()
	e.TradeGoods.NextFrame()
	e.Modifiers[defs.ScopeProvince].NextFrame()
}
