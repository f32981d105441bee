package suite

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Step is one step of a [Test], with the fields of a mods.Step.
type Step struct {
	// Command has the keys of a command that are written, in lower case.
	Command      map[string]string
	Refused      string
	Days, Months int
	Reload       bool
	Do, Expect   string

	// Action is the value of the key that says what the step does.
	Action *tree.Value
}

var stepFields = decode.NewRecord("a step",
	decode.Key("command", commandFields.Codec(), func(s *Step) *map[string]string { return &s.Command }),
	decode.Key("refused", decode.Phrase, func(s *Step) *string { return &s.Refused }),
	decode.Key("days", decode.Whole(0, defs.MaxDays), func(s *Step) *int { return &s.Days }),
	decode.Key("months", decode.Whole(0, defs.MaxDays/defs.DaysPerYear*12), func(s *Step) *int { return &s.Months }),
	decode.Key("reload", decode.Flag, func(s *Step) *bool { return &s.Reload }),
	decode.Key("do", decode.Phrase, func(s *Step) *string { return &s.Do }),
	decode.Key("expect", decode.Phrase, func(s *Step) *string { return &s.Expect }),
).Checked(func(l *decode.Load, v *tree.Value, s *Step) {
	actions := slices.DeleteFunc(slices.Clone(v.Items), func(item *tree.Value) bool { return item.Key == "refused" })
	switch refused := v.Get("refused"); {
	case len(actions) > 1:
		l.Errorf(actions[1].KeySpan, "a step does one thing, but this has both %s and %s; make it two steps", actions[0].Key, actions[1].Key)
	case v.Incomplete:
	case refused != nil && v.Get("command") == nil:
		l.Errorf(refused.KeySpan, "refused belongs in the step that has the command")
	case len(actions) == 0:
		l.Errorf(v.Span, "a step needs one of command, days, months, reload, do and expect")
	case actions[0].Key == "reload" && actions[0].Kind == tree.Bool && !s.Reload:
		l.Errorf(actions[0].Span, "reload must be true; leave the step out if it is not wanted")
	}
	if len(actions) > 0 {
		s.Action = actions[0]
	}
})

var commandFields = func() decode.Record[map[string]string] {
	var fields []decode.Field[map[string]string]
	for _, each := range verbs.Fields {
		if each.Name == "args" || each.Name == "entity" || each.Flag {
			continue
		}
		f := commandKey(each.Name, decode.Phrase)
		f.Required = each.Name == "type" || each.Name == "country"
		fields = append(fields, f)
	}
	return decode.NewRecord("a command", append(fields, commandKey("entity", decode.Phrase), commandKey("args", arguments), commandKey("ai", flag))...)
}()

func commandKey(name string, c decode.Codec[string]) decode.Field[map[string]string] {
	return decode.Field[map[string]string]{
		Member: shape.Member{Key: name, Shape: c.Shape},
		Read: func(l *decode.Load, v *tree.Value, into *map[string]string) {
			if *into == nil {
				*into = map[string]string{}
			}
			(*into)[name], _ = c.Read(l, v)
		},
	}
}

// flag reads true or false, as an order has it.
var flag = decode.Codec[string]{
	Shape: decode.Flag.Shape,
	Read: func(l *decode.Load, v *tree.Value) (string, bool) {
		on, ok := decode.Flag.Read(l, v)
		return string(verbs.FlagOf(on)), ok
	},
}

// arguments reads those of a command, as the text of a JSON object.
var arguments = decode.Codec[string]{
	Shape: &shape.Shape{Form: shape.Keyed, Item: &shape.Shape{Form: shape.Constant}},
	Read: func(l *decode.Load, v *tree.Value) (string, bool) {
		if !l.Expect(v, `a table such as { target = "blue" }`, tree.Table) {
			return "", false
		}
		args := map[string]decode.JSONValue{}
		for _, item := range v.Items {
			switch name := ident.Fold(item.Key); item.Kind {
			case tree.Number:
				args[name], _ = shape.Literal(l.Report, item, &shape.Shape{Form: shape.Number, Min: fixed.Min, Max: fixed.Max})
			case tree.Bool:
				args[name] = item.Text == "true"
			default:
				l.Expect(item, "a name, a number, or true or false", tree.String)
				args[name] = item.Text
			}
		}
		return string(decode.Marshal(args)), true
	},
}
