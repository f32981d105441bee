package server

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
)

type changesQuery struct {
	After string `query:"after" doc:"The last reply's next, any event's ID, or \"now\". Without it, a server starts from now, and an embedded game from its opening."`
	Limit int    `query:"limit" minimum:"1" maximum:"1000" default:"1000" doc:"The most events in the reply."`
	ChangeFilter
}

func (s *server) changes(ctx context.Context, in *changesQuery) (*huma.StreamResponse, error) {
	view, err := s.viewOf(ctx, in.ChangeFilter)
	if err != nil {
		return nil, err
	}
	page, err := s.hub.Poll(in.After, in.Limit, view)
	if err != nil {
		return nil, problemf(http.StatusTooManyRequests, "%v", err)
	}
	return &huma.StreamResponse{Body: func(reply huma.Context) {
		reply.SetHeader("Content-Type", "application/json")
		reply.SetStatus(http.StatusOK)
		_, _ = reply.BodyWriter().Write(page) // A failed write means that the client has gone.
	}}, nil
}

func changesContent(api huma.API) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{"application/json": {Schema: &huma.Schema{
		Type: huma.TypeObject, Required: []string{"events", "next", "more"},
		Properties: map[string]*huma.Schema{
			"events": eventsSchema(api, "Oldest first."),
			"next":   {Type: huma.TypeString, Description: "The after of the next poll."},
			"more":   {Type: huma.TypeBoolean, Description: "More events are waiting."},
		},
	}}}
}
