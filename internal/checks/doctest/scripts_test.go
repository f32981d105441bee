package doctest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestScriptsRunAndExpectationsHold(t *testing.T) {
	set, _, err := mods.Load(mods.Base())
	require.NoError(t, err)
	all, found := blocks(t), 0
	for i := 0; i < len(all); i++ {
		b := all[i]
		var statements, conditions string
		switch {
		case b.is("expect"):
			conditions = b.text
		case b.is("script"):
			statements = b.text
			if i+1 < len(all) && all[i+1].is("expect") && all[i+1].page == b.page {
				i++
				conditions = all[i].text
			}
		default:
			continue
		}
		found++
		t.Run(b.String(), func(t *testing.T) {
			w, err := sim.New(set, sim.Options{Seed: 1})
			require.NoError(t, err)
			defer w.Close()
			if statements != "" {
				require.NoError(t, w.Exec(statements, sim.ScriptOptions{}))
			}
			for line := range strings.Lines(conditions) {
				assert.NoError(t, w.Expect(line, sim.ScriptOptions{}), line)
			}
		})
	}
	assert.Positive(t, found)
}
