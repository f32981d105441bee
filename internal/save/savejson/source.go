package savejson

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/textfile"
)

// maxSize is the most bytes that Import reads.
const maxSize = 256 << 20

// Import reads what Export wrote, perhaps edited since, in any encoding that
// textfile reads; flaw is as there. The world has passed Validate. An error
// starts with name and, where it has them, the line and column.
func Import(name string, in io.Reader) (w *snapshot.World, flaw *textfile.Flaw, err error) {
	return importUpTo(maxSize, name, in)
}

func importUpTo(limit int, name string, in io.Reader) (w *snapshot.World, flaw *textfile.Flaw, err error) {
	s := source{name: name}
	data, err := io.ReadAll(io.LimitReader(in, int64(limit)+1))
	if err != nil {
		return nil, nil, s.errorf("%w", err)
	}
	if len(data) > limit {
		return nil, nil, s.errorf("it is over the limit of %d MiB", limit>>20)
	}
	s.text, flaw = textfile.Read(data)
	if err := s.checkHeader(); err != nil {
		return nil, flaw, err
	}
	r := reader{source: s, tokens: json.NewDecoder(strings.NewReader(s.text)), world: snapshot.New()}
	r.tokens.UseNumber()
	for _, step := range [...]func() error{r.next, r.document, r.resolve} {
		if err := step(); err != nil {
			return nil, flaw, err
		}
	}
	return r.world, flaw, nil
}

// source is the text being imported.
type source struct{ name, text string }

func (s source) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: error: %w", s.name, fmt.Errorf(format, args...))
}

func (s source) errorAt(offset int, err error) error {
	before := s.text[:offset]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("%s:%d:%d: error: %w", s.name, strings.Count(before, "\n")+1, column, err)
}

// checkHeader checks the syntax, then the format and version wherever they stand,
// so that a newer file is not blamed for its new keys.
func (s source) checkHeader() error {
	switch {
	case strings.TrimSpace(s.text) == "":
		return s.errorf("it is empty")
	case strings.HasPrefix(s.text, "‰CAD"): // A save's magic number, read as Windows-1252.
		return s.errorf(`it is a binary save, not the JSON that "save export" prints`)
	}
	var header struct {
		Format  string
		Version json.RawMessage
	}
	err := json.Unmarshal([]byte(s.text), &header)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return s.errorAt(max(0, int(syntax.Offset)-1), fmt.Errorf("not valid JSON: %w", err))
	}
	if err != nil || header.Format != formatName {
		return s.errorf(`not an exported save: it lacks "format": %q`, formatName)
	}
	// A version that is missing or not a whole number is left to the reader.
	switch found, err := parseWhole[uint32](json.Number(header.Version)); {
	case err == nil && found > version:
		return s.errorf("it is of version %d and this release reads version %d: it needs a newer Cadastre", found, version)
	case err == nil && found == 0:
		return s.errorf("there is no version 0")
	}
	return nil
}
