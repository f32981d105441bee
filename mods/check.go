package mods

import (
	"io/fs"

	"github.com/cadastre-sim/cadastre/internal/load"
)

// Findings are what [Check] learns of a game.
type Findings struct {
	// Order has the mods' IDs in load order. It is empty if the manifests give none.
	Order []string `json:"order"`
	// Hash is that of the loaded set, or "" if the game does not load.
	Hash        string       `json:"hash"`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// Check loads a game as [Load] does, reads every mod's tests, and warns of rules that
// can never take effect. It judges the scripts of the last mod's tests only, since the
// others were written for a game without that mod.
func Check(base fs.FS, more ...fs.FS) Findings {
	order, hash, problems := load.Check(append([]fs.FS{base}, more...))
	diagnostics, _ := diagnose(problems) // the error only repeats them
	return Findings{Order: order, Hash: hash, Diagnostics: append([]Diagnostic{}, diagnostics...)}
}
