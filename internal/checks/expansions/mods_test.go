package expansions

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/modtest"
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

func TestEachPassesItsOwnTests(t *testing.T) {
	t.Parallel()
	for _, name := range five {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found, err := mods.Expansion(name)
			require.NoError(t, err)
			tests, _, err := mods.ReadTests(found[len(found)-1])
			require.NoError(t, err)
			for _, with := range []string{name, "all"} {
				runner := modtest.NewRunner(load(t, with, ""))
				applicable := runner.Applicable(tests)
				assert.GreaterOrEqual(t, len(applicable), 8)
				for _, test := range applicable {
					assert.Empty(t, runner.Run(test).Diagnostics, "with %s", with)
				}
			}
		})
	}
}
