package defs

import (
	"cmp"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/ident"
)

const english = "en"

// In returns the same set, with [Set.Text] in a language such as "de" or "pt-BR".
// It copies no definitions. The result is false if no mod has text in that
// language or a broader one; English always counts.
func (s *Set) In(language string) (*Set, bool) {
	in := *s
	in.languages = nil
	known := language == ""
	for tag := strings.ReplaceAll(ident.Fold(language), "_", "-"); tag != ""; tag = tag[:max(0, strings.LastIndexByte(tag, '-'))] {
		in.languages = append(in.languages, tag)
		known = known || tag == english || s.Locales[tag] != nil
	}
	return &in, known
}

// Text returns what to display for a key: the text in the set's language, else in
// a broader one ("pt" for "pt-BR"), else in English, else name, else the ID. Pass
// the thing's own Name as name.
//
// A key is a kind, a dot and a string ID: "building.base:farm", "province.12",
// "country.red", or for an event's option, "option.base:outbreak.quarantine".
func (s *Set) Text(key, name string) string {
	folded := ident.Fold(key)
	for _, language := range s.languages {
		if text := s.Locales[language][folded]; text != "" {
			return text
		}
	}
	_, id, _ := strings.Cut(key, ".")
	return cmp.Or(s.Locales[english][folded], name, id)
}
