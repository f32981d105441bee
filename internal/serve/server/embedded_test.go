package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/sim"
)

// faulty is a game that panics in its third tick, and in any handler that opens the mods.
func faulty(t *testing.T) Config {
	config := configOf(t, iron)
	config.Catalog = func() (Catalog, error) { panic("in a handler") }
	config.Autosave = func(w *sim.World) error {
		if w.Ticks() == 3 {
			panic("in a tick")
		}
		return nil
	}
	return config
}

func TestAnEmbeddedGameOutlivesAPanic(t *testing.T) {
	e, err := Embed(faulty(t), nil)
	require.NoError(t, err)
	for _, step := range []struct {
		method, path, body string
		status             int
		want               string
	}{
		{"POST", "/v1/new", "{}", 500, "internal error: in a handler"},
		{"POST", "/v1/new", "{}", 500, "internal error: in a handler"},
		{"POST", "/v1/advance", `{"days": 9}`, 500, "internal error: in a tick"},
		{"POST", "/v1/advance", `{"days": 9}`, 409, codeHalted},
		{"GET", "/v1/status", "", 200, `"tick":3,`},
	} {
		status, reply := e.Call(step.method, step.path, []byte(step.body))
		assert.Equal(t, step.status, status, step.path)
		assert.Contains(t, string(reply), step.want)
	}
	require.NoError(t, e.Close())

	_, err = Embed(Config{Start: func(sim.Options) (Opening, error) { panic("at the start") }}, nil)
	require.EqualError(t, err, "internal error: at the start")
}

func TestAServerOutlivesAPanicInATick(t *testing.T) {
	c := start(t, faulty(t))
	assert.Equal(t, "internal error: in a tick", c.refused(http.StatusInternalServerError, `POST /v1/advance {"days": 9}`).Detail)
	assert.Contains(t, get[status](c, "GET /v1/status").Error, "in a tick")
}

func TestTheStatusFollowsThePools(t *testing.T) {
	c := serve(t, iron)
	before := c.field("GET /v1/status", "pools")
	c.ok("POST /v1/commands " + buildMine)
	after := c.field("GET /v1/status", "pools")
	assert.NotEqual(t, before, after)
	assert.Equal(t, c.field("GET /v1/world", "pools"), after)
	assert.Equal(t, before, c.field("POST /v1/new {}", "pools"))
}
