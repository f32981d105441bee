package decode

import (
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// prose is a key whose text has values in braces. The function gives the key of [defs.Set.Text]
// for what it belongs to.
func prose[T any](part string, key func(*Load, *T) string) Field[T] {
	return judged(dependent(part, Text.Shape, func(l *Load, v *tree.Value, into *T) {
		if text := readText(l, l.Rule, v); text != nil && !l.Rule.unused {
			Put(&l.Set.Descriptions, "", ProseKey(part, key(l, into)), text)
			l.described[ProseKey(part, key(l, into))] = strings.Clone(v.Text)
		}
	}, func(l *Load, from *T) JSONValue {
		source := l.described[ProseKey(part, key(l, from))]
		if source == "" && part != "description" {
			return nil
		}
		return Text.show(l, source)
	}), Text)
}

// IsProse reports whether the key of a definition named part has values in braces.
func IsProse(part string) bool { return part == "description" || part == "title" || part == "outcome" }

// ProseKey returns the key of [defs.Set.Description] for such a part of what has a key.
func ProseKey(part, key string) string {
	if part == "description" {
		return key
	}
	return part + "." + key
}

// Describe takes v as a translation of some prose of d, or of one of its options.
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
