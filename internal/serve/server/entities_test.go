package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

var (
	march  = testgames.Game("march")
	revolt = testgames.Mod("revolt", `
[action.rise]
ai_weight = 0
do = 'let born = spawn(country); born.set_name("Free Towns"); born.gold = 3; set_owner(born); set_name("Liberty")'

[action.disband]
scope = "army"
do = "fire(mutiny)"

[event.mutiny]
scope = "army"
description = "{this} grumbles."
[[event.mutiny.option]]
id = "go"
do = "destroy()"
`)
)

const raise = `POST /v1/commands {"type": "act", "country": "red", "province": "b", "action": "raise"}`

func entityIDs(c client, query string) (ids []string) {
	for _, x := range get[entityPage](c, "GET /v1/entities/"+query).Entities.brief {
		ids = append(ids, x.ID)
	}
	return ids
}

func TestAnArmyMarchesAndAnotherIsGone(t *testing.T) {
	c := serve(t, march)
	events := c.listen("")
	move := optionsAt(c, "red/options?entity=army/first&province=d")[0]
	assert.Equal(t, 30, move.Days)
	assert.Equal(t, "no_route", optionsAt(c, "red/options?entity=army/first&province=sea")[0].Code)
	c.ok("POST /v1/commands " + string(move.Command))
	assert.Contains(t, events.next().data, `{"kind":"route","entity":"march:army/first","country":"red","location":"a","destination":"d"}`)
	c.advance(30)
	for range 29 {
		events.next()
	}
	last := events.next().data
	assert.Contains(t, last, `{"kind":"location","entity":"march:army/first","country":"red","from":"e","location":"d"`)
	assert.Contains(t, last, `{"kind":"destroyed","entity":"march:army/second","country":"blue","location":"d"`)
	assert.Contains(t, last, `"id":"march:escort","was":"march:army/second","is":null`)

	assert.Equal(t, `"blue"`, c.field("GET /v1/entities/march:army/second?tick=29", "owner"))
	for _, path := range []string{"army/second", "army/9", "amry", "province", "country/red"} {
		c.refused(http.StatusNotFound, "GET /v1/entities/"+path)
	}
	assert.Equal(t, "unknown", c.refused(http.StatusUnprocessableEntity,
		`POST /v1/commands {"type": "move", "country": "blue", "entity": "army/second", "province": "a"}`).Code)
	assert.JSONEq(t, `{"values": [300], "entities": ["march:army/first"]}`, c.ok(`POST /v1/eval {"expression": "power", "scope": "army"}`))
}

func TestPagesOfEntitiesOutliveTheirLastEntry(t *testing.T) {
	c := serve(t, march, revolt)
	c.ok(raise)
	c.ok(raise)
	assert.Equal(t, []string{"march:army/1", "march:army/2"}, entityIDs(c, "army?owner=red&location=b"))
	assert.Equal(t, []string{"march:officer/ada"}, entityIDs(c, "officer?has=brave"))
	assert.Equal(t, []string{"march:army/second"}, entityIDs(c, "army?limit=1&after=march:army/first"))
	page := get[entityPage](c, "GET /v1/entities/army?limit=3&full=false")
	assert.Equal(t, 4, page.Total)

	c.ok("POST /v1/commands " + string(optionsAt(c, "red/options?entity=army/1&action=disband")[0].Command))
	assert.Contains(t, c.ok("GET /v1/choices"), `"event":"revolt:mutiny","name":"mutiny","description":"Army 1 grumbles."`)
	assert.Contains(t, c.ok("GET /v1/choices"), `"country":"red","entity":"march:army/1",`)
	c.ok(`POST /v1/commands {"type": "choose", "country": "red", "entity": "army/1", "event": "mutiny", "option": "go"}`)
	assert.Equal(t, []string{"march:army/2"}, entityIDs(c, "army?after="+page.Next))
	for _, query := range []string{"after=nobody", "owner=nobody", "location=nowhere", "has=brave", "owner=red&after=second"} {
		c.refused(http.StatusUnprocessableEntity, "GET /v1/entities/army?"+query)
	}
}

func TestACountryIsFounded(t *testing.T) {
	config := configOf(t, march, revolt)
	config.Tokens = Tokens{Admin: adminToken, Countries: map[string]string{"c4": redToken}}
	c := start(t, config).as(adminToken)
	c.ok("GET /v1/map")
	c.advance(1)
	events := c.listen("")
	c.ok(`POST /v1/commands {"type": "act", "country": "red", "province": "a", "action": "rise"}`)
	data := events.next().data
	assert.Contains(t, data, `{"kind":"spawned","country":"c4","name":"`)
	assert.Contains(t, data, `{"kind":"name","country":"c4","name":"Free Towns"`)
	assert.Positive(t, c.advance(30).Roster)

	assert.JSONEq(t, `{"march:gold":[0,3]}`, c.field("GET /v1/countries/c4/history", "goods"))
	assert.Contains(t, c.ok("GET /v1/map"), `"id":"a","name":"Liberty"`)
	assert.Contains(t, c.ok("GET /v1/map/colors"), `"label":"Free Towns"`)
	assert.Len(t, get[countryList](c, "GET /v1/countries?tick=1").Countries, 4)
	c.refused(http.StatusNotFound, "GET /v1/countries/c4?tick=0")
}
