// Package load runs the steps of a load, each of which is a package below this one.
//
// Files are found (source) and parsed (tree). Every name is declared, so that references
// may point forward. Each tree has its keys normalized as its own mod means them, and is
// extended and patched (compose). Then the result is read, once, by field tables (decode).
package load

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/locale"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/load/source"
	"github.com/cadastre-sim/cadastre/internal/load/suite"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Game loads the mods in folders, the base first. The set is nil if any problem is an error.
func Game(folders []fs.FS) (*defs.Set, []tree.Problem) {
	l := decode.New()
	_, outdated := read(l, folders)
	if l.Errors > 0 {
		return nil, l.Sorted()
	}
	l.Set.Hash = l.Hash()
	outdated.Drop(l.Set)
	dialect.Index(l.Set)
	return l.Set, l.Sorted()
}

// read fills in the set. It returns the mods, or nil if a manifest stopped it.
func read(l *decode.Load, folders []fs.FS) ([]*manifest.Mod, locale.Outdated) {
	// Without every manifest, no name can be resolved.
	mods := manifest.ReadAll(l, folders)
	if mods == nil {
		return nil, nil
	}
	var roots []*tree.Value
	for _, m := range mods {
		roots = append(roots, source.ReadContent(l.Report, &m.Files)...)
	}
	l.Decode(roots)
	for _, m := range mods {
		m.CheckYields(l)
	}
	return mods, locale.Read(l, mods)
}

// Tests reads the tests of one mod.
func Tests(mod fs.FS) (tests []suite.Test, problems []tree.Problem) {
	l := decode.New()
	if m := manifest.Read(l, mod, 0); l.Errors == 0 {
		l.Problems = nil // The manifest's warnings are Game's to give.
		tests = suite.Read(l, m)
	}
	return tests, l.Sorted()
}

// OpenAll opens the mods in dir, in the order of their IDs.
func OpenAll(dir string, except []string) ([]fs.FS, error) {
	opened, err := source.OpenAll(dir, except...)
	if err != nil {
		return nil, err
	}
	mods := make([]*manifest.Mod, len(opened))
	for i, fsys := range opened {
		mods[i] = manifest.Read(decode.New(), fsys, 0) // a fault in it is Game's to report
	}
	slices.SortStableFunc(mods, func(a, b *manifest.Mod) int { return strings.Compare(a.ID, b.ID) })
	sorted := make([]fs.FS, len(mods))
	for i, m := range mods {
		sorted[i] = m.Files.FS
	}
	return sorted, nil
}
