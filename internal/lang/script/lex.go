package script

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenNumber
	tokenText
	tokenName
	tokenSymbol // an operator, punctuation or a reserved word
	tokenFault  // text is the message
)

type token struct {
	kind tokenKind
	// text is folded for a name or a reserved word, and unescaped for a string.
	text string
	span
	// startsLine says that a line break comes before it.
	startsLine bool
}

var reserved = map[string]bool{
	"and": true, "or": true, "not": true, "true": true, "false": true, "none": true,
	"this": true, "let": true, "for": true, "in": true, "if": true, "else": true,
}

// symbols has the longer before the shorter, each with the spelling that the parser knows.
var symbols = [][2]string{
	{"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="}, {"&&", "and"}, {"||", "or"},
	{"+=", "+="}, {"-=", "-="}, {"*=", "*="}, {"!", "not"}, {"=", "="}, {"<", "<"}, {">", ">"},
	{"+", "+"}, {"-", "-"}, {"*", "*"}, {"/", "/"}, {"%", "%"}, {"(", "("}, {")", ")"},
	{"{", "{"}, {"}", "}"}, {"[", "["}, {"]", "]"}, {",", ","}, {";", ";"}, {".", "."},
}

// scan returns the first token at or after offset.
func scan(source string, offset int) token {
	startsLine := false
	for comment := false; offset < len(source); offset++ {
		if c := source[offset]; c == '\n' || c == '\r' {
			startsLine, comment = true, false
		} else if comment = comment || c == '#'; !comment && c != ' ' && c != '\t' {
			break
		}
	}
	kind, text, length := classify(source[offset:])
	return token{kind, text, span{offset, offset + length}, startsLine}
}

func classify(rest string) (kind tokenKind, text string, length int) {
	switch {
	case rest == "":
		return tokenEnd, "", 0
	case rest[0] == '"' || rest[0] == '\'':
		return scanText(rest)
	case isDigit(rest[0]) || rest[0] == '.' && len(rest) > 1 && isDigit(rest[1]):
		for length < len(rest) && (isDigit(rest[length]) || rest[length] == '.' || ident.Valid(rest[length:length+1])) {
			length++
		}
		return tokenNumber, rest[:length], length
	}
	if length = ident.Length(rest); length > 0 {
		if after, ok := strings.CutPrefix(rest[length:], ":"); ok && ident.Length(after) > 0 {
			length += 1 + ident.Length(after)
		}
		if text = ident.Fold(rest[:length]); reserved[text] {
			return tokenSymbol, text, length
		}
		return tokenName, text, length
	}
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol[0]) {
			return tokenSymbol, symbol[1], len(symbol[0])
		}
	}
	r, size := utf8.DecodeRuneInString(rest)
	return tokenFault, strayMessage(r), size
}

func scanText(rest string) (tokenKind, string, int) {
	var text strings.Builder
	i := 1
	for ; i < len(rest) && rest[i] != '\n' && rest[i] != '\r'; i++ {
		if rest[i] == rest[0] {
			return tokenText, text.String(), i + 1
		}
		if isEscape(rest[i:]) {
			i++
		}
		text.WriteByte(rest[i])
	}
	return tokenFault, "this text has no closing quote", i
}

func isEscape(rest string) bool {
	return len(rest) > 1 && rest[0] == '\\' && strings.IndexByte(`\"'`, rest[1]) >= 0
}

// Reserved reports whether a name in lower case is one of the language's own words.
func Reserved(name string) bool { return reserved[name] }

func strayMessage(r rune) string {
	switch {
	case strings.ContainsRune("“”„‘’«»", r):
		return fmt.Sprintf("%c is a curly quote; use a straight one, \" or '", r)
	case r == '\u00a0' || r == '\u202f' || r == '\u2007':
		return "this is a non-breaking space; use an ordinary space"
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		return fmt.Sprintf("this is an invisible character (%U); delete it or use an ordinary space", r)
	case strings.ContainsRune("–—−", r):
		return fmt.Sprintf("%c is a dash; use a plain minus sign, -", r)
	case r == '&' || r == '|':
		return fmt.Sprintf("unexpected %q; write \"and\" or \"or\"", r)
	}
	return fmt.Sprintf("unexpected character %q", r)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
