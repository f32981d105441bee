package balance

import (
	"cmp"
	"math"
	"slices"
)

// wholeRows are those in which no game halted. Only they go into means and
// percentiles, so that all figures are of the same seeds and the same days.
type wholeRows []Row

func (s *Study) wholeRows() wholeRows {
	return slices.DeleteFunc(slices.Clone(s.Rows), func(row Row) bool {
		return slices.ContainsFunc(row.Outcomes, func(o Outcome) bool { return o.Halt != "" })
	})
}

// figure reads one number from a game.
type figure func(*Outcome) float64

func sampleOf(subject, sample int) figure {
	return func(o *Outcome) float64 { return o.Samples[subject][sample].Float() }
}

func countOf(subject int) figure {
	return func(o *Outcome) float64 { return float64(o.Counts[subject]) }
}

func (rows wholeRows) values(side int, read figure) []float64 {
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = read(&row.Outcomes[side])
	}
	return values
}

func (rows wholeRows) difference(read figure) Difference {
	return differenceOf(rows.values(withMod, read), rows.values(withoutMod, read))
}

// Effect is a clear difference in a subject's count, or in its last sample.
type Effect struct {
	Subject
	Difference
}

// Unit says what the effect's numbers are, such as "levels built".
func (e Effect) Unit() string { return wordings[e.Kind].unit }

// size is the least change that the interval allows, as a share of the larger mean.
// So a wide swing in something rare does not outrank a steady one.
func (e Effect) size() float64 {
	return (math.Abs(e.Change) - e.Margin) / max(math.Abs(e.With), math.Abs(e.Without))
}

// Effects returns the clear differences in what both sides define, the largest first,
// and how many figures were compared. A study with one side has none.
func (s *Study) Effects() (effects []Effect, compared int) {
	rows := s.wholeRows()
	if !s.paired() || len(rows) == 0 {
		return nil, 0
	}
	compare := func(subject Subject, read figure) {
		if subject.Only != "" {
			return
		}
		compared++
		if d := rows.difference(read); d.Clear {
			effects = append(effects, Effect{subject, d})
		}
	}
	for i, subject := range s.Sampled {
		compare(subject, sampleOf(i, len(s.SampleDays)-1))
	}
	for i, subject := range s.Counted {
		compare(subject, countOf(i))
	}
	slices.SortStableFunc(effects, func(a, b Effect) int {
		return cmp.Compare(b.size(), a.size())
	})
	return effects, compared
}

// WholeSeeds returns the number of seeds in which no game halted.
func (s *Study) WholeSeeds() int { return len(s.wholeRows()) }

// Addition is something that only the mod defines, with its count or its last sample.
type Addition struct {
	Subject
	spread
	// Share is the percentage of seeds in which that is not 0.
	Share float64
}

// Unit says what the addition's numbers are, such as "stock at the end".
func (a Addition) Unit() string { return wordings[a.Kind].unit }

// Additions returns all the mod's new goods and kinds of entity, and then whatever else
// is new and happens, the most frequent of each kind first.
func (s *Study) Additions() (added []Addition) {
	rows := s.wholeRows()
	if len(rows) == 0 {
		return nil
	}
	measure := func(subject Subject, read figure) Addition {
		values := rows.values(withMod, read)
		a := Addition{Subject: subject, spread: spreadOf(values)}
		a.Share = 100 * float64(len(slices.DeleteFunc(values, func(v float64) bool { return v == 0 }))) / float64(len(rows))
		return a
	}
	for i, subject := range s.Sampled {
		if subject.Only == onlyOn[withMod] {
			added = append(added, measure(subject, sampleOf(i, len(s.SampleDays)-1)))
		}
	}
	sampled := len(added)
	for i, subject := range s.Counted {
		if subject.Only == onlyOn[withMod] {
			if a := measure(subject, countOf(i)); a.Share > 0 {
				added = append(added, a)
			}
		}
	}
	slices.SortStableFunc(added[sampled:], func(a, b Addition) int {
		return cmp.Or(cmp.Compare(slices.Index(CountedKinds, a.Kind), slices.Index(CountedKinds, b.Kind)), cmp.Compare(b.Mean, a.Mean))
	})
	return added
}
