package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/term"
)

// Open returns the mod in a folder or a zip. It holds nothing open.
func Open(path string) (fs.FS, error) {
	var opened fs.FS = folder(path)
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		_, err = FindManifest(opened)
	case info.Mode().IsRegular():
		opened, err = openZip(path, info.Size())
	default:
		err = errors.New("it is not a folder or a zip")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the mod %s: %w", term.Source(path), cause(err))
	}
	return opened, nil
}

// cause drops the operation and path from an error of the file system.
func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// folder is a directory, reached through an [os.Root] for each call.
type folder string

func inFolder[T any](f folder, name string, do func(fs.FS, string) (T, error)) (T, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		var none T
		return none, err
	}
	defer root.Close() //nolint:errcheck // nothing was written
	return do(root.FS(), name)
}

func (f folder) Open(name string) (fs.File, error) { return inFolder(f, name, fs.FS.Open) }

func (f folder) Stat(name string) (fs.FileInfo, error) { return inFolder(f, name, fs.Stat) }

func (f folder) Lstat(name string) (fs.FileInfo, error) { return inFolder(f, name, fs.Lstat) }

func (f folder) ReadLink(name string) (string, error) { return inFolder(f, name, fs.ReadLink) }

// PathOf returns the path of what [Open] or [os.DirFS] gave, and "" for any other.
func PathOf(fsys fs.FS) string {
	if zipped, ok := fsys.(archive); ok {
		return zipped.label
	}
	if value := reflect.ValueOf(fsys); value.Kind() == reflect.String {
		return value.String()
	}
	return ""
}

const maxLinks = 8

var errOutside = errors.New("this link leads outside the mod's folder")

// follow returns name with its links resolved, having looked at nothing outside
// fsys. An [os.DirFS] would follow them anywhere.
func follow(fsys fs.FS, name string) (string, error) {
	resolved, links := ".", 0
	for name != "" {
		var part string
		part, name, _ = strings.Cut(name, "/")
		next := path.Join(resolved, part)
		if !fs.ValidPath(next) {
			return "", errOutside
		}
		info, err := fs.Lstat(fsys, next)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			resolved = next
			continue
		}
		target, err := fs.ReadLink(fsys, next)
		if err != nil {
			return "", err
		}
		if target = filepath.ToSlash(target); path.IsAbs(target) || filepath.VolumeName(target) != "" {
			return "", errOutside
		}
		if links++; links > maxLinks {
			return "", fmt.Errorf("this link is over the limit of %d links in a row", maxLinks)
		}
		name = target + "/" + name
	}
	return resolved, nil
}

// ManifestName is the file that makes a folder a mod.
const ManifestName = "mod.toml"

// FindManifest returns the name of the manifest, in whatever case it has.
func FindManifest(fsys fs.FS) (string, error) {
	if fsys == nil {
		return "", errors.New("the mod's file system is nil")
	}
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return "", err
	}
	var found []string
	advice := "a mod needs one, with an id and a version"
	for _, entry := range entries {
		switch name := entry.Name(); {
		case ident.Fold(name) == ManifestName:
			found = append(found, name)
		case strings.HasPrefix(ident.Fold(name), ManifestName+"."):
			advice = fmt.Sprintf("rename %q", name)
		case entry.IsDir() && !hidden(name):
			if _, err := fs.Stat(fsys, name+"/"+ManifestName); err == nil {
				advice = fmt.Sprintf("there is one a level down, in %q", name)
			}
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("the folder has no %s; %s", ManifestName, advice)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("the folder has both %s and %s; keep one", found[0], found[1])
}
