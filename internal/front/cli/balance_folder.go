package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cadastre-sim/cadastre/internal/tools/balance"
)

var balanceFiles = []string{balance.ReportFile, balance.TableFile, balance.DataFile}

// balanceFolder is where a study goes.
type balanceFolder struct {
	path  string
	force bool
}

// checkFree refuses to replace a file, unless that was asked for.
func (f balanceFolder) checkFree() error {
	for _, name := range balanceFiles {
		path := filepath.Join(f.path, name)
		if _, err := os.Lstat(path); err == nil && !f.force {
			return fmt.Errorf("%s exists; name another --out, or add --force to replace it", path)
		}
	}
	return nil
}

// prepare makes the folder, and finds out before a long run whether it takes the files.
func (f balanceFolder) prepare() error {
	if err := os.MkdirAll(f.path, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", f.path, errors.Unwrap(err))
	}
	for _, name := range balanceFiles {
		path := filepath.Join(f.path, name)
		if err := checkWritable(path); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	return nil
}

// write returns the folder that has the study, or "". If another run has taken the
// folder meanwhile, that is an error, but the study is kept in a new one inside it.
func (f balanceFolder) write(study *balance.Study) (folder string, err error) {
	folder = f.path
	var taken error
	if f.checkFree() != nil {
		if folder, err = os.MkdirTemp(f.path, fmt.Sprintf("from-seed-%d-", study.Rows[0].Seed)); err != nil {
			return "", err
		}
		taken = fmt.Errorf("another run wrote to %s meanwhile, so this one is in %s", f.path, folder)
	}
	if err := study.Write(folder); err != nil {
		return "", err
	}
	return folder, taken
}
