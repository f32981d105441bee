package sim

import (
	"iter"

	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// draft is resolve for an action that may lack arguments.
func (w *World) draft(c Command) (verbs.Command, error) {
	if c == nil {
		return w.resolve(c)
	}
	return w.resolve(partial{c})
}

type partial struct{ Command }

func (c partial) request(w *World) (verbs.Request, error) {
	request, err := c.Command.request(w)
	request.Partial = true
	return request, err
}

// Candidates yields what is in the list of one parameter of an action, given the command's
// earlier arguments. It yields nothing if there is no list. The world must not change meanwhile.
func (w *World) Candidates(c Command, param int) iter.Seq[Datum] {
	return func(yield func(Datum) bool) {
		command, err := w.draft(c)
		if err != nil {
			return
		}
		e := &w.engine.World
		if params := verbs.Params(e, command); uint(param) < uint(len(params)) && params[param].Each != nil {
			defer e.Return(e.Borrow())
			p := &params[param]
			p.Each(verbs.TermsOf(e, command).Frame, func(raw int64) bool { return yield(datumOf(p.Type, raw)) })
		}
	}
}
