package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/mods"
)

const (
	streamers  = 100
	readers    = 16
	commanders = 4
)

// tally counts commands in the world itself, so that a lost or repeated one shows.
var tally = testgames.Mod("tally", `
[var.count]
scope = "world"
[action.mark]
scope = "country"
ai_weight = 0
do = "world.count += 1"
`)

// crowd is the clients of a server under load.
type crowd struct {
	client
	mu        sync.Mutex
	latencies []time.Duration
	// receipts has the tick of each accepted command.
	receipts []int64
	faults   []error
}

func (c *crowd) note(record func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	record()
}

func (c *crowd) send(request string) {
	began := time.Now()
	a, err := c.try(c.t.Context(), request)
	took := time.Since(began)
	if err == nil && a.status != http.StatusOK {
		err = fmt.Errorf("%s: %s", request, a.body)
	}
	c.note(func() {
		var r receipt
		if c.latencies = append(c.latencies, took); err == nil && strings.HasPrefix(request, "POST /v1/commands") {
			err = json.Unmarshal([]byte(a.body), &r)
			c.receipts = append(c.receipts, r.Tick)
		}
		c.faults = append(c.faults, err)
	})
}

// heard follows a stream up to the pause, and returns the tick of each count.
func heard(l listener) (ticks []int64, err error) {
	for statuses := 0; statuses < 2; {
		e, err := l.read()
		switch {
		case err != nil || e.name == "resync":
			return nil, errors.Join(err, fmt.Errorf("the stream broke off: %s", e.data))
		case e.name == "status":
			statuses++
		case strings.Contains(e.data, "tally:count"):
			var tick tickEvent
			if err := json.Unmarshal([]byte(e.data), &tick); err != nil {
				return nil, err
			}
			ticks = append(ticks, tick.Tick)
			if count := tick.Changes[len(tick.Changes)-1].New.Int(); count != int64(len(ticks)) {
				return nil, fmt.Errorf("command %d made the count %d", len(ticks), count)
			}
		}
	}
	return ticks, nil
}

// outcome is what a load came to. Every request counts in it, commands too.
type outcome struct {
	elapsed         time.Duration
	latencies       []time.Duration
	commands, ticks int64
}

// underLoad shares requests among the readers and commanders of a game that is
// playing, and checks that the state and every stream had each command just once.
func underLoad(t testing.TB, requests int64, speed int, game fs.FS) outcome {
	c := &crowd{client: serve(t, game, tally)}
	provinces := get[provincePage](c.client, "GET /v1/provinces").Provinces.brief
	countries := get[countryList](c.client, "GET /v1/countries").Countries
	building := get[definitionList](c.client, "GET /v1/defs/building").Definitions[0].ID
	country := func(n int) report.CountryListing { return countries[n%len(countries)] }

	var listening, working sync.WaitGroup
	streams := make([][]int64, streamers)
	for i := range streams {
		events := c.listen("")
		listening.Go(func() {
			ticks, err := heard(events)
			c.note(func() { streams[i], c.faults = ticks, append(c.faults, err) })
		})
	}
	c.ok(fmt.Sprintf(`POST /v1/speed {"paused": false, "speed": %d}`, speed))
	began := time.Now()
	var sent atomic.Int64
	for worker := range readers + commanders {
		working.Go(func() {
			for n := int(sent.Add(1)); int64(n) <= requests; n = int(sent.Add(1)) {
				if worker < commanders {
					c.send(fmt.Sprintf(`POST /v1/commands {"type": "act", "country": %q, "action": "mark"}`, country(n).ID))
					continue
				}
				c.send([]string{
					"GET /v1/provinces/" + provinces[n%len(provinces)], "GET /v1/countries/" + country(n/4).ID,
					"GET /v1/provinces?limit=100&has=" + building, "GET /v1/status",
				}[n%4])
			}
		})
	}
	working.Wait()
	elapsed := time.Since(began)
	ticks := get[status](c.client, `POST /v1/speed {"paused": true}`).Tick
	listening.Wait()

	require.NoError(t, errors.Join(c.faults...))
	require.Equal(t, fmt.Sprint(len(c.receipts)), c.field(`POST /v1/eval {"expression": "world.count"}`, "value"))
	require.Equal(t, c.checksum(""), c.checksum(fmt.Sprint("?tick=", ticks)))
	slices.Sort(c.receipts)
	for _, stream := range streams {
		require.Equal(t, c.receipts, stream)
	}
	slices.Sort(c.latencies)
	return outcome{elapsed, c.latencies, int64(len(c.receipts)), ticks}
}

func TestUnderLoadEachCommandAppliesOnce(t *testing.T) {
	require.Positive(t, underLoad(t, 1000, 1000, iron).commands)
}

// BenchmarkLoad plays the base game at 100 ticks a second. An operation is a request.
// The clients share the server's process, and so its cores.
func BenchmarkLoad(b *testing.B) {
	o := underLoad(b, int64(b.N), 100, mods.Base())
	milliseconds := func(percentile int) float64 { return o.latencies[(len(o.latencies)-1)*percentile/100].Seconds() * 1000 }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N)/o.elapsed.Seconds(), "requests/s")
	b.ReportMetric(milliseconds(50), "p50-ms")
	b.ReportMetric(milliseconds(99), "p99-ms")
	b.ReportMetric(float64(o.ticks)/o.elapsed.Seconds(), "ticks/s")
	b.ReportMetric(float64(o.commands), "commands")
}
