package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

func TestColors(t *testing.T) {
	for text, want := range map[string]string{
		"{ 200, 10, 10 }": "#c80a0a", "rgb{300 -4 1 255}": "#ff0001", "{ 1 1 1 }": "#010101", "{ 1.0 0.2 0 }": "#ff3300",
		"hsv { 0 1 1 }": "#ff0000", "hsv { 0.75 0.5 0.8 }": "#9966cc", "hsv360 { 30 100 100 }": "#ff8000",
		"hex { C80A0A }": "#c80a0a", "0xc80a0aff": "#c80a0a",
		"{ 1 2 }": "", "{ NaN 2 3 }": "", "hex { red }": "", "red": "",
	} {
		nodes, err := pdx.Parse("color = " + text)
		require.NoError(t, err)
		got, ok := parseColor(nodes[0])
		assert.Equal(t, want, got, text)
		assert.Equal(t, want != "", ok, text)
	}
}
