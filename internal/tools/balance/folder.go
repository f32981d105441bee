package balance

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cadastre-sim/cadastre/internal/save/atomicfile"
)

// The files of a study, in its folder.
const (
	DataFile   = "balance.jsonl.gz"
	TableFile  = "seeds.csv"
	ReportFile = "report.html"
)

// Write replaces the three files in a folder that exists, each atomically. The
// data goes first, because the others can be made from it.
func (s *Study) Write(folder string) error {
	for _, file := range []struct {
		name  string
		write func(io.Writer) error
	}{{DataFile, s.writeData}, {TableFile, s.writeTable}, {ReportFile, s.writeReport}} {
		var content bytes.Buffer
		path := filepath.Join(folder, file.name)
		err := file.write(&content)
		if err == nil {
			err = atomicfile.Write(path, content.Bytes())
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	return nil
}

// Read returns the study in a folder, or in a data file.
func Read(path string) (*Study, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, DataFile)
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s; name the --out folder of a run that has finished", path)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	study, err := readData(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return study, nil
}
