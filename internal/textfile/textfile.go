// Package textfile reads text in the forms that editors save it.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns data as UTF-8 with "\n" line ends and no byte order mark. What is
// neither UTF-8 nor marked as UTF-16 or UTF-32 is guessed to be Windows-1252.
func Decode(data []byte) (text string, guessed bool) {
	// These decoders put U+FFFD for what they cannot read, and never fail.
	if bytes.HasPrefix(data, []byte{0xff, 0xfe, 0, 0}) || bytes.HasPrefix(data, []byte{0, 0, 0xfe, 0xff}) {
		data, _ = utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM).NewDecoder().Bytes(data)
	} else if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data)
	} else if data = bytes.TrimPrefix(data, []byte("\ufeff")); !utf8.Valid(data) {
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data)
		guessed = true
	}
	// Converting a marked file can double its mark, and Windows' copy ends one with Ctrl-Z.
	text = strings.TrimSuffix(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	return lineEnds.Replace(text), guessed
}
