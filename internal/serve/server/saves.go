package server

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

type saveList struct {
	Saves []saveEntry `json:"saves"`
}

type saveRequest struct {
	Name string `json:"name" doc:"Letters, digits, _ and -, with single spaces or dots between. \".save\" may be left out."`
}

func (r saveRequest) name() string { return strings.TrimSuffix(r.Name, saveExtension) }

type saveReceipt struct {
	Name string `json:"name"`
	Tick int64  `json:"tick"`
}

func (s *server) listSaves(context.Context, *struct{}) (saveList, error) {
	list, err := s.saveFolder.list()
	return saveList{list}, err
}

// save holds the game up only to copy it.
func (s *server) save(ctx context.Context, in *posted[saveRequest]) (saveReceipt, error) {
	r := saveReceipt{Name: in.Body.name()}
	path, err := s.saveFolder.locate(r.Name)
	if err != nil {
		return r, err
	}
	copied, err := ask(ctx, s.loop, func(g *game) (*snapshot.World, error) {
		r.Tick = g.world.Ticks()
		return convert.FromWorld(g.world)
	})
	if err != nil {
		return r, err
	}
	data, err := savefile.Encode(copied)
	if err == nil {
		err = s.saveFolder.write(path, data)
	}
	if err != nil {
		return r, fmt.Errorf("cannot save %q: %w", r.Name, err)
	}
	return r, nil
}

func (s *server) load(ctx context.Context, in *posted[saveRequest]) (status, error) {
	name := in.Body.name()
	file, err := s.saveFolder.open(name)
	if err != nil {
		return status{}, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return s.control(ctx, func(g *game) error {
		w, differences, err := saves.Read(file, g.world.Set(), g.options)
		if err != nil {
			return invalidf("cannot load %q: %v", name, err)
		}
		g.load(w, differences)
		return nil
	})
}

// saveAtStop replaces no file.
func (s *server) saveAtStop(w *sim.World) error {
	if err := s.saveFolder.make(); err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	stem := filepath.Join(string(s.saveFolder), "stopped-"+w.Date().String())
	path, err := writeNew(stem, saveExtension, 1, func(path string) error { return saves.WriteFile(path, w) })
	if err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	s.log.Info().Str("file", path).Int64("tick", w.Ticks()).Msg("saved the game; --load continues it")
	return nil
}
