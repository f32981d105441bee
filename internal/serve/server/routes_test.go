package server

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

// extras gives the iron game one of everything that a route can show.
var extras = testgames.Mod("extras", `
[terrain.ocean]
sea = true
data = { color = "#112233" }
[stat.tax]
base = "development / 4"
[modifier.boom]
days = 400
bonuses = [{ stat = "tax", percent = 50 }]
[province."a/b <ü>"]
owner = "red"
neighbors = ["p1"]
modifiers = ["boom"]
[action.levy]
scope = "country"
do = "gold += 1; world.leader = this; world.wary[this] = true; fire(offer, sum = 2)"
[entity.envoy]
[envoy.ann]
location = "p1"
[action.visit]
params = ["place in neighbors"]
[var.leader]
scope = "world"
type = "country"
days = 9
[var.wary]
scope = "world"
key = "country"
type = "boolean"
days = 5
[event.offer]
scope = "country"
params = ["sum: number"]
timeout = 100
data = { description = "A stranger calls." }
[[event.offer.option]]
id = "no"
[[event.offer.option]]
id = "yes"
when = "gold > 1000"
`)

const odd = "a%2Fb%20%3C%C3%BC%3E"

// tour has a request for each route, in an order that works, and parts of its reply.
var tour = []struct{ route, request, want string }{
	{"/v1/health", `GET /v1/health`, `{"ok":true}`},
	{"/v1/status", `GET /v1/status`, `{"tick":0,"date":"1000-01-01","paused":true,"speed":10,...,"admin":true,"country":null`},
	{"/v1/changes", `GET /v1/changes`, `{"events":[],"next":"...","more":false}`},
	{"/v1/changes", `GET /v1/changes?after=other-1`, `"event":"resync","data":{"reason":"unknown_id"}}]`},
	{"/v1/commands", `POST /v1/commands ` + buildMine, `{"tick":0}`},
	{"/v1/advance", `POST /v1/advance {"days": 40}`, `{"tick":40,..."first_tick":0,"last_tick":40`},
	{"/v1/advance", `POST /v1/advance {"days": 0}`, `{"tick":40,`},
	{"/v1/commands", `POST /v1/commands {"type": "act", "country": "RED", "action": "levy"}`, `{"tick":40}`},
	{"/v1/speed", `POST /v1/speed {"speed": 0}`, `"paused":true,"speed":0`},
	{"/v1/world", `GET /v1/world`, `{"date":"1000-02-10","tick":40,..."provinces":7,"countries":2`},
	{"/v1/world/state", `GET /v1/world/state`, `"values":{"extras:leader":"red","extras:wary":{"red":true}},"resets":{"extras:leader":"1000-02-19","extras:wary":{"red":"1000-02-15"}}`},
	{"/v1/countries/{id}/options", `GET /v1/countries/red/options?province=p1&action=visit`, `"params":[{"name":"place","type":"province",..."choices":["a/b`},
	{"/v1/entities/{kind}", `GET /v1/entities/envoy?full=false`, `{"entities":[{"id":"extras:envoy/ann",..."owner":null,"location":"p1","destination":null}],"total":1}`},
	{"/v1/entities/{kind}/{id}", `GET /v1/entities/envoy/ann?tick=1`, `"location":"p1","destination":null,"route":[]`},
	{"/v1/provinces", `GET /v1/provinces?has=mine`, `{"provinces":["p1","p6"],"total":2}`},
	{"/v1/provinces", `GET /v1/provinces?has=mine&has=smelter`, `{"provinces":[],"total":0}`},
	{"/v1/provinces", `GET /v1/provinces?any=mine&any=boom&not=ore&limit=2`, `{"provinces":["p1","p6"],"total":3,"next":"p6"}`},
	{"/v1/provinces", `GET /v1/provinces?any=mine&any=boom&limit=2&after=p6`, `{"provinces":["a/b <ü>"],"total":3}`},
	{"/v1/provinces/{id}", `GET /v1/provinces/p4`, `"construction":{"building":"iron:mine","due":"1000-04-01"}`},
	{"/v1/provinces/{id}", `GET /v1/provinces/p6`, `"owner":null..."construction":null`},
	{"/v1/provinces/{id}", `GET /v1/provinces/` + odd, `"expires":{"extras:boom":"1001-02-05"},"stats":{"extras:tax":0.375}`},
	{"/v1/countries", `GET /v1/countries`, `{"countries":[{"id":"red",..."ai":false,"provinces":5},{"id":"blue"`},
	{"/v1/countries/{id}", `GET /v1/countries/red`, `"iron:gold":201`},
	{"/v1/countries/{id}", `GET /v1/countries/red?tick=39`, `"iron:gold":200`},
	{"/v1/countries/{id}/history", `GET /v1/countries/blue/history`, `{"ticks":[0,31],"dates":["1000-01-01","1000-02-01"],"goods":{"iron:ore":[0,1.5]}}`},
	{"/v1/countries/{id}/feed", `GET /v1/countries/blue/feed`, `{"items":[]}`},
	{"/v1/countries/{id}/ledger", `GET /v1/countries/red/ledger`, `"flows":[..."source":"iron:mine"..."totals":{`},
	{"/v1/countries/{id}/advice", `GET /v1/countries/red/advice`, `"action":"extras:levy"},"standing":"wanted","weight":1,"why":"by its ai_weight"`},
	{"/v1/countries/{id}/options", `GET /v1/countries/red/options`, `[{"command":{"type":"act","country":"red","action":"extras:levy"},..."cost":{},..."allowed":true}]`},
	{"/v1/countries/{id}/options", `GET /v1/countries/red/options?province=p2`, `"cost":{"iron:gold":100},"days":90,..."allowed":false,"code":"condition","reason":...terrain == hills` +
		`..."cancel"..."nothing_there"..."demolish"..."iron:smelter"..."allowed":true..."iron:develop"..."cost":{"iron:gold":21},..."allowed":true`},
	{"/v1/choices", `GET /v1/choices`, `"event":"extras:offer"..."description":"A stranger calls.",..."args":{"sum":2},"due":"1000-05-21"..."no"..."allowed":true..."yes"..."allowed":false...gold > 1000`},
	{"/v1/choices", `GET /v1/choices?country=blue`, `{"choices":[]}`},
	{"/v1/choices", `GET /v1/choices?country=red&tick=39`, `{"choices":[]}`},
	{"/v1/explain", `GET /v1/explain?stat=tax&holder=` + odd, `"value":0.375,"base":0.25,"bonuses":[{"source":"extras:boom"..."percent":50,"counted":true`},
	{"/v1/eval", `POST /v1/eval {"expression": "country(\"red\").gold / 2"}`, `{"value":100.5}`},
	{"/v1/eval", `POST /v1/eval {"expression": "province(\"p6\").owner"}`, `{"value":null}`},
	{"/v1/eval", `POST /v1/eval {"expression": "gold > 200", "scope": "country"}`, `{"values":[true,false]}`},
	{"/v1/eval", `POST /v1/eval {"expression": "gold", "scope": "country", "tick": 0}`, `{"values":[200,0]}`},
	{"/v1/eval", `POST /v1/eval {"expression": "owner", "scope": "province"}`, `{"values":["red","red","red","red","blue",null,"red"]}`},
	{"/v1/defs/{kind}", `GET /v1/defs/terrain`, `"sea":false..."id":"extras:ocean","number":3..."sea":true,"passable":true,"color":"#112233"`},
	{"/v1/defs/{kind}", `GET /v1/defs/action?tick=1`, `"iron:develop"..."scope":"province"..."extras:levy"..."scope":"country"`},
	{"/v1/defs/{kind}", `GET /v1/defs/function`, `{"definitions":[]}`},
	{"/v1/defs/{kind}/{id}", `GET /v1/defs/building/mine`, `"id":"iron:mine"..."days":90..."file":"rules.toml"`},
	{"/v1/map", `GET /v1/map`, `"provinces":[{"id":"p1"..."node":true,"neighbors":[6],"rings":[[`},
	{"/v1/map/colors", `GET /v1/map/colors`, `{"tick":40,"title":"owner"..."provinces":5}..."ticks":[],"ramp":["#`},
	{"/v1/map/colors", `GET /v1/map/colors?by=tax&tick=3`, `{"tick":3,"title":"tax"..."keys":[],"ticks":[{"label":"0.25"`},
	{"/v1/saves", `POST /v1/saves {"name": "Año 1.2"}`, `{"name":"Año 1.2","tick":40}`},
	{"/v1/saves", `GET /v1/saves`, `{"saves":[{"name":"Año 1.2","bytes":`},
	{"/v1/load", `POST /v1/load {"name": "Año 1.2.save"}`, `"first_tick":40,"last_tick":40,"epoch":1`},
	{"/v1/saves/{name}", `DELETE /v1/saves/A%C3%B1o%201.2`, `{"name":"Año 1.2"}`},
	{"/v1/provinces", `GET /v1/provinces?full=true&limit=1&after=p1`, `{"provinces":[{"id":"p2",..."iron:smelter"...}],"total":7,"next":"p2"}`},
	{"/v1/entities/{kind}", `GET /v1/entities/envoy`, `{"entities":[{"id":"extras:envoy/ann",..."route":[]`},
	{"/v1/mods", `GET /v1/mods`, `{"mods":[{"id":"iron",..."loaded":true,"expansion":false,"base":true},{"id":"extras"`},
	{"/v1/new", `POST /v1/new {"seed": "7"}`, `{"tick":0,..."epoch":2,..."seed":"7"`},
}

