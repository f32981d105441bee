package mods

import (
	"errors"
	"io/fs"

	"github.com/cadastre-sim/cadastre/internal/load/manifest"
)

// Manifest is what a mod.toml says.
type Manifest struct {
	ID, Name, Version, Description string
	// Requires, After and Conflicts have the IDs of other mods.
	Requires, After, Conflicts []string
	// Ranges has the versions that will do, as in ">=1.2", for those of Requires that name any.
	Ranges map[string]string
}

// ReadManifest reads a mod's mod.toml and no other file, for a launcher or a menu of mods. The
// diagnostics and the error are as for [Load]. With an error, the manifest has what could be read.
func ReadManifest(mod fs.FS) (Manifest, []Diagnostic, error) {
	if mod == nil {
		return Manifest{}, nil, errors.New("mods: the mod is nil")
	}
	summary, problems := manifest.Examine(mod)
	diagnostics, err := diagnose(problems)
	return Manifest(summary), diagnostics, err
}
