package balance

import (
	"embed"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
)

// How many of each list the report shows before it folds the rest away.
const (
	cardsShown   = 24
	rowsShown    = 40
	effectsShown = 15
	addedShown   = 12
	haltsShown   = 10
	neverShown   = 36
)

//go:embed report.html.tmpl report.css
var reportFiles embed.FS

var reportTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"brief": Brief, "signed": signed, "plural": plural, "visible": visible,
}).ParseFS(reportFiles, "*"))

// report is what the template shows.
type report struct {
	*Study
	Title  string
	Paired bool
	// Whole is the number of seeds behind the means and percentiles.
	Whole int
	// Least is [LeastSeeds].
	Least   int
	Halted  folded[Halt]
	Effects folded[effectRow]
	// Compared is the number of figures that might have been effects.
	Compared int
	// Added is what only the mod defines.
	Added  folded[Addition]
	Unused []neverList
	Charts []chartSection
	Tables []tableSection
}

// folded is a list whose tail is hidden until the reader asks.
type folded[T any] struct{ Shown, Rest []T }

func fold[T any](all []T, shown int) folded[T] {
	// A fold that hides next to nothing is only in the way.
	if len(all) <= shown+shown/4 {
		shown = len(all)
	}
	return folded[T]{all[:shown], all[shown:]}
}

func (f folded[T]) Len() int { return len(f.Shown) + len(f.Rest) }

// ByChance is how many of the compared figures luck alone would make clear.
func (r *report) ByChance() int { return (r.Compared + 10) / 20 }

func (s *Study) writeReport(w io.Writer) error {
	rows := s.wholeRows()
	r := &report{Study: s, Paired: s.paired(), Whole: len(rows), Least: LeastSeeds, Halted: fold(s.Halts(), haltsShown), Unused: s.neverLists()}
	var names []string
	for _, mod := range s.Games[withMod].Mods {
		names = append(names, mod.Title())
	}
	r.Title = strings.Join(names, " + ")
	effects, compared := s.Effects()
	r.Effects, r.Compared = fold(effectRows(effects), effectsShown), compared
	if len(rows) > 0 {
		r.Charts = []chartSection{s.chartSection(rows, KindWorld), s.chartSection(rows, KindGood)}
		if entities := s.chartSection(rows, KindEntity); entities.Cards.Len()+len(entities.Empty) > 0 {
			r.Charts = append(r.Charts, entities)
		}
		for _, kind := range CountedKinds {
			if table := s.tableSection(rows, kind); table.Rows.Len() > 0 {
				r.Tables = append(r.Tables, table)
			}
		}
		r.Added = fold(s.Additions(), addedShown)
	}
	return reportTemplate.ExecuteTemplate(w, "report.html.tmpl", r)
}

// Title returns the mod's name, or else its ID.
func (m Mod) Title() string {
	if m.Name == "" {
		return m.ID
	}
	return m.Name
}

// effectRow places an effect and its interval on an axis from 0 to 100, where 50 is
// no change.
type effectRow struct {
	Effect
	Low, At, High string
}

func effectRows(effects []Effect) []effectRow {
	share := func(e Effect, change float64) float64 {
		if e.Without == 0 {
			return math.Copysign(1, change)
		}
		// One figure that grows tenfold must not flatten the others.
		return max(-1, min(1, change/math.Abs(e.Without)))
	}
	var reach float64
	for _, e := range effects {
		reach = max(reach, share(e, math.Abs(e.Change)+e.Margin))
	}
	rows := make([]effectRow, len(effects))
	for i, e := range effects {
		at := func(change float64) string { return coordinate(50 + 48*share(e, change)/reach) }
		rows[i] = effectRow{e, at(e.Change - e.Margin), at(e.Change), at(e.Change + e.Margin)}
	}
	return rows
}

// neverList is the subjects of one kind that no game counted.
type neverList struct {
	Kind    Kind
	Defined int
	Items   folded[neverItem]
}

type neverItem struct {
	Subject
	// AtStart is true if some game begins with it, and Lost if it happens without the mod.
	AtStart, Lost bool
}

func (s *Study) neverLists() (lists []neverList) {
	index, never := indexOf(s.Counted), s.Never()
	for _, kind := range CountedKinds {
		list := neverList{Kind: kind}
		for _, subject := range s.Counted {
			if subject.Kind == kind && subject.definedOn(withMod) {
				list.Defined++
			}
		}
		var lost, others []neverItem
		for _, subject := range never {
			if subject.Kind != kind {
				continue
			}
			i := index[subjectKey{kind, subject.ID}]
			atStart := slices.ContainsFunc(s.Rows, func(row Row) bool { return row.Outcomes[withMod].AtStart[i] > 0 })
			if s.paired() && s.gamesWith(i, withoutMod) > 0 {
				lost = append(lost, neverItem{subject, atStart, true})
			} else {
				others = append(others, neverItem{subject, atStart, false})
			}
		}
		if list.Items = fold(append(lost, others...), neverShown); list.Defined > 0 {
			lists = append(lists, list)
		}
	}
	return lists
}