func TestEveryRouteAnswersAsDescribed(t *testing.T) {
	c := serve(t, iron, extras)
	description := c.ok("GET /openapi.json")
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(description))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("urn:api", document))
	conforms := func(body string, path ...string) {
		t.Helper()
		pointer := "urn:api#/paths"
		for _, key := range path {
			pointer += "/" + url.PathEscape(strings.ReplaceAll(key, "/", "~1"))
		}
		schema, err := compiler.Compile(pointer)
		require.NoError(t, err)
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(body))
		require.NoError(t, err)
		assert.NoError(t, schema.Validate(value), body)
	}

	events, visited := c.listen(""), map[string]bool{"get /v1/stream": true}
	for _, stop := range tour {
		body := c.ok(stop.request)
		rest := body
		for part := range strings.SplitSeq(stop.want, "...") {
			_, after, found := strings.Cut(rest, part)
			assert.True(t, found, "%s: no %s in %s", stop.request, part, body)
			rest = after
		}
		assert.NotContains(t, body, "$schema")
		method := strings.ToLower(strings.Fields(stop.request)[0])
		conforms(body, stop.route, method, "responses", "200", "content", "application/json", "schema")
		visited[method+" "+stop.route] = true
	}
	conforms(c.expect(http.StatusNotFound, "GET /v1/provinces/x").body,
		"/v1/provinces/{id}", "get", "responses", "default", "content", problemType, "schema")
	for e := (event{}); e.name != "resync"; {
		if e = events.next(); e.name == "tick" {
			decode[tickEvent](t, e.data)
		}
		conforms(`[{"id": "`+e.id+`", "event": "`+e.name+`", "data": `+e.data+`}]`,
			streamPath, "get", "responses", "200", "content", "text/event-stream", "schema")
	}

	var spec struct {
		Paths map[string]map[string]json.RawMessage
	}
	require.NoError(t, json.Unmarshal([]byte(description), &spec))
	for path, methods := range spec.Paths {
		for method := range methods {
			assert.True(t, visited[method+" "+path], "the tour misses %s %s", method, path)
		}
	}
	assert.Contains(t, c.ok("GET /"), "<html")
}

