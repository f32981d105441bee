package systems

import (
	"cmp"
	"fmt"

	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
)

// The limits that stop a runaway rule. They count within one tick or one command.
const (
	depthLimit     = 64
	chainPerHolder = 1000
	// waitingLimit keeps a runaway in a very large world from exhausting memory first.
	waitingLimit = 1 << 24
	// entryLimit is the most entries of one keyed variable.
	entryLimit = 1 << 23
	// EntityLimit is the most entities of one kind, and allEntitiesLimit of all kinds.
	EntityLimit      = 2_000_000
	allEntitiesLimit = 4_000_000
	// stepLimit is the most steps in the routes of one kind.
	stepLimit = 1 << 25
	// countryLimit is as many as a world may have for one more to be founded.
	countryLimit = 100_000
)

// RenewLimits starts the count of the limits afresh, for a tick or a command. Nothing that was
// worked out before it spares it work, so a world that has just been loaded uses the same.
func RenewLimits(e *Engine) {
	e.queue.chained, e.Frame.Fuel = 0, e.TickFuel()
	e.Unsettled.Store(0)
	wroteAll(e)
}

func chainLimit(e *Engine) int { return chainPerHolder * min(max(1, e.Holders()), 1<<21) }

// halt stops the world for good. It blames the running rule, or if no rule is
// running, the one that was about to be set off.
func halt(e *Engine, next rules.RuleID, format string, limit int) {
	if e.Halt != nil {
		return
	}
	name := e.Rules.Runnable[next].Definition
	if e.cause != "" && e.cause != name {
		name = e.cause + ", which sets off " + name
	}
	e.Halt = fmt.Errorf("runaway rule %s: on %s %s", name, e.Date, fmt.Sprintf(format, limit))
}

// exceed stops the world for good, because the running rule has made too many of something.
func exceed(e *Engine, format, what string, limit int) {
	if e.Halt == nil {
		e.Halt = fmt.Errorf("runaway rule %s: on %s %s", cmp.Or(e.cause, "of the engine"), e.Date, fmt.Sprintf(format, what, limit))
		e.Frame.Fuel = -1 // so that its loops end
	}
}

// CheckFuel halts the world, with a name to blame, if it is over its limit of work.
func CheckFuel(e *Engine, name string) {
	if e.Frame.Fuel < 0 && e.Halt == nil {
		e.Halt = fmt.Errorf("runaway rule in %s: on %s scripts went over the limit of work in a day, which is %d", name, e.Date, e.TickFuel())
	}
}

// Abandon halts a world whose tick or command was cut short by a panic.
func Abandon(e *Engine) {
	where := ""
	if e.cause != "" {
		where = " in the rule " + e.cause
	}
	if e.Halt == nil {
		e.Halt = fmt.Errorf("the world has halted: on %s a panic%s cut a tick or a command short", e.Date, where)
	}
	e.cause, e.causeKind, e.queue.used, e.queue.depth = "", "", 0, 0
	e.dying = victim{}
	e.Profile.Begin(profile.NoPhase)
}
