package layout

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
)

// source is a mod that has a geometry file.
type source struct {
	files fs.FS
	// id is "" if the manifest did not show it.
	id string
}

// withGeometry returns the mods that have a geometry file, in load order. Should
// one's ID be unknown, they stay in the order given.
func withGeometry(set *defs.Set, mods []fs.FS) []source {
	order := map[string]int{}
	for i, mod := range set.Mods {
		order[ident.Fold(mod.ID)] = i + 1
	}
	var sources []source
	for _, mod := range mods {
		if _, err := fs.Lstat(mod, geometry.FileName); !errors.Is(err, fs.ErrNotExist) {
			sources = append(sources, source{mod, manifestID(mod)})
		}
	}
	if !slices.ContainsFunc(sources, func(s source) bool { return order[s.id] == 0 }) {
		slices.SortStableFunc(sources, func(a, b source) int { return cmp.Compare(order[a.id], order[b.id]) })
	}
	return sources
}

var idLine = regexp.MustCompile(`(?im)^\W*id["']?\s*=\s*["'](\w+)["']`)

// manifestID returns a mod's folded ID, or "". The loader has checked the manifest,
// but a set does not say which files each mod came from.
func manifestID(mod fs.FS) string {
	file, err := openPlain(mod, "mod.toml")
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // nothing was written
	text, err := io.ReadAll(io.LimitReader(file, 1<<16))
	if match := idLine.FindSubmatch(text); err == nil && match != nil {
		return ident.Fold(string(match[1]))
	}
	return ""
}

// openPlain refuses a link, which could leave the mod, and a pipe, which could block.
func openPlain(mod fs.FS, name string) (fs.File, error) {
	info, err := fs.Lstat(mod, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file; put the file itself in the mod")
	}
	return mod.Open(name)
}

func (s source) read() (m *geometry.Map, err error) {
	file, err := openPlain(s.files, geometry.FileName)
	if err == nil {
		defer file.Close() //nolint:errcheck // nothing was written
		m, err = geometry.Decode(file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s of the mod %s: %w", geometry.FileName, cmp.Or(s.id, "that has it"), err)
	}
	return m, nil
}
