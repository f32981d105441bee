package sim

import (
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// Apply is [World.Apply] for a rule that plays a country. The command is judged and paid for
// as a player's is, and its work counts toward the tick's limits. If it is accepted, the hooks and
// events that it and the rule's earlier effects set off run before Apply returns.
//
// It is part of the tick, so a recording takes no note of it, and a replay needs the same rule.
// From [Options.OnChange] or [Options.OnLog] it gives [ErrBusy]. To allocate nothing, ask
// [Judge] first, and pass a pointer to a command that outlives the tick.
func (do *Effects) Apply(c Command) error {
	w, e := do.open()
	switch {
	case w.observers > 0 || w.reading():
		return ErrBusy
	case e.Halt != nil:
		return e.Halt
	}
	command, err := w.resolve(c)
	if err != nil {
		return err
	}
	var verdict verbs.Verdict
	systems.Interject(e, func() { verdict = verbs.Apply(e, command) })
	if e.Halt != nil || verdict == verbs.Accepted {
		return e.Halt
	}
	return w.refusal(command)
}

// reading reports whether a query is under way, as in a loop over [World.Candidates].
func (w *World) reading() bool { return w.engine.Frame.Host.Aside }
