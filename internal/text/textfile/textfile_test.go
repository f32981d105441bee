package textfile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/text/textfile"
)

func TestEncodings(t *testing.T) {
	for data, wantGuess := range map[string]bool{
		"é\n": false, "é\r": false, "\ufeff\ufeffé\r\n": false, "é\r\n\x1a": false, "\xe9\n": true,
		"\xff\xfe\xe9\x00\n\x00": false, "\xfe\xff\x00\xe9\x00\n": false,
		"\xff\xfe\x00\x00\xe9\x00\x00\x00\n\x00\x00\x00": false, "\x00\x00\xfe\xff\x00\x00\x00\xe9\x00\x00\x00\n": false,
	} {
		text, flaw := textfile.Read([]byte(data))
		guessed := flaw != nil
		assert.Equal(t, "é\n", text, "%q", data)
		assert.Equal(t, wantGuess, guessed, "%q", data)
	}
}

func TestTheFlawIsTheFirstBadByte(t *testing.T) {
	for _, c := range []struct{ data, before, rest, message string }{
		{"Köln\r\n# \x96 \x97", "KÃ¶ln\n# ", "– —", "2:3: the byte 0x96 is not UTF-8, so the whole file was read as Windows-1252"},
		{"\ufeffKöln\r\n# \x96 \x97", "Köln\n# ", "\ufffd \ufffd", "2:3: the byte 0x96 is not UTF-8, so it and any like it were read as U+FFFD"},
		{"\ufeff\ufeffö\ufffd\x1a\xe2\x82", "ö\ufffd\x1a", "\ufffd", "1:4: the byte 0xE2"},
		{"\xe9", "", "é", "1:1: the byte 0xE9"},
	} {
		text, flaw := textfile.Read([]byte(c.data))
		require.NotNil(t, flaw, "%q", c.data)
		assert.Equal(t, c.before+c.rest, text)
		assert.Len(t, c.before, flaw.Offset)
		assert.Contains(t, flaw.String(), c.message)
	}
}
