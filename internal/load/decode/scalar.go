package decode

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Text reads any text.
var Text = Codec[string]{
	Shape: &shape.Shape{Form: shape.Text},
	Read: func(l *Load, v *tree.Value) (string, bool) {
		// The clone lets go of the file's text.
		return strings.Clone(v.Text), l.Expect(v, "text in quotes", tree.String)
	},
	show: func(_ *Load, value string) JSONValue {
		if value == "" {
			return nil
		}
		return value
	},
}

func caseless(read func(*diag.Report, *tree.Value) (string, bool)) Codec[string] {
	return Codec[string]{
		Shape: &shape.Shape{Form: shape.Text, Caseless: true},
		Read:  func(l *Load, v *tree.Value) (string, bool) { return read(l.Report, v) },
		show:  Text.show,
	}
}

// word is a tag or a group.
var word = caseless(shape.ReadWord)

// Identifier reads a name, in lower case.
var Identifier = caseless(shape.ReadName)

// Flag reads true or false.
var Flag = Codec[bool]{
	Shape: &shape.Shape{Form: shape.Flag},
	Read: func(l *Load, v *tree.Value) (bool, bool) {
		return v.Text == "true", l.Expect(v, "true or false", tree.Bool)
	},
	show: func(_ *Load, value bool) JSONValue { return value },
}

// opposite is a Flag that is true unless written, for a field that holds its opposite.
var opposite = Codec[bool]{
	Shape: Flag.Shape,
	Read: func(l *Load, v *tree.Value) (bool, bool) {
		value, ok := Flag.Read(l, v)
		return !value, ok
	},
	show: func(_ *Load, value bool) JSONValue { return !value },
}

// Number reads a number of shape s, which patches may have adjusted.
func (l *Load) Number(v *tree.Value, s *shape.Shape) (fixed.Num, bool) {
	if v.Prior == nil {
		return shape.Literal(l.Report, v, s)
	}
	result, ok := l.adjusted(v, s)
	if !ok {
		return 0, false
	}
	return result.Constant()
}

func number(lo, hi fixed.Num) Codec[fixed.Num] {
	s := &shape.Shape{Form: shape.Number, Min: lo, Max: hi}
	return Codec[fixed.Num]{
		Shape: s,
		Read:  func(l *Load, v *tree.Value) (fixed.Num, bool) { return l.Number(v, s) },
		show:  func(_ *Load, n fixed.Num) JSONValue { return n },
	}
}

var (
	anyNumber   = number(fixed.Min, fixed.Max)
	nonNegative = number(0, fixed.Max)
)

// Whole reads a whole number from lo to hi.
func Whole(lo, hi int64) Codec[int] {
	s := &shape.Shape{Form: shape.Whole, Min: fixed.FromInt(lo), Max: fixed.FromInt(hi)}
	return Codec[int]{
		Shape: s,
		Read: func(l *Load, v *tree.Value) (int, bool) {
			n, ok := l.Number(v, s)
			return int(n.Int()), ok
		},
		show: func(_ *Load, n int) JSONValue { return n },
	}
}

// choice reads one of words, the first of which has the value first.
func choice[V ~uint8](first V, words ...string) Codec[V] {
	return Codec[V]{
		Shape: &shape.Shape{Form: shape.Choice, Choices: words},
		Read: func(l *Load, v *tree.Value) (V, bool) {
			i, ok := shape.ReadChoice(l.Report, v, words)
			return first + V(i), ok
		},
		show: func(_ *Load, value V) JSONValue {
			if value < first {
				return nil
			}
			return words[value-first]
		},
	}
}

var date = Codec[defs.Date]{
	Shape: &shape.Shape{Form: shape.Free},
	Read: func(l *Load, v *tree.Value) (defs.Date, bool) {
		if !l.Expect(v, `a date such as "1444-11-11"`, tree.String, tree.Date) {
			return 0, false
		}
		day, err := defs.ParseDate(v.Text)
		if err != nil {
			l.Errorf(v.Span, "%v", err)
		}
		return day, err == nil
	},
}

// A colour is written in hexadecimal, or as its channels.
var (
	HexColor = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	Channel  = Whole(0, 255)
)

// Color reads a color as "#rrggbb".
var Color = Codec[string]{
	Shape: &shape.Shape{Form: shape.Free},
	Read: func(l *Load, v *tree.Value) (string, bool) {
		if v.Kind == tree.List && len(v.Items) == 3 {
			value := "#"
			for _, item := range v.Items {
				n, _ := Channel.Read(l, item)
				value += fmt.Sprintf("%02x", n)
			}
			return value, true
		}
		ok := HexColor.MatchString(v.Text)
		if !ok {
			l.Errorf(v.Span, `color must be written as "#c03020" or [192, 48, 32]`)
		}
		return strings.Clone(ident.Fold(v.Text)), ok
	},
}

// Phrase is text that is not blank.
var Phrase = Text.Then(func(l *Load, v *tree.Value, value string) (string, bool) {
	blank := strings.TrimSpace(value) == ""
	if blank {
		l.Errorf(v.Span, "%s must not be empty", diag.Subject(v))
	}
	return value, !blank
})
