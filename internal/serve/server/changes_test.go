package server

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type changesPage struct {
	Events []struct {
		ID, Event string
		Data      json.RawMessage
	}
	Next string
	More bool
}

// poll reads pages until there are no more.
func (c client) poll(after, query string) (events []event, next string) {
	for more := true; more; {
		page := get[changesPage](c, "GET /v1/changes?limit=7&after="+after+"&"+query)
		require.LessOrEqual(c.t, len(page.Events), 7)
		for _, e := range page.Events {
			events = append(events, event{e.ID, e.Event, string(e.Data)})
		}
		after, more = page.Next, page.More
	}
	return events, after
}

func TestAPollHasWhatTheStreamHas(t *testing.T) {
	for _, query := range []string{"", "kinds=building,construction", "country=BLUE", "language=de"} {
		c := serve(t, iron)
		_, first := c.poll("", query)
		c.ok("POST /v1/commands " + buildMine)
		c.advance(45)
		polled, next := c.poll(first, query)
		c.advance(45)
		c.ok(`POST /v1/new {}`)
		rest, next := c.poll(next, query)
		polled = append(polled, rest...)

		require.Len(t, polled, 1+90+2, "a command, the ticks, a resync and a status")
		streamed := c.listen("?last_event_id=" + first + "&" + query)
		for _, e := range polled {
			assert.Equal(t, streamed.next(), e, query)
		}
		none, same := c.poll(next, query)
		assert.Empty(t, none)
		assert.Equal(t, next, same)
	}
}
