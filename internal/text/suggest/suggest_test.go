package suggest

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearest(t *testing.T) {
	names := slices.Values([]string{"road", "gold", "bold", "mine", "development"})
	for word, want := range map[string]string{
		"raod": "road", "GLOD": "gold", "mien": "mine", "cold": "bold", "devlopmnet": "development", "iron": "", "": "",
	} {
		got, _ := Nearest(word, names)
		assert.Equal(t, want, got, word)
	}
}