func TestBadRequestsSayWhy(t *testing.T) {
	c := serve(t, iron, extras)
	const costly = `count(a in provinces, count(b in provinces, count(c in provinces, count(d in provinces, ` +
		`count(e in provinces, count(f in provinces, count(g in provinces, g.tax >= 0) > 0) > 0) > 0) > 0) > 0) > 0)`
	for _, row := range []struct {
		status        int
		request, want string
	}{
		{404, `GET /nothing`, "/openapi.json lists the routes"},
		{404, `GET /docs`, "cannot GET /docs"},
		{404, `GET /viewer/nothing.js`, "cannot GET"},
		{405, `GET /v1/advance`, "it takes POST"},
		{405, `DELETE /v1/saves`, "it takes GET, HEAD, POST"},
		{404, `GET /v1/provinces/atlantis`, `no province has the ID "atlantis"`},
		{404, `GET /v1/countries/redd`, `did you mean "red"`},
		{404, `GET /v1/countries/x/history`, "no country"},
		{404, `GET /v1/countries/x/advice`, "no country"},
		{404, `GET /v1/countries/x/options`, "no country"},
		{404, `GET /v1/defs/castle`, "the kinds are"},
		{404, `GET /v1/defs/building/castle`, "castle"},
		{404, `POST /v1/load {"name": "absent"}`, `no save named "absent"`},
		{400, `GET /v1/world?tick=%zz`, "percent-encode"},
		{422, `GET /v1/world?tik=1`, "query.tik: unknown query parameter"},
		{422, `GET /v1/provinces?has=`, "query.has: it is empty"},
		{422, `GET /v1/world?tick=0&tick=1`, "takes one value"},
		{422, `GET /v1/world?tick=soon`, "query.tick"},
		{422, `GET /v1/world?tick=1`, "ticks 0 to 0"},
		{422, `GET /v1/world?tick=-1`, "ticks 0 to 0"},
		{422, `GET /v1/provinces?has=castle`, "castle"},
		{422, `GET /v1/provinces?after=atlantis`, "atlantis"},
		{422, `GET /v1/provinces?limit=10001`, "10000"},
		{422, `GET /v1/provinces?` + strings.Repeat("not=mine&", 65), "64"},
		{422, `GET /v1/countries/red/options?province=x`, "no province"},
		{422, `GET /v1/choices?country=x`, "no country"},
		{422, `GET /v1/explain?holder=p1`, "query.stat"},
		{422, `GET /v1/explain?holder=red&stat=tax`, "is a province stat"},
		{400, `POST /v1/advance`, "body is required"},
		{400, `POST /v1/advance {days}`, "invalid character"},
		{422, `POST /v1/advance {}`, "days"},
		{422, `POST /v1/advance {"days": -1}`, "body.days"},
		{422, `POST /v1/advance {"days": 1.5}`, "body.days"},
		{422, `POST /v1/advance {"days": 36501}`, "36500"},
		{422, `POST /v1/advance {"days": 1, "fast": true}`, "body.fast"},
		{422, `POST /v1/speed {"speed": 1001}`, "1000"},
		{422, `POST /v1/commands {"type": "biuld", "country": "red"}`, `did you mean "build"`},
		{413, `POST /v1/commands ` + buildMine + strings.Repeat(" ", maxBodyBytes), "65536"},
		{422, `POST /v1/eval {"expression": "1 +\n  \"é\" + glod"}`, "line 2, column "},
		{422, `POST /v1/eval {"expression": "1", "scope": "moon"}`, "body.scope"},
		{422, `POST /v1/eval {"expression": "` + strings.Repeat("1", 4097) + `"}`, "4096"},
		// Each province alone would be within the limit.
		{422, `POST /v1/eval {"scope": "province", "expression": "` + strings.Replace(costly, "count(g in provinces, g.tax >= 0)", "f.tax", 1) + `"}`, "limit of steps"},
		{422, `GET /v1/map/colors?by=` + url.QueryEscape(costly), "limit of steps"},
		{422, `GET /v1/map/colors?by=1%2Bglod`, "line 1, column 3"},
	} {
		assert.Contains(t, c.refused(row.status, row.request).Detail, row.want)
	}
	assert.Equal(t, "condition", c.refused(422, "POST /v1/commands "+strings.Replace(buildMine, "p4", "p2", 1)).Code)
	assert.Equal(t, "0", c.field("GET /v1/world", "tick"))
}

func TestTheMapIsPackedOnRequest(t *testing.T) {
	c := serve(t, iron)
	plain := c.with("Accept-Encoding", "br, gzip;q=0").ok("GET /v1/map")
	assert.Len(t, decode[worldMap](t, plain).Provinces, 6)
	packed := c.with("Accept-Encoding", "br, gzip").expect(http.StatusOK, "GET /v1/map")
	assert.Equal(t, "gzip", packed.header.Get("Content-Encoding"))
	reader, err := gzip.NewReader(strings.NewReader(packed.body))
	require.NoError(t, err)
	unpacked, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, plain, string(unpacked))
}

func TestABodyIsJSONWhateverItIsCalled(t *testing.T) {
	c := serve(t, iron).with("Content-Type", "application/x-www-form-urlencoded", "Accept", "text/html")
	assert.EqualValues(t, 1, c.advance(1).Tick)
}
