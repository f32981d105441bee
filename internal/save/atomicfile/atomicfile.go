// Package atomicfile replaces a file so that, whenever the writer fails or is
// killed, the path holds either all of the old contents or all of the new.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write puts data at path by way of a temporary file beside it, which is synced and
// then renamed. After an error the old file is intact and the temporary one gone.
// Windows refuses to replace a file that is open, so there the rename is tried for
// up to two seconds.
//
// A file that exists keeps its permissions, and a symbolic link is followed. A
// read-only file is refused, as is anything that is not a regular file. An error
// gives the step and the cause, and leaves naming path to the caller.
func Write(path string, data []byte) error {
	return disk{create: create, rename: robustio.Rename}.write(path, data)
}

// disk holds the operations in which tests inject faults.
type disk struct {
	create func(path string, mode fs.FileMode) (file, error)
	rename func(from, to string) error
}

type file interface {
	io.WriteCloser
	Sync() error
}

func create(path string, mode fs.FileMode) (file, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

func (d disk) write(path string, data []byte) error {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return failed("looking for the old file", err)
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case old.Mode()&0o222 == 0:
		return fmt.Errorf("it is read-only: %w", fs.ErrPermission)
	default:
		mode = old.Mode().Perm()
	}
	path = follow(path)
	folder, _ := filepath.Split(path)
	temporary := folder + ".cadastre-" + rand.Text() + ".tmp"
	f, err := d.create(temporary, mode)
	if err != nil {
		return failed("creating a file in its folder", err)
	}
	if old != nil {
		// This restores what the umask took away. Some file systems have no modes.
		_ = os.Chmod(temporary, mode)
	}
	if err = fill(f, data); err == nil {
		err = failed("renaming", d.rename(temporary, path))
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	syncFolder(folder + ".")
	return nil
}

// follow returns where a chain of links ends, even if nothing is there yet.
func follow(path string) string {
	const maxLinks = 255
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// Join would cancel a ".." against a folder that may itself be a link.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

func fill(f file, data []byte) error {
	_, err := f.Write(data)
	if err = failed("writing", err); err == nil {
		err = failed("syncing", f.Sync())
	}
	if closing := f.Close(); err == nil {
		err = failed("closing", closing)
	}
	return err
}

// syncFolder makes the rename outlast a power cut. Not every system can, and the
// path holds a whole file either way, so a failure is no error.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// failed names the step, and drops the temporary file's name, which helps nobody.
func failed(step string, err error) error {
	var onPath *fs.PathError
	var onLink *os.LinkError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &onPath):
		err = onPath.Err
	case errors.As(err, &onLink):
		err = onLink.Err
	}
	return fmt.Errorf("%s: %w", step, err)
}
