// Package host runs a game inside another program, for the C library and WebAssembly.
// It has the routes of docs/api.md, but nothing listens and time passes only by an advance.
package host

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/serve/server"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

// Game is an open game, with the methods Call, Save, Load and Close.
type Game = server.Embedded

// Gone returns the body that goes with the status 410.
func Gone() []byte { return server.Gone() }

// Open makes a game from a JSON object of options, which may be empty. With nil files,
// the options name those of the operating system. The caller closes the game.
func Open(optionsJSON []byte, files *Files) (*Game, error) {
	o, err := parseOptions(optionsJSON)
	if err != nil {
		return nil, fmt.Errorf("options: %w", err)
	}
	s := setup{o, files.clone()}
	c := server.Config{
		Start: s.start, Catalog: s.catalog, Language: o.language, Workers: o.workers,
		TimelineBytes: server.DefaultTimelineMB << 20,
	}
	switch {
	case files == nil:
		// The program may change its folder before it saves.
		if c.Saves, err = filepath.Abs(cmp.Or(o.saves, server.DefaultSaves)); err != nil {
			return nil, fmt.Errorf("options: saves: %w", err)
		}
		return server.Embed(c, nil)
	case o.saves != "":
		return nil, errors.New("options: saves: this game has no disk, and keeps its saves in memory; leave it out")
	}
	return server.Embed(c, s.files.Saves)
}

// setup is what a game is made from.
type setup struct {
	options
	files *Files
}

func (s setup) catalog() (server.Catalog, error) {
	base, own, err := s.openMods()
	if err != nil {
		return nil, err
	}
	return server.NewCatalog(base, s.with, own)
}

func (s setup) start(opts sim.Options) (o server.Opening, err error) {
	base, own, err := s.openMods()
	expansions, withErr := mods.Expansion(s.with...)
	if err = errors.Join(err, withErr); err != nil {
		return o, err
	}
	o.Mods = slices.Concat([]fs.FS{base}, expansions, own)
	set, warnings, err := mods.Load(base, o.Mods[1:]...)
	if err != nil {
		return o, err
	}
	set, known := set.In(s.language)
	if o.Warnings = warnings; !known {
		o.Warnings = append(o.Warnings, mods.Diagnostic{
			Severity: mods.SeverityWarning,
			Message:  fmt.Sprintf("no loaded mod has text in the language %q, so names are in English", s.language),
		})
	}
	opts.Seed, opts.Players = s.seed, s.players
	if s.load == "" {
		o.World, err = sim.New(set, opts)
		return o, err
	}
	o.Save = filepath.Base(s.load)
	if o.World, o.Differences, err = s.restore(set, opts); err == nil && s.seeded && s.seed != o.World.Seed() {
		defer o.World.Close()
		err = fmt.Errorf("the seed %d cannot apply to %s, which keeps its own, %d; leave out seed or load", s.seed, s.load, o.World.Seed())
	}
	return o, err
}

func (s setup) restore(set *defs.Set, opts sim.Options) (*sim.World, sim.Report, error) {
	if s.files == nil {
		return saves.ReadFile(s.load, set, opts)
	}
	data, err := pick(s.files.Saves, "save", s.load)
	if err != nil {
		return nil, sim.Report{}, err
	}
	w, differences, err := saves.Read(bytes.NewReader(data), set, opts)
	if err != nil {
		err = fmt.Errorf("cannot load %q: %w", s.load, err)
	}
	return w, differences, err
}
