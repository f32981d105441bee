package server

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

type kindQuery struct {
	Kind string `path:"kind" doc:"terrain, good, stat, var, building, modifier, event, action, kind, field, function, entity, or a declared kind."`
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
	Scope    string `json:"scope,omitempty" doc:"Of a stat, var, modifier, event, action, function, or a kind that is held."`
	Type     string `json:"type,omitempty" doc:"Of a var or a field."`
	Key      string `json:"key,omitempty" doc:"The type of its keys, if it has them."`
	Sea      *bool  `json:"sea,omitempty" doc:"Of a terrain."`
	Passable *bool  `json:"passable,omitempty" doc:"Of a terrain."`
	Color    string `json:"color,omitempty" doc:"A terrain's data.color."`

	Description string          `json:"description,omitempty" doc:"With an ellipsis for each value, which only a holder can fill in."`
	List        string          `json:"list,omitempty" doc:"Of a kind or an entity."`
	Inverse     string          `json:"inverse,omitempty" doc:"Of a var."`
	Single      *bool           `json:"single,omitempty" doc:"Of a kind that is held."`
	Moves       *bool           `json:"moves,omitempty" doc:"Of an entity."`
	Data        json.RawMessage `json:"data,omitempty" doc:"The definition's free table."`
}

// kindAt returns the definitions of a moment, and the kind that name means among them.
func (s *server) kindAt(ctx context.Context, at moment, name string) (*defs.Set, defs.Kind, error) {
	set, err := read(ctx, s, at, func(w *sim.World) (*defs.Set, error) { return w.Set(), nil })
	if err != nil {
		return nil, "", err
	}
	kind, err := report.FindKind(set, name)
	if err != nil {
		return nil, "", notFound(err)
	}
	return set, kind, nil
}

func (s *server) definitions(ctx context.Context, in *kindQuery) (definitionList, error) {
	list := definitionList{[]definitionEntry{}}
	set, kind, err := s.kindAt(ctx, in.At, in.Kind)
	if err != nil {
		return list, err
	}
	headers := set.Headers(kind)
	for i, listing := range report.Listings(set, kind) {
		entry := entryOf(set, kind, listing)
		entry.Data, entry.Description = headers[i].Data, withGaps(set.Description(string(kind)+"."+listing.ID))
		list.Definitions = append(list.Definitions, entry)
	}
	return list, nil
}

// withGaps spells a text with an ellipsis for each value.
func withGaps(text defs.Text) string {
	var out strings.Builder
	for _, part := range text {
		if out.WriteString(part.Literal); part.Value != nil {
			out.WriteString("…")
		}
	}
	return out.String()
}

func (e *definitionEntry) setTypes(set *defs.Set, value defs.Type, keyed bool, key defs.Type) {
	if e.Type = report.TypeName(set, value); keyed {
		e.Key = report.TypeName(set, key)
	}
}

func entryOf(set *defs.Set, kind defs.Kind, listing report.Listing) definitionEntry {
	e, n := definitionEntry{Listing: listing}, listing.Number
	switch kind {
	case defs.KindStat:
		e.Scope = set.ScopeName(set.Stats.Get(defs.StatID(n)).Scope)
	case defs.KindVar:
		v := set.Vars.Get(defs.VarID(n))
		e.Scope, e.Inverse = set.ScopeName(v.Scope), v.Inverse
		e.setTypes(set, v.Type, v.Keyed, v.Key)
	case defs.KindField:
		field := set.Fields.Get(defs.FieldID(n))
		e.setTypes(set, field.Type, field.Keyed, field.Key)
	case defs.KindModifier:
		e.Scope = set.ScopeName(set.Modifiers.Get(defs.ModifierID(n)).Scope)
	case defs.KindEvent:
		e.Scope = set.ScopeName(set.Events.Get(defs.EventID(n)).Scope)
	case defs.KindAction:
		e.Scope = set.ScopeName(set.Actions.Get(defs.ActionID(n)).Scope)
	case defs.KindFunction:
		e.Scope = set.ScopeName(set.Functions.Get(defs.FunctionID(n)).Scope)
	case defs.KindKind:
		declared := set.Declared.Get(defs.KindID(n))
		if e.List = declared.List; declared.Held {
			e.Scope, e.Single = set.ScopeName(declared.Scope), &declared.Single
		}
	case defs.KindEntity:
		entity := set.Entities.Get(defs.EntityID(n))
		e.List, e.Moves = entity.List, new(entity.Move != nil)
	case defs.KindTerrain:
		terrain := set.Terrains.Get(defs.TerrainID(n))
		e.Passable = new(!terrain.Impassable)
		var data struct{ Color string }
		if e.Sea = &terrain.Sea; json.Unmarshal(terrain.Data, &data) == nil {
			e.Color = data.Color
		}
	}
	return e
}

func (s *server) definition(ctx context.Context, in *definitionQuery) (d report.Definition, err error) {
	set, kind, err := s.kindAt(ctx, in.At, in.Kind)
	if err != nil {
		return d, err
	}
	if d, err = report.FindDefinition(set, kind, in.ID); err != nil {
		return d, notFound(err)
	}
	return d, nil
}
