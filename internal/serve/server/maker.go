package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// maker finds the rules for a new game, a load or a reload.
type maker struct {
	catalog  func() (Catalog, error)
	language string

	// mu is held from the choice of rules until the loop plays them, and guards the rest.
	mu      sync.Mutex
	playing edition
	// chosen says that some request has chosen mods.
	chosen bool
}

// start notes the first game's rules. With no catalog, its mods are the only ones.
func (m *maker) start(set *defs.Set, files []fs.FS) {
	if m.playing = editionOf(set, files); m.catalog == nil {
		var only Catalog
		for _, mod := range files {
			only = append(only, Mod{Files: mod, On: true})
		}
		m.catalog = func() (Catalog, error) { return only, nil }
	}
}

func (m *maker) open(s Selection) ([]fs.FS, error) {
	catalog, err := m.catalog()
	if err != nil {
		return nil, err
	}
	return catalog.Select(s)
}

func (m *maker) load(s Selection, files []fs.FS) (edition, []mods.Diagnostic, error) {
	set, diagnostics, err := mods.Load(files[0], files[1:]...)
	if err != nil {
		return edition{}, diagnostics, err
	}
	set, _ = set.In(m.language)
	e := editionOf(set, files)
	e.selection = s
	return e, diagnostics, nil
}

// rulesFor loads nothing if the selection has the mods that are in play.
func (m *maker) rulesFor(s Selection) (edition, error) {
	files, err := m.open(s)
	if err != nil {
		return edition{}, err
	}
	e := m.playing
	if len(files) == len(e.set.Mods) && !slices.ContainsFunc(files, func(mod fs.FS) bool {
		id := manifest.Summarize(mod).ID
		return id != "" && !slices.ContainsFunc(e.set.Mods, func(loaded defs.Mod) bool { return loaded.ID == id })
	}) {
		e.selection = s
		return e, nil
	}
	e, _, err = m.load(s, files)
	return e, err
}

// rulesForSave chooses a save's own mods, as far as the catalog has them. Until a request
// has chosen mods, those that are on stay on, which is how one is added to a campaign.
func (m *maker) rulesForSave(saved []string, asked Selection) (edition, error) {
	catalog, err := m.catalog()
	switch {
	case asked.given():
		return m.rulesFor(asked)
	case err != nil && !m.chosen:
		return m.playing, nil // The files have gone, but their rules are in memory.
	case err != nil:
		return edition{}, err
	}
	return m.rulesFor(catalog.among(saved, !m.chosen))
}

// play has the loop begin another game under e, and keeps e if it does.
func (s *server) play(ctx context.Context, e edition, asked Selection, begin func(*game) error) (status, error) {
	r, err := s.control(ctx, begin)
	if err == nil {
		s.maker.playing, s.maker.chosen = e, s.maker.chosen || asked.given()
	}
	return r, err
}

// seed is written as text or as a number.
type seed struct {
	value uint64
}

func (s *seed) UnmarshalJSON(data []byte) (err error) {
	text := string(data)
	if strings.HasPrefix(text, `"`) {
		err = json.Unmarshal(data, &text)
	}
	if err == nil {
		s.value, err = strconv.ParseUint(text, 10, 64)
	}
	if err != nil {
		return fmt.Errorf("a seed is a whole number from 0 to 18446744073709551615, not %.40s", data)
	}
	return nil
}

func (seed) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{
		Description: "From 0 to 2^64-1. JavaScript rounds a large number, so write it as text. By default, the running game's.",
		OneOf:       []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeInteger}},
	}
}

type newRequest struct {
	Seed    *seed    `json:"seed,omitempty"`
	Players []string `json:"players,omitempty" doc:"The countries that the AI leaves alone, beside those with tokens."`
	Selection
}

func (s *server) newGame(ctx context.Context, in *posted[newRequest]) (status, error) {
	s.maker.mu.Lock()
	defer s.maker.mu.Unlock()
	e, err := s.maker.rulesFor(in.Body.Selection)
	if err != nil {
		return status{}, invalidf("cannot start a new game: %v", err)
	}
	return s.play(ctx, e, in.Body.Selection, func(g *game) error {
		opts := g.seated()
		if opts.Seed, opts.Players = g.world.Seed(), in.Body.Players; in.Body.Seed != nil {
			opts.Seed = in.Body.Seed.value
		}
		w, err := sim.New(e.set, opts)
		if err != nil {
			return invalidf("cannot start a new game: %v", err)
		}
		g.begin(w, e.mods)
		return nil
	})
}
