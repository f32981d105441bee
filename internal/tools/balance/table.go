package balance

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// writeTable writes the CSV: a row for each seed, with the figures of its last day.
func (s *Study) writeTable(w io.Writer) error {
	table := csv.NewWriter(w)
	cells := []string{"seed"}
	for side := range s.Games {
		prefix := [...]string{withoutMod: "without."}[side]
		for _, name := range []string{"checksum", "days", "halt", "refused"} {
			cells = append(cells, prefix+name)
		}
		for _, subjects := range [][]Subject{s.Sampled, s.Counted} {
			for _, subject := range subjects {
				if subject.definedOn(side) {
					cells = append(cells, textCell(prefix+wordings[subject.Kind].column+subject.ID))
				}
			}
		}
	}
	if err := table.Write(cells); err != nil {
		return err
	}
	for _, row := range s.Rows {
		cells = append(cells[:0], strconv.FormatUint(row.Seed, 10))
		for side, o := range row.Outcomes {
			cells = s.appendCells(cells, side, o)
		}
		if err := table.Write(cells); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

func (s *Setup) appendCells(cells []string, side int, o Outcome) []string {
	cells = append(cells, textCell(o.Checksum), strconv.Itoa(o.Days), textCell(o.Halt), strconv.Itoa(o.Refused))
	for i, subject := range s.Sampled {
		switch {
		case !subject.definedOn(side):
		case o.Halt != "":
			cells = append(cells, "")
		default:
			cells = append(cells, o.Samples[i][len(s.SampleDays)-1].String())
		}
	}
	for i, subject := range s.Counted {
		if subject.definedOn(side) {
			cells = append(cells, strconv.FormatInt(o.Counts[i], 10))
		}
	}
	return cells
}

// textCell keeps a spreadsheet from taking text for a formula, even one that splits
// cells at semicolons or tabs.
func textCell(text string) string {
	text = strings.ReplaceAll(visible(text), ";", ",")
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// visible puts a space in place of each control character, and of each that would
// change the direction of the text after it.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}
