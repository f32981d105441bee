package server

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/save/atomicfile"
)

const saveExtension = ".save"

// saveFolder is the folder of the saves. It follows no link that it finds there.
type saveFolder string

type saveEntry struct {
	Name     string    `json:"name"`
	Bytes    int64     `json:"bytes"`
	Modified time.Time `json:"modified"`
	*report.SaveInfo
	Error string `json:"error,omitempty" doc:"Why it cannot be read. It then has only its name, size and time."`
}

var (
	plainName  = regexp.MustCompile(`^[\pL\pN_]([ .]?[\pL\pM\pN_-])*$`)
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)\pN)(\.|$)`)
)

// checkName accepts only what names a plain file in the folder on every system.
func checkName(name string) error {
	switch {
	case len(name) > maxNameBytes:
		return invalidf("a save's name has at most %d bytes, not %d", maxNameBytes, len(name))
	case !plainName.MatchString(name):
		return invalidf(`%q is no name for a save; use letters, digits, "_" and "-", with single spaces or dots between`, name)
	case deviceName.MatchString(name):
		return invalidf("%q is the name of a device on Windows; choose another", name)
	}
	return nil
}

// locate returns the path of a save, which need not exist.
func (f saveFolder) locate(name string) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	path := filepath.Join(string(f), name+saveExtension)
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", invalidf("%s%s is a link, a folder or a device, and not a plain file", name, saveExtension)
	}
	return path, nil
}

func (f saveFolder) list() ([]saveEntry, error) {
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	list := []saveEntry{}
	for _, entry := range entries {
		name, isSave := strings.CutSuffix(entry.Name(), saveExtension)
		if info, err := entry.Info(); err == nil && isSave && info.Mode().IsRegular() && checkName(name) == nil {
			list = append(list, saveEntry{Name: name, Bytes: info.Size(), Modified: info.ModTime().UTC()})
		}
	}
	return list, nil
}

func (f saveFolder) open(name string) (io.ReadCloser, error) {
	if _, err := f.locate(name); err != nil {
		return nil, err
	}
	file, err := os.OpenInRoot(string(f), name+saveExtension)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, noSave(name)
	}
	return file, err
}

func (f saveFolder) remove(name string) error {
	path, err := f.locate(name)
	if err != nil {
		return err
	}
	if err = os.Remove(path); errors.Is(err, fs.ErrNotExist) {
		return noSave(name)
	}
	return err
}

func noSave(name string) error {
	return problemf(http.StatusNotFound, "there is no save named %q", name)
}

func (f saveFolder) has(name string) (bool, error) {
	path, err := f.locate(name)
	if err != nil {
		return false, err
	}
	_, absent := os.Lstat(path)
	return absent == nil, nil
}

// write makes the folder if it is not there.
func (f saveFolder) write(name string, data []byte) error {
	path, err := f.locate(name)
	if err != nil {
		return err
	}
	if err := f.make(); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func (f saveFolder) make() error { return os.MkdirAll(string(f), 0o777) }

// writeNew claims the first free name from number n on, and has write fill it. The
// names are STEM.EXT, STEM-2.EXT and so on.
func writeNew(stem, extension string, n int, write func(path string) error) (string, error) {
	for ; ; n++ {
		path := stem + extension
		if n > 1 {
			path = fmt.Sprintf("%s-%d%s", stem, n, extension)
		}
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		if err = errors.Join(claim.Close(), write(path)); err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}
