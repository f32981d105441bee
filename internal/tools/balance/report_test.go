package balance

import (
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpread(t *testing.T) {
	assert.Equal(t, spread{7, 7, 7, 7, 7, 7}, spreadOf([]float64{7}))
	assert.Equal(t, spread{Mean: 40, P5: 2, P25: 10, Median: 20, P75: 30, P95: 118}, rounded(spreadOf([]float64{30, 0, 140, 10, 20})))
}

func rounded(s spread) spread {
	s.P5, s.P95 = math.Round(s.P5), math.Round(s.P95)
	return s
}

func TestADifferenceIsPairedBySeed(t *testing.T) {
	// The changes are 1, 2 and 3, however far apart the seeds are.
	d := differenceOf([]float64{11, 502, 9003}, []float64{10, 500, 9000})
	assert.InDelta(t, 2, d.Change, 1e-9)
	assert.InDelta(t, 4.303/math.Sqrt(3), d.Margin, 1e-9)
	assert.False(t, d.Clear)
	with, without := []float64{15, 505, 9006, 5, 6, 7}, []float64{10, 500, 9000, 0, 1, 2}
	for seeds := 1; seeds <= len(with); seeds++ {
		assert.Equal(t, seeds == 6, differenceOf(with[:seeds], without[:seeds]).Clear, seeds)
	}
	assert.False(t, differenceOf([]float64{15, 495, 9006, 5, -6, 7}, without).Clear)
	for freedom, want := range map[int]float64{5: 2.571, 10: 2.228, 30: 2.042, 1000: 1.962} {
		assert.InEpsilon(t, want, studentT(freedom), 0.002)
	}
}

func TestEffectsAreWhatTheModChanges(t *testing.T) {
	gift := "[event.gift]\nscope = 'country'\non = 'start'\ndo = 'gold += 7'"
	study := play(t, Plan{Set: iron(t, luck, gift), Without: iron(t, luck), Days: 365}, "1-6")
	effects, _ := study.Effects()
	require.Len(t, effects, 1)
	assert.Equal(t, "iron:gold", effects[0].ID)
	assert.InDelta(t, 14, effects[0].Change, 1e-9)
	assert.Zero(t, effects[0].Margin)
}

func TestNewGoodsAreListedAndTwoSeedsProveNothing(t *testing.T) {
	mod := "[good.tea]\n[good.idle]\n[event.gift]\nscope = 'country'\non = 'start'\ndo = 'gold += 7; tea += 3'"
	study := play(t, Plan{Set: iron(t, mod), Without: iron(t), Days: 5}, "1-2")
	effects, _ := study.Effects()
	assert.Empty(t, effects)
	means := map[string]float64{}
	for _, a := range study.Additions() {
		means[a.ID] = a.Mean
	}
	assert.Equal(t, map[string]float64{"m1:tea": 6, "m1:idle": 0, "m1:gift": 2}, means)
	report := filesOf(t, study)[ReportFile]
	assert.Contains(t, report, "2 seeds cannot tell a change from luck: play at least 6.")
	assert.Regexp(t, `m1:tea</code>.*stock at the end</td><td data-label="Mean"><b>6</b>`, report)
	assert.Contains(t, report, `<span data-label="Median"><b>6</b>`)
	assert.NotRegexp(t, `<td( class="dim")?>(<b>)?[-+−\d]`, report, "a number with no label for a narrow page")
}

func TestBrief(t *testing.T) {
	for v, want := range map[float64]string{
		0: "0", 0.25: "0.25", 0.001234: "0.00123", 10: "10", 99.96: "100", 1234.4: "1,234", 9999.6: "10k",
		-12345: "−12.3k", 999_999: "1M", 9.2e13: "92T",
	} {
		assert.Equal(t, want, Brief(v))
	}
}

func TestSeeds(t *testing.T) {
	for text, want := range map[string]string{
		"7": "7", "0-3": "0-3", "9,1-3,2-4": "1-4,9", "18446744073709551614-18446744073709551615": "18446744073709551614-18446744073709551615",
	} {
		seeds, err := ParseSeeds(text)
		require.NoError(t, err)
		assert.Equal(t, want, seeds.String())
		assert.Equal(t, strings.Contains(want, ","), seeds.HasGaps())
	}
	for text, want := range map[string]string{
		"": "such as", "1-": "such as", "-1": "such as", "1-2-3": "such as", "5-1": "write 1-5",
		"0-18446744073709551615": "limit", "1-60000,70001-130000": "limit",
	} {
		_, err := ParseSeeds(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestTextFromModsStaysText(t *testing.T) {
	const hostile = "=1+1;@A1\t\u202e</title><script>alert(1)</script>\"><img src=x>"
	study := play(t, Plan{Set: iron(t, luck, sometimesRunsAway), Without: iron(t, luck), Days: 100}, "1-12")
	for _, subjects := range [][]Subject{study.Sampled, study.Counted} {
		for i := range subjects {
			subjects[i].Name, subjects[i].ID = hostile, hostile+subjects[i].ID
		}
	}
	study.Games[withMod].Mods[2] = Mod{hostile, hostile, hostile}
	study.Rows[0].Outcomes[withoutMod].Halt = " " + hostile
	files := filesOf(t, study)

	assert.Contains(t, files[ReportFile], "&lt;script&gt;")
	for _, markup := range []string{"<script", "<img", "ZgotmplZ"} {
		assert.NotContains(t, files[ReportFile], markup)
	}
	rows, err := csv.NewReader(strings.NewReader(files[TableFile])).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 13)
	for _, cell := range slices.Concat(rows...) {
		assert.NotRegexp(t, `^\s*[=+@-]|[;\t]`, cell)
	}
}

func TestTheReportIsSoundAtTheEdges(t *testing.T) {
	var many strings.Builder
	for i := range 500 {
		fmt.Fprintf(&many, "[building.b%d]\n", i)
	}
	for name, c := range map[string]struct {
		plan  Plan
		seeds string
		want  string
	}{
		"no days":       {Plan{Set: iron(t, luck), Without: iron(t)}, "1-2", "2 seeds of 0 days"},
		"one seed":      {Plan{Set: iron(t, luck), Without: iron(t), Days: 800}, "1", "cannot tell a change from luck"},
		"500 buildings": {Plan{Set: iron(t, many.String()), Days: 1}, "1", "<summary>467 more"},
		"huge stocks": {
			Plan{Set: iron(t, "[event.e]\nscope = 'country'\non = 'day'\ndo = 'gold = 90000000000000'"), Without: iron(t), Days: 2},
			"1-2", "92.2T",
		},
	} {
		t.Run(name, func(t *testing.T) {
			report := filesOf(t, play(t, c.plan, c.seeds))[ReportFile]
			assert.Contains(t, report, c.want)
			assert.NotRegexp(t, `NaN|Inf|ZgotmplZ|https?:|url\(|src=`, report)
		})
	}
}
