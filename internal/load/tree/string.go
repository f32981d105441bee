package tree

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
)

// quoted scans a string in any of the four styles, and returns its content.
func (s *scanner) quoted() (string, bool) {
	start, quote := s.at, s.text[s.at]
	mark := s.text[start : start+quoteWidth(s.text[start:])]
	escaped := false
	for s.at += len(mark); !strings.HasPrefix(s.text[s.at:], mark); s.at++ {
		if s.at == len(s.text) || len(mark) == 1 && s.peek() == '\n' {
			if curly := strings.IndexAny(s.text[start:s.at], curlyQuotes); curly >= 0 && len(mark) == 1 {
				s.at = start + curly
			} else {
				s.at = start
			}
			return "", s.fail("this text has no closing %s", mark)
		}
		if quote == '"' && s.peek() == '\\' && s.at+1 < len(s.text) {
			escaped = true
			s.at++
		}
	}
	s.at += len(mark)
	// The content of a multi-line string may end in one or two quotes.
	for extra := 0; len(mark) == 3 && extra < 2 && s.peek() == quote; extra++ {
		s.at++
	}
	if !escaped {
		return strings.TrimPrefix(s.text[start+len(mark):s.at-len(mark)], "\n"), true
	}
	const prefix = "text="
	var decoded struct{ Text string }
	if _, err := toml.Decode(prefix+s.text[start:s.at], &decoded); err != nil {
		_, message := explain(err)
		s.at = start
		return "", s.fail("%s; write a backslash as \\\\, or use 'single quotes'", message)
	}
	return decoded.Text, true
}

func quoteWidth(literal string) int {
	if strings.HasPrefix(literal, `"""`) || strings.HasPrefix(literal, `'''`) {
		return 3
	}
	return 1
}

// Within returns where the bytes start to end of a string's Text stand in the
// file. For any other value it returns the whole Span.
func (v *Value) Within(start, end int) Span {
	if v.Kind != String {
		return v.Span
	}
	literal := v.File.text[v.Start:v.End]
	from, to := locate(literal, start), locate(literal, end)
	return v.File.span(int(v.Start)+from, int(v.Start)+to)
}

// locate returns the offset in a valid literal of an offset in its content.
func locate(literal string, offset int) int {
	at := quoteWidth(literal)
	end := len(literal) - at
	if literal[at] == '\n' {
		at++
	}
	for at < end {
		written, decoded := 1, 1
		if literal[0] == '"' && literal[at] == '\\' {
			written, decoded = escapeSize(literal[at:])
		}
		if offset < decoded {
			break
		}
		at, offset = at+written, offset-decoded
	}
	return min(at, end)
}

// escapeSize measures the escape that text starts with.
func escapeSize(text string) (written, decoded int) {
	switch text[1] {
	case ' ', '\t', '\n':
		return len(text) - len(strings.TrimLeft(text[1:], " \t\n")), 0
	case 'x':
		written = 4
	case 'u':
		written = 6
	case 'U':
		written = 10
	default:
		return 2, 1
	}
	code, _ := strconv.ParseInt(text[2:min(written, len(text))], 16, 32) // the library has checked it
	return written, utf8.RuneLen(rune(code))
}
