package history

import (
	"encoding/csv"
	"slices"
	"strings"
)

// usualColumns are the languages of a table with no header. The first column is the key.
var usualColumns = []string{"", english, "fr", "de", "pl", "es"}

// scanTable reads a .csv file of Crusader Kings II or Victoria 2: lines such as
// KEY;English;French;German;;Spanish;;x. The games read a line at a time, so a stray
// quote does not swallow the lines after it.
func (s *search) scanTable(file, text string) {
	columns, number := usualColumns, 0
	for line := range strings.Lines(text) {
		number++
		key, _, ok := strings.Cut(line, ";")
		if !ok {
			if end := strings.IndexAny(line, ",\t|"); end > 0 && s.wanted[strings.Trim(line[:end], `" `)] {
				s.warnings.Add("names in a table that are not set apart by semicolons, left out", at(file, number))
			}
			continue
		}
		key = strings.Trim(key, "\" \t")
		if s.wanted[key] {
			row := cells(line)
			for i, cell := range row[:min(len(row), len(columns))] {
				// An x ends a row, and spreadsheets pad it with commas.
				if columns[i] != "" && cell != "" && !strings.EqualFold(strings.TrimRight(cell, ","), "x") {
					s.keep(columns[i], key, entry{cell, file, number})
				}
			}
		} else if name := strings.Trim(key, "# "); name == "" || headsKeys(name) {
			if named := header(cells(line)); slices.Max(named) != "" {
				columns = named
			}
		} else if number == 1 && slices.Contains(cells(line), "CODE") {
			s.warnOnce("tables whose first column is not CODE, left out", at(file, number))
			return
		}
	}
}

func headsKeys(cell string) bool {
	return strings.EqualFold(cell, "code") || strings.EqualFold(cell, "key")
}

func header(row []string) []string {
	columns := make([]string, len(row))
	for i := 1; i < len(row); i++ {
		columns[i] = languageTag(row[i])
	}
	return columns
}

// cells splits a line. Quotes count as a spreadsheet's only if all of them are in their places.
func cells(line string) []string {
	row := strings.Split(line, ";")
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma = ';'
		if unquoted, err := reader.Read(); err == nil {
			row = unquoted
		}
	}
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	return row
}
