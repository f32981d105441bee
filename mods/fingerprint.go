package mods

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/digest"
)

// Fingerprint returns a hash of a set's rules and starting world, for peers to compare. Where two
// are equal, definitions have the same numbers, and the same seed and commands give the same checksums.
//
// Unlike the set's Hash, it leaves out names, descriptions, hints, colours, translations, the
// texts in scripts and [game.capacity]. It counts the order of definitions, and their data tables,
// which Go rules may read. Its value is promised only within one release.
func Fingerprint(set *defs.Set) string { return digest.Fingerprint(set) }
