package saves

import (
	"io"
	"os"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// Info is what a menu of saves shows of one. Its lists are never nil.
type Info struct {
	Date defs.Date
	Tick int64
	Seed uint64
	// Mods are those that were loaded, in order.
	Mods []Mod
	// Players are the IDs of the countries that the AI does not play, in the world's order.
	Players []string
}

// Mod is a mod that a game was saved with.
type Mod struct {
	ID      string `json:"id"`
	Version string `json:"version"`
}

// ReadInfo describes a save. It needs no mods and builds no world, but refuses a damaged save as [Read] does.
func ReadInfo(in io.Reader) (Info, error) {
	saved, err := savefile.Decode(in)
	if err != nil {
		return Info{}, err
	}
	info := Info{Date: saved.Date, Tick: saved.Tick, Seed: saved.Seed, Mods: []Mod{}, Players: []string{}}
	for _, mod := range saved.Mods {
		info.Mods = append(info.Mods, Mod(mod))
	}
	countries := saved.Countries()
	ids, ai := countries.Column(snapshot.ID), countries.Column(snapshot.AI)
	for c := range countries.All() {
		if ai.Int(c) == 0 {
			info.Players = append(info.Players, ids.Text(c))
		}
	}
	return info, nil
}

// ReadInfoFile is [ReadInfo] for the save at path.
func ReadInfoFile(path string) (Info, error) {
	f, err := os.Open(path)
	if err != nil {
		return Info{}, cannotLoad(path, err)
	}
	defer f.Close() //nolint:errcheck // Nothing was written, so nothing can be lost.
	info, err := ReadInfo(f)
	if err != nil {
		return Info{}, cannotLoad(path, err)
	}
	return info, nil
}
