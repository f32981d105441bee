package tree

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const curlyQuotes = "“”„‘’‚«»"

var (
	headerLine     = regexp.MustCompile(`(?m)^[ \t]*\[\[?[^\[\]\n,=]+\]\]?[ \t]*(#.*)?$`)
	conflictMarker = regexp.MustCompile(`^(<{7}|={7}|>{7})`)
	commaEnd       = regexp.MustCompile(`\d,\d+[ \t]*$`)
)

func (s *scanner) report(at Span, format string, args ...any) {
	if s.stopped {
		return
	}
	s.Problems = append(s.Problems, Problem{Span: at, Message: fmt.Sprintf(format, args...)})
	if len(s.Problems) == maxProblems {
		s.stopped, s.Lost = true, true
	}
}

// fail reports a syntax error at the cursor, by its cause if that is a common
// one. It returns false.
func (s *scanner) fail(format string, args ...any) bool {
	r, size := utf8.DecodeRuneInString(s.text[s.at:])
	at := s.file.span(s.at, s.at+size)
	before := max(0, s.at-32)
	switch comma := commaEnd.FindStringIndex(s.text[before:s.at]); {
	case strings.ContainsRune(curlyQuotes, r):
		s.report(at, `%c is a curly quote; write a straight one, "`, r)
	case r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)):
		s.report(at, "this is a non-breaking or invisible space (%U); write a plain space", r)
	case r == '−' || r == '–' || r == '—':
		s.report(at, "%c is a typographic dash; write a plain minus, -", r)
	case '！' <= r && r <= '～':
		s.report(at, "%c is a full-width character; write %c", r, r-'！'+'!')
	case strings.HasPrefix(s.text[s.at:], "```"):
		s.report(at, "this is a Markdown code fence, not TOML; delete the line")
	case strings.HasPrefix(s.text[s.at:], "//") || strings.HasPrefix(s.text[s.at:], "/*"):
		s.report(at, "a comment starts with #")
	case conflictMarker.MatchString(s.text[s.at:min(s.at+8, len(s.text))]):
		s.report(at, "this marks a merge conflict; keep one side, and delete the markers")
	case r == 0:
		s.limit(at, "this is a zero byte, so the file is not text, or is UTF-16 with no byte order mark; save it as UTF-8")
	case r == ',' && s.at > 0 && isDigit(s.text[s.at-1]) && s.at+1 < len(s.text) && isDigit(s.text[s.at+1]):
		s.report(at, "%s", DecimalComma)
	case comma != nil && (r == ',' || r == '}'):
		s.report(s.file.span(before+comma[0]+1, before+comma[0]+2), "%s", DecimalComma)
	default:
		s.report(at, format, args...)
	}
	return false
}

// DecimalComma is the message for a number such as 12,5.
const DecimalComma = "a number has no comma; write a decimal point, as in 12.5"

// limit reports a fault after which the rest of the file is not worth reading.
// It returns false.
func (s *scanner) limit(at Span, format string, args ...any) bool {
	s.report(at, format, args...)
	s.stopped, s.Lost = true, true
	return false
}

func (s *scanner) repeated(old *Value, k key) {
	if old.Key != k.name {
		s.report(k.Span, "%q and %q on line %d are one key in two spellings; keep one", k.name, old.Key, old.KeySpan.Line())
		return
	}
	s.report(k.Span, "%q is already set on line %d", k.name, old.KeySpan.Line())
}

// resume moves past the faulty statement that began at start: to the next line
// if the statement plainly ends with its own, and else to the next header.
func (s *scanner) resume(start int) {
	line, _, _ := strings.Cut(s.text[start:], "\n")
	end := start + len(line)
	opened := strings.Count(line, "[") + strings.Count(line, "{") - strings.Count(line, "]") - strings.Count(line, "}")
	switch {
	case s.at > end:
		end = strings.LastIndexByte(s.text[:s.at], '\n')
	case strings.HasPrefix(line, "[") || opened == 0 && !strings.Contains(line, `"""`) && !strings.Contains(line, `'''`):
		s.at = end
		return
	}
	s.at = len(s.text)
	if found := headerLine.FindStringIndex(s.text[end:]); found != nil {
		s.at = end + found[0]
	}
}
