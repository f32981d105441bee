package balance

import (
	"cmp"
	"math"
	"slices"
)

// chartSection is the part of the report for one kind of sampled subject.
type chartSection struct {
	Kind  Kind
	Title string
	Cards folded[card]
	// Empty are those that are 0 at every sample of every game.
	Empty []Subject
}

type card struct {
	Subject
	End    spread
	Levels *chart
	// Difference and Changes are nil unless two sides define the subject.
	Difference *Difference
	Changes    *chart
}

func (s *Study) chartSection(rows wholeRows, kind Kind) chartSection {
	section := chartSection{Kind: kind, Title: wordings[kind].title}
	var cards []card
	for i, subject := range s.Sampled {
		switch {
		case subject.Kind != kind:
		case !rows.everSampled(i):
			section.Empty = append(section.Empty, subject)
		default:
			cards = append(cards, s.card(rows, i))
		}
	}
	section.Cards = fold(cards, cardsShown)
	return section
}

func (rows wholeRows) everSampled(subject int) bool {
	for _, row := range rows {
		for _, o := range row.Outcomes {
			if series := o.Samples[subject]; slices.Min(series) != 0 || slices.Max(series) != 0 {
				return true
			}
		}
	}
	return false
}

func (s *Study) card(rows wholeRows, i int) card {
	c, last := card{Subject: s.Sampled[i]}, len(s.SampleDays)-1
	with, without, changes := curve{class: "with"}, curve{class: "without"}, curve{class: "change"}
	compared := s.paired() && c.Only == ""
	for sample := range s.SampleDays {
		values := rows.values(withMod, sampleOf(i, sample))
		with.spreads = append(with.spreads, spreadOf(values))
		if s.paired() {
			others := rows.values(withoutMod, sampleOf(i, sample))
			without.spreads = append(without.spreads, spreadOf(others))
			changes.spreads = append(changes.spreads, spreadOf(subtract(values, others)))
		}
	}
	curves := []curve{with}
	if s.paired() && c.definedOn(withoutMod) {
		curves = []curve{without, with}
	}
	c.End, c.Levels = with.spreads[last], newChart(c.Name+" over time", levelsHeight, s.SampleDays, curves...)
	if compared {
		c.Difference = new(rows.difference(sampleOf(i, last)))
		c.Changes = newChart(c.Name+", with the mod minus without", differenceHeight, s.SampleDays, changes)
	}
	return c
}

// tableSection is the part of the report for one kind of counted subject.
type tableSection struct {
	Kind        Kind
	Title, Unit string
	// Logarithmic is true for rules, of which a daily one would dwarf the others.
	Logarithmic bool
	// Held is true for what provinces and countries have.
	Held, Paired bool
	Rows         folded[countRow]
}

// Head and Tail are the section with only its shown rows, or only the rest.
func (t tableSection) Head() tableSection { t.Rows.Rest = nil; return t }
func (t tableSection) Tail() tableSection { t.Rows = folded[countRow]{Shown: t.Rows.Rest}; return t }

type countRow struct {
	Subject
	spread
	// Share is the percentage of seeds in which it happened.
	Share          float64
	AtStart, AtEnd float64
	Difference     Difference
	// These are the mean, its 5th and 95th percentiles and the mean without the mod,
	// on an axis from 0 to 100.
	Bar, Low, High, Mark string
}

func (s *Study) tableSection(rows wholeRows, kind Kind) tableSection {
	t := tableSection{
		Kind: kind, Title: wordings[kind].title, Unit: wordings[kind].unit, Logarithmic: kind != KindBuilding && kind != KindHeld,
		Held: kind == KindBuilding || kind == KindHeld || kind == KindModifier, Paired: s.paired(),
	}
	var counts []countRow
	var reach float64
	for i, subject := range s.Counted {
		if subject.Kind != kind {
			continue
		}
		if row := s.countRow(rows, i); row.Mean > 0 || row.Difference.Without > 0 {
			counts, reach = append(counts, row), max(reach, row.Mean, row.P95, row.Difference.Without)
		}
	}
	slices.SortStableFunc(counts, func(a, b countRow) int { return cmp.Compare(b.Mean, a.Mean) })
	at := func(v float64) string {
		if t.Logarithmic {
			return coordinate(99 * math.Log1p(v) / math.Log1p(reach))
		}
		return coordinate(99 * v / reach)
	}
	for i := range counts {
		c := &counts[i]
		c.Bar, c.Low, c.High, c.Mark = at(c.Mean), at(c.P5), at(c.P95), at(c.Difference.Without)
	}
	t.Rows = fold(counts, rowsShown)
	return t
}

func (s *Study) countRow(rows wholeRows, i int) countRow {
	average := func(read figure) float64 { return mean(rows.values(withMod, read)) }
	row := countRow{
		Subject: s.Counted[i],
		spread:  spreadOf(rows.values(withMod, countOf(i))),
		Share:   average(func(o *Outcome) float64 { return 100 * float64(min(1, o.Counts[i])) }),
		AtStart: average(func(o *Outcome) float64 { return float64(o.AtStart[i]) }),
		AtEnd:   average(func(o *Outcome) float64 { return float64(o.AtEnd[i]) }),
	}
	if s.paired() {
		row.Difference = rows.difference(countOf(i))
	}
	return row
}
