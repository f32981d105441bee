package host

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

func zipOf(t testing.TB, mod fs.FS) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	require.NoError(t, w.AddFS(mod))
	require.NoError(t, w.Close())
	return data.Bytes()
}

func ironFiles(t testing.TB) *Files {
	return &Files{Mods: map[string][]byte{"iron": zipOf(t, testgames.Game("iron"))}}
}

func openIron(t testing.TB) *Game { return open(t, `{"base": "iron"}`, ironFiles(t)) }

func TestEmptyOptionsAreTheDefaultGame(t *testing.T) {
	assert.Equal(t, checksumOfRun(t, "--days 0"), checksumOf(t, open(t, "", nil)))
}

func TestBadOptionsAreNamed(t *testing.T) {
	files := ironFiles(t)
	files.Mods["junk"] = []byte("junk")
	save, err := openIron(t).Save()
	require.NoError(t, err)
	files.Saves = map[string][]byte{"good": save, "cut": save[:len(save)/2]}
	for options, want := range map[string]string{
		`{"seed": 1`:                             "broken at byte 10",
		`{} {}`:                                  "broken at byte 4",
		`[]`:                                     "expected a JSON object",
		"{\"base\": \"\xff\"}":                   "not UTF-8",
		`{"sed": 1}`:                             `there is no option "sed"`,
		`{"seed": -1}`:                           "seed: expected a whole number from 0 to 18446744073709551615, not -1",
		`{"workers": 0}`:                         "workers: expected a whole number from 1 to 1024",
		`{"base": ""}`:                           "base: expected text",
		`{"mods": [1]}`:                          "mods: expected a list",
		`{"with": "warfare,nope"}`:               "nope",
		`{"saves": "here"}`:                      "no disk",
		`{"base": "nowhere"}`:                    `no mod "nowhere"`,
		`{"base": "junk"}`:                       `"junk": it is not a zip`,
		`{"base": "iron", "players": ["mauve"]}`: "mauve",
		`{"base": "iron", "load": "lost"}`:       `no save "lost"`,
		`{"base": "iron", "load": "cut"}`:        `cannot load "cut"`,
		`{"base": "iron", "load": "good", "seed": 99}`: "keeps its own, 1",
	} {
		g, err := Open([]byte(options), files)
		require.ErrorContains(t, err, want, options)
		assert.Nil(t, g)
	}
	assert.Contains(t, ok(t, open(t, `{"base": "iron", "language": "xx"}`, files), "GET /v1/status"), `no loaded mod has text in the language \"xx\"`)
}

func TestBadCallsGetAProblem(t *testing.T) {
	g := openIron(t)
	for request, want := range map[string]string{
		"G\xffT /v1/status": "400 the method is not UTF-8",
		"GET /v1/\xff":      "400 the path is not UTF-8",
		"POST /v1/eval {\"expression\":\"\xff\"}": "400 the body is not UTF-8",
		"GET v1/status":                    "400 a path starts with",
		"GET /v1/%zz":                      "400 the path cannot be read",
		"GET /v1/status?a=%zz":             "400 the query cannot be read",
		"POST /v1/advance {":               "400 ",
		"POST /v1/advance":                 "400 ",
		"GET /":                            "404 cannot GET /;",
		"GET /v1//status":                  "404 cannot GET",
		"get /v1/status":                   "405 cannot get /v1/status; it takes GET",
		" /v1/status":                      "405 ",
		"GET /v1/status?a=1":               "422 ",
		"GET /v1/stream":                   "422 .*/v1/changes",
		`POST /v1/speed {"paused": false}`: "422 .*/v1/advance",
		"GET /v1/changes?kinds=nope":       "422 query.kinds",
		"GET /v1/changes?limit=0":          "422 query.limit",
		"POST /v1/eval " + string(bytes.Repeat([]byte{' '}, 1<<17)): "413 ",
	} {
		status, reply := call(g, request)
		var problem struct {
			Status int
			Detail string
		}
		require.NoError(t, json.Unmarshal([]byte(reply), &problem), reply)
		assert.Equal(t, status, problem.Status)
		assert.Regexp(t, "^"+want, fmt.Sprint(status, " ", problem.Detail))
	}
	assert.Contains(t, ok(t, g, "GET /v1/status"), `"tick":0,`)
}

