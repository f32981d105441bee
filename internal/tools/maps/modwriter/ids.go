package modwriter

import (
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

// idSet holds the folded IDs that are taken.
type idSet map[string]bool

// claim returns text as an ID that fits in a key, and that no other has in any case.
func (s idSet) claim(text string) string {
	if len(key(text)) > maxKey-len("_65000") {
		text = fmt.Sprintf("%.*s", longestID, text)
	}
	id := text
	for n := len(s) + 1; s[ident.Fold(id)]; n++ {
		id = text + "_" + strconv.Itoa(n)
	}
	s[ident.Fold(id)] = true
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
	if !ident.Valid(name) || s.base[name] || dialect.IsBuiltIn(name) {
		name = strings.TrimRight(prefix+"_"+name, "_")
	}
	return s.own.claim(name)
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
