package geojson

import (
	"encoding/json"
	"iter"
	"strings"
)

// value is a JSON value as it is written in a document that is known to be valid.
// The zero value stands for a member that is absent.
//
// Decoding into structs will not do here: it matches names in any case, and fails
// on a foreign member that has a familiar name and another type.
type value struct {
	text string
	// offset is where text starts in the document.
	offset int
}

const jsonSpace = " \t\r\n"

func (v value) isObject() bool { return strings.HasPrefix(v.text, "{") }
func (v value) isList() bool   { return strings.HasPrefix(v.text, "[") }
func (v value) isText() bool   { return strings.HasPrefix(v.text, `"`) }
func (v value) isNull() bool   { return v.text == "" || v.text == "null" }
func (v value) isScalar() bool { return !v.isNull() && !v.isObject() && !v.isList() }

// kind names the type of a value that is not null.
func (v value) kind() string {
	switch v.text[0] {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "bool"
	}
	return "number"
}

// String returns the text of a string, "" for null, and anything else as written.
func (v value) String() string {
	switch {
	case v.isNull():
		return ""
	case !v.isText():
		return v.text
	case !strings.Contains(v.text, `\`):
		return v.text[1 : len(v.text)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(v.text), &text) // The document is valid.
	return text
}

// items yields the values of a list, or the names and values of an object in turn.
func (v value) items(yield func(value) bool) {
	for at := 1; at < len(v.text)-1; {
		if c := v.text[at]; c <= ' ' || c == ',' || c == ':' {
			at++
			continue
		}
		end := at + lengthOfValue(v.text[at:])
		if !yield(value{v.text[at:end], v.offset + at}) {
			return
		}
		at = end
	}
}

// members yields the members of an object, and nothing for any other value.
func (v value) members() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		if !v.isObject() {
			return
		}
		var name value
		for item := range v.items {
			if name.text == "" {
				name = item
				continue
			}
			if !yield(name.String(), item) {
				return
			}
			name = value{}
		}
	}
}

// member returns the last member with exactly the given name. No name finds nothing.
func (v value) member(name string) (found value) {
	if name == "" {
		return found
	}
	for key, item := range v.members() {
		if key == name {
			found = item
		}
	}
	return found
}

// lengthOfValue measures the value that text starts with, inside a list or an object.
func lengthOfValue(text string) int {
	if c := text[0]; c != '"' && c != '[' && c != '{' {
		return strings.IndexAny(text, ",]}"+jsonSpace)
	}
	for at, depth := 0, 0; ; at++ {
		switch text[at] {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		}
		if depth == 0 {
			return at + 1
		}
	}
}
