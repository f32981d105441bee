package server

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// serverKey is that of the server in a request's context.
type serverKey struct{}

// routes belongs to no one server, since making it costs more than a small game does.
// It runs admit, if that is not nil, before each route that is not open to anyone.
func routes(admit func(access) middleware) *http.ServeMux {
	mux := http.NewServeMux()
	api := router{humago.New(mux, apiConfig()), admit}

	add(api, anyone, "GET /v1/health", "getHealth", "Whether the server is up", (*server).health)
	add(api, players, "GET /v1/status", "getStatus", "The clock, the timeline and any diagnostics; cheap", (*server).status)
	add(api, players, "GET /v1/world", "getWorld", "The world in sum, with its checksum", (*server).world)
	add(api, players, "GET /v1/world/state", "getWorldState", "The world's own stats and variables", (*server).worldState)
	add(api, admins, "POST /v1/speed", "setSpeed", "Play, pause or set the speed", (*server).speed)
	add(api, admins, "POST /v1/advance", "advance", "Play some days, and answer when they have run", (*server).advance)
	add(api, players, "POST /v1/commands", "command", "Apply one command between two ticks", (*server).command)

	add(api, players, "GET /v1/provinces", "listProvinces", "The provinces that have some things", (*server).provinces)
	add(api, players, "GET /v1/provinces/{id}", "getProvince", "All that a province holds", (*server).province)
	add(api, players, "GET /v1/countries", "listCountries", "Every country, or those that have some things", (*server).countries)
	add(api, players, "GET /v1/countries/{id}", "getCountry", "All that a country holds", (*server).country)
	add(api, players, "GET /v1/countries/{id}/history", "getHistory", "A country's stocks over time", (*server).history)
	add(api, players, "GET /v1/countries/{id}/ledger", "getLedger", "What the next monthly economy would pay and take", (*server).ledger)
	add(api, players, "GET /v1/countries/{id}/feed", "getFeed", "What has lately befallen a player's country", (*server).feed)
	add(api, players, "GET /v1/countries/{id}/options", "listOptions", "What a country can do now, and why not the rest", (*server).options)
	add(api, players, "GET /v1/entities/{kind}", "listEntities", "The entities of a kind", (*server).entities)
	add(api, players, "GET /v1/entities/{kind}/{id}", "getEntity", "All that an entity holds", (*server).entity)
	add(api, players, "GET /v1/countries/{id}/advice", "getAdvice", "What the AI would weigh for a country, and why", (*server).advice)
	add(api, players, "GET /v1/choices", "listChoices", "The pending choices", (*server).choices)
	add(api, players, "GET /v1/explain", "explain", "How a stat comes to its value", (*server).explain)
	add(api, players, "POST /v1/eval", "eval", "Compute an expression", (*server).eval)
	add(api, players, "GET /v1/defs/{kind}", "listDefinitions", "The definitions of a kind", (*server).definitions)
	add(api, players, "GET /v1/defs/{kind}/{id}", "getDefinition", "A definition, and who wrote each field", (*server).definition)
	addRaw(api, players, "GET /v1/map", "getMap", "The outline of every province", (*server).outlines, mapContent(api))
	add(api, players, "GET /v1/map/colors", "getColors", "A colour for every province, with a legend", (*server).colors)

	add(api, players, "GET /v1/mods", "listMods", "The mods that a game can have", (*server).listMods)
	add(api, admins, "POST /v1/new", "newGame", "Replace the game with a new one, paused", (*server).newGame)
	add(api, admins, "GET /v1/saves", "listSaves", "The saves in the server's folder", (*server).listSaves)
	add(api, admins, "POST /v1/saves", "save", "Save the game under a name", (*server).save)
	add(api, admins, "DELETE /v1/saves/{name}", "deleteSave", "Remove a save", (*server).deleteSave)
	add(api, admins, "POST /v1/load", "load", "Replace the game with a save, paused", (*server).load)
	addRaw(api, players, "GET "+streamPath, "stream", "Server-sent events: what changes", (*server).stream, streamContent(api))
	addRaw(api, players, "GET /v1/changes", "listChanges", "The events of the stream, for those who poll", (*server).changes, changesContent(api))

	mux.Handle("GET /openapi.json", describe(api))
	return mux
}

type middleware = func(huma.Context, func(huma.Context))

type router struct {
	huma.API
	admit func(access) middleware
}

type reply[T any] struct{ Body T }

// posted is a request that has only a body.
type posted[T any] struct{ Body T }

// add registers a route whose reply is the JSON of what handle returns.
func add[In, Out any](r router, need access, pattern, id, summary string, handle func(*server, context.Context, *In) (Out, error)) {
	addRaw(r, need, pattern, id, summary, func(s *server, ctx context.Context, in *In) (*reply[Out], error) {
		out, err := handle(s, ctx, in)
		return &reply[Out]{out}, err
	}, nil)
}

// addRaw registers a route whose handler returns a reply as huma takes it. Content
// describes one that is written by hand.
func addRaw[In, Out any](r router, need access, pattern, id, summary string,
	handle func(*server, context.Context, *In) (*Out, error), content map[string]*huma.MediaType,
) {
	op := huma.Operation{OperationID: id, Summary: summary, MaxBodyBytes: maxBodyBytes}
	op.Method, op.Path, _ = strings.Cut(pattern, " ")
	op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: content}}
	if need != anyone && r.admit != nil {
		op.Middlewares = huma.Middlewares{r.admit(need)}
		op.Security = []map[string][]string{{tokenScheme: {}}, {}}
	}
	if op.Middlewares = append(op.Middlewares, checkQuery); need != anyone {
		op.Parameters, op.Middlewares = []*huma.Param{languageParam()}, append(op.Middlewares, takeLanguage)
	}
	if need == admins {
		op.Description = "Where the server has tokens, this takes the admin's."
	}
	huma.Register(r.API, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx.Value(serverKey{}).(*server), ctx, in)
		if err != nil {
			return nil, problemOf(err)
		}
		return out, nil
	})
}

// mayBeEmpty has the parameters that a client carries from one request to the next.
var mayBeEmpty = []string{"after", "last_event_id", "token"}

// checkQuery refuses what huma would pass over: an empty value, and a second one.
func checkQuery(ctx huma.Context, next func(huma.Context)) {
	r, w := humago.Unwrap(ctx)
	if r.URL.RawQuery == "" {
		next(ctx)
		return
	}
	query := r.URL.Query()
	for _, p := range ctx.Operation().Parameters {
		switch values := query[p.Name]; {
		case slices.Contains(values, "") && !slices.Contains(mayBeEmpty, p.Name):
			invalidf("query.%s: it is empty; give it a value, or leave it out", p.Name).write(w)
			return
		case len(values) > 1 && p.Schema.Type != huma.TypeArray:
			invalidf("query.%s: it takes one value, not %d", p.Name, len(values)).write(w)
			return
		}
	}
	next(ctx)
}
