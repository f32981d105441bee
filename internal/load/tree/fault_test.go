package tree

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFaultsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"```toml\na = 1":      "Markdown code fence",
		"a = 1 // one":        "a comment starts with #",
		"a = −1":              "typographic dash",
		"a ＝ 1":               "full-width character; write =",
		"<<<<<<< HEAD\na = 1": "merge conflict",
		"{\\rtf1\\ansi\nx\ny": "rich text",
		"a\x00=\x001\x00":     "UTF-16",
	} {
		problems := Parse(&File{}, []byte(text)).Problems
		require.Len(t, problems, 1, text)
		assert.Contains(t, problems[0].Message, want)
	}
}
