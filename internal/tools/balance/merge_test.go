package balance

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/front/orders"
)

// stored returns a study as it comes back from its folder.
func stored(t *testing.T, name string, study *Study) Part {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, study.Write(folder))
	study, err := Read(folder)
	require.NoError(t, err)
	return Part{name, study}
}

func TestMergedPartsEqualOneRun(t *testing.T) {
	plan := Plan{Set: iron(t, luck, sometimesRunsAway), Without: iron(t, luck), Days: 200}
	var parts []Part
	for _, seeds := range []string{"9-12", "1-3,8", "4-7"} {
		parts = append(parts, stored(t, seeds, play(t, plan, seeds)))
	}
	merged, err := Merge(parts)
	require.NoError(t, err)
	assert.Equal(t, filesOf(t, play(t, plan, "1-12")), filesOf(t, merged))
}

func TestMergeRefuses(t *testing.T) {
	set := iron(t, luck)
	other := func(plan Plan) *Study { return play(t, plan, "7") }
	edited := func(seeds string, edit func(*Study)) *Study {
		study := play(t, Plan{Set: set, Days: 9}, seeds)
		edit(study)
		return study
	}
	for want, b := range map[string]*Study{
		"different games, iron 1.0.0 + m1 1.0.0 and iron 1.0.0": other(Plan{Set: iron(t), Days: 9}),
		"the content of the mods differs":                       other(Plan{Set: iron(t, luck+"[good.tin]"), Days: 9}),
		"only one was played with --against":                    other(Plan{Set: set, Without: iron(t), Days: 9}),
		"last 9 and 10 days":                                    other(Plan{Set: set, Days: 10}),
		"different --commands":                                  other(Plan{Set: set, Days: 9, Commands: []orders.Timed{{Tick: 99}}}),
		"different languages":                                   other(Plan{Set: set, Days: 9, Language: "de"}),
		"different releases":                                    edited("7", func(s *Study) { s.Release = "v9 engine 0" }),
		"measure different things":                              edited("7", func(s *Study) { s.Counted[0].ID = "x" }),
		"overlap in 2-3,":                                       edited("2-5", func(*Study) {}),
		"seed 3, and its checksums conflict":                    edited("2-5", func(s *Study) { s.Rows[1].Outcomes[0].Checksum = "0" }),
	} {
		_, err := Merge([]Part{{"a", play(t, Plan{Set: set, Days: 9}, "1-3")}, {"b", b}})
		require.ErrorContains(t, err, "cannot merge a and b: ", want)
		assert.ErrorContains(t, err, want)
	}
}

func TestABuildWithNoVersionDoesNotBridgeTwoReleases(t *testing.T) {
	part := func(seed, version string) Part {
		study := play(t, Plan{Set: iron(t)}, seed)
		study.Release = version + " engine 1"
		return Part{version, study}
	}
	_, err := Merge([]Part{part("1", "(devel)"), part("2", "v1.0.0"), part("3", "v1.1.0")})
	assert.ErrorContains(t, err, "cannot merge v1.0.0 and v1.1.0")
}

func TestADamagedFileIsRefusedOrUnchanged(t *testing.T) {
	data := []byte(filesOf(t, play(t, Plan{Set: iron(t, luck), Days: 40}, "1-2"))[DataFile])
	want, err := readData(bytes.NewReader(data))
	require.NoError(t, err)
	for i := range data {
		_, err := readData(bytes.NewReader(data[:i]))
		require.Error(t, err, "cut at %d", i)
		flipped := bytes.Clone(data)
		flipped[i] ^= 0x10
		// Some bits of gzip's own header mean nothing.
		if got, err := readData(bytes.NewReader(flipped)); err == nil {
			require.Equal(t, want, got, "flipped at %d", i)
		}
	}
}

func TestAnEditedFileIsRefused(t *testing.T) {
	zipped, err := gzip.NewReader(strings.NewReader(filesOf(t, play(t, Plan{Set: iron(t), Days: 1}, "1-2"))[DataFile]))
	require.NoError(t, err)
	text, err := io.ReadAll(zipped)
	require.NoError(t, err)
	for _, c := range []struct{ from, to, want string }{
		{`"format":1`, `"format":3`, "use a newer cadastre"},
		{`"cadastre balance"`, `"other"`, "not the data of a balance run"},
		{`"rows":2`, `"rows":3`, "promises 3 rows"},
		{`"rows":2`, `"rows":1`, "promises 1 rows"},
		{`"games"`, `"gomes"`, "line 1: it must name one or two games"},
		{`"sample_days":[0,1]`, `"sample_days":[]`, "the days of the samples"},
		{`"kind":"building"`, `"kind":"castle"`, "unknown kind"},
		{`"seed":2`, `"seed":1`, "line 3: seed 1 is out of order"},
		{`"counts":[0,`, `"counts":[`, "line 2: seed 1 does not have the figures"},
		{`"counts":[0,`, `"counts":[-1,`, "line 2: seed 1 does not have the figures"},
		{`[300,300]`, `[300]`, "line 2: seed 1 does not have the figures"},
	} {
		var edited bytes.Buffer
		w := gzip.NewWriter(&edited)
		_, err := io.WriteString(w, strings.Replace(string(text), c.from, c.to, 1))
		require.NoError(t, err)
		require.NoError(t, w.Close())
		_, err = readData(&edited)
		assert.ErrorContains(t, err, c.want, c.to)
	}
}

// The file was written by the first release. Never make it again.
func TestFormat1StillOpens(t *testing.T) {
	study, err := Read("testdata/format1.jsonl.gz")
	require.NoError(t, err)
	assert.Equal(t, Seeds{1, 2, 3}, study.Seeds())
	assert.Equal(t, "luck", study.LeftOut().ID)
	files := filesOf(t, study)
	assert.Contains(t, files[TableFile], "3,f5666dd1d98b5435,100,,0,6,2,4,330,4.5,6,0,0,0,3,0,755cce1f6bcb5780,100,,0,6,2,4,300,4.5,6,0,0,0,0")
	assert.Contains(t, files[ReportFile], "3 seeds of 100 days")
}
