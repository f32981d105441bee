// Package source finds and reads the files of a mod, in a folder or a zip, within limits.
package source

import (
	"io/fs"

	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Mod is where the files of a mod are.
type Mod struct {
	FS fs.FS
	// ID is "" until its manifest is read. Label is its path, or "" if it has none.
	ID, Label string
	// Manifest is mod.toml as it is spelled.
	Manifest string
}

// File returns the mod's file at a slash path, not yet read.
func (m *Mod) File(r *diag.Report, path string) *tree.File { return r.NewFile(m.ID, m.Label, path) }
