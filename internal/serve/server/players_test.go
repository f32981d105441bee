package server

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

var census = testgames.Mod("census", `
[event.census]
scope = "country"
on = "month"
timeout = 10
option = [{ id = "yes" }, { id = "no" }]
`)

func (c client) handOver(country, ai string) {
	c.t.Helper()
	c.ok(`POST /v1/commands {"type": "control", "country": "` + country + `", "ai": ` + ai + `}`)
}

func TestTimeStopsWhenAPlayerIsAsked(t *testing.T) {
	c := serve(t, iron, census)
	c.handOver("blue", "true")
	const until = `POST /v1/advance {"days": 100, "until": "choice"}`
	stopped := get[status](c, until)
	assert.EqualValues(t, 31, stopped.Tick)
	assert.Equal(t, 1, stopped.Choices)
	assert.EqualValues(t, 59, get[status](c, until).Tick, "one that waits already does not count")

	c.ok(`POST /v1/speed {"paused": false, "speed": 0, "pause_on_choice": true}`)
	assert.EqualValues(t, 90, c.await(func(s status) bool { return s.Paused }).Tick)
	assert.EqualValues(t, 150, c.advance(60).Tick)

	c.handOver("red", "true")
	alone := get[status](c, until)
	assert.EqualValues(t, 250, alone.Tick, "the AI's choices stop nothing")
	assert.Empty(t, alone.Players)
	assert.Greater(t, alone.Roster, stopped.Roster)
}

func TestACountryWithATokenIsAPlayers(t *testing.T) {
	revolt := testgames.Mod("revolt", `
[event.revolt]
scope = "world"
on = "month"
do = "spawn(country)"
`)
	probe := serve(t, iron, revolt)
	probe.advance(31)
	all := get[countryList](probe, "GET /v1/countries").Countries
	founded := all[len(all)-1]
	assert.True(t, founded.AI)

	config := configOf(t, iron, revolt)
	config.Tokens = Tokens{Admin: adminToken, Countries: map[string]string{"red": redToken, founded.ID: redToken + "2"}}
	c := start(t, config).as(adminToken)
	assert.Contains(t, c.advance(31).Players, founded.ID)
	sum := c.checksum("")
	c.advance(1)
	assert.Equal(t, sum, c.checksum("?tick=31"), "the past has the change of control")

	c.handOver(founded.ID, "true")
	assert.NotContains(t, c.advance(1).Players, founded.ID)
	c.ok(`POST /v1/saves {"name": "a"}`)
	assert.Contains(t, get[status](c, `POST /v1/load {"name": "a"}`).Players, founded.ID)
	assert.NotContains(t, get[status](c, `POST /v1/new {}`).Players, founded.ID)
	assert.Contains(t, c.advance(31).Players, founded.ID)
}
