package term

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestControlsAreEscaped(t *testing.T) {
	const text = "é\x1b[2J\n\t\u00a0\u202e"
	assert.Equal(t, `é\x1b[2J\n\t`+"\u00a0"+`\u202e`, Printable(text))
	assert.Equal(t, `é\x1b[2J\n    \u00a0\u202e`, Source(text))
	assert.Equal(t, `"é\u009b\udb40\udc01"`+"\n", string(JSON([]byte("\"é\u009b\U000e0001\"\n"))))
}

func TestCaretsCountCells(t *testing.T) {
	assert.Equal(t, "     ^^", Carets("東京e\u0301", "都"))
	assert.Equal(t, " ^", Carets("a", ""))
}
