package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

const codeExists = "exists"

type saveList struct {
	Saves []saveEntry `json:"saves"`
}

// SaveName is exported because huma reads only those embedded types.
type SaveName struct {
	Name string `json:"name" doc:"Letters, digits, _ and -, with single spaces or dots between. \".save\" may be left out."`
}

func (n SaveName) name() string { return strings.TrimSuffix(n.Name, saveExtension) }

type saveRequest struct {
	SaveName
	Replace *bool `json:"replace,omitempty" doc:"If false, a save of that name is kept, and the answer is 409 with the code \"exists\"."`
}

type loadRequest struct {
	SaveName
	Selection
}

type saveReceipt struct {
	Name string `json:"name"`
	Tick int64  `json:"tick"`
}

func (s *server) listSaves(context.Context, *struct{}) (saveList, error) {
	list, err := s.saves.list()
	s.shelf.describe(s.saves, list)
	return saveList{list}, err
}

// encode holds the game up only to copy it.
func (s *server) encode(ctx context.Context) (data []byte, tick int64, err error) {
	copied, err := ask(ctx, s.loop, func(g *game) (*snapshot.World, error) {
		tick = g.world.Ticks()
		return convert.FromWorld(g.world)
	})
	if err == nil {
		data, err = savefile.Encode(copied)
	}
	return data, tick, err
}

func (s *server) save(ctx context.Context, in *posted[saveRequest]) (saveReceipt, error) {
	name := in.Body.name()
	s.shelf.writing.Lock()
	defer s.shelf.writing.Unlock()
	switch taken, err := s.saves.has(name); {
	case err != nil:
		return saveReceipt{}, err
	case taken && in.Body.Replace != nil && !*in.Body.Replace:
		p := problemf(http.StatusConflict, "there is already a save named %q", name)
		p.Code = codeExists
		return saveReceipt{}, p
	}
	data, tick, err := s.encode(ctx)
	if err == nil {
		err = s.saves.write(name, data)
	}
	if err != nil {
		return saveReceipt{}, fmt.Errorf("cannot save %q: %w", name, err)
	}
	return saveReceipt{name, tick}, nil
}

type savePath struct {
	Name string `path:"name"`
}

func (s *server) deleteSave(_ context.Context, in *savePath) (SaveName, error) {
	name := SaveName(*in).name()
	return SaveName{name}, s.saves.remove(name)
}

func (s *server) load(ctx context.Context, in *posted[loadRequest]) (status, error) {
	name := in.Body.name()
	file, err := s.saves.open(name)
	if err != nil {
		return status{}, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return s.restore(ctx, name, file, in.Body.Selection)
}

// restore replaces the game with the save in file.
func (s *server) restore(ctx context.Context, name string, file io.Reader, asked Selection) (status, error) {
	failed := func(err error) error { return invalidf("cannot load %q: %v", name, err) }
	s.maker.mu.Lock()
	defer s.maker.mu.Unlock()
	saved, err := savefile.Decode(file)
	if err != nil {
		return status{}, failed(err)
	}
	var ids []string
	for _, mod := range saved.Mods {
		ids = append(ids, mod.ID)
	}
	e, err := s.maker.rulesForSave(ids, asked)
	if err != nil {
		return status{}, failed(err)
	}
	return s.play(ctx, e, asked, func(g *game) error {
		w, differences, err := sim.Restore(e.set, convert.ToSim(saved), g.seated())
		if err != nil {
			return failed(err)
		}
		g.load(name, w, e.mods, differences)
		return nil
	})
}

// saveAtStop replaces no file.
func (s *server) saveAtStop(folder saveFolder, w *sim.World) error {
	if err := folder.make(); err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	stem := filepath.Join(string(folder), "stopped-"+w.Date().String())
	path, err := writeNew(stem, saveExtension, 1, func(path string) error { return saves.WriteFile(path, w) })
	if err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	s.log.Info().Str("file", path).Int64("tick", w.Ticks()).Msg("saved the game; --load continues it")
	return nil
}
