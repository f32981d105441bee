package orders

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/cadastre-sim/cadastre/internal/text/textfile"
	"github.com/cadastre-sim/cadastre/sim"
)

func accept(sim.Order) error { return nil }

func TestFormsOfAFile(t *testing.T) {
	const clean = `{"tick": 9, "type": "cancel", "country": "Côte", "province": "7"}` + "\n" + `{"tick": 2, "type": "act", "country": "red", "action": "a"}`
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, data := range []string{
		clean, "\ufeff" + clean + "\r\n\r\n# the end", utf16,
		`{"TICK": "9", "Type": "cancel", "country": "C` + "\xf4" + `te", "province": 7}` + "\r" + ` {"tick": 2.0, "type": "act", "country": "red", "province": null, "action": "a"} `,
	} {
		text, _ := textfile.Read([]byte(data))
		got, err := Parse("f", text, accept)
		require.NoError(t, err)
		assert.Equal(t, []Timed{
			{sim.Order{Type: "act", Country: "red", Action: "a"}, 2, 2},
			{sim.Order{Type: "cancel", Country: "Côte", Province: "7"}, 9, 1},
		}, got)
	}
}

func TestBadLines(t *testing.T) {
	for line, want := range map[string]string{
		`build p1`: "does not start with {", `[{"tick": 1}]`: "starts a list", `{"tick": 1`: "before its closing }",
		`{"tick": 1},`: "comma after its last value", `{“tick”: 1}`: "curly quotes", "{\"tick\":\u00a01}": "non-breaking",
		`{"tikc": 1}`: `did you mean "tick"`, `{"tick": 1, "Tick": 2}`: "twice", `{"tick": [1]}`: "text or a number",
		`{"type": "act"}`: `needs "tick"`, `{"tick": -1}`: "whole number", `{"tick": 1.5}`: "whole number",
		`{"tick": 1, "type": "buidl"}`: `did you mean "build"`, `{"tick": 1, "type": "build", "country": "a", "province": "b"}`: `needs "building"`,
		`{"tick": 1, "type": "cancel", "country": "a", "province": "b", "event": "c"}`: `takes no "event"`,
	} {
		_, err := Parse("orders.jsonl", "\n"+line, accept)
		require.ErrorContains(t, err, "orders.jsonl:2: error: ", line)
		assert.ErrorContains(t, err, want)
	}
}
