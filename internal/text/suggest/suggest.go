// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"fmt"
	"iter"

	"github.com/agnivade/levenshtein"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// longest bounds the work on one word; nobody types a longer name by hand.
const longest = 64

// Hint returns `; did you mean "x"?` for the nearest candidate, or "" if none is
// near. It is made to be appended to a message.
func Hint(word string, candidates iter.Seq[string]) string {
	if nearest, ok := Nearest(word, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// Nearest returns the candidate that is the fewest edits from word, if that is at
// most a third of its length, or one. Two swapped letters are one edit. A tie
// goes to the first in alphabetical order, so candidates may come in any order.
func Nearest(word string, candidates iter.Seq[string]) (string, bool) {
	if len(word) > longest {
		return "", false
	}
	word = ident.Fold(word)
	best, limit := "", min(max(1, len(word)/3), 3)
	for candidate := range candidates {
		if gap := len(candidate) - len(word); gap > limit || -gap > limit {
			continue
		}
		d := distance(word, ident.Fold(candidate), limit)
		if d < limit || d == limit && (best == "" || candidate < best) {
			best, limit = candidate, d
		}
	}
	return best, best != ""
}

// distance counts one swap of adjacent letters as one edit, where that could
// bring the result within limit.
func distance(word, candidate string, limit int) int {
	d := levenshtein.ComputeDistance(word, candidate)
	if d < 2 || d > limit+1 {
		return d
	}
	letters := []rune(word)
	for i := 1; i < len(letters); i++ {
		letters[i-1], letters[i] = letters[i], letters[i-1]
		d = min(d, 1+levenshtein.ComputeDistance(string(letters), candidate))
		letters[i-1], letters[i] = letters[i], letters[i-1]
	}
	return d
}
