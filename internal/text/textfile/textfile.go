// Package textfile reads text in the forms that editors save it. It is the one place
// that knows of encodings; docs/mod-format.md states the rules.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const mark = "\ufeff"

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Flaw is the first byte of a file that is not UTF-8, though no mark says otherwise.
type Flaw struct {
	// Offset is its place in the decoded text. Line and Column count from 1.
	Offset, Line, Column int
	// Message says how the file was read, and what to do.
	Message string
}

// String returns "line:column: message".
func (f *Flaw) String() string { return fmt.Sprintf("%d:%d: %s", f.Line, f.Column, f.Message) }

// Read returns data as UTF-8 with "\n" line ends and no byte order mark. A mark decides
// the encoding. With none it is UTF-8, or if there is a flaw, Windows-1252.
func Read(data []byte) (string, *Flaw) {
	// BOMOverride would take the little-endian mark of UTF-32 for that of UTF-16.
	if bytes.HasPrefix(data, []byte{0xff, 0xfe, 0, 0}) || bytes.HasPrefix(data, []byte{0, 0, 0xfe, 0xff}) {
		return decode(utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM).NewDecoder(), data), nil
	}
	reading, advice := encoding.Encoding(charmap.Windows1252), "the whole file was read as Windows-1252; mend the byte, or save the file as UTF-8"
	if bytes.HasPrefix(data, []byte(mark)) {
		reading, advice = unicode.UTF8, "it and any like it were read as U+FFFD; type the character again"
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if utf8.Valid(data) {
		return tidy(data), nil
	}
	_, good, _ := transform.Bytes(encoding.UTF8Validator, data)
	// The bad byte goes in too, so that what precedes it is not tidied as an end of file.
	before := decode(reading.NewDecoder(), data[:good+1])
	_, size := utf8.DecodeLastRuneInString(before)
	before = before[:len(before)-size]
	return decode(reading.NewDecoder(), data), &Flaw{
		Offset:  len(before),
		Line:    strings.Count(before, "\n") + 1,
		Column:  utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1,
		Message: fmt.Sprintf("the byte 0x%X is not UTF-8, so %s", data[good], advice),
	}
}

func decode(decoder *encoding.Decoder, data []byte) string {
	data, _ = decoder.Bytes(data) // these decoders put U+FFFD for what they cannot read, and never fail
	return tidy(data)
}

func tidy(data []byte) string {
	// Converting a marked file can double its mark, and Windows' copy ends one with Ctrl-Z.
	return lineEnds.Replace(strings.TrimRight(strings.TrimLeft(string(data), mark), "\x1a"))
}
