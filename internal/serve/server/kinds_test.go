package server

import (
	"encoding/json"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

var (
	crown = testgames.Game("crown")
	court = testgames.Mod("court", `
[country.green]
name = "<b>\"Green\"\n"

[action.claim]
scope = "country"
params = ["victim in neighbors", "prize in victim.provinces"]
when = "prize.development > 20"
hint = "It is too poor."
description = "Claim {prize} from {victim}."

[action.count]
scope = "country"
params = ["n in range(10001)"]

[action.boast]
scope = "country"
do = "liege = country(\"blue\"); fire(tidings, sum = 7); fire(spend)"

[event.spend]
scope = "country"
do = "gold = 0"

[event.tidings]
scope = "country"
params = ["sum: number"]
description = "{this} has {gold} and {sum}."
`)
)

type shownOption struct {
	Command                       json.RawMessage
	Kind, Code, Hint, Description string
	Cost                          map[string]float64
	Days                          int
	Params                        []struct {
		Name, Type string
		Choices    []json.RawMessage
		More       bool
	}
}

func optionsAt(c client, path string) (options []shownOption) {
	require.NoError(c.t, json.Unmarshal([]byte(c.field("GET /v1/countries/"+path, "options")), &options))
	return options
}

func TestOptionsOfAHeldKind(t *testing.T) {
	c := serve(t, crown)
	options := optionsAt(c, "red/options")
	require.Len(t, options, 4, "no command works on a government")
	assert.Equal(t, "crown:technology", options[1].Kind)
	assert.Equal(t, 61, options[1].Days)
	c.ok("POST /v1/commands " + string(options[0].Command))
	assert.JSONEq(t, `{"type": "cancel", "country": "red", "building": "crown:writing"}`, string(optionsAt(c, "red/options")[2].Command))
	c.advance(30)
	assert.Equal(t, 31, optionsAt(c, "red/options")[1].Days)
	assert.Len(t, get[countryList](c, "GET /v1/countries?has=writing").Countries, 1)
	assert.Empty(t, get[countryList](c, "GET /v1/countries?has=writing&tick=29").Countries)
	assert.Contains(t, c.refused(http.StatusUnprocessableEntity, "GET /v1/provinces?has=writing").Detail, "which no province has")
}

func TestArgumentsAreChosenOneAfterAnother(t *testing.T) {
	c := serve(t, crown, court)
	with := func(action, args string) string {
		return "blue/options?action=" + action + "&args=" + url.QueryEscape(args)
	}
	first := optionsAt(c, with("claim", `{}`))[0]
	assert.Equal(t, "unknown", first.Code)
	assert.Equal(t, []json.RawMessage{[]byte(`"red"`), []byte(`"green"`)}, first.Params[0].Choices)
	assert.Nil(t, first.Params[1].Choices)
	assert.Equal(t, []json.RawMessage{[]byte(`"p1"`), []byte(`"p2"`)}, optionsAt(c, with("claim", `{"victim": "red"}`))[0].Params[1].Choices)

	whole := optionsAt(c, with("claim", `{"victim": "red", "prize": "p1"}`))[0]
	assert.Equal(t, "It is too poor.", whole.Hint)
	assert.Equal(t, "Claim p1 from Redland.", whole.Description)
	assert.Equal(t, whole.Hint, c.refused(http.StatusUnprocessableEntity, "POST /v1/commands "+string(whole.Command)).Hint)
	assert.Equal(t, map[string]float64{"crown:gold": 7}, optionsAt(c, with("gift", `{"target": "red", "amount": 7}`))[0].Cost)
	many := optionsAt(c, with("count", `{}`))[0].Params[0]
	assert.True(t, many.More)
	assert.Len(t, many.Choices, 10_000)

	for _, path := range []string{with("claim", `{"victim": "rde"}`), with("claim", `[`), with("claim", ` `), with("nothing", `{}`), "blue/options?args=%7B%7D"} {
		c.refused(http.StatusUnprocessableEntity, "GET /v1/countries/"+path)
	}
}

func TestAWrongArgumentChangesNothing(t *testing.T) {
	c := serve(t, crown)
	before := c.checksum("")
	gift := `POST /v1/commands {"type": "act", "country": "red", "action": "gift", "args": `
	for _, args := range []string{`{}`, `{"target": "blue"}`, `{"target": "p1", "amount": 1}`, `{"target": "blue", "amount": true}`, `{"target": "blue", "amount": 1, "x": null}`} {
		assert.Equal(t, "unknown", c.refused(http.StatusUnprocessableEntity, gift+args+"}").Code, args)
	}
	for _, args := range []string{`"blue"`, `{"target": ["blue"]}`, `{"amount": 1, "Amount": 2}`} {
		c.refused(http.StatusUnprocessableEntity, gift+args+"}")
	}
	assert.Equal(t, before, c.checksum(""))
	c.ok(gift + `{"target": "blue", "amount": 0.5}}`)
	after := c.checksum("")
	c.advance(2)
	assert.Equal(t, after, c.checksum("?tick=0"), "the past is replayed with the arguments")
}

func TestChoicesWaitSideBySide(t *testing.T) {
	c := serve(t, crown, court)
	events := c.listen("")
	for _, from := range []string{"red", "green"} {
		c.ok(`POST /v1/commands {"type": "act", "country": "` + from + `", "action": "propose", "args": {"target": "blue"}}`)
	}
	assert.Contains(t, events.next().data, `{"kind":"offered","country":"blue","id":"crown:offer","args":{"from":"red"},"old":0,"new":20`)
	var choices []struct {
		Description string
		Args        map[string]string
		Options     []shownOption
	}
	require.NoError(t, json.Unmarshal([]byte(c.field("GET /v1/choices?country=blue", "choices")), &choices))
	require.Len(t, choices, 2)
	assert.Equal(t, "<b>\"Green\"\n offers an alliance.", choices[1].Description)
	assert.Equal(t, map[string]string{"from": "green"}, choices[1].Args)
	c.ok("POST /v1/commands " + string(choices[1].Options[1].Command))
	assert.Contains(t, c.field("GET /v1/countries/blue", "values"), `"crown:allied":{"green":true}`)
}

func TestTheStreamHasValuesAndNews(t *testing.T) {
	c := serve(t, crown, court)
	events := c.listen("")
	c.ok(`POST /v1/commands {"type": "act", "country": "red", "action": "boast"}`)
	data := events.next().data
	assert.Contains(t, data, `{"kind":"value","country":"red","id":"crown:liege","was":null,"is":"blue","rule":"court:boast"`)
	assert.Contains(t, data, `"id":"court:tidings","args":{"sum":7},"description":"Redland has 100 and 7."`, "as it read before the gold was spent")
	c.ok(`POST /v1/commands {"type": "build", "country": "blue", "building": "writing"}`)
	assert.Contains(t, events.next().data, `"id":"crown:writing","of":"crown:technology","old":0,"new":30`)
}

func TestDefinitionsOfDeclaredKinds(t *testing.T) {
	c := serve(t, crown)
	assert.Equal(t, c.ok("GET /v1/defs/religion"), c.ok("GET /v1/defs/crown:religion"))
	assert.Equal(t, `"crown:moon"`, c.field("GET /v1/defs/religion/moon", "id"))
	assert.Equal(t, "country", get[definitionList](c, "GET /v1/defs/kind").Definitions[1].Scope)
	assert.Contains(t, c.ok("GET /v1/defs/var"), `"scope":"country","type":"boolean","key":"province"`)
	assert.Contains(t, c.refused(http.StatusNotFound, "GET /v1/defs/religoin").Detail, `did you mean "religion"`)
	assert.Equal(t, "{}", c.field("GET /v1/world/state", "values"))
}
