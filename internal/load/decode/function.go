package decode

import (
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// paramList is what a rule has for its key params. It is sound if that has no fault.
type paramList struct {
	params []defs.Param
	sound  bool
}

var paramTexts = ListOf(Text)

// readParams reads the params of the rule r, once.
func readParams(l *Load, r Rule) paramList {
	list, done := l.params[r.of]
	if done {
		return list
	}
	written := r.of.Table.Get("params")
	texts, ok := paramTexts.Read(l, written)
	list.sound = ok && len(texts) == len(written.Items) && l.canJudge(r)
	for i := 0; list.sound && i < len(texts); i++ {
		item := written.Items[i]
		r.params = l.Names.Params(list.params)
		// The list would be checked before the functions that it may call are known.
		if words := strings.Fields(ident.Fold(texts[i])); r.of.Kind != defs.KindAction && len(words) > 1 && words[1] == "in" {
			l.Errorf(item.Span, `only an action chooses from a list; write "%s: TYPE"`, words[0])
			list.sound = false
			break
		}
		param, faults := dialect.CheckParam(texts[i], l.context(r, item))
		l.report(r, item, faults)
		list.params, list.sound = append(list.params, param), len(faults) == 0
	}
	if !list.sound {
		list.params = nil
	}
	l.params[r.of] = list
	return list
}

func paramsKey[T any](at func(*T) *[]defs.Param) Field[T] {
	return judged(dependent("params", paramTexts.Shape, func(l *Load, _ *tree.Value, into *T) {
		*at(into) = l.params[l.Rule.of].params
	}, func(l *Load, _ *T) JSONValue {
		written := l.Rule.of.Table.Get("params")
		if written == nil {
			return nil
		}
		texts, _ := paramTexts.Read(l, written)
		return paramTexts.show(l, texts)
	}), paramTexts)
}

var result = scriptOf(nil, "an expression in quotes", tree.String, tree.Number, tree.Bool)

var functionFields = NewRecord("a function",
	Key("scope", anyScope, func(f *defs.Function) *defs.Scope { return &f.Scope }),
	paramsKey(func(f *defs.Function) *[]defs.Param { return &f.Params }),
	Key("do", statements, func(f *defs.Function) **defs.Script { return &f.Do }),
	dependent("value", result.Shape, func(l *Load, v *tree.Value, f *defs.Function) {
		lost := f.Do == nil && l.Rule.of.Table.Get("do") != nil
		if value, ok := under(result, func(r *Rule) { r.after, r.broken = f.Do, r.broken || lost }).Read(l, v); ok {
			f.Value = value
		}
	}, func(l *Load, f *defs.Function) JSONValue { return showScript(l, f.Value) }),
).From(defs.Function{Scope: defs.ScopeWorld}).Checked(func(l *Load, v *tree.Value, f *defs.Function) {
	switch do, value := v.Get("do"), v.Get("value"); {
	case l.Rule.unused || v.Incomplete:
	case do == nil && value == nil:
		l.Errorf(v.Span, `a function needs the key "value" or "do"`)
	case f.Do != nil && (value == nil || f.Value != nil):
		warnOfUnread(l, partsOf(do)[0], f.Do, f.Value)
	}
})

// settleCalls gives scripts the parameters of each event, and the body of each function.
func settleCalls(l *Load) {
	for _, d := range l.Kind(defs.KindEvent).Definitions {
		if entry := d.Entry; ruleOf(l, d).broken {
			entry.Broken = true
			l.Names.Add(entry)
		}
		l.Names.DescribeEvent(d.Entry, l.params[d].params)
	}
	l.Names.LoadFunctions(func(e dialect.Entry) (defs.Function, bool) {
		defer func(outer Rule) { l.Rule = outer }(l.Rule)
		d, f := l.Definition(e.Kind, e.Number), functionFields.defaults
		l.Rule = ruleOf(l, d)
		functionFields.Decode(l, d.Table, &f)
		lacks := func(key string, s *defs.Script) bool { return s == nil && d.Table.Get(key) != nil }
		return f, !lacks("do", f.Do) && !lacks("value", f.Value) && (f.Do != nil || f.Value != nil) && !d.Table.Incomplete
	})
	for _, d := range l.Kind(defs.KindFunction).Definitions {
		l.Names.Function(d.Entry)
	}
}
