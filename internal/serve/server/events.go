package server

import (
	"context"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/serve/stream"
	"github.com/cadastre-sim/cadastre/sim"
)

const streamPath = "/v1/stream"

// ChangeFilter is exported because huma reads only those embedded types.
type ChangeFilter struct {
	Countries []string `query:"country,explode" maxItems:"64" doc:"Only changes whose country or previous is one of these."`
	Kinds     []string `query:"kinds,explode" maxItems:"64" doc:"Only these kinds of change, repeated or with commas between."`
}

type streamQuery struct {
	ChangeFilter
	// The hub and the keyring read the rest for themselves.
	LastEventID      string `header:"Last-Event-ID" doc:"Resume after this event."`
	LastEventIDParam string `query:"last_event_id" doc:"For a client that cannot set the header."`
	Token            string `query:"token" doc:"For a client that cannot set Authorization."`
}

func (s *server) stream(ctx context.Context, in *streamQuery) (*huma.StreamResponse, error) {
	if s.loop.clockless() {
		return nil, invalidf("an embedded game cannot hold a stream open; poll GET /v1/changes")
	}
	view, err := s.viewOf(ctx, in.ChangeFilter)
	return &huma.StreamResponse{Body: func(reply huma.Context) {
		r, w := humago.Unwrap(reply)
		s.hub.Handler(callerOf(ctx).country, view).ServeHTTP(w, r)
	}}, err
}

func (s *server) viewOf(ctx context.Context, in ChangeFilter) (stream.View, error) {
	view := stream.View{Language: languageOf(ctx)}
	for _, list := range in.Kinds {
		for kind := range strings.SplitSeq(list, ",") {
			if !slices.Contains(changeKinds, sim.ChangeKind(kind)) {
				return view, invalidf("query.kinds: there is no kind of change %q; there are %v", kind, changeKinds)
			}
			view.Kinds = append(view.Kinds, kind)
		}
	}
	if len(in.Countries) == 0 {
		return view, nil
	}
	err := s.loop.do(ctx, func(g *game) error {
		for _, id := range in.Countries {
			if c, err := g.world.FindCountry(id); err == nil {
				id = g.world.Country(c).ID
			} else if !report.IsAbsent(err) {
				return invalidf("query.country: %v", err)
			}
			view.Countries = append(view.Countries, id)
		}
		return nil
	})
	return view, err
}

// tickEvent and the types after it describe what package stream writes by hand.
type tickEvent struct {
	Tick    int64     `json:"tick"`
	Date    defs.Date `json:"date"`
	Changes []change  `json:"changes"`
}

type change struct {
	Kind        string              `json:"kind"`
	Province    string              `json:"province,omitempty"`
	Entity      string              `json:"entity,omitempty"`
	Country     string              `json:"country,omitempty"`
	Previous    string              `json:"previous,omitempty" doc:"The country that lost a province or an entity."`
	From        string              `json:"from,omitempty" doc:"The province that an entity has left."`
	Location    string              `json:"location,omitempty" doc:"Of an entity that was spawned, destroyed, moved or sent."`
	Destination string              `json:"destination,omitempty" doc:"Likewise, if it is moving."`
	Name        string              `json:"name,omitempty" doc:"Of what was spawned or named."`
	ID          string              `json:"id,omitempty" doc:"The definition concerned."`
	Of          string              `json:"of,omitempty" doc:"The declared kind of a building or construction that has one."`
	Option      string              `json:"option,omitempty"`
	Old         fixed.Num           `json:"old,omitempty"`
	New         fixed.Num           `json:"new,omitempty"`
	Days        int                 `json:"days,omitempty" doc:"That a modifier has left, or 0 if it is permanent or gone."`
	Key         string              `json:"key,omitempty" doc:"Of a value, if its variable has keys."`
	Was         *anyValue           `json:"was,omitempty" doc:"Of a value."`
	Is          *anyValue           `json:"is,omitempty" doc:"Of a value."`
	Args        map[string]anyValue `json:"args,omitempty" doc:"Of an event with parameters."`
	Description string              `json:"description,omitempty" doc:"Of news."`
	Rule        string              `json:"rule,omitempty" doc:"The rule that did it."`
	RuleKind    string              `json:"rule_kind,omitempty" doc:"event or action, or for a hook modifier, building or a declared kind."`
}

type resyncEvent struct {
	Reason string `json:"reason"`
}

type statusEvent struct{}

// streamContent describes the stream as huma's own sse package would: a list of events.
func streamContent(api huma.API) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{"text/event-stream": {Schema: eventsSchema(api, "Each item is one server-sent event, whose data is JSON.")}}
}

func eventsSchema(api huma.API, description string) *huma.Schema {
	event := func(name string, data *huma.Schema) *huma.Schema {
		return &huma.Schema{
			Title: name, Type: huma.TypeObject, Required: []string{"id", "event", "data"},
			Properties: map[string]*huma.Schema{
				"id": {Type: huma.TypeString}, "event": {Type: huma.TypeString, Enum: []any{name}}, "data": data,
			},
		}
	}
	return &huma.Schema{Type: huma.TypeArray, Description: description, Items: &huma.Schema{OneOf: []*huma.Schema{
		event("tick", schemaOf[tickEvent](api)),
		event("resync", schemaOf[resyncEvent](api)),
		event("status", schemaOf[statusEvent](api)),
	}}}
}
