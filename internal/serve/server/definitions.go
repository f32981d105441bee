package server

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/sim"
)

type kindQuery struct {
	Kind string `path:"kind" doc:"terrain, good, stat, var, building, modifier, event or action."`
	At   moment `query:"tick"`
}

type definitionQuery struct {
	Kind string `path:"kind"`
	ID   string `path:"id"`
	At   moment `query:"tick"`
}

type definitionList struct {
	Definitions []definitionEntry `json:"definitions"`
}

type definitionEntry struct {
	report.Listing
	Scope string `json:"scope,omitempty" enum:"province,country,world" doc:"Of a stat, var, modifier, event or action."`
	Sea   *bool  `json:"sea,omitempty" doc:"Of a terrain."`
	Color string `json:"color,omitempty" doc:"A terrain's data.color."`
}

func kindNamed(name string) (defs.Kind, error) {
	if kind := defs.Kind(ident.Fold(name)); slices.Contains(defs.Kinds(), kind) {
		return kind, nil
	}
	return "", problemf(http.StatusNotFound, "no kind named %q; the kinds are %v", name, defs.Kinds())
}

func (s *server) definitions(ctx context.Context, in *kindQuery) (definitionList, error) {
	list := definitionList{[]definitionEntry{}}
	kind, err := kindNamed(in.Kind)
	if err != nil {
		return list, err
	}
	set, err := read(ctx, s, in.At, func(w *sim.World) (*defs.Set, error) { return w.Set(), nil })
	if err != nil {
		return list, err
	}
	for _, listing := range report.Listings(set, kind) {
		list.Definitions = append(list.Definitions, entryOf(set, kind, listing))
	}
	return list, nil
}

func entryOf(set *defs.Set, kind defs.Kind, listing report.Listing) definitionEntry {
	e, n := definitionEntry{Listing: listing}, listing.Number
	switch kind {
	case defs.KindStat:
		e.Scope = set.Stats.Get(defs.StatID(n)).Scope.String()
	case defs.KindVar:
		e.Scope = set.Vars.Get(defs.VarID(n)).Scope.String()
	case defs.KindModifier:
		e.Scope = set.Modifiers.Get(defs.ModifierID(n)).Scope.String()
	case defs.KindEvent:
		e.Scope = set.Events.Get(defs.EventID(n)).Scope.String()
	case defs.KindAction:
		e.Scope = set.Actions.Get(defs.ActionID(n)).Scope.String()
	case defs.KindTerrain:
		terrain := set.Terrains.Get(defs.TerrainID(n))
		var data struct{ Color string }
		if e.Sea = &terrain.Sea; json.Unmarshal(terrain.Data, &data) == nil {
			e.Color = data.Color
		}
	}
	return e
}

func (s *server) definition(ctx context.Context, in *definitionQuery) (d report.Definition, err error) {
	kind, err := kindNamed(in.Kind)
	if err != nil {
		return d, err
	}
	set, err := read(ctx, s, in.At, func(w *sim.World) (*defs.Set, error) { return w.Set(), nil })
	if err != nil {
		return d, err
	}
	if d, err = report.FindDefinition(set, kind, in.ID); err != nil {
		return d, notFound(err)
	}
	return d, nil
}
