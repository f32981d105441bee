// Package release names the running build of the engine, for recordings.
//
// A name is the module's version and a fingerprint. "go run" stamps no version, so
// the fingerprint is taken from behaviour: it hashes every day of a small fixed game.
// It misses a change to anything that this game does not use.
package release

import (
	"embed"
	"encoding/binary"
	"fmt"
	"io/fs"
	"runtime/debug"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	unstamped = "(devel)"
	separator = " engine "
	days      = 400
)

//go:embed game
var files embed.FS

// Name returns a name such as "v1.2.0 engine 9f3c0a51d2e47b68".
func Name() (string, error) {
	version := unstamped
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	sum, err := fingerprint()
	if err != nil {
		return "", fmt.Errorf("cannot take the engine's fingerprint: %w", err)
	}
	return fmt.Sprintf("%s%s%016x", version, separator, sum), nil
}

// Same reports whether two names may be of one release: their fingerprints are
// equal, and so are their versions if both have one.
func Same(a, b string) bool {
	versionA, engineA, _ := strings.Cut(a, separator)
	versionB, engineB, _ := strings.Cut(b, separator)
	return engineA == engineB && (versionA == versionB || versionA == unstamped || versionB == unstamped)
}

func fingerprint() (uint64, error) {
	game, err := fs.Sub(files, "game")
	if err != nil {
		return 0, err
	}
	set, _, err := mods.Load(game)
	if err != nil {
		return 0, err
	}
	w, err := sim.New(set, sim.Options{Seed: 1})
	if err != nil {
		return 0, err
	}
	defer w.Close()
	var sums []byte
	for range days {
		if err := w.Tick(); err != nil {
			return 0, err
		}
		sums = binary.LittleEndian.AppendUint64(sums, w.Checksum().Sum64())
	}
	return xxh3.Hash(sums), nil
}
