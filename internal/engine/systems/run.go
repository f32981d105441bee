package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// run runs one script of a rule.
func run(e *Engine, rule rules.RuleID, do rules.Step, h state.Row, args *state.Args) {
	f := enter(e, rule, h, args)
	announce(e)
	do(f)
	leave(e)
}

// Execute runs checked statements of the world scope, and what they set off.
func Execute(e *Engine, p *script.Program) {
	run(e, rules.ScriptRule, e.Rules.Compiler().Body(p.Root()), state.TheWorld, &noArgs)
	Drain(e)
}

// Act has a holder's country pay for an action, and runs it.
func Act(e *Engine, h state.Row, id defs.ActionID, args *state.Args) {
	a := &e.Rules.Actions[id]
	f := enter(e, a.Rule, h, args)
	announce(e)
	pay(e, e.Tables[a.Scope].Owner[h], a.Cost, billOf(e, a.Cost, f))
	if a.Do != nil {
		a.Do(f)
	}
	leave(e)
}

// RunNative runs a rule that is written in Go, and then what it set off. Index is
// its place in [Setup.Native].
func RunNative(e *Engine, index int, name string, rule func()) {
	if e.Halt == nil {
		e.Profile.Begin(profile.Native)
		outer := e.Profile.Enter(profile.SiteID(len(e.Rules.Sites) + index))
		e.cause = name
		rule()
		CheckFuel(e, name)
		e.cause = ""
		e.Profile.Leave(outer)
		Drain(e)
	}
}

// enter makes a rule the running one, until leave.
func enter(e *Engine, id rules.RuleID, h state.Row, args *state.Args) *rules.Frame {
	rule := &e.Rules.Runnable[id]
	f := e.With(rule.Scope, h, args)
	f.Host.Rule, f.Host.Rolled, f.Host.HolderHash = id, -1, e.Tables[rule.Scope].Hash[h]
	e.cause, e.causeKind = rule.Definition, rule.Kind
	return f
}

func announce(e *Engine) {
	f := e.Frame
	e.tell(RuleRan, e.Rules.Runnable[f.Host.Rule].Scope, state.Row(f.This), e.cause, 0, 0)
}

func leave(e *Engine) {
	if f := e.Frame; f.Host.Rolled > 0 && e.Tables[e.Rules.Runnable[f.Host.Rule].Scope].Alive(state.Ref(f.This)) {
		StoreRolls(e, f.Host.Rule, state.Row(f.This), uint32(f.Host.Rolled))
	}
	CheckFuel(e, e.cause)
	e.cause, e.causeKind = "", ""
}

// StoreRolls sets how often a rule has rolled for a holder today.
func StoreRolls(e *Engine, rule rules.RuleID, h state.Row, count uint32) {
	table, key := e.Rolls.Table, state.NewKey(rule, h)
	i, ok := table.Index(key)
	if !ok {
		if table.Len() == table.Cap() {
			table.Reserve(e.grow(&e.Rolls.Pool, table.Len()))
		}
		i, _ = table.Add(key)
	}
	e.Rolls.Count[i], e.Rolls.Holder[i] = count, e.Tables[e.Rules.Runnable[rule].Scope].Ref(h)
}
