package server

import (
	"net/http"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

func bilingual() fstest.MapFS {
	mod := testgames.Mod("fair", `
[modifier.merry]
scope = "country"
days = 12
[event.fair]
scope = "country"
params = ["host: country"]
description = "A fair."
[action.feast]
scope = "country"
do = "add_modifier(merry); fire(fair, host = country(\"blue\"))"
[action.fast]
scope = "country"
when = "gold < 0"
hint = "Too rich."
`)
	mod["locale/de.toml"] = &fstest.MapFile{Data: []byte(`
province.p1 = "Erzberg"
country.red = "Rotland"
event.fair.description = "Ein Markt."
action.fast.hint = "Zu reich."
`)}
	return mod
}

const feast = `{"type": "act", "country": "red", "action": "feast"}`

func TestEachCallerHasItsOwnLanguage(t *testing.T) {
	c := serve(t, iron, bilingual())
	assert.Equal(t, []string{"de", "en"}, c.advance(2).Languages)
	for path, want := range map[string]string{
		"/v1/provinces/p1?": "Erzberg", "/v1/provinces/p1?tick=1&": "Erzberg", "/v1/provinces?full=true&": "Erzberg",
		"/v1/map?": "Erzberg", "/v1/map/colors?": "Rotland", "/v1/countries?": "Rotland", "/v1/countries/red/options?": "Zu reich.",
	} {
		assert.Contains(t, c.ok("GET "+path+"language=de-AT"), want)
		assert.NotContains(t, c.ok("GET "+path), want)
		assert.NotContains(t, c.ok("GET "+path+"language=fr"), want)
	}
	const fast = ` {"type": "act", "country": "red", "action": "fast"}`
	assert.Equal(t, "Zu reich.", c.refused(http.StatusUnprocessableEntity, "POST /v1/commands?language=de"+fast).Hint)
	assert.Equal(t, "Too rich.", c.refused(http.StatusUnprocessableEntity, "POST /v1/commands"+fast).Hint)
	for _, query := range []string{"language=", "language=d%20e", "language=de&language=en", "language=de&tikc=1"} {
		c.refused(http.StatusUnprocessableEntity, "GET /v1/countries?"+query)
	}
	c.ok(`POST /v1/new?language=de {}`)
	assert.NotContains(t, c.ok("GET /v1/countries"), "Rotland")
}

func TestEachStreamHasItsOwnView(t *testing.T) {
	c := serve(t, iron, bilingual())
	plain, german := c.listen(""), c.listen("?language=de")
	news, both, blue := c.listen("?kinds=news&country=RED&language=de"), c.listen("?kinds=news,modifier"), c.listen("?country=blue")
	c.ok("POST /v1/commands?language=de " + feast)
	changes := func(l listener) []change { return decode[tickEvent](t, l.next().data).Changes }

	all, translated := changes(plain), changes(german)
	require.Greater(t, len(all), 2)
	last := len(all) - 1
	assert.Equal(t, "A fair.", all[last].Description)
	assert.Equal(t, "Ein Markt.", translated[last].Description)
	assert.Equal(t, all[:last], translated[:last])
	assert.Equal(t, translated[last:], changes(news))
	two := changes(both)
	require.Len(t, two, 2)
	assert.Equal(t, 12, two[0].Days)
	assert.Empty(t, changes(blue), "it is only an argument")

	c.refused(http.StatusUnprocessableEntity, "GET /v1/stream?kinds=nwes")
	c.refused(http.StatusUnprocessableEntity, "GET /v1/stream?country=rde")
}
