package shape

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// commaNumber matches a number written with a comma.
var commaNumber = regexp.MustCompile(`^\s*[+-]?\d+(,\d+)+\s*$`)

// ParseNumber reads the literal of a number, or a number in quotes.
func ParseNumber(v *tree.Value) (fixed.Num, error) {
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

// Literal reads a number as it is written.
func Literal(r *diag.Report, v *tree.Value, s *Shape) (fixed.Num, bool) {
	if !r.Expect(v, "a number", tree.Number, tree.String) {
		return 0, false
	}
	n, err := ParseNumber(v)
	if err != nil {
		r.Errorf(v.Span, "%v", err)
		return 0, false
	}
	if s.Form == Whole && n != n.Floor() {
		r.Errorf(v.Span, "%s must be a whole number, not %s", diag.Subject(v), n)
		return 0, false
	}
	return n, InRange(r, v, s, n)
}

// InRange reports n, the value of v, if it is outside the bounds of s.
func InRange(r *diag.Report, v *tree.Value, s *Shape, n fixed.Num) bool {
	ok := s.Min <= n && n <= s.Max
	if !ok {
		r.Errorf(v.Span, "%s must be %s, not %s", diag.Subject(v), s.Bounds(), n)
	}
	return ok
}

// ReadWord reads a tag or a group: any text, in lower case.
func ReadWord(r *diag.Report, v *tree.Value) (string, bool) {
	if !r.Expect(v, "text in quotes", tree.String) {
		return "", false
	}
	if v.Text == "" {
		r.Errorf(v.Span, "%s must not be empty", diag.Subject(v))
	}
	return strings.Clone(ident.Fold(v.Text)), v.Text != ""
}

// ReadName reads an identifier, in lower case.
func ReadName(r *diag.Report, v *tree.Value) (string, bool) {
	if !r.Expect(v, "text in quotes", tree.String) || !r.ValidName(v.Span, v.Text) {
		return "", false
	}
	return strings.Clone(ident.Fold(v.Text)), true
}

// ReadChoice returns the index of the one of words that v is.
func ReadChoice(r *diag.Report, v *tree.Value, words []string) (int, bool) {
	i := slices.Index(words, ident.Fold(v.Text))
	if i >= 0 && v.Kind == tree.String {
		return i, true
	}
	wanted := `"` + strings.Join(words[:len(words)-1], `", "`) + `" or "` + words[len(words)-1] + `"`
	if r.Expect(v, wanted, tree.String) {
		r.Errorf(v.Span, "%s must be %s, not %q%s", diag.Subject(v), wanted, v.Text, suggest.Hint(v.Text, slices.Values(words)))
	}
	return 0, false
}

// IsExpression reports whether v, where an amount may stand, is a script and no literal.
func IsExpression(v *tree.Value) bool {
	_, err := ParseNumber(v)
	return err != nil && v.Kind == tree.String && !commaNumber.MatchString(v.Text)
}
