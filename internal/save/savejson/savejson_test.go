package savejson

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/savediff"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// sample returns a world that uses every field, and its JSON.
func sample(t testing.TB) (*snapshot.World, string) {
	data, err := os.ReadFile("../savefile/testdata/format1.save")
	require.NoError(t, err)
	w, err := savefile.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return w, exported(t, w)
}

func exported(t testing.TB, w *snapshot.World) string {
	text, err := Export(w)
	require.NoError(t, err)
	return string(text)
}

func imported(t testing.TB, text string) *snapshot.World {
	w, _, err := Import("a.json", strings.NewReader(text))
	require.NoError(t, err)
	return w
}

func TestRoundTrip(t *testing.T) {
	w, text := sample(t)
	released, err := os.ReadFile("../savefile/testdata/format1.json")
	require.NoError(t, err)
	assert.Equal(t, string(released), text)
	assert.Empty(t, savediff.Compare(w, imported(t, text)))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	require.NoError(t, err)
	assert.Empty(t, savediff.Compare(w, imported(t, wide)))
	w.Date = math.MaxInt32 - 2*defs.MaxDays
	assert.Empty(t, savediff.Compare(w, imported(t, exported(t, w))))
	assert.Equal(t, snapshot.New(), imported(t, exported(t, snapshot.New())))
}

func TestAToolThatUsesFloatsAndSortsKeysLosesNothing(t *testing.T) {
	w, text := sample(t)
	var loose any
	require.NoError(t, json.Unmarshal([]byte(text), &loose))
	again, err := json.Marshal(loose)
	require.NoError(t, err)
	assert.Empty(t, savediff.Compare(w, imported(t, string(again))))
}

func TestRefusals(t *testing.T) {
	_, text := sample(t)
	for _, c := range [][3]string{
		{text, " ", "a.json: error: it is empty"},
		{text, "[]", "not an exported save"},
		{text, "\x89CADSAVE\x01", "binary save"},
		{text, text + "{}", "not valid JSON"},
		{`"tick": 40,`, `"tick": 40,,`, "a.json:6:14: error: not valid JSON"},
		{`"version": 1,`, `"new": 0, "version": 2,`, "needs a newer Cadastre"},
		{`"tick"`, `"tik"`, `a.json:6:3: error: unknown key "tik"; did you mean "tick"?`},
		{`"tick"`, `"Tick"`, `unknown key "Tick"`},
		{`"tick": 40,`, `"tick": 40, "tick": 41,`, `a.json:6:15: error: the key "tick" is repeated`},
		{`"tick": 40,`, ``, `the key "tick" is missing`},
		{`"tick": 40`, `"tick": null`, "a.json:6:11: error: .tick: expected a whole number, found null"},
		{`"18446744073709551615"`, `18446744073709552000`, ".seed: expected a string"},
		{`"a:farm": 1`, `"a:farm": 1.5`, `.provinces[0].buildings["a:farm"]: 1.5 is not a whole number`},
		{`"a:farm": 1`, `"a:farm": 4294967297`, "out of range"},
		{`"a:farm": 1`, `"a:farm": 0`, `province "p1" (entry 1): building "a:farm" (entry 2): level is 0`},
		{`"a:farm": 1`, `"a:mine": 1`, `"a:mine" is repeated`},
		{`10.5`, `10.000001`, ".provinces[0].development"},
		{`"#cc2211"`, `"red"`, "not a color"},
		{`"owner": "blue"`, `"owner": "blu"`, `no country named "blu"; did you mean "blue"?`},
		{`"id": "p2"`, `"id": "P1"`, `province "P1" is listed twice`},
		{`"neighbors": [`, `"neighbors": ["p2",`, `the neighbor "p2" is listed twice`},
		{`"scope": "world"`, `"scope": "country"`, `needs a "holder"`},
		{`"scope": "country"`, `"scope": "world"`, `takes no "holder"`},
	} {
		_, _, err := Import("a.json", strings.NewReader(strings.Replace(text, c[0], c[1], 1)))
		require.ErrorContains(t, err, c[2])
	}
	_, _, err := importUpTo(1<<20, "a.json", strings.NewReader(text+strings.Repeat(" ", 1<<20)))
	require.ErrorContains(t, err, "over the limit of 1 MiB")
	halted := snapshot.New()
	halted.Halted = "\xff"
	_, err = Export(halted)
	require.ErrorContains(t, err, "not UTF-8")
}

func FuzzImport(f *testing.F) {
	_, text := sample(f)
	f.Add(strings.Join(strings.Fields(text), ""))
	f.Fuzz(func(t *testing.T, text string) {
		w, _, err := Import("a.json", strings.NewReader(text))
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "a.json:"), err)
			return
		}
		require.Empty(t, savediff.Compare(w, imported(t, exported(t, w))))
	})
}
