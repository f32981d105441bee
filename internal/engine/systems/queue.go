package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// job is what waits for the running script to end: a hook if it has do, else the
// events of a pulse if it has one, else an event.
type job struct {
	do     rules.Step
	holder state.Ref
	rule   rules.RuleID
	event  defs.EventID
	pulse  defs.Pulse
	depth  uint8
}

// queue is a ring of jobs, with their arguments.
type queue struct {
	state.Pool
	jobs       []job
	args       state.ArgList
	head, used int
	// depth is that of the running job, and chained counts toward chainLimit.
	depth   uint8
	chained int
}

func (q *queue) Len() int { return q.used }
func (q *queue) Cap() int { return len(q.jobs) }

func (q *queue) reserve(capacity int) {
	jobs, args := make([]job, capacity), state.ArgList{Width: q.args.Width}
	args.Reserve(capacity)
	for i := range q.used {
		moved := q.args.Get(q.index(i))
		jobs[i] = q.jobs[q.index(i)]
		args.Set(i, &moved)
	}
	q.jobs, q.args, q.head = jobs, args, 0
}

// reserveHooks gives the queue room for a job from each holder, but for entities that can set off none.
func reserveHooks(e *Engine) {
	if r := e.Rules; !r.Needs.Hooks && !r.Needs.ExpiryHooks && len(r.Events) <= 1 {
		return
	}
	jobs, fires := e.allRoom(), e.Rules.Needs.Fires || e.native && len(e.Rules.Events) > 1
	for _, scope := range e.Housed[defs.ScopeWorld+1:] {
		if !fires && !e.Rules.HasHooks(scope) {
			jobs -= e.Tables[scope].Cap()
		}
	}
	if jobs > e.queue.Cap() {
		e.queue.reserve(jobs)
	}
}

func (q *queue) index(offset int) int {
	if i := q.head + offset; i < len(q.jobs) {
		return i
	}
	return q.head + offset - len(q.jobs)
}

// hook sets off a script of a rule, if it has one, with a level as its argument.
func hook(e *Engine, rule rules.RuleID, do rules.Step, h state.Row, level int32) {
	if do != nil {
		holder := e.Tables[e.Rules.Runnable[rule].Scope].Ref(h)
		enqueue(e, job{do: do, rule: rule, holder: holder}, &state.Args{int64(rules.Whole(level))})
	}
}

// pulse sets off the events of a pulse for one holder, if its scope has any.
func pulse(e *Engine, of defs.Pulse, scope defs.Scope, h state.Row, arg int64) {
	if first := e.Rules.Scopes[scope].First[of]; first != 0 {
		enqueue(e, job{rule: first, pulse: of, holder: e.Tables[scope].Ref(h)}, &state.Args{arg})
	}
}

func enqueue(e *Engine, j job, args *state.Args) {
	q := &e.queue
	j.depth = q.depth + 1
	switch q.chained++; {
	case e.Halt != nil:
	case j.depth > depthLimit:
		halt(e, j.rule, "hooks and events set each other off more than %d deep", depthLimit)
	case q.chained > chainLimit(e) || q.used >= waitingLimit:
		halt(e, j.rule, "%d hooks and events were set off at once", q.chained)
	default:
		if q.used == len(q.jobs) {
			q.reserve(e.grow(&q.Pool, q.used))
		}
		q.jobs[q.index(q.used)] = j
		q.args.Set(q.index(q.used), args)
		q.used++
	}
}

// Drain runs the waiting hooks and events, and those that they set off.
func Drain(e *Engine) {
	q := &e.queue
	for q.used > 0 && e.Halt == nil {
		j, args := q.jobs[q.head], q.args.Get(q.head)
		q.head, q.depth = q.index(1), j.depth
		q.used--
		switch h, scope := j.holder.Row(), e.Rules.Runnable[j.rule].Scope; {
		case !e.Tables[scope].Alive(j.holder):
		case j.do != nil:
			run(e, j.rule, j.do, h, &args)
		case j.pulse != defs.OnFire:
			startPulse(e, j.pulse, scope, j.holder, &args)
		default:
			startFired(e, j.event, h, &args)
		}
	}
	q.used, q.depth = 0, 0
}
