package pdx

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/textfile"
)

// maxTextBytes bounds each text file. A table of 100,000 provinces takes about 4 MiB.
const maxTextBytes = 32 << 20

// ErrOutside is the cause when a name leads out of a Folder.
var ErrOutside = errors.New("leads outside the folder given, so it is not read")

// Folder is a source folder that nothing can lead out of: no "..", absolute path, drive
// letter or symbolic link. Names match in any case, with / or \. It is not safe for concurrent use.
type Folder struct {
	root        *os.Root
	given, real string
	listings    map[string]listing
	refused     map[string]bool
}

// listing holds a folder's entries by their names, and by the same in lower case.
type listing struct {
	entries []fs.DirEntry
	byName  map[string]fs.DirEntry
}

// Open opens the folder at dir.
func Open(dir string) (*Folder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s: not a directory", dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{root: root, given: dir, listings: map[string]listing{}, refused: map[string]bool{}}
	if f.real, err = filepath.Abs(dir); err == nil {
		f.real, err = filepath.EvalSymlinks(f.real)
	}
	if err == nil {
		_, err = fs.ReadDir(root.FS(), ".")
	}
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return f, nil
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

// Path returns a name as the user would reach it, for messages.
func (f *Folder) Path(name string) string { return filepath.Join(f.given, filepath.FromSlash(name)) }

// Refused returns, sorted, the names that were asked for or met and that lead outside.
func (f *Folder) Refused() []string { return slices.Sorted(maps.Keys(f.refused)) }

// Join returns the name that a file in dir means by name. An absolute one stays as it is.
func Join(dir, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); absolute(name) {
		return name
	}
	return path.Join(dir, name)
}

func absolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 1 && name[1] == ':'
}

// Find returns a file's or a folder's name as it is spelled on disk, with slashes.
func (f *Folder) Find(name string) (spelled string, ok bool) {
	spelled, _, err := f.resolve(name)
	return spelled, err == nil
}

// IsDir reports whether name is a folder.
func (f *Folder) IsDir(name string) bool {
	_, target, err := f.resolve(name)
	if err != nil {
		return false
	}
	info, err := f.root.Stat(target)
	return err == nil && info.IsDir()
}

// resolve returns name as it is spelled on disk, and as it is with links followed.
func (f *Folder) resolve(name string) (spelled, target string, err error) {
	name = Join(".", name)
	if absolute(name) || name == ".." || strings.HasPrefix(name, "../") {
		f.refused[name] = true
		return "", "", ErrOutside
	}
	spelled, target = ".", "."
	if name == "." {
		return spelled, target, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		l := f.list(target)
		entry := l.byName[part]
		if entry == nil {
			entry = l.byName[strings.ToLower(part)]
		}
		if entry == nil {
			return "", "", fs.ErrNotExist
		}
		spelled = path.Join(spelled, entry.Name())
		if target, err = f.follow(spelled, target, entry); err != nil {
			return "", "", err
		}
	}
	return spelled, target, nil
}

// follow returns where an entry of dir really is. The root itself would refuse an
// absolute link even where it stays inside.
func (f *Folder) follow(spelled, dir string, entry fs.DirEntry) (string, error) {
	target := path.Join(dir, entry.Name())
	if entry.Type()&fs.ModeSymlink == 0 {
		return target, nil
	}
	target, err := filepath.EvalSymlinks(filepath.Join(f.real, target))
	if err != nil {
		return "", fs.ErrNotExist
	}
	if target, err = filepath.Rel(f.real, target); err != nil || !filepath.IsLocal(target) {
		f.refused[spelled] = true
		return "", ErrOutside
	}
	return filepath.ToSlash(target), nil
}

// list is empty for what is no folder.
func (f *Folder) list(target string) listing {
	l, ok := f.listings[target]
	if ok {
		return l
	}
	if info, err := f.root.Stat(target); err == nil && info.IsDir() {
		if dir, err := f.root.Open(target); err == nil {
			l.entries, _ = dir.ReadDir(-1)
			_ = dir.Close()
		}
	}
	slices.SortFunc(l.entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	l.byName = make(map[string]fs.DirEntry, len(l.entries))
	for _, e := range l.entries {
		if lower := strings.ToLower(e.Name()); l.byName[lower] == nil {
			l.byName[lower] = e
		}
		l.byName[e.Name()] = e
	}
	f.listings[target] = l
	return l
}

// Files returns, sorted, the files at any depth under dir whose names end in ext, in
// any case. It leaves out hidden ones, and enters no folder twice.
func (f *Folder) Files(dir, ext string) []string {
	var files []string
	entered := map[string]bool{}
	var walk func(spelled, target string)
	walk = func(spelled, target string) {
		entered[target] = true
		for _, e := range f.list(target).entries {
			if strings.HasPrefix(e.Name(), ".") {
				continue
			}
			name := path.Join(spelled, e.Name())
			switch to, err := f.follow(name, target, e); {
			case err != nil || entered[to]:
			case e.IsDir() || !e.Type().IsRegular() && f.IsDir(to):
				walk(name, to)
			case strings.HasSuffix(strings.ToLower(name), strings.ToLower(ext)):
				files = append(files, name)
			}
		}
	}
	if spelled, target, err := f.resolve(dir); err == nil {
		walk(spelled, target)
	}
	slices.Sort(files)
	return files
}

// Open opens a regular file, since a pipe or a device might never end. Errors start with its Path.
func (f *Folder) Open(name string) (fs.File, error) {
	_, target, err := f.resolve(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path(name), err)
	}
	if info, err := f.root.Stat(target); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file; put the file itself there", f.Path(name))
	}
	file, err := f.root.Open(target)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path(name), errors.Unwrap(err))
	}
	return file, nil
}

// Text reads a file of at most 32 MiB. The warning is "" unless the file is not UTF-8,
// and then reads "base name:line:column: message".
func (f *Folder) Text(name string) (text, warning string, err error) {
	file, err := f.Open(name)
	if err != nil {
		return "", "", err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > maxTextBytes {
		return "", "", fmt.Errorf("%s: larger than the limit of %d MiB; check that it is the right file", f.Path(name), maxTextBytes>>20)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxTextBytes))
	if err != nil {
		return "", "", err
	}
	text, flaw := textfile.Read(data)
	if flaw != nil {
		warning = fmt.Sprintf("%s:%s", path.Base(name), flaw)
	}
	return text, warning, nil
}
