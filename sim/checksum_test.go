package sim_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/sim"
)

func TestAChecksumGoesThroughJSONAndText(t *testing.T) {
	g := startWith(t, load(t, newChaos(1).game()), sim.Options{})
	want := []sim.Checksum{g.Checksum(), g.days(9).Checksum(), {}}
	data, err := json.Marshal(want)
	require.NoError(t, err)
	var got []sim.Checksum
	require.NoError(t, json.Unmarshal(data, &got))
	assert.Equal(t, want, got)
	assert.NotEqual(t, got[0], got[1])

	written, err := want[0].MarshalText()
	require.NoError(t, err)
	text, sum := string(written), want[1]
	assert.True(t, strings.HasPrefix(text, want[0].String()+"."))
	for bad, message := range map[string]string{
		"": "is no checksum", want[0].String(): "is no checksum", text + ".0": "is no checksum",
		text + "x": "for its entities", "0" + text: "its parts come to", text[:17] + "1" + text[33:]: "its parts come to",
	} {
		require.ErrorContains(t, sum.UnmarshalText([]byte(bad)), message, bad)
	}
	for _, bad := range []string{`7`, `[]`, `{"a":1}`, `"7"`} {
		require.Error(t, json.Unmarshal([]byte(bad), &sum), bad)
	}
	require.NoError(t, json.Unmarshal([]byte("null"), &sum))
	assert.Equal(t, want[1], sum)
	require.NoError(t, json.Unmarshal([]byte("{ }"), &sum))
	assert.Zero(t, sum)
}
