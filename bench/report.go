package bench

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

// Report is the result of a run.
type Report struct {
	Provinces int     `json:"provinces"`
	Go        string  `json:"go"`
	Platform  string  `json:"platform"`
	CPUs      int     `json:"cpus"`
	Tables    []Table `json:"tables"`
}

// Table is the rows about one subject.
type Table struct {
	Title string `json:"title"`
	Rows  []Row  `json:"rows"`
}

// Row is one result: a ratio, a count or a time.
type Row struct {
	// ID is unique in a report and stays the same between releases. Name may change.
	ID    string  `json:"id"`
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	// Sides has a ratio's numerator and denominator, in Unit, which is "seconds" or
	// "bytes". Times are medians, and their Value is the median of the rounds'
	// ratios, so it need not be exactly their quotient. A count has neither field, and
	// a plain time has only the Unit "milliseconds".
	Sides []float64 `json:"sides,omitempty"`
	Unit  string    `json:"unit,omitempty"`
	// Target is nil for a row that only informs.
	Target *Target `json:"target,omitempty"`
}

// Target is the bound that a row's value should keep to.
type Target struct {
	// Bound is "at most" or "at least".
	Bound string  `json:"bound"`
	Limit float64 `json:"limit"`
	Met   bool    `json:"met"`
}

const (
	unitSeconds      = "seconds"
	unitBytes        = "bytes"
	unitMilliseconds = "milliseconds"
)

func timeRatio(id string, a, b race.Times) Row {
	return Row{ID: id, Name: a.Name + " / " + b.Name, Value: a.Over(b), Sides: []float64{a.Median(), b.Median()}, Unit: unitSeconds}
}

func (r Row) atMost(limit float64) Row {
	r.Target = &Target{"at most", limit, r.Value <= limit}
	return r
}

func (r Row) atLeast(limit float64) Row {
	r.Target = &Target{"at least", limit, r.Value >= limit}
	return r
}

// String returns the report as tables for a person to read.
func (r Report) String() string {
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 3, ' ', 0)
	for _, table := range r.Tables {
		for _, row := range table.Rows {
			fmt.Fprintf(w, "  %s\t%s\t%s\n", row.Name, row.figures(), row.verdict())
		}
	}
	_ = w.Flush() // a strings.Builder cannot fail

	// The titles go in afterwards, so that all the tables share their columns.
	lines := strings.Split(aligned.String(), "\n")
	var text strings.Builder
	fmt.Fprintf(&text, "%d provinces; %s, %s, %d CPUs\n", r.Provinces, r.Go, r.Platform, r.CPUs)
	for _, table := range r.Tables {
		fmt.Fprintf(&text, "\n%s\n", table.Title)
		for _, line := range lines[:len(table.Rows)] {
			fmt.Fprintln(&text, strings.TrimRight(line, " "))
		}
		lines = lines[len(table.Rows):]
	}
	return text.String()
}

func (r Row) figures() string {
	if r.Unit == unitMilliseconds {
		return fmt.Sprintf("\t%6.2f", r.Value)
	}
	if len(r.Sides) != 2 {
		return fmt.Sprintf("\t%6.0f", r.Value)
	}
	scale, unit := 1e3, "ms"
	if r.Unit == unitBytes {
		scale, unit = 1e-6, "MB"
	}
	return fmt.Sprintf("%6.2f / %5.2f %s\t%6.2f", r.Sides[0]*scale, r.Sides[1]*scale, unit, r.Value)
}

func (r Row) verdict() string {
	if r.Target == nil {
		return "\t"
	}
	verdict := "MISSED"
	if r.Target.Met {
		verdict = "met"
	}
	return fmt.Sprintf("%s %g\t%s", r.Target.Bound, r.Target.Limit, verdict)
}
