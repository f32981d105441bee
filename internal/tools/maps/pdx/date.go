package pdx

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Date is a day in a game. The zero Date is none.
type Date struct{ Year, Month, Day int }

// ParseDate reads 1444.11.11, 1444-11-11, or 1936.1.1.12, whose hour it drops. The
// year may be negative, and any month may have 31 days, as in the games' own files.
func ParseDate(s string) (Date, bool) {
	s, negative := strings.CutPrefix(s, "-")
	separator := "."
	if !strings.Contains(s, separator) {
		separator = "-"
	}
	var numbers [4]int
	parts := strings.SplitN(strings.TrimSuffix(s, "."), separator, len(numbers))
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			return Date{}, false
		}
		numbers[i] = int(n)
	}
	d := Date{numbers[0], numbers[1], numbers[2]}
	if d.Month < 1 || d.Month > 12 || d.Day < 1 || d.Day > 31 {
		return Date{}, false
	}
	if negative {
		d.Year = -d.Year
	}
	return d, true
}

// Compare returns -1, 0 or 1 as d is before, on or after other.
func (d Date) Compare(other Date) int {
	return cmp.Or(cmp.Compare(d.Year, other.Year), cmp.Compare(d.Month, other.Month), cmp.Compare(d.Day, other.Day))
}

// IsZero reports whether d is no date.
func (d Date) IsZero() bool { return d == Date{} }

func (d Date) String() string { return fmt.Sprintf("%d.%d.%d", d.Year, d.Month, d.Day) }
