package paradox

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// tokenPattern matches a comment, a string, a mark or a word.
var tokenPattern = regexp.MustCompile(`#.*|"[^"]*"|[{}=]|[^\s{}=#",]+`)

type token struct {
	text string
	line int
}

func tokenize(text string) []token {
	var tokens []token
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		for _, word := range tokenPattern.FindAllString(line, -1) {
			if word[0] != '#' {
				tokens = append(tokens, token{foldID(word), number})
			}
		}
	}
	return tokens
}

// waterKeys are the keys of default.map that list water.
var waterKeys = []string{"sea_starts", "sea_zones", "impassable_seas", "river_provinces", "lakes"}

// span is the provinces numbered first to last.
type span struct{ first, last int64 }

// readSeas marks the seas and lakes that a default.map lists, and ignores its other keys.
func readSeas(path string, defs *definitions, notes *pdx.Warnings) error {
	if path == "" {
		return nil
	}
	text, err := readText(path, notes)
	if err != nil {
		return err
	}
	var seas, lakes []span
	tokens, depth := tokenize(text), 0
	for i, key := range tokens {
		switch key.text {
		case "{":
			depth++
		case "}":
			depth = max(0, depth-1)
		}
		if !slices.Contains(waterKeys, key.text) {
			continue
		}
		if depth > 0 {
			notes.Add("lists of water inside another block, skipped", fmt.Sprintf("default.map:%d", key.line))
			continue
		}
		ids, spanned, err := parseWater(key.text, tokens[i+1:])
		if err != nil {
			return fmt.Errorf("%s:%d: %s %w", path, key.line, key.text, err)
		}
		lake := key.text == "lakes"
		if lake {
			lakes = append(lakes, spanned...)
		} else {
			seas = append(seas, spanned...)
		}
		for _, id := range ids {
			if index, ok := defs.find(strings.Trim(id.text, `"`)); ok {
				p := &defs.provinces[index]
				p.Sea, p.Lake = true, p.Lake || lake
			} else {
				notes.Add("seas and lakes that are not defined, skipped", fmt.Sprintf("%s at default.map:%d", pdx.Quote(id.text), id.line))
			}
		}
	}
	seas, lakes = merge(seas), merge(lakes)
	for i := range defs.provinces {
		p := &defs.provinces[i]
		if number, err := strconv.ParseInt(p.ID, 10, 64); err == nil {
			p.Lake = p.Lake || covers(lakes, number)
			p.Sea = p.Sea || p.Lake || covers(seas, number)
		}
	}
	return nil
}

// parseWater reads what follows a key, which is either IDs or one span.
func parseWater(key string, tokens []token) ([]token, []span, error) {
	skip := func(word string) bool {
		found := len(tokens) > 0 && tokens[0].text == word
		if found {
			tokens = tokens[1:]
		}
		return found
	}
	skip("=")
	ranged, listed := skip("range"), skip("list")
	opened := skip("{")
	end := slices.IndexFunc(tokens, func(t token) bool { return t.text == "}" || t.text == "{" || t.text == "=" })
	if !opened || end < 0 || tokens[end].text != "}" {
		return nil, nil, fmt.Errorf("lacks a brace; write it as %s = { 1 2 3 }", key)
	}
	ids := tokens[:end]
	// Crusader Kings II writes its ranges without the word.
	ranged = ranged || key == "sea_zones" && !listed && len(ids) == 2
	if !ranged || len(ids) == 0 {
		return ids, nil, nil
	}
	first, errFirst := strconv.ParseInt(ids[0].text, 10, 64)
	last, errLast := strconv.ParseInt(ids[len(ids)-1].text, 10, 64)
	if len(ids) > 2 || errFirst != nil || errLast != nil || first > last {
		return nil, nil, fmt.Errorf("is not a range; write %s = RANGE { 5 9 } with the lower number first, or use LIST", key)
	}
	return nil, []span{{first, last}}, nil
}

// merge sorts spans and joins those that overlap.
func merge(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	var merged []span
	for _, s := range spans {
		if n := len(merged) - 1; n >= 0 && s.first <= merged[n].last {
			merged[n].last = max(merged[n].last, s.last)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

func covers(merged []span, number int64) bool {
	i, _ := slices.BinarySearchFunc(merged, number, func(s span, n int64) int { return cmp.Compare(s.last, n) })
	return i < len(merged) && merged[i].first <= number
}
