package bench

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
)

// String returns the report as tables for a person to read.
func (r Report) String() string {
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, table := range r.Tables {
		for _, row := range table.Rows {
			fmt.Fprintf(w, "  %s\t%s\t%9s\t%s\n", row.Name, row.sides(), row.figure(row.Value), row.verdict())
		}
	}
	_ = w.Flush() // a strings.Builder cannot fail

	// The titles go in afterwards, so that all the tables share their columns.
	lines := strings.Split(aligned.String(), "\n")
	var text strings.Builder
	fmt.Fprintf(&text, "%d provinces, %d building types; %s, %s, %d CPUs\n", r.Provinces, r.Types, r.Go, r.Platform, r.CPUs)
	for _, table := range r.Tables {
		fmt.Fprintf(&text, "\n%s\n", table.Title)
		for _, line := range lines[:len(table.Rows)] {
			fmt.Fprintln(&text, strings.TrimRight(line, " "))
		}
		lines = lines[len(table.Rows):]
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "\n%s\n", note)
	}
	return text.String()
}

func (r Row) sides() string {
	if len(r.Sides) != 2 {
		return ""
	}
	return quantity(r.Sides[0], r.Unit) + " / " + quantity(r.Sides[1], r.Unit)
}

// figure writes a value, or a limit on it.
func (r Row) figure(n float64) string {
	switch {
	case len(r.Sides) == 2 && n < 100:
		return fmt.Sprintf("%.2f", n)
	case len(r.Sides) == 2 || r.Unit == "":
		return fmt.Sprintf("%.0f", n)
	}
	return quantity(n, r.Unit)
}

// quantity writes seconds or bytes to three digits.
func quantity(n float64, unit string) string {
	units := []string{"B", "KB", "MB", "GB"}
	if unit == unitSeconds {
		n, units = n*1e9, []string{"ns", "µs", "ms", "s"}
	}
	for ; math.Abs(n) >= 999.5 && len(units) > 1; units = units[1:] {
		n /= 1000
	}
	return strconv.FormatFloat(n, 'g', 3, 64) + " " + units[0]
}

func (r Row) verdict() string {
	if r.Target == nil {
		return "\t"
	}
	verdict := "MISSED"
	if r.Target.Met {
		verdict = "met"
	}
	return fmt.Sprintf("%s %s\t%s", r.Target.Bound, r.figure(r.Target.Limit), verdict)
}
