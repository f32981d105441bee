package pdx

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	end kind = iota
	word
	quoted
	operator
	opening
	closing
)

type token struct {
	kind kind
	text string
	line int
}

// scanner cuts text into tokens.
type scanner struct {
	rest  string
	line  int
	fault *SyntaxError
}

// note keeps the first fault of those that reading goes on after.
func (s *scanner) note(line int, problem string) {
	if s.fault == nil {
		s.fault = &SyntaxError{Line: line, Problem: problem, Whole: true}
	}
}

func isSpace(r rune) bool {
	return r <= ' ' || r == ',' || r == ';' || r >= utf8.RuneSelf && (r == '\ufeff' || unicode.IsSpace(r))
}

func (s *scanner) skipSpace() {
	comment := false
	for i, r := range s.rest {
		switch {
		case r == '\n':
			s.line++
			comment = false
		case r == '#':
			comment = true
		case !comment && !isSpace(r):
			s.rest = s.rest[i:]
			return
		}
	}
	s.rest = ""
}

func (s *scanner) cut(k kind, length int) token {
	t := token{k, s.rest[:length], s.line}
	s.rest = s.rest[length:]
	return t
}

func (s *scanner) scan() token {
	s.skipSpace()
	switch {
	case s.rest == "":
		return s.cut(end, 0)
	case s.rest[0] == '{':
		return s.cut(opening, 1)
	case s.rest[0] == '}':
		return s.cut(closing, 1)
	case s.rest[0] == '"':
		return s.quoted()
	case operatorLength(s.rest) > 0:
		return s.cut(operator, operatorLength(s.rest))
	}
	sum := strings.HasPrefix(s.rest, "@[") // arithmetic, which is one word up to its bracket
	for i, r := range s.rest {
		sum = sum && r != ']' && r != '\n'
		if !sum && (isSpace(r) || strings.ContainsRune(`{}"#`, r) || operatorLength(s.rest[i:]) > 0) {
			return s.cut(word, i)
		}
	}
	return s.cut(word, len(s.rest))
}

// operatorLength measures the =, ==, <, <=, >, >=, != or ?= that starts text, or returns 0.
func operatorLength(text string) int {
	switch c := text[0]; {
	case len(text) > 1 && text[1] == '=' && strings.IndexByte("=<>!?", c) >= 0:
		return 2
	case c == '=' || c == '<' || c == '>':
		return 1
	}
	return 0
}

var unescape = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// quoted reads a string. It runs over a line break only if no script comes before
// the next quote, so that one stray quote cannot swallow the entries after it.
func (s *scanner) quoted() token {
	body := s.rest[1:]
	stop, escaped := 0, -1
	for ; stop < len(body) && body[stop] != '"' && body[stop] != '\n'; stop++ {
		if strings.HasPrefix(body[stop:], `\"`) {
			stop++
			escaped = stop
		} else if strings.HasPrefix(body[stop:], `\\`) {
			stop++
		}
	}
	next := stop + strings.IndexAny(body[stop:], `"={}`)
	switch {
	case next == stop && body[next] == '"':
	case escaped >= 0: // a path that ends in a backslash
		stop = escaped
	case next > stop && body[next] == '"':
		stop = next
	default:
		s.note(s.line, "this quote is never closed")
		s.rest = body[stop:]
		return token{quoted, strings.TrimSpace(body[:stop]), s.line}
	}
	t := token{quoted, body[:stop], s.line}
	if strings.Contains(t.text, `\`) {
		t.text = unescape.Replace(t.text)
	}
	s.rest = body[stop+1:]
	s.line += strings.Count(t.text, "\n")
	return t
}