func TestSavesAreTheSameOnDiskAndInMemory(t *testing.T) {
	inIronFolder(t)
	for _, files := range []*Files{ironFiles(t), nil} {
		g := open(t, `{"base": "iron"}`, files)
		assert.JSONEq(t, `{"saves": []}`, ok(t, g, "GET /v1/saves"))
		assert.NoDirExists(t, "cadastre-saves")
		ok(t, g, `POST /v1/advance {"days": 40}`)
		want := checksumOf(t, g)
		ok(t, g, `POST /v1/saves {"name": "one"}`)
		save, err := g.Save()
		require.NoError(t, err)
		assert.Regexp(t, `"name":"one".*"tick":40`, ok(t, g, "GET /v1/saves"))
		for request, want := range map[string]int{
			`POST /v1/saves {"name": "one", "replace": false}`: 409, `POST /v1/saves {"name": "../up"}`: 422,
			`POST /v1/load {"name": "two"}`: 404, "DELETE /v1/saves/two": 404,
		} {
			status, _ := call(g, request)
			assert.Equal(t, want, status, request)
		}
		ok(t, g, `POST /v1/new {"seed": 9}`)
		ok(t, g, `POST /v1/load {"name": "one"}`)
		assert.Equal(t, want, checksumOf(t, g))
		ok(t, g, "DELETE /v1/saves/one")
		assert.JSONEq(t, `{"saves": []}`, ok(t, g, "GET /v1/saves"))

		ok(t, g, `POST /v1/new {"seed": 9}`)
		status, _ := g.Load(save[1:])
		assert.Equal(t, http.StatusUnprocessableEntity, status)
		status, reply := g.Load(save)
		assert.Equal(t, http.StatusOK, status)
		assert.Contains(t, string(reply), `"tick":40,`)
		require.NoError(t, g.Close())

		other := open(t, `{"base": "iron", "load": "given.save"}`, &Files{ironFiles(t).Mods, map[string][]byte{"given.save": save}})
		assert.Equal(t, want, checksumOf(t, other))
		ok(t, other, `POST /v1/load {"name": "given"}`)
	}
	left, err := os.ReadDir("cadastre-saves")
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAdvancesAtOnceAllPlayTheirDays(t *testing.T) {
	g, alone := openIron(t), openIron(t)
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			status, reply := call(g, `POST /v1/advance {"days": 50}`)
			assert.Equal(t, http.StatusOK, status, reply)
		})
	}
	callers.Wait()
	ok(t, alone, `POST /v1/advance {"days": 400}`)
	assert.Equal(t, checksumOf(t, alone), checksumOf(t, g))
}

func TestCallsDuringACloseAreAnsweredOrGone(t *testing.T) {
	for range 5 {
		g := openIron(t)
		var started, callers sync.WaitGroup
		for _, request := range []string{
			"GET /v1/status", "GET /v1/world?tick=0", "GET /v1/changes?limit=5", "GET /v1/map",
			`POST /v1/advance {"days": 36500}`, `POST /v1/advance {"days": 1}`, `POST /v1/saves {"name": "one"}`,
		} {
			started.Add(1)
			callers.Go(func() {
				started.Done()
				status, reply := call(g, request)
				for status == http.StatusOK {
					status, reply = call(g, request)
				}
				assert.Equal(t, http.StatusGone, status, request)
				assert.JSONEq(t, string(Gone()), reply)
			})
		}
		started.Wait()
		ok(t, g, "GET /v1/world")
		require.NoError(t, g.Close())
		callers.Wait()
		require.Error(t, g.Close())
		_, err := g.Save()
		require.Error(t, err)
		status, _ := g.Load(nil)
		assert.Equal(t, http.StatusGone, status)
	}
}

func TestAThousandGamesLeaveNothing(t *testing.T) {
	files := ironFiles(t)
	play := func(games int) (heap int64) {
		for range games {
			g, err := Open([]byte(`{"base": "iron", "workers": 2}`), files)
			require.NoError(t, err)
			ok(t, g, `POST /v1/advance {"days": 1}`)
			ok(t, g, "GET /v1/changes")
			require.NoError(t, g.Close())
		}
		runtime.GC()
		runtime.GC() // for what pools hold
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	heap, goroutines := play(10), runtime.NumGoroutine()
	assert.Less(t, play(1000)-heap, int64(200_000), "bytes kept")
	for wait := 0; runtime.NumGoroutine() > goroutines && wait < 1000; wait++ {
		time.Sleep(time.Millisecond) // One that has said it is done may not have returned.
	}
	assert.LessOrEqual(t, runtime.NumGoroutine(), goroutines)
}

func TestTheFirstPollHasAllSinceTheOpening(t *testing.T) {
	g := openIron(t)
	ok(t, g, "POST /v1/commands "+buildMine)
	ok(t, g, `POST /v1/advance {"days": 2}`)
	assert.Regexp(t, `^\{"events":\[\{"id":"[^"]+","event":"tick","data":\{"tick":0,.*"kind":"construction".*"tick":1,.*"tick":2,.*"more":false`,
		ok(t, g, "GET /v1/changes"))
	assert.Contains(t, ok(t, g, "GET /v1/changes?after=now"), `"events":[]`)
}

func BenchmarkCall(b *testing.B) {
	g := openIron(b)
	for _, request := range [][3]string{
		{"GET", "/v1/health"}, {"GET", "/v1/status"}, {"GET", "/v1/provinces/p1"}, {"GET", "/v1/changes?after=now"},
		{"POST", "/v1/advance", `{"days": 1}`},
	} {
		b.Run(request[1][len("/v1/"):], func(b *testing.B) {
			b.ReportAllocs()
			for body := []byte(request[2]); b.Loop(); {
				if status, reply := g.Call(request[0], request[1], body); status != http.StatusOK {
					b.Fatalf("%s", reply)
				}
			}
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	files := ironFiles(b)
	b.ReportAllocs()
	for b.Loop() {
		g, err := Open([]byte(`{"base": "iron"}`), files)
		require.NoError(b, err)
		require.NoError(b, g.Close())
	}
}
