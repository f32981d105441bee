package textfile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/internal/textfile"
)

func TestDecode(t *testing.T) {
	for data, wantGuess := range map[string]bool{
		"é\n": false, "é\r": false, "\ufeff\ufeffé\r\n": false, "é\r\n\x1a": false, "\xe9\n": true,
		"\xff\xfe\xe9\x00\n\x00": false, "\xfe\xff\x00\xe9\x00\n": false,
		"\xff\xfe\x00\x00\xe9\x00\x00\x00\n\x00\x00\x00": false,
	} {
		text, guessed := textfile.Decode([]byte(data))
		assert.Equal(t, "é\n", text, "%q", data)
		assert.Equal(t, wantGuess, guessed, "%q", data)
	}
}
