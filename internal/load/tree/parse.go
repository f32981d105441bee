package tree

import (
	"errors"

	"github.com/BurntSushi/toml"
)

// Document is a parsed file.
type Document struct {
	// Root holds whatever could be read, even if there are problems.
	Root     *Value
	Problems []Problem
	// Lost says that a fault may have hidden whole tables, not just keys in one.
	Lost bool
	// Values is the number of values in the file.
	Values int
}

// Parse reads data as the content of f.
func Parse(f *File, data []byte) Document {
	flaw := f.setText(data)
	s := scanner{file: f, text: f.text}
	s.document()
	if len(s.Problems) == 0 {
		var discard toml.Primitive
		if _, err := toml.Decode(f.text, &discard); err != nil {
			offset, message := explain(err)
			s.report(f.span(offset, offset+1), "%s", message)
		}
	}
	if flaw != nil {
		s.Problems = append(s.Problems, Problem{f.span(flaw.Offset, flaw.Offset), flaw.Message, true})
	}
	return s.Document
}

// explain returns the offset and the bare message of an error from the library.
func explain(err error) (int, string) {
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return syntax.Position.Start, syntax.Message
	}
	return 0, err.Error()
}
