package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// checkWritable says why a file could not be replaced at path, by way of a new
// one beside it. It leaves everything as it was.
func checkWritable(path string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	switch old, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return errors.Unwrap(err)
	case old.IsDir():
		return errors.New("it is a folder; name a file in it")
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case old.Mode()&0o222 == 0:
		return errors.New("it is read-only")
	}
	folder := filepath.Dir(path)
	if !isFolder(folder) {
		return fmt.Errorf("there is no folder %s", folder)
	}
	probe, err := os.CreateTemp(folder, ".cadastre-*.tmp")
	if err != nil {
		return fmt.Errorf("no file can be made in %s: %w", folder, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
