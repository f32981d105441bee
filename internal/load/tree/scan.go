package tree

import (
	"strings"
)

const (
	maxNesting  = 32
	maxKeyParts = 16
	maxKeyBytes = 256
	// The library keeps the full path of every key, so that short keys deep in
	// long ones cost far more than their text. A plain file of 8 MiB needs a
	// third of this.
	maxPathBytes = 256 << 20
	pathPartCost = 16
	maxProblems  = 100
)

type scanner struct {
	Document
	file    *File
	text    string
	at      int
	paths   int // bytes spent, against maxPathBytes
	stopped bool
}

// key is one part of a dotted key.
type key struct {
	Span
	name string
}

// place is a table that keys go into.
type place struct {
	table *Value
	// path is what the library spends on the way there.
	path    int
	nesting int
}

func (s *scanner) document() {
	s.Root = &Value{Span: s.file.span(0, 0)}
	if strings.HasPrefix(s.text, `{\rtf`) {
		s.limit(s.file.span(0, 5), "this file is rich text; save it as plain text")
	}
	current, depth := place{table: s.Root}, 0
	for s.blank(); s.at < len(s.text) && !s.stopped; s.blank() {
		start, ok := s.at, false
		if s.peek() == '[' {
			current, depth, ok = s.header()
		} else {
			ok = s.pair(current)
		}
		if !ok || !s.lineEnd() {
			current.table.Incomplete = true
			s.Lost = s.Lost || depth < 2
			s.resume(start)
		}
	}
}

// header scans [a.b] or [[a.b]], and returns its table and its number of parts.
func (s *scanner) header() (place, int, bool) {
	closing := "]"
	if s.at++; s.eat('[') {
		closing = "]]"
	}
	var buffer [maxKeyParts]key
	keys, path, ok := s.keys(buffer[:0], 0)
	if ok && !strings.HasPrefix(s.text[s.at:], closing) {
		ok = s.fail("expected %s to close the table's name; a name with other characters than letters, digits, _ and - needs quotes", closing)
	}
	if !ok {
		return place{table: &Value{}}, 0, false
	}
	s.at += len(closing)
	last := keys[len(keys)-1]
	parent := s.descend(s.Root, keys[:len(keys)-1], false)
	table := s.newTable(last)
	switch old := parent.Get(last.name); {
	case old == nil && closing == "]":
		parent.Add(table)
	case old == nil:
		parent.Add(&Value{Span: last.Span, Key: last.name, KeySpan: last.Span, Kind: List, Items: []*Value{table}})
	case old.Key == last.name && closing == "]" && old.Kind == Table && !old.defined:
		table = old
	case old.Key == last.name && closing == "]]" && old.Kind == List && !old.inline:
		old.Items = append(old.Items, table)
	default:
		s.repeated(old, last)
	}
	table.defined = true
	return place{table: table, path: path}, len(keys), true
}

func (s *scanner) newTable(k key) *Value {
	s.Values++
	return &Value{Span: k.Span, Key: k.name, KeySpan: k.Span}
}

// descend returns the table that keys name, making any that are missing. After a
// fault it returns a table that is not in the tree.
func (s *scanner) descend(table *Value, keys []key, dotted bool) *Value {
	for _, k := range keys {
		next := table.Get(k.name)
		switch {
		case next == nil:
			next = s.newTable(k)
			next.defined = dotted
			table.Add(next)
		case next.inline || next.Kind == List && dotted:
			s.repeated(next, k)
			return &Value{}
		case next.Key != k.name:
			s.repeated(next, k)
		}
		if table = next; next.Kind == List {
			table = next.Items[len(next.Items)-1]
		}
	}
	return table
}

// pair scans key = value.
func (s *scanner) pair(in place) bool {
	var buffer [4]key
	keys, path, ok := s.keys(buffer[:0], in.path)
	if !ok {
		return false
	}
	last := keys[len(keys)-1]
	if !s.eat('=') {
		if s.peek() == ':' {
			return s.fail(`expected = after the key %q; a key with a colon needs quotes, as in "base:gold" = 1`, last.name)
		}
		return s.fail("expected = after the key %q", last.name)
	}
	s.space()
	value, ok := s.value(path, in.nesting)
	if !ok {
		return false
	}
	value.Key, value.KeySpan = last.name, last.Span
	parent := s.descend(in.table, keys[:len(keys)-1], true)
	if old := parent.Get(last.name); old != nil {
		s.repeated(old, last)
	} else {
		parent.Add(value)
	}
	return true
}

