package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

const (
	maxFileBytes = 8 << 20
	maxModBytes  = 256 << 20
	maxModFiles  = 50_000
	// A value can take two bytes to write and over a hundred to hold.
	maxModValues = 16_000_000
	// maxParsers bounds the files whose parsing takes memory at once.
	maxParsers = 8
)

var errFileSize = fmt.Errorf("this file is over the limit of %d MiB; split it", maxFileBytes>>20)

// ReadContent returns the top table of each content file of m, in load order.
func ReadContent(r *diag.Report, m *Mod) []*tree.Value {
	return ReadFiles(r, m, listContent(r, m))
}

// ReadFiles returns the top table of each file, within the limits for one mod.
func ReadFiles(r *diag.Report, m *Mod, names []string) []*tree.Value {
	var files []*tree.File
	var contents [][]byte
	size := 0
	for _, name := range names {
		file := m.File(r, name)
		data, err := ReadFile(m.FS, name)
		if size += len(data); size > maxModBytes {
			Unreadable(r, file, fmt.Errorf("with this file, the mod is over the limit of %d MiB", maxModBytes>>20))
			return nil
		}
		if err != nil {
			Unreadable(r, file, err)
			continue
		}
		files, contents = append(files, file), append(contents, data)
	}
	documents, ok := parseAll(files, contents)
	if !ok {
		Unreadable(r, m.File(r, ""), fmt.Errorf("the mod is over the limit of %d values", maxModValues))
		return nil
	}
	roots := make([]*tree.Value, len(documents))
	for i, document := range documents {
		r.AddSyntax(document.Problems)
		r.Blind = r.Blind || document.Lost
		roots[i] = document.Root
	}
	return roots
}

// Unreadable reports a file that cannot be read.
func Unreadable(r *diag.Report, file *tree.File, err error) {
	r.Errorf(tree.Span{File: file}, "%v", cause(err))
	r.Blind = true
}

// parseAll parses files in parallel, and gives up beyond maxModValues.
func parseAll(files []*tree.File, contents [][]byte) ([]tree.Document, bool) {
	documents := make([]tree.Document, len(files))
	var next, values atomic.Int64
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxParsers, len(files)) {
		group.Go(func() {
			for i := next.Add(1) - 1; int(i) < len(files) && values.Load() <= maxModValues; i = next.Add(1) - 1 {
				documents[i], contents[i] = tree.Parse(files[i], contents[i]), nil
				values.Add(int64(documents[i].Values))
			}
		})
	}
	group.Wait()
	return documents, values.Load() <= maxModValues
}

// listContent returns the paths of m's content files, in load order.
func listContent(r *diag.Report, m *Mod) []string {
	var names []string
	err := fs.WalkDir(m.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			Unreadable(r, m.File(r, name), err)
		case name == "." || name == m.Manifest:
		case ignored(name):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case isTOMLAsText(name):
			r.Warnf(tree.Span{File: m.File(r, name)}, savedAsText)
		case isTOML(name):
			if names = append(names, name); len(names) > maxModFiles {
				return fmt.Errorf("the mod is over the limit of %d files", maxModFiles)
			}
		case path.Ext(name) == "" && entry.Type()&fs.ModeSymlink != 0:
			// It may be a folder. One inside the mod is read under its real name.
			if _, err := follow(m.FS, name); errors.Is(err, errOutside) {
				Unreadable(r, m.File(r, name), err)
			}
		}
		return nil
	})
	if err != nil {
		Unreadable(r, m.File(r, ""), err)
		return nil
	}
	slices.SortFunc(names, comparePaths)
	return names
}

// ListFolder returns the paths of the TOML files in a top folder of m, in load order.
// It goes to any depth, because a test that is passed over looks like one that passed.
func ListFolder(r *diag.Report, m *Mod, top string) []string {
	var names []string
	visit := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			Unreadable(r, m.File(r, name), err)
		case hidden(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case isTOMLAsText(name):
			r.Warnf(tree.Span{File: m.File(r, name)}, savedAsText)
		case isTOML(name):
			if names = append(names, name); len(names) > maxModFiles {
				return fmt.Errorf("this folder is over the limit of %d files", maxModFiles)
			}
		}
		return nil
	}
	entries, err := fs.ReadDir(m.FS, ".")
	if err != nil {
		Unreadable(r, m.File(r, ""), err)
	}
	for _, entry := range entries {
		if !strings.EqualFold(entry.Name(), top) {
			continue
		}
		if _, err = follow(m.FS, entry.Name()); err == nil {
			err = fs.WalkDir(m.FS, entry.Name(), visit)
		}
		if err != nil {
			Unreadable(r, m.File(r, entry.Name()), err)
			return nil
		}
	}
	slices.SortFunc(names, comparePaths)
	return names
}

func comparePaths(a, b string) int {
	return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
}

func isTOML(name string) bool { return strings.EqualFold(path.Ext(name), ".toml") }

// isTOMLAsText recognizes what Notepad and TextEdit make of a name ending in .toml.
func isTOMLAsText(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".toml.txt") }

const savedAsText = "this file is not read, because its name ends in .txt; take that off"

// hidden reports whether one part of a path is litter.
func hidden(part string) bool { return strings.HasPrefix(part, ".") || part == "__MACOSX" }

func ignored(name string) bool {
	return hidden(path.Base(name)) || strings.EqualFold(name, "tests") || strings.EqualFold(name, "locale")
}

// ReadFile reads a plain file that lies inside fsys and is within the size limit.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	name, err := follow(fsys, name)
	if err != nil {
		return nil, err
	}
	switch info, err := fs.Stat(fsys, name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not a plain file")
	case info.Size() > maxFileBytes || info.Size() < 0: // a zip can claim any size
		return nil, errFileSize
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return data, errFileSize
	}
	return data, err
}
