package defs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

const english = "en"

// mostMatches bounds the related languages that a text is sought in.
const mostMatches = 8

// In returns the same set, with [Set.Text] in a language such as "de" or "pt-BR".
// It copies no definitions. The result is false if no mod has text in that
// language, a close one or a broader one; English always counts.
func (s *Set) In(language string) (*Set, bool) {
	in := *s
	in.languages = nil
	if language == "" {
		return &in, true
	}
	name := strings.ReplaceAll(ident.Fold(language), "_", "-")
	in.languages = append([]string{name}, s.closeTo(name)...)
	// Going by the name serves one that is no language tag, such as "pirate-north".
	for end := strings.LastIndexByte(name, '-'); end > 0; end = strings.LastIndexByte(name[:end], '-') {
		in.languages = append(in.languages, name[:end])
	}
	return &in, slices.ContainsFunc(in.languages, func(each string) bool { return each == english || s.Locales[each] != nil })
}

// closeTo returns the set's languages that suit a reader of name better than English, best first.
func (s *Set) closeTo(name string) (matches []string) {
	want, err := language.Parse(name)
	if err != nil {
		return nil
	}
	names, tags := []string{english}, []language.Tag{language.English}
	for _, each := range slices.Sorted(maps.Keys(s.Locales)) {
		if tag, err := language.Parse(each); err == nil && each != english && each != name {
			names, tags = append(names, each), append(tags, tag)
		}
	}
	for len(matches) < mostMatches {
		_, best, confidence := language.NewMatcher(tags).Match(want)
		if best == 0 || confidence < language.High {
			break
		}
		matches = append(matches, names[best])
		names, tags = slices.Delete(names, best, best+1), slices.Delete(tags, best, best+1)
	}
	return matches
}

// Text returns what to display for a key: the text in the set's language, else in
// a close or broader one ("zh-Hant" for "zh-TW", "pt" for "pt-BR"), else in English,
// else name, else the ID. Pass the thing's own Name as name.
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

// Description returns the description of what has a key, or nil. It takes keys and
// chooses a language as [Set.Text] does. Its values see the rule's holder and parameters.
// With "title." or "outcome." before the key, it returns that text instead.
func (s *Set) Description(key string) Text {
	folded := ident.Fold(key)
	for _, language := range slices.Concat(s.languages, []string{english, ""}) {
		if text := s.Descriptions[language][folded]; text != nil {
			return text
		}
	}
	return nil
}
