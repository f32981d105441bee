package mods

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

var text = codec[string]{
	shape: &shape{form: formText},
	read: func(l *loader, v *tree.Value) (string, bool) {
		// The clone lets go of the file's text.
		return strings.Clone(v.Text), l.expect(v, "text in quotes", tree.String)
	},
	show: func(_ *loader, value string) jsonValue {
		if value == "" {
			return nil
		}
		return value
	},
}

var caselessText = codec[string]{shape: &shape{form: formText, caseless: true}, read: text.read, show: text.show}

// word is a tag or a group: any text, in lower case.
var word = caselessText.then(func(l *loader, v *tree.Value, value string) (string, bool) {
	if value == "" {
		l.errorf(v.Span, "%s must not be empty", subject(v))
	}
	return ident.Fold(value), value != ""
})

var identifier = caselessText.then(func(l *loader, v *tree.Value, value string) (string, bool) {
	if !l.validName(v.Span, value) {
		return "", false
	}
	return ident.Fold(value), true
})

func (l *loader) validName(at tree.Span, name string) bool {
	ok := ident.Valid(name)
	if !ok {
		l.errorf(at, "%q is not a valid name; use ASCII letters, digits and _, with no digit first", name)
	}
	return ok
}

var flag = codec[bool]{
	shape: &shape{form: formFlag},
	read: func(l *loader, v *tree.Value) (bool, bool) {
		return v.Text == "true", l.expect(v, "true or false", tree.Bool)
	},
	show: func(_ *loader, value bool) jsonValue { return value },
}

var commaNumber = regexp.MustCompile(`^\s*[+-]?\d+(,\d+)+\s*$`)

// parseNumber reads the literal of a number, or a number in quotes.
func parseNumber(v *tree.Value) (fixed.Num, error) {
	literal := strings.TrimSpace(v.Text)
	if len(literal) > 2 && literal[0] == '0' && strings.ContainsAny(literal[1:2], "xob") {
		if n, err := strconv.ParseInt(literal, 0, 64); err == nil {
			literal = strconv.FormatInt(n, 10)
		}
	}
	n, err := fixed.Parse(literal)
	if err != nil && commaNumber.MatchString(literal) {
		return 0, fmt.Errorf("%q: %s", literal, tree.DecimalComma)
	}
	return n, err
}

func (l *loader) number(v *tree.Value, s *shape) (fixed.Num, bool) {
	if v.Prior == nil {
		return l.literal(v, s)
	}
	result, ok := l.adjusted(v, s)
	if !ok {
		return 0, false
	}
	return result.Constant()
}

// literal reads a number as it is written.
func (l *loader) literal(v *tree.Value, s *shape) (fixed.Num, bool) {
	if !l.expect(v, "a number", tree.Number, tree.String) {
		return 0, false
	}
	n, err := parseNumber(v)
	if err != nil {
		l.errorf(v.Span, "%v", err)
		return 0, false
	}
	if s.form == formWhole && n != n.Floor() {
		l.errorf(v.Span, "%s must be a whole number, not %s", subject(v), n)
		return 0, false
	}
	return n, l.inRange(v, s, n)
}

func (l *loader) inRange(v *tree.Value, s *shape, n fixed.Num) bool {
	ok := s.min <= n && n <= s.max
	if !ok {
		l.errorf(v.Span, "%s must be %s, not %s", subject(v), s.bounds(), n)
	}
	return ok
}

func number(lo, hi fixed.Num) codec[fixed.Num] {
	s := &shape{form: formNumber, min: lo, max: hi}
	return codec[fixed.Num]{
		shape: s,
		read:  func(l *loader, v *tree.Value) (fixed.Num, bool) { return l.number(v, s) },
		show:  func(_ *loader, n fixed.Num) jsonValue { return n },
	}
}

var (
	anyNumber   = number(fixed.Min, fixed.Max)
	nonNegative = number(0, fixed.Max)
)

func whole(lo, hi int64) codec[int] {
	s := &shape{form: formWhole, min: fixed.FromInt(lo), max: fixed.FromInt(hi)}
	return codec[int]{
		shape: s,
		read: func(l *loader, v *tree.Value) (int, bool) {
			n, ok := l.number(v, s)
			return int(n.Int()), ok
		},
		show: func(_ *loader, n int) jsonValue { return n },
	}
}

// choice reads one of words, the first of which has the value first.
func choice[V ~uint8](first V, words ...string) codec[V] {
	wanted := `"` + strings.Join(words[:len(words)-1], `", "`) + `" or "` + words[len(words)-1] + `"`
	return codec[V]{
		shape: &shape{form: formChoice, choices: words},
		read: func(l *loader, v *tree.Value) (V, bool) {
			if !l.expect(v, wanted, tree.String) {
				return 0, false
			}
			i := slices.Index(words, ident.Fold(v.Text))
			if i < 0 {
				l.errorf(v.Span, "%s must be %s, not %q%s", subject(v), wanted, v.Text, suggest.Hint(v.Text, slices.Values(words)))
			}
			return first + V(i), i >= 0
		},
		show: func(_ *loader, value V) jsonValue {
			if value < first {
				return nil
			}
			return words[value-first]
		},
	}
}

var date = codec[defs.Date]{
	shape: &shape{form: formFree},
	read: func(l *loader, v *tree.Value) (defs.Date, bool) {
		if !l.expect(v, `a date such as "1444-11-11"`, tree.String, tree.Date) {
			return 0, false
		}
		day, err := defs.ParseDate(v.Text)
		if err != nil {
			l.errorf(v.Span, "%v", err)
		}
		return day, err == nil
	},
}

var (
	hexColor = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	channel  = whole(0, 255)
)

var color = codec[string]{
	shape: &shape{form: formFree},
	read: func(l *loader, v *tree.Value) (string, bool) {
		if v.Kind == tree.List && len(v.Items) == 3 {
			value := "#"
			for _, item := range v.Items {
				n, _ := channel.read(l, item)
				value += fmt.Sprintf("%02x", n)
			}
			return value, true
		}
		ok := hexColor.MatchString(v.Text)
		if !ok {
			l.errorf(v.Span, `color must be written as "#c03020" or [192, 48, 32]`)
		}
		return strings.Clone(ident.Fold(v.Text)), ok
	},
}
