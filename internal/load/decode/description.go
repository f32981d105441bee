package decode

import (
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// description is the key of that name. The function gives the key of [defs.Set.Description].
func description[T any](key func(*Load, *T) string) Field[T] {
	return judged(dependent("description", Text.Shape, func(l *Load, v *tree.Value, into *T) {
		if text := readText(l, l.Rule, v); text != nil && !l.Rule.unused {
			Put(&l.Set.Descriptions, "", key(l, into), text)
			l.described[key(l, into)] = strings.Clone(v.Text)
		}
	}, func(l *Load, from *T) JSONValue { return Text.show(l, l.described[key(l, from)]) }), Text)
}

// Describe takes v as a translation of the description of d, or of one of its options.
func (l *Load) Describe(d *compose.Definition, language, key string, v *tree.Value) {
	if text := readText(l, ruleOf(l, d), v); text != nil {
		Put(&l.Set.Descriptions, language, key, text)
	}
}

func readText(l *Load, r Rule, v *tree.Value) defs.Text {
	source, ok := Text.Read(l, v)
	if !ok || source == "" || !l.canJudge(r) {
		return nil
	}
	text, faults := dialect.CheckText(source, l.context(r, v))
	l.report(r, v, faults)
	return text
}

// Put sets a text in a table by language and key, which may be nil.
func Put[V any](texts *map[string]map[string]V, language, key string, text V) {
	if *texts == nil {
		*texts = map[string]map[string]V{}
	}
	if (*texts)[language] == nil {
		(*texts)[language] = map[string]V{}
	}
	(*texts)[language][key] = text
}
