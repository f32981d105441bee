package expansions

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/mods"
)

var five = []string{"diplomacy", "warfare", "science", "society", "dynasties"}

func TestEverySubsetPassesAStrictCheck(t *testing.T) {
	t.Parallel()
	for bits := range 1 << len(five) {
		if bits&0b11 == 0b10 {
			continue // Warfare brings diplomacy.
		}
		var names []string
		for i, name := range five {
			if bits>>i&1 == 1 {
				names = append(names, name)
			}
		}
		found := files(t, strings.Join(names, ","), "")
		assert.Empty(t, mods.Check(mods.Base(), found[:len(found)-1]...).Diagnostics, names)
	}
}
