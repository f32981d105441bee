package mods

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Step is one step of a [Test]. Exactly one of its fields is set, except that
// Refused may go with Command, and that a wait of no time sets none.
type Step struct {
	// Command has the keys of a command that are written, in lower case.
	Command      map[string]string
	Refused      string
	Days, Months int
	Reload       bool
	Do, Expect   string

	// action is the value of the key that says what the step does.
	action *tree.Value
}

// Diagnose returns an error located at a step that [ReadTests] gave. If the step
// has a script and start is not negative, it is at the script's bytes start to end.
func (s Step) Diagnose(message string, start, end int) Diagnostic {
	at := s.action.Span
	if start >= 0 {
		at = s.action.Within(start, end)
	}
	return newDiagnostic(tree.Problem{Span: at, Message: abridge(message)})
}

var stepFields = newRecord("a step",
	key("command", commandFields.codec(), func(s *Step) *map[string]string { return &s.Command }),
	key("refused", phrase, func(s *Step) *string { return &s.Refused }),
	key("days", whole(0, defs.MaxDays), func(s *Step) *int { return &s.Days }),
	key("months", whole(0, defs.MaxDays/defs.DaysPerYear*12), func(s *Step) *int { return &s.Months }),
	key("reload", flag, func(s *Step) *bool { return &s.Reload }),
	key("do", phrase, func(s *Step) *string { return &s.Do }),
	key("expect", phrase, func(s *Step) *string { return &s.Expect }),
).checked(func(l *loader, v *tree.Value, s *Step) {
	actions := slices.DeleteFunc(slices.Clone(v.Items), func(item *tree.Value) bool { return item.Key == "refused" })
	switch refused := v.Get("refused"); {
	case len(actions) > 1:
		l.errorf(actions[1].KeySpan, "a step does one thing, but this has both %s and %s; make it two steps", actions[0].Key, actions[1].Key)
	case v.Incomplete:
	case refused != nil && v.Get("command") == nil:
		l.errorf(refused.KeySpan, "refused belongs in the step that has the command")
	case len(actions) == 0:
		l.errorf(v.Span, "a step needs one of command, days, months, reload, do and expect")
	case actions[0].Key == "reload" && actions[0].Kind == tree.Bool && !s.Reload:
		l.errorf(actions[0].Span, "reload must be true; leave the step out if it is not wanted")
	}
	if len(actions) > 0 {
		s.action = actions[0]
	}
})

var commandFields = newRecord("a command",
	commandKey("type").must(), commandKey("country").must(), commandKey("province"),
	commandKey("building"), commandKey("event"), commandKey("option"), commandKey("action"),
)

func commandKey(name string) field[map[string]string] {
	return field[map[string]string]{
		member: member{key: name, shape: phrase.shape},
		read: func(l *loader, v *tree.Value, into *map[string]string) {
			if *into == nil {
				*into = map[string]string{}
			}
			(*into)[name], _ = phrase.read(l, v)
		},
	}
}
