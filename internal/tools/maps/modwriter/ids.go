package modwriter

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

const (
	// longestID is in characters. With each escaped, an ID is still within maxKey.
	longestID = 24
	// longestName is in bytes.
	longestName = 48
)

// idSet holds the folded IDs that are taken, each with the last number that was put after it, or 1.
type idSet map[string]int

// claim returns text as an ID that fits in a key, and that no other has in any case.
// The number that sets it apart is at least from.
func (s idSet) claim(text string, from int) string {
	if len(key(text)) > maxKey-len("_65000") {
		text = fmt.Sprintf("%.*s", longestID, text)
	}
	id := text
	for stem := ident.Fold(text); s[ident.Fold(id)] > 0; {
		s[stem] = max(s[stem]+1, from)
		id = text + "_" + strconv.Itoa(s[stem])
	}
	s[ident.Fold(id)] = 1
	return id
}

// nameSet hands out the names of a mod's definitions.
type nameSet struct {
	own idSet
	// base holds the base game's names, which one of the mod's would hide from scripts.
	base idSet
}

// claim returns a name for the source's text that means nothing else to a script. One
// that would, or would be no name, gets the prefix.
func (s nameSet) claim(text, prefix string) string {
	name := strings.Join(strings.FieldsFunc(strings.Join(wordsOf(text), "_"), func(r rune) bool {
		return r == '_' || !ident.Valid("_"+string(r))
	}), "_")
	name = strings.TrimRight(name[:min(len(name), longestName)], "_")
	if !ident.Valid(name) || s.base[name] > 0 || dialect.IsBuiltIn(name) {
		name = prefix + "_" + cmp.Or(name, "other")
	}
	return s.own.claim(name, 2)
}

// wordsOf returns the runs of letters and digits in text, in lower case and without accents.
func wordsOf(text string) []string {
	bare := strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	return strings.FieldsFunc(bare, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
}
