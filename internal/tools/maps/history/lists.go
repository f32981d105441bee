package history

import (
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// scanList reads a .yml file: a line such as l_english:, and then lines such as
// KEY:0 "Text". It is not YAML, and a YAML parser refuses most real ones.
func (s *search) scanList(file, text string) {
	// The file's name gives the language too, and serves until a heading does.
	language, headed := "", false
	if name := strings.ToLower(stem(file)); strings.Contains(name, "l_") {
		language = languageTag(name[strings.LastIndex(name, "l_")+2:])
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		key, rest, ok := strings.Cut(line, ":")
		if !ok {
			continue
		}
		key = strings.TrimSpace(key)
		if word, isHeading := heading(key, rest); isHeading {
			if language, headed = languageTag(word), true; language == "" && s.first {
				s.left.add("localisation in languages that have no known tag", 1)
			}
			continue
		}
		if !s.wanted[key] {
			continue
		}
		if language == "" {
			if !headed {
				s.warnOnce("localisation files with no heading such as l_english:, left out", at(file, number))
				return
			}
			continue
		}
		if quoted, ok := betweenQuotes(rest); ok {
			s.keep(language, key, entry{quoted, file, number})
		} else {
			s.warnings.Add("names that are not between straight double quotes, left out", at(file, number)+": "+pdx.Quote(key))
		}
	}
}

// heading gives the language's word, if a line is such as l_english:.
func heading(key, rest string) (string, bool) {
	if len(key) < 3 || !strings.EqualFold(key[:2], "l_") {
		return "", false
	}
	rest = strings.TrimLeft(rest, "0123456789 \t\n")
	return key[2:], rest == "" || rest[0] == '#'
}

// betweenQuotes finds the text of a line. Quotes within it need no escape, so it ends at
// the first quote that only a comment follows, or failing that at the last.
func betweenQuotes(rest string) (string, bool) {
	before, text, ok := strings.Cut(rest, `"`)
	if !ok || strings.Contains(before, "#") {
		return "", false
	}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			if after := strings.TrimLeft(text[i+1:], " \t\n"); after == "" || after[0] == '#' {
				return text[:i], true
			}
		}
	}
	end := strings.LastIndexByte(text, '"')
	return text[:max(end, 0)], end >= 0
}
