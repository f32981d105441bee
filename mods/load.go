// Package mods loads a base game and its mods into a [defs.Set].
//
// A mod is any [fs.FS] with a mod.toml at its top; docs/mod-format.md describes
// its files. Start with [Load].
package mods

import (
	"embed"
	"io/fs"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load"
	"github.com/cadastre-sim/cadastre/internal/load/schema"
	"github.com/cadastre-sim/cadastre/internal/load/source"
)

//go:embed base
var embedded embed.FS

// Base returns the base game that comes with Cadastre.
func Base() fs.FS {
	folder, err := fs.Sub(embedded, "base")
	if err != nil {
		panic(err) // the name is a valid constant
	}
	return folder
}

// Load reads a base game, then mods in the order given. The diagnostics are every
// error and warning, in the order of the files and their lines. If any is an
// error, the set is nil, and the error's text lists them, safe for a terminal.
func Load(base fs.FS, more ...fs.FS) (*defs.Set, []Diagnostic, error) {
	set, problems := load.Game(append([]fs.FS{base}, more...))
	diagnostics, err := diagnose(problems)
	return set, diagnostics, err
}

// Open returns the mod in a folder or a zip, where it may lie in a wrapping folder.
// Messages name its files by that path, and nothing outside it can be read, through
// links or otherwise. It holds nothing open, so there is nothing to close.
func Open(path string) (fs.FS, error) { return source.Open(path) }

// OpenAll opens every mod in dir, folders and zips, in the order of their IDs. It
// leaves out those at the paths in except, other files, and folders with no TOML
// near their top.
func OpenAll(dir string, except ...string) ([]fs.FS, error) { return load.OpenAll(dir, except) }

// Schemas returns JSON Schemas (draft 7) for a mod's files, by the file names
// "mod.json", "content.json" and "tests.json". They are made from the tables that
// [Load] reads by. They know keys in lower case only, and judge no name or script.
func Schemas() map[string][]byte { return schema.Files() }
