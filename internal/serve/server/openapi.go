package server

import (
	"encoding/json"
	"net/http"
	"reflect"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

const tokenScheme = "token"

// apiConfig leaves out huma's own routes: its page loads from the network.
func apiConfig() huma.Config {
	c := huma.DefaultConfig("Cadastre", "1")
	c.Info.Description = "One running game. GET / is a viewer for it. Replies may gain fields."
	c.OpenAPIPath, c.DocsPath, c.SchemasPath, c.CreateHooks = "", "", "", nil
	format := huma.Format{Marshal: writeJSON, Unmarshal: huma.DefaultJSONFormat.Unmarshal}
	c.Formats = map[string]huma.Format{"application/json": format, "json": format}
	c.RejectUnknownQueryParameters = true
	c.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		tokenScheme: {Type: "http", Scheme: "bearer", Description: "Needed only where the server was given tokens."},
	}
	alias[fixed.Num, float64](c)
	alias[poolTable, map[string]report.Pool](c)
	alias[sim.Flag, bool](c)
	alias[report.Value, anyValue](c)
	alias[sim.Args, map[string]anyValue](c)
	alias[report.Entries[report.Value], oneOrByKey[anyValue]](c)
	alias[report.Entries[defs.Date], oneOrByKey[string]](c)
	return c
}

// alias describes a type that writes its own JSON as another.
func alias[T, As any](c huma.Config) {
	c.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[T](), reflect.TypeFor[As]())
}

type anyValue struct{ json.RawMessage }

func (anyValue) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		{Type: huma.TypeNumber}, {Type: huma.TypeBoolean}, {Type: huma.TypeString}, {Type: "null"},
	}}
}

type oneOrByKey[T any] struct{}

func (oneOrByKey[T]) Schema(r huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		r.Schema(reflect.TypeFor[T](), true, ""), r.Schema(reflect.TypeFor[map[string]T](), true, ""),
	}}
}

func schemaOf[T any](api huma.API) *huma.Schema {
	return api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

// describe serves the description of the routes, once they are all registered.
func describe(api huma.API) http.HandlerFunc {
	spec := api.OpenAPI()
	schemas := spec.Components.Schemas
	// Only requests refuse unknown fields: a client must not.
	requests := map[*huma.Schema]bool{}
	for _, path := range spec.Paths {
		if path.Post != nil {
			requests[schemas.SchemaFromRef(path.Post.RequestBody.Content["application/json"].Schema.Ref)] = true
		}
	}
	for _, schema := range schemas.Map() {
		if !requests[schema] {
			schema.AdditionalProperties = nil
		}
	}
	// huma has no tag for an object that may be null.
	province := schemas.Map()["Province"].Properties
	province["construction"] = &huma.Schema{OneOf: []*huma.Schema{province["construction"], {Type: "null"}}}

	published, components := *spec, *spec.Components
	published.Components, components.Schemas = &components, withEnums(schemas)
	encode := sync.OnceValues(func() ([]byte, error) { return json.Marshal(&published) })
	return func(w http.ResponseWriter, _ *http.Request) {
		data, err := encode()
		if err != nil {
			problemOf(err).write(w)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(data) // A failed write means that the client has gone.
	}
}
