package server

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

const streamPath = "/v1/stream"

// streamQuery only declares what the hub and the keyring read for themselves.
type streamQuery struct {
	LastEventID      string `header:"Last-Event-ID" doc:"Resume after this event."`
	LastEventIDParam string `query:"last_event_id" doc:"For a client that cannot set the header."`
	Token            string `query:"token" doc:"For a client that cannot set Authorization."`
}

func (s *server) stream(ctx context.Context, _ *streamQuery) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(reply huma.Context) {
		r, w := humago.Unwrap(reply)
		s.hub.Handler(callerOf(ctx).country).ServeHTTP(w, r)
	}}, nil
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
	event := func(name string, data *huma.Schema) *huma.Schema {
		return &huma.Schema{
			Title: name, Type: huma.TypeObject, Required: []string{"id", "event", "data"},
			Properties: map[string]*huma.Schema{
				"id": {Type: huma.TypeString}, "event": {Type: huma.TypeString, Enum: []any{name}}, "data": data,
			},
		}
	}
	return map[string]*huma.MediaType{"text/event-stream": {Schema: &huma.Schema{
		Type: huma.TypeArray, Description: "Each item is one server-sent event, whose data is JSON.",
		Items: &huma.Schema{OneOf: []*huma.Schema{
			event("tick", schemaOf[tickEvent](api)),
			event("resync", schemaOf[resyncEvent](api)),
			event("status", schemaOf[statusEvent](api)),
		}},
	}}}
}
