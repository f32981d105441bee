package released

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/cli"
)

func eachRelease(t *testing.T, test func(t *testing.T, old, out func(name string) string)) {
	t.Helper()
	releases, err := os.ReadDir("testdata")
	require.NoError(t, err)
	require.NotEmpty(t, releases)
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) {
			scratch := t.TempDir()
			test(t,
				func(name string) string { return filepath.Join("testdata", release.Name(), name) },
				func(name string) string { return filepath.Join(scratch, name) })
		})
	}
}

func cadastre(t *testing.T, args ...string) []byte {
	t.Helper()
	var out, errs bytes.Buffer
	require.Zero(t, cli.Main(args, &out, &errs), errs.String())
	return out.Bytes()
}

func decoded[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal(text, &value))
	return value
}

func unzipped(t *testing.T, path string) []byte {
	t.Helper()
	packed, err := os.ReadFile(path)
	require.NoError(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	return text
}

// contains requires all that then has of now, whose objects may have more keys.
func contains(t *testing.T, now, then json.RawMessage, path string) {
	t.Helper()
	switch then[0] {
	case '{':
		members := decoded[map[string]json.RawMessage](t, now)
		for key, value := range decoded[map[string]json.RawMessage](t, then) {
			require.Contains(t, members, key, path)
			contains(t, members[key], value, path+"."+key)
		}
	case '[':
		items, old := decoded[[]json.RawMessage](t, now), decoded[[]json.RawMessage](t, then)
		require.Len(t, items, len(old), path)
		for i := range old {
			contains(t, items[i], old[i], path+"[]")
		}
	default:
		require.Equal(t, string(then), string(now), path)
	}
}

type summary struct {
	Tick, Provinces int
	Dormant         []json.RawMessage
}

func TestASaveAndItsJSONOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, old, out func(string) string) {
		then := unzipped(t, old("base.json.gz"))
		require.NoError(t, os.WriteFile(out("old.json"), then, 0o600))
		cadastre(t, "save", "import", out("old.json"), "--out", out("imported.save"))
		cadastre(t, "save", "diff", old("base.save"), out("imported.save"))

		run := []string{"run", "--json", "--mod", old("small"), "--mod", old("plague"), "--load", old("base.save")}
		loaded := decoded[summary](t, cadastre(t, append(run, "--days", "0", "--save", out("again.save"))...))
		assert.Empty(t, loaded.Dormant)
		now := decoded[map[string]json.RawMessage](t, cadastre(t, "save", "export", out("again.save")))
		for key, value := range decoded[map[string]json.RawMessage](t, then) {
			if key != "mods" && key != "version" {
				contains(t, now[key], value, key)
			}
		}
		assert.Equal(t, loaded.Tick+365, decoded[summary](t, cadastre(t, append(run, "--years", "1")...)).Tick)
	})
}

// Checksums hold only within a release, so the replay may differ, but it must read to the end.
func TestARecordingOpens(t *testing.T) {
	eachRelease(t, func(t *testing.T, old, out func(string) string) {
		require.NoError(t, os.CopyFS(out("iron"), testgames.Game("iron")))
		var text, errs bytes.Buffer
		cli.Main([]string{"replay", old("iron.replay"), "--json", "--base", out("iron")}, &text, &errs)
		told := decoded[struct {
			Last int `json:"last_tick"`
		}](t, text.Bytes())
		assert.Positive(t, told.Last, errs.String())
	})
}

func TestAnImportedMapOpens(t *testing.T) {
	eachRelease(t, func(t *testing.T, old, out func(string) string) {
		assert.Equal(t, 20, decoded[summary](t, cadastre(t, "run", "--json", "--years", "1", "--mod", old("squares"))).Provinces)
		cadastre(t, "map", "render", "--mod", old("squares"), "--out", out("map.png"))
		assert.FileExists(t, out("map.png"))
	})
}

func TestBalanceDataOpens(t *testing.T) {
	eachRelease(t, func(t *testing.T, old, out func(string) string) {
		cadastre(t, "balance", "--merge", old("balance.jsonl.gz"), "--out", out("report"))
		files, err := os.ReadDir(out("report"))
		require.NoError(t, err)
		assert.NotEmpty(t, files)
	})
}
