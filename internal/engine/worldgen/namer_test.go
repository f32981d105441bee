package worldgen

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNamesAreDistinctAndShort(t *testing.T) {
	// One style, as the seas of a map of a million provinces have.
	const drawn, numbered = 400_000, 20_000
	namer, seen := NewNamer(drawn), make(map[string]bool, drawn+numbered)
	word := regexp.MustCompile(`^[A-Z][a-z]+$`)
	var letters, longest int
	for i := range uint64(drawn) {
		name := namer.Name(0, Dice(1).At(i))
		seen[name], letters, longest = true, letters+len(name), max(longest, len(name))
		if i%100 == 0 {
			require.Regexp(t, word, name)
			require.NotContains(t, name, "th")
		}
	}
	assert.Len(t, seen, drawn)
	assert.Less(t, letters/drawn, 13)
	assert.LessOrEqual(t, longest, 18)
	for i := range uint64(numbered) {
		seen[NumberedName(1, i)] = true
	}
	assert.Len(t, seen, drawn+numbered)
}

func TestTonguesSuitNumberedNames(t *testing.T) {
	for _, tongue := range tongues {
		assert.Len(t, tongue.openings, len(tongues[0].openings))
		assert.Len(t, tongue.endings, len(tongues[0].endings))
		for _, parts := range [][]string{tongue.openings, tongue.middles, tongue.endings} {
			for _, part := range parts {
				assert.NotContains(t, part, "th")
			}
		}
	}
}
