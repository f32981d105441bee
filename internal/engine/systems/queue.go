package systems

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// The limits that stop a runaway rule. They count within one tick or one command.
const (
	depthLimit     = 64
	chainPerHolder = 1000
	// waitingLimit keeps a runaway in a very large world from exhausting memory first.
	waitingLimit = 1 << 24
)

type jobKind uint8

const (
	jobEvent jobKind = iota
	jobBuilt
	jobRemoved
	jobExpired
	jobConquered
)

// job is a hook or an event that waits for the running script to end.
type job struct {
	holder   state.Holder
	previous state.CountryID
	level    int32
	id       uint16
	kind     jobKind
	depth    uint8
}

// queue is a ring of jobs.
type queue struct {
	jobs       []job
	head, used int
	// depth is that of the running job, and chained counts toward chainLimit.
	depth   uint8
	chained int
}

func (q *queue) Len() int { return q.used }
func (q *queue) Cap() int { return len(q.jobs) }

func (q *queue) reserve(capacity int) {
	jobs := make([]job, capacity)
	copy(jobs[copy(jobs, q.jobs[q.head:]):], q.jobs[:q.head])
	q.jobs, q.head = jobs, 0
}

func (q *queue) index(offset int) int {
	if i := q.head + offset; i < len(q.jobs) {
		return i
	}
	return q.head + offset - len(q.jobs)
}

// RenewLimits starts the count of the limits afresh, for a tick or a command.
func RenewLimits(e *Engine) { e.queue.chained, e.frame.Fuel = 0, tickFuel(e) }

func chainLimit(e *Engine) int {
	holders := len(e.All(defs.ScopeProvince)) + len(e.All(defs.ScopeCountry))
	return chainPerHolder * min(max(1, holders), 1<<21)
}

func enqueue(e *Engine, j job) {
	q := &e.queue
	j.depth = q.depth + 1
	switch q.chained++; {
	case e.Halt != nil:
	case j.depth > depthLimit:
		halt(e, j.rule(e), "hooks and events set each other off more than %d deep", depthLimit)
	case q.chained > chainLimit(e) || q.used >= waitingLimit:
		halt(e, j.rule(e), "%d hooks and events were set off at once", q.chained)
	default:
		if q.used == len(q.jobs) {
			q.reserve(e.grow(poolHooks, q.used))
		}
		q.jobs[q.index(q.used)] = j
		q.used++
	}
}

func (j job) rule(e *Engine) ruleID {
	switch r := e.Rules; j.kind {
	case jobEvent:
		return r.events[j.id].rule
	case jobExpired:
		return r.modifiers[j.id].rule
	case jobConquered:
		return r.events[r.pulses[defs.OnOwnerChanged][0]].rule
	default:
		return r.buildings[j.id].rule
	}
}

// halt stops the world for good. It blames the running rule, or if no rule is
// running, the one that was about to be set off.
func halt(e *Engine, next ruleID, format string, limit int) {
	if e.Halt != nil {
		return
	}
	name := e.Rules.lucky[next].definition
	if e.cause != "" && e.cause != name {
		name = e.cause + ", which sets off " + name
	}
	e.Halt = fmt.Errorf("runaway rule %s: on %s %s", name, e.Date, fmt.Sprintf(format, limit))
}

func checkFuel(e *Engine, name string) {
	if e.frame.Fuel < 0 && e.Halt == nil {
		e.Halt = fmt.Errorf("runaway rule in %s: on %s scripts went over the limit of work in a day, which is %d", name, e.Date, tickFuel(e))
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
	e.profile.begin(NoPhase)
}

// Drain runs the waiting hooks and events, and those that they set off.
func Drain(e *Engine) {
	q := &e.queue
	for q.used > 0 && e.Halt == nil {
		j := q.jobs[q.head]
		q.head, q.depth = q.index(1), j.depth
		q.used--
		switch r := e.Rules; j.kind {
		case jobEvent:
			startFired(e, defs.EventID(j.id), j.holder)
		case jobConquered:
			startConquered(e, j.holder, j.previous)
		case jobBuilt:
			run(e, j.rule(e), r.buildings[j.id].onBuilt, j.holder, j.level)
		case jobRemoved:
			run(e, j.rule(e), r.buildings[j.id].onRemoved, j.holder, j.level)
		case jobExpired:
			run(e, j.rule(e), r.modifiers[j.id].onExpire, j.holder, j.level)
		}
	}
	q.used, q.depth = 0, 0
}

// run runs one script of a rule.
func run(e *Engine, rule ruleID, do step, h state.Holder, level int32) {
	f := enter(e, rule, h, level)
	announce(e)
	if do != nil {
		do(f)
	}
	leave(e)
}

// enter makes a rule the running one, until leave.
func enter(e *Engine, rule ruleID, h state.Holder, level int32) *frame {
	f := e.at(h, level)
	f.Host.rule, f.Host.rolls = rule, -1
	e.cause, e.causeKind = e.Rules.lucky[rule].definition, e.Rules.lucky[rule].kind
	return f
}

func announce(e *Engine) {
	f := e.frame
	e.tell(RuleRan, e.Rules.lucky[f.Host.rule].scope, state.Holder(f.This), e.cause, 0, 0)
}

func leave(e *Engine) {
	f := e.frame
	if f.Host.rolls > 0 {
		storeRolls(e, state.NewKey(f.Host.rule, state.Holder(f.This)), uint32(f.Host.rolls))
	}
	checkFuel(e, e.cause)
	e.cause, e.causeKind = "", ""
}

// RunNative runs a rule that is written in Go, and then what it set off. Index is
// its place in [Setup.Native].
func RunNative(e *Engine, index int, name string, rule func()) {
	if e.Halt == nil {
		e.profile.begin(PhaseNative)
		outer := e.profile.enter(siteID(len(e.Rules.sites) + index))
		e.cause = name
		rule()
		e.cause = ""
		e.profile.leave(outer)
		Drain(e)
	}
}
