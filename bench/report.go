package bench

import "github.com/cadastre-sim/cadastre/bench/internal/race"

// Report is the result of a run.
type Report struct {
	Provinces int `json:"provinces"`
	// Types is the number of building types in the modded world, or the user's game.
	Types    int     `json:"types"`
	Go       string  `json:"go"`
	Platform string  `json:"platform"`
	CPUs     int     `json:"cpus"`
	Tables   []Table `json:"tables"`
	// Notes say what was left out, and why.
	Notes []string `json:"notes,omitempty"`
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
	// a plain time or size has only the Unit, which is then that of Value.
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
	unitSeconds = "seconds"
	unitBytes   = "bytes"
)

func timeRatio(id string, a, b race.Times) Row {
	return Row{ID: id, Name: a.Name + " / " + b.Name, Value: a.Over(b), Sides: []float64{a.Median(), b.Median()}, Unit: unitSeconds}
}

func sizeRatio(id, name string, a, b float64) Row {
	return Row{ID: id, Name: name, Value: a / max(b, 1), Sides: []float64{a, b}, Unit: unitBytes}
}

func plainTime(id string, t race.Times) Row {
	return Row{ID: id, Name: t.Name, Value: t.Median(), Unit: unitSeconds}
}

func (r Row) atMost(limit float64) Row {
	r.Target = &Target{"at most", limit, r.Value <= limit}
	return r
}

func (r Row) atLeast(limit float64) Row {
	r.Target = &Target{"at least", limit, r.Value >= limit}
	return r
}
