package server

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheStreamResumesWhereItLeftOff(t *testing.T) {
	c := serve(t, iron)
	first := c.listen("")
	c.ok("POST /v1/commands " + buildMine)
	ordered := first.next()
	assert.Contains(t, ordered.data, `{"kind":"construction","province":"p4","country":"red","id":"iron:mine","old":0,"new":90}`)
	first.close()

	c.advance(90)
	for _, resumed := range []listener{c.with("Last-Event-ID", ordered.id).listen(""), c.listen("?last_event_id=" + ordered.id)} {
		var e event
		for tick := range int64(90) {
			e = resumed.next()
			require.Equal(t, tick+1, decode[tickEvent](t, e.data).Tick)
		}
		assert.Contains(t, e.data, `{"kind":"building","province":"p4","country":"red","id":"iron:mine","old":0,"new":1}`)
	}
	assert.Equal(t, "resync", c.with("Last-Event-ID", "another-1").listen("").next().name)
}

func TestTheStreamTellsOfSpeedLoadAndStop(t *testing.T) {
	c := serve(t, plague)
	events := c.listen("")
	c.ok(`POST /v1/speed {"speed": 5}`)
	assert.Equal(t, "status", events.next().name)
	c.ok(`POST /v1/saves {"name": "a"}`)
	c.ok(`POST /v1/load {"name": "a"}`)
	assert.JSONEq(t, `{"reason": "load"}`, events.next().data)
	assert.Equal(t, "status", events.next().name)
	c.advance(31)
	for range 30 {
		events.next()
	}
	assert.Contains(t, events.next().data, `"rule":"plague:spread","rule_kind":"event"`, "the loaded world is heard too")
	require.NoError(t, c.stop())
	_, err := events.read()
	assert.ErrorIs(t, err, io.EOF)
}

func TestStreamsAreLimited(t *testing.T) {
	c := serve(t, iron)
	for range maxStreams {
		c.listen("")
	}
	assert.Contains(t, c.refused(http.StatusTooManyRequests, "GET /v1/stream").Detail, "at most 256")
	c.advance(1)
}

func TestOneTokensStreamsLockNoOtherOut(t *testing.T) {
	const blueToken = "blue-0123456789abcdef"
	config := configOf(t, iron)
	config.Tokens = Tokens{Admin: adminToken, Countries: map[string]string{"red": redToken, "blue": blueToken}}
	config.Origins = []Origin{"https://game.example"}
	c := start(t, config)
	for range maxStreams {
		c.as(redToken).listen("")
	}
	header := c.with("Origin", "https://game.example").expect(http.StatusTooManyRequests, "GET /v1/stream?token="+redToken).header
	assert.Equal(t, "5", header.Get("Retry-After"))
	assert.Contains(t, header.Get("Access-Control-Expose-Headers"), "Retry-After")
	c.as(adminToken).listen("")
	c.as(blueToken).listen("")
}
