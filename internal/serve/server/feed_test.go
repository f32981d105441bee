package server

import (
	"fmt"
	"net/http"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

var tidings = testgames.Mod("tidings", `
[event.comet]
scope = "country"
description = "A comet is seen."

[event.guest]
name = "A guest"
scope = "country"
timeout = 3
option = [{ id = "feast", name = "Hold a feast" }]

[action.look]
scope = "country"
do = "fire(comet)"

[action.invite]
scope = "country"
do = "fire(guest)"

[action.cede]
do = 'set_owner(country("blue"))'
`)

const redAct = `POST /v1/commands {"type": "act", "country": "red", "action": `

func TestFeedTellsWhatBefellAPlayer(t *testing.T) {
	t.Parallel()
	c := serve(t, iron, tidings)
	c.ok(`POST /v1/saves {"name": "start"}`)
	c.ok(redAct + `"invite"}`)
	c.ok(`POST /v1/commands {"type": "choose", "country": "red", "event": "guest", "option": "feast"}`)
	c.ok(redAct + `"look"}`)
	c.ok(redAct + `"invite"}`)
	c.ok("POST /v1/commands " + buildMine)
	c.advance(90)
	c.ok(redAct + `"cede", "province": "p1"}`)

	var told []string
	for _, item := range get[feedList](c, "GET /v1/countries/red/feed").Items {
		told = append(told, fmt.Sprintf("%d %s %s [%s %s] %s", item.Tick, item.Date, item.Kind, item.Province, item.Country, item.Text))
	}
	assert.Equal(t, []string{
		"0 1000-01-01 news [ ] A comet is seen.",
		"3 1000-01-04 timeout [ ] A guest went unanswered, so “Hold a feast” was taken.",
		"90 1000-04-01 built [p4 ] mine is finished in p4.",
		"90 1000-04-01 lost [p1 blue] p1 was lost to blue.",
	}, told)
	assert.Len(t, get[feedList](c, "GET /v1/countries/red/feed?after=3").Items, 1)
	c.refused(http.StatusNotFound, "GET /v1/countries/nobody/feed")

	c.ok(`POST /v1/load {"name": "start"}`)
	assert.Empty(t, get[feedList](c, "GET /v1/countries/red/feed").Items)
}

func TestFeedKeepsTheLatestItems(t *testing.T) {
	t.Parallel()
	c := serve(t, iron, tidings)
	for range maxFeedItems + 2 {
		c.ok(redAct + `"look"}`)
	}
	items := get[feedList](c, "GET /v1/countries/red/feed").Items
	require.Len(t, items, maxFeedItems)
	assert.EqualValues(t, 3, items[0].N)
}

func TestFeedFollowsTheLanguage(t *testing.T) {
	t.Parallel()
	c := serve(t, iron, tidings, fstest.MapFS{
		"mod.toml":       {Data: []byte("id = 'deutsch'\nversion = '1'\nrequires = ['tidings']")},
		"locale/de.toml": {Data: []byte("event.comet.description = 'Ein Komet erscheint.'")},
	})
	c.ok(redAct + `"look"}`)
	for query, want := range map[string]string{"": "A comet is seen.", "?language=fr": "A comet is seen.", "?language=de-AT": "Ein Komet erscheint."} {
		assert.Equal(t, want, get[feedList](c, "GET /v1/countries/red/feed"+query).Items[0].Text, query)
	}
}
