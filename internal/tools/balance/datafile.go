package balance

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
)

// The data file is gzipped JSON lines: a header, and then each row. Gzip's own
// checksum finds damage. A change that an older reader would misread needs a new
// format, and every older format must still be read.
const (
	fileType   = "cadastre balance"
	fileFormat = 2
	// The limits apply after decompression.
	maxLineBytes = 256 << 20
	maxFileBytes = 4 << 30
)

type fileVersion struct {
	Type   string `json:"type"`
	Format int    `json:"format"`
}

type fileHeader struct {
	fileVersion
	Setup
	Rows int `json:"rows"`
}

var errNotData = errors.New("it is not the data of a balance run")

// format returns the oldest that can hold the study. The second adds what mods declare.
func (s *Setup) format() int {
	if slices.ContainsFunc(s.Counted, func(s Subject) bool { return s.Kind == KindHeld || s.Kind == KindSpawned }) {
		return 2
	}
	return 1
}

func (s *Study) writeData(w io.Writer) error {
	zipped := gzip.NewWriter(w)
	lines := json.NewEncoder(zipped)
	if err := lines.Encode(fileHeader{fileVersion{fileType, s.format()}, s.Setup, len(s.Rows)}); err != nil {
		return err
	}
	for _, row := range s.Rows {
		if err := lines.Encode(row); err != nil {
			return err
		}
	}
	return zipped.Close()
}

func readData(r io.Reader) (*Study, error) {
	zipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, errNotData
	}
	limited := &io.LimitedReader{R: zipped, N: maxFileBytes}
	lines := bufio.NewScanner(limited)
	lines.Buffer(nil, maxLineBytes)
	study, err := readLines(lines)
	// Damage shows first as nonsense, and as a bad checksum only at the end.
	_, rest := io.Copy(io.Discard, limited)
	switch {
	case limited.N == 0 || errors.Is(lines.Err(), bufio.ErrTooLong):
		return nil, fmt.Errorf("it is over the limit of %d GiB, or of %d MiB a line", maxFileBytes>>30, maxLineBytes>>20)
	case rest != nil:
		return nil, fmt.Errorf("it is damaged or cut short (%w); copy it again, or play its seeds again", rest)
	}
	return study, err
}

func readLines(lines *bufio.Scanner) (*Study, error) {
	var version fileVersion
	if !lines.Scan() || json.Unmarshal(lines.Bytes(), &version) != nil || version.Type != fileType || version.Format < 1 {
		return nil, errNotData
	}
	if version.Format > fileFormat {
		return nil, fmt.Errorf("it has format %d, and this release reads up to %d; use a newer cadastre", version.Format, fileFormat)
	}
	var header fileHeader
	err := json.Unmarshal(lines.Bytes(), &header)
	if err == nil {
		err = header.check()
	}
	study, line := &Study{Setup: header.Setup}, 1
	for err == nil && len(study.Rows) <= header.Rows && lines.Scan() {
		line++
		var row Row
		if err = json.Unmarshal(lines.Bytes(), &row); err == nil {
			err = study.add(row)
		}
	}
	if err == nil && len(study.Rows) != header.Rows {
		err = fmt.Errorf("the first line promises %d rows", header.Rows)
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged at line %d: %w", line, err)
	}
	return study, nil
}

func (h *fileHeader) check() error {
	days := h.SampleDays
	noMods := func(g Game) bool { return len(g.Mods) == 0 }
	notSampled := func(s Subject) bool { return s.Kind != KindWorld && s.Kind != KindGood && s.Kind != KindEntity }
	notCounted := func(s Subject) bool { return !slices.Contains(CountedKinds, s.Kind) }
	switch {
	case h.Rows < 1 || h.Rows > MaxSeeds:
		return fmt.Errorf("the number of rows is not from 1 to %d", MaxSeeds)
	case len(h.Games) < 1 || len(h.Games) > len(onlyOn) || slices.ContainsFunc(h.Games, noMods):
		return errors.New("it must name one or two games, each with its mods")
	case len(days) == 0 || days[0] != 0 || !slices.IsSorted(days) || days[len(days)-1] != h.Days || h.Days > defs.MaxDays:
		return errors.New("the days of the samples do not run from the first day to the last")
	case slices.ContainsFunc(h.Sampled, notSampled) || slices.ContainsFunc(h.Counted, notCounted):
		return errors.New("a subject is of an unknown kind")
	}
	return nil
}

// add appends a row, if it fits the setup and follows the last.
func (s *Study) add(row Row) error {
	if n := len(s.Rows); n > 0 && s.Rows[n-1].Seed >= row.Seed {
		return fmt.Errorf("seed %d is out of order", row.Seed)
	}
	if len(row.Outcomes) != len(s.Games) || slices.ContainsFunc(row.Outcomes, s.misfits) {
		return fmt.Errorf("seed %d does not have the figures that the first line lists", row.Seed)
	}
	s.Rows = append(s.Rows, row)
	return nil
}

func (s *Setup) misfits(o Outcome) bool {
	for _, series := range o.Samples {
		if o.Halt == "" && len(series) != len(s.SampleDays) {
			return true
		}
	}
	n := len(s.Counted)
	return len(o.Samples) != len(s.Sampled) || len(o.Counts) != n || len(o.AtStart) != n || len(o.AtEnd) != n ||
		slices.ContainsFunc(o.Counts, func(count int64) bool { return count < 0 })
}
