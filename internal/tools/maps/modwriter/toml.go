package modwriter

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// fileSize is where a new file starts: small enough for any editor.
const fileSize = 512 << 10

// The loader's limits. Those of a mod hold for its content, and again for its locale files.
const (
	maxKey       = 256
	maxFile      = 8 << 20
	maxContent   = 256 << 20
	maxValues    = 16_000_000
	maxCountries = 65_000
)

// checkSize returns an error if the loader would refuse files for their size.
func checkSize(files []file) error {
	size := 0
	for _, f := range files {
		if size += len(f.data); size > maxContent || len(f.data) > maxFile {
			return fmt.Errorf("%s is over the limit of %d MiB for a file or %d MiB for a mod; use shorter IDs and names", f.path, maxFile>>20, maxContent>>20)
		}
	}
	return nil
}

// appendText adds a line that sets a key to text, unless that is empty.
func appendText(table []byte, key, text string) []byte {
	if text == "" {
		return table
	}
	return fmt.Appendf(table, "%s = %s\n", key, quote(text))
}

// series is the numbered files of one folder, which load in the order written.
type series struct {
	folder string
	// tight leaves no blank line between tables.
	tight bool
	files []file
}

func (s *series) add(table []byte) {
	if last := len(s.files) - 1; last >= 0 && len(s.files[last].data)+len(table) < fileSize {
		if !s.tight {
			s.files[last].data = append(s.files[last].data, '\n')
		}
		s.files[last].data = append(s.files[last].data, table...)
		return
	}
	s.files = append(s.files, file{fmt.Sprintf("%s/%04d.toml", s.folder, len(s.files)+1), table})
}

// key returns an ID as one part of a TOML key.
func key(id string) string {
	if id != "" && ident.Valid("_"+id) {
		return id
	}
	return quote(id)
}

// quote returns text as a TOML string. It escapes whatever an editor would hide or
// a terminal obey, which is more than TOML asks for.
func quote(text string) string {
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted = utf8.AppendRune(append(quoted, '\\'), r)
		case unicode.IsPrint(r):
			quoted = utf8.AppendRune(quoted, r)
		case r > 0xffff:
			quoted = fmt.Appendf(quoted, `\U%08X`, r)
		default:
			quoted = fmt.Appendf(quoted, `\u%04X`, r)
		}
	}
	return string(append(quoted, '"'))
}

// short returns the files, or if there is only one, that one in place of the folder.
func (s *series) short() []file {
	if len(s.files) == 1 {
		return []file{{s.folder + ".toml", s.files[0].data}}
	}
	return s.files
}
