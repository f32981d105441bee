package fixed

import (
	"fmt"
	"strconv"
	"strings"
)

const places = 5

// Parse reads a decimal such as "-12.5", "1_000" or "2e3". A value that needs
// more than five places, or lies outside [Min] to [Max], is an error.
func Parse(text string) (Num, error) {
	rest, negative := strings.CutPrefix(text, "-")
	if !negative {
		rest = strings.TrimPrefix(rest, "+")
	}
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(rest), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if !isDigits(whole) || !isDigits(fraction) || whole+fraction == "" {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	fraction = strings.ReplaceAll(fraction, "_", "")
	shift := int64(places - len(fraction))
	if hasExponent {
		e, err := strconv.ParseInt(exponent, 10, 32)
		if err != nil {
			return 0, fmt.Errorf("%q is not a number", text)
		}
		shift += e
	}
	digits := strings.TrimLeft(strings.ReplaceAll(whole, "_", "")+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	shift += int64(len(digits) - len(significant))
	if significant == "" {
		return 0, nil
	}
	if shift < 0 {
		return 0, fmt.Errorf("%s has more than five decimal places", text)
	}
	if negative {
		significant = "-" + significant
	}
	n, err := strconv.ParseInt(significant+strings.Repeat("0", int(min(shift, 20))), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%s is out of range; numbers reach about ±%d", text, Max.Int())
	}
	return Num(n), nil
}

// isDigits accepts digits with single underscores between them, and "".
func isDigits(s string) bool {
	return strings.Trim(s, "0123456789_") == "" && strings.Trim(s, "_") == s && !strings.Contains(s, "__")
}

// String returns the exact value, without trailing zeros.
func (a Num) String() string {
	var buffer [24]byte
	text := buffer[:0]
	if a < 0 {
		text = append(text, '-')
	}
	size := magnitude(a)
	text = strconv.AppendUint(text, size/uint64(One), 10)
	rest := size % uint64(One)
	if rest != 0 {
		text = append(text, '.')
	}
	for unit := uint64(One) / 10; rest != 0; unit /= 10 {
		text = append(text, byte('0'+rest/unit))
		rest %= unit
	}
	return string(text)
}

// MarshalJSON writes the exact value as a JSON number.
func (a Num) MarshalJSON() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalJSON reads a JSON number as [Parse] does.
func (a *Num) UnmarshalJSON(data []byte) error {
	n, err := Parse(string(data))
	if err == nil {
		*a = n
	}
	return err
}