// keys scans a dotted key and the spaces around it, and extends path by it.
func (s *scanner) keys(keys []key, path int) ([]key, int, bool) {
	for more := true; more; more = s.eat('.') {
		s.space()
		start := s.at
		name, ok := s.keyName()
		if !ok {
			return nil, 0, false
		}
		k := key{s.file.span(start, s.at), name}
		path += len(name) + pathPartCost
		s.paths += path
		switch {
		case len(name) > maxKeyBytes:
			return nil, 0, s.limit(k.Span, "this key is over the limit of %d bytes", maxKeyBytes)
		case len(keys) == maxKeyParts:
			return nil, 0, s.limit(k.Span, "this key is over the limit of %d dotted parts", maxKeyParts)
		case s.paths > maxPathBytes:
			return nil, 0, s.limit(k.Span, "the full paths of this file's keys are over the limit of %d MiB; split the file", maxPathBytes>>20)
		}
		keys = append(keys, k)
		s.space()
	}
	return keys, path, true
}

func (s *scanner) keyName() (string, bool) {
	if c := s.peek(); c == '"' || c == '\'' {
		return s.quoted()
	}
	start := s.at
	for isBare(s.peek()) {
		s.at++
	}
	return s.text[start:s.at], s.at > start || s.fail("expected a key")
}

func (s *scanner) value(path, nesting int) (*Value, bool) {
	s.Values++
	v := &Value{inline: true, defined: true}
	start, ok := s.at, false
	switch c := s.peek(); {
	case c == '"' || c == '\'':
		v.Kind = String
		v.Text, ok = s.quoted()
	case c != '[' && c != '{':
		ok = s.scalar(v)
	case nesting == maxNesting:
		ok = s.limit(s.file.span(start, start+1), "values are nested over the limit of %d deep", maxNesting)
	case c == '{':
		ok = s.items('}', func() bool { return s.pair(place{v, path, nesting + 1}) })
	default:
		v.Kind = List
		ok = s.items(']', func() bool {
			item, ok := s.value(path, nesting+1)
			v.Items = append(v.Items, item)
			return ok
		})
	}
	v.Span = s.file.span(start, s.at)
	return v, ok
}

// items scans an inline table or a list, from its opening bracket.
func (s *scanner) items(closing byte, item func() bool) bool {
	opening := s.file.span(s.at, s.at+1)
	s.at++
	for s.blank(); !s.eat(closing); s.blank() {
		if s.stopped || !item() {
			return false
		}
		if s.blank(); !s.eat(',') && s.peek() != closing {
			return s.fail("expected a comma, or the %c that closes the %s on line %d", closing, s.text[opening.Start:opening.End], opening.Line())
		}
	}
	return true
}

// scalar scans a value with no quotes. Its exact form is the library's to check.
func (s *scanner) scalar(v *Value) bool {
	start := s.at
	s.word()
	word := s.text[start:s.at]
	unsigned := strings.TrimLeft(word, "+-")
	switch {
	case word == "true" || word == "false":
		v.Kind = Bool
	case word != "" && isDigit(word[0]) && (strings.Count(word, "-") >= 2 || strings.Contains(word, ":")):
		v.Kind = Date
		if s.peek() == ' ' && s.at+1 < len(s.text) && isDigit(s.text[s.at+1]) {
			s.at++
			s.word()
		}
	case unsigned == "nan" || unsigned == "inf" || unsigned != "" && isDigit(unsigned[0]):
		v.Kind = Number
	case word == "":
		return s.fail("expected a value")
	default:
		advice := `text needs quotes, as in "` + word + `"`
		if lower := strings.ToLower(word); lower == "true" || lower == "false" {
			advice = "write " + lower
		} else if strings.HasPrefix(unsigned, ".") {
			advice = "write a digit before the point"
		}
		s.report(s.file.span(start, s.at), "%s is not a value; %s", word, advice)
		return false
	}
	v.Text = s.text[start:s.at]
	return true
}

func (s *scanner) word() {
	for c := s.peek(); isBare(c) || c == '+' || c == '.' || c == ':'; c = s.peek() {
		s.at++
	}
}

func (s *scanner) lineEnd() bool {
	s.space()
	return s.at == len(s.text) || s.peek() == '\n' || s.peek() == '#' || s.fail("expected the end of the line; text and expressions need quotes")
}

// peek returns the byte at the cursor, or 0 at the end.
func (s *scanner) peek() byte {
	if s.at == len(s.text) {
		return 0
	}
	return s.text[s.at]
}

func (s *scanner) eat(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) space() {
	for s.peek() == ' ' || s.peek() == '\t' {
		s.at++
	}
}

// blank skips spaces, line ends and comments.
func (s *scanner) blank() {
	for s.space(); s.peek() == '#' || s.peek() == '\n'; s.space() {
		line, _, _ := strings.Cut(s.text[s.at:], "\n")
		s.at = min(s.at+len(line)+1, len(s.text))
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isBare(c byte) bool {
	return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '-'
}
