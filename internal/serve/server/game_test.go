package server

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/sim"
)

const levy = `{"type": "act", "country": "red", "action": "levy"}`

func TestAServedGameAndItsPastEqualAHeadlessOne(t *testing.T) {
	c := serve(t, iron, extras)
	c.ok(`POST /v1/speed {"paused": false, "speed": 1000}`)
	given := map[int64][]string{}
	for _, order := range []string{buildMine, levy, levy, `{"type": "demolish", "country": "red", "province": "p2", "building": "smelter"}`} {
		tick := get[receipt](c, "POST /v1/commands "+order).Tick
		given[tick] = append(given[tick], order)
		c.await(func(s status) bool { return s.Tick > tick+20 })
	}
	last := get[status](c, `POST /v1/speed {"paused": true}`).Tick

	w, err := newWorld(sim.Options{}, iron, extras)
	require.NoError(t, err)
	for tick := range last + 1 {
		if tick > 0 {
			require.NoError(t, w.Tick())
		}
		for _, order := range given[tick] {
			require.NoError(t, w.Apply(decode[sim.Order](t, order)))
		}
		require.Equal(t, w.Checksum().String(), c.checksum(fmt.Sprint("?tick=", tick)), "tick %d", tick)
	}
	assert.Equal(t, w.Checksum().String(), c.checksum(""))
}

func TestTheScriptAppliesAtItsTicksAndAgainAfterALoad(t *testing.T) {
	config := configOf(t, iron, extras)
	open := config.Start
	config.Days = 3
	config.Start = func(opts sim.Options) (Opening, error) {
		opening, err := open(opts)
		for _, tick := range []int64{0, 3, 5} {
			opening.Commands = append(opening.Commands, orders.Timed{Order: decode[sim.Order](t, levy), Tick: tick})
		}
		return opening, err
	}
	c := start(t, config)
	gold := func(query string) string { return c.field("GET /v1/countries/red"+query, "goods") }
	assert.JSONEq(t, `{"iron:gold": 301}`, gold("?tick=2"))
	c.ok(`POST /v1/saves {"name": "three"}`)
	for range 2 {
		assert.EqualValues(t, 4, c.advance(1).Tick)
		assert.JSONEq(t, `{"iron:gold": 302}`, gold(""))
		c.advance(1)
		assert.JSONEq(t, `{"iron:gold": 303}`, gold(""))
		c.ok(`POST /v1/load {"name": "three"}`)
	}
}

// busy is slow enough that a century is never over before a test has had its turn.
var busy = testgames.Mod("busy", `
[var.work]
[event.toil]
on = "day"
do = "work = count(p in provinces, count(a in provinces, count(b in provinces, count(c in provinces, count(d in provinces, d.development > work) > 0) > 0) > 0) > 0)"
`)

// beginAdvance returns once a century is under way.
func beginAdvance(ctx context.Context, c client) <-chan answer {
	from, done := get[status](c, "GET /v1/status").Tick, make(chan answer, 1)
	go func() {
		a, _ := c.try(ctx, `POST /v1/advance {"days": 36500}`)
		done <- a
	}()
	c.await(func(s status) bool { return s.Tick > from })
	return done
}

func TestALongAdvanceServesOthersAndCanBeEnded(t *testing.T) {
	c := serve(t, iron, busy)
	c.ok(`POST /v1/saves {"name": "start"}`)

	ctx, leave := context.WithCancel(t.Context())
	done := beginAdvance(ctx, c)
	assert.Less(t, get[receipt](c, "POST /v1/commands "+buildMine).Tick, int64(36500))
	leave()
	<-done
	assert.Less(t, c.advance(1).Tick, int64(36500), "the client that left took its days with it")

	done = beginAdvance(t.Context(), c)
	c.ok(`POST /v1/load {"name": "start"}`)
	assert.Equal(t, http.StatusConflict, (<-done).status)
	assert.EqualValues(t, 0, c.advance(0).Tick)

	done = beginAdvance(t.Context(), c)
	require.NoError(t, c.stop())
	assert.Equal(t, http.StatusServiceUnavailable, (<-done).status)
}

func TestPlayKeepsItsSchedule(t *testing.T) {
	now := time.Unix(0, 0)
	p := pace{speed: 20}
	p.schedule(now)
	wait := func() time.Duration {
		wait, playing := p.untilTick(now)
		require.True(t, playing)
		return wait
	}
	assert.Equal(t, 50*time.Millisecond, wait())
	now = now.Add(60 * time.Millisecond)
	p.ticked(now, false)
	assert.Equal(t, 40*time.Millisecond, wait(), "a late tick does not delay the next")
	now = now.Add(time.Minute)
	p.ticked(now, false)
	p.ticked(now, false)
	assert.Equal(t, 50*time.Millisecond, wait(), "a stall is not made up for")
}

const runaway = `
[event.spiral]
scope = "country"
do = "fire(spiral)"
[event.doom]
scope = "country"
on = "month"
do = "fire(spiral)"
`

func TestAHaltedWorldCanBeReadAndSaysWhy(t *testing.T) {
	c := serve(t, iron, testgames.Mod("doom", runaway))
	c.ok(`POST /v1/saves {"name": "before"}`)
	for _, request := range []string{
		`POST /v1/advance {"days": 90}`, `POST /v1/advance {"days": 1}`, `POST /v1/speed {"paused": false}`, "POST /v1/commands " + buildMine,
	} {
		p := c.refused(http.StatusConflict, request)
		assert.Equal(t, codeHalted, p.Code)
		assert.Contains(t, p.Detail, "doom:spiral")
	}
	s := c.advance(0)
	assert.EqualValues(t, 31, s.Tick)
	assert.Contains(t, s.Error, "the game stopped on 1000-02-01")
	assert.Equal(t, c.checksum(""), c.checksum("?tick=31"))
	assert.NotContains(t, c.ok("GET /v1/countries/red/options?province=p4"), `"allowed":true`)
	c.ok(`POST /v1/saves {"name": "after"}`)
	assert.Equal(t, s.Error, get[status](c, `POST /v1/load {"name": "after"}`).Error)
	assert.Empty(t, get[status](c, `POST /v1/load {"name": "before"}`).Error)
	c.advance(1)
}

func TestHistoryIsThinnedEvenly(t *testing.T) {
	c := serve(t, iron)
	c.advance(36500)
	c.advance(3650)
	h := get[stockHistory](c, "GET /v1/countries/blue/history")
	require.Len(t, h.Dates, 110*12/4+1)
	for i, date := range h.Dates {
		months := (date.Year()-1000)*12 + date.Month() - 1
		require.Equal(t, 4*i, months)
		require.Equal(t, fixed.One.MulInt(int64(6*i)), h.Goods["iron:ore"][i])
	}
}

func TestAPanicFailsOnlyItsRequest(t *testing.T) {
	l := newLoop(&game{pace: pace{paused: true}})
	go l.run(t.Context())
	require.ErrorContains(t, l.do(t.Context(), func(*game) error { panic("broken") }), "internal error: broken")
	require.NoError(t, l.do(t.Context(), func(*game) error { return nil }))
}
