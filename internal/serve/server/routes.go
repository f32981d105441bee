package server

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/cadastre-sim/cadastre/internal/serve/viewer"
)

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	page := viewer.Handler()
	mux.Handle("GET /{$}", page)
	mux.Handle("GET /viewer/", page)
	api := router{humago.New(mux, apiConfig()), s.keyring}

	add(api, anyone, "GET /v1/health", "getHealth", "Whether the server is up", s.health)
	add(api, players, "GET /v1/status", "getStatus", "The clock, the timeline and any diagnostics; cheap", s.status)
	add(api, players, "GET /v1/world", "getWorld", "The world in sum, with its checksum", s.world)
	add(api, players, "GET /v1/world/state", "getWorldState", "The world's own stats and variables", s.worldState)
	add(api, admins, "POST /v1/speed", "setSpeed", "Play, pause or set the speed", s.speed)
	add(api, admins, "POST /v1/advance", "advance", "Play some days, and answer when they have run", s.advance)
	add(api, players, "POST /v1/commands", "command", "Apply one command between two ticks", s.command)

	add(api, players, "GET /v1/provinces", "listProvinces", "The provinces that have some things", s.provinces)
	add(api, players, "GET /v1/provinces/{id}", "getProvince", "All that a province holds", s.province)
	add(api, players, "GET /v1/countries", "listCountries", "Every country, or those that have some things", s.countries)
	add(api, players, "GET /v1/countries/{id}", "getCountry", "All that a country holds", s.country)
	add(api, players, "GET /v1/countries/{id}/history", "getHistory", "A country's stocks over time", s.history)
	add(api, players, "GET /v1/countries/{id}/ledger", "getLedger", "What the next monthly economy would pay and take", s.ledger)
	add(api, players, "GET /v1/countries/{id}/feed", "getFeed", "What has lately befallen a player's country", s.feed)
	add(api, players, "GET /v1/countries/{id}/options", "listOptions", "What a country can do now, and why not the rest", s.options)
	add(api, players, "GET /v1/entities/{kind}", "listEntities", "The entities of a kind", s.entities)
	add(api, players, "GET /v1/entities/{kind}/{id}", "getEntity", "All that an entity holds", s.entity)
	add(api, players, "GET /v1/countries/{id}/advice", "getAdvice", "What the AI would weigh for a country, and why", s.advice)
	add(api, players, "GET /v1/choices", "listChoices", "The pending choices", s.choices)
	add(api, players, "GET /v1/explain", "explain", "How a stat comes to its value", s.explain)
	add(api, players, "POST /v1/eval", "eval", "Compute an expression", s.eval)
	add(api, players, "GET /v1/defs/{kind}", "listDefinitions", "The definitions of a kind", s.definitions)
	add(api, players, "GET /v1/defs/{kind}/{id}", "getDefinition", "A definition, and who wrote each field", s.definition)
	addRaw(api, players, "GET /v1/map", "getMap", "The outline of every province", s.outlines, mapContent(api))
	add(api, players, "GET /v1/map/colors", "getColors", "A colour for every province, with a legend", s.colors)

	add(api, players, "GET /v1/mods", "listMods", "The mods that a game can have", s.listMods)
	add(api, admins, "POST /v1/new", "newGame", "Replace the game with a new one, paused", s.newGame)
	add(api, admins, "GET /v1/saves", "listSaves", "The saves in the server's folder", s.listSaves)
	add(api, admins, "POST /v1/saves", "save", "Save the game under a name", s.save)
	add(api, admins, "DELETE /v1/saves/{name}", "deleteSave", "Remove a save", s.deleteSave)
	add(api, admins, "POST /v1/load", "load", "Replace the game with a save, paused", s.load)
	addRaw(api, players, "GET "+streamPath, "stream", "Server-sent events: what changes", s.stream, streamContent(api))

	mux.Handle("GET /openapi.json", describe(api))
	return mux
}

type router struct {
	huma.API
	keyring keyring
}

type reply[T any] struct{ Body T }

// posted is a request that has only a body.
type posted[T any] struct{ Body T }

// add registers a route whose reply is the JSON of what handle returns.
func add[In, Out any](r router, need access, pattern, id, summary string, handle func(context.Context, *In) (Out, error)) {
	addRaw(r, need, pattern, id, summary, func(ctx context.Context, in *In) (*reply[Out], error) {
		out, err := handle(ctx, in)
		return &reply[Out]{out}, err
	}, nil)
}

// addRaw registers a route whose handler returns a reply as huma takes it. Content
// describes one that is written by hand.
func addRaw[In, Out any](r router, need access, pattern, id, summary string,
	handle func(context.Context, *In) (*Out, error), content map[string]*huma.MediaType,
) {
	op := huma.Operation{OperationID: id, Summary: summary, MaxBodyBytes: maxBodyBytes}
	op.Method, op.Path, _ = strings.Cut(pattern, " ")
	op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: content}}
	if need != anyone {
		op.Middlewares = huma.Middlewares{r.keyring.require(need)}
		op.Security = []map[string][]string{{tokenScheme: {}}, {}}
	}
	if op.Middlewares = append(op.Middlewares, checkQuery); need != anyone {
		op.Parameters, op.Middlewares = []*huma.Param{languageParam()}, append(op.Middlewares, takeLanguage)
	}
	if need == admins {
		op.Description = "Where the server has tokens, this takes the admin's."
	}
	huma.Register(r.API, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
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
