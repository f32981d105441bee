package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// Terms are what a menu shows beside a command. [Judge] fills them in, and reuses their lists.
type Terms struct {
	// Cost is that of [World.Cost], and Refund what a [Cancel] gives back.
	Cost, Refund []defs.Held[defs.GoodID, fixed.Num]
	// Days is that of [World.Days].
	Days int
}

// Judge returns the code of the refusal that [World.Apply] would give, or "" if there is none.
// Unless terms is nil, it fills them in, whether or not the command is refused; those of an
// [Unknown] one are empty. It changes nothing. [World.Check] has the refusal's words.
//
// It allocates only to extend the lists of terms, for an [Order], and for what is Unknown.
// It is no method, because putting a command in the interface [Command] allocates.
func Judge[C Command](w *World, c C, terms *Terms) RefusalCode {
	if terms != nil {
		*terms = Terms{Cost: terms.Cost[:0], Refund: terms.Refund[:0]}
	}
	if Command(c) == nil {
		return Unknown
	}
	request, err := c.request(w)
	if err != nil {
		return Unknown
	}
	e := &w.engine.World
	command, err := request.Resolve(e)
	if err != nil {
		return Unknown
	}
	if terms != nil {
		terms.Cost, terms.Refund = verbs.AppendCost(terms.Cost, e, command), verbs.AppendRefund(terms.Refund, e, command)
		terms.Days = verbs.Days(e, command)
	}
	defer e.Return(e.Borrow())
	return RefusalCode(verbs.Judge(e, command))
}
