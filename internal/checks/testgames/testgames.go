// Package testgames holds small complete games with known values, for the tests
// of every package.
package testgames

import (
	"embed"
	"io/fs"
	"testing/fstest"
)

//go:embed games
var games embed.FS

// Game returns the folder of "taxes", "iron", "plague", "crown" or "march".
func Game(name string) fs.FS {
	folder, err := fs.Sub(games, "games/"+name)
	if err != nil {
		panic(err)
	}
	return folder
}

// Mod returns a mod whose content.toml holds content. Each further argument is
// a line of its manifest.
func Mod(id, content string, manifest ...string) fstest.MapFS {
	text := "id = \"" + id + "\"\nversion = \"1.0.0\"\n"
	for _, line := range manifest {
		text += line + "\n"
	}
	return fstest.MapFS{
		"mod.toml":     {Data: []byte(text)},
		"content.toml": {Data: []byte(content)},
	}
}
