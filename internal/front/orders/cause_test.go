package orders_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestNearMissesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"```json":                        "Markdown code fence",
		"[\n{\n\"tick\": 1\n}\n]":        "starts a list",
		"// first\n" + `{"tick": 1, }`:   "f:2: error: expected one JSON object on each line, but it has a comma after",
		`{"tick": 1},`:                   "comma after",
		`{"tick": 1,000, "type": "act"}`: "a number in it has a comma",
		`{"tick": NaN}`:                  "not a number",
		`{'tick': 1}`:                    "single quotes",
	} {
		_, err := orders.Parse("f", text, func(sim.Order) error { return nil })
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\n")
	}
}
