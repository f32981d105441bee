package balance

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// luck is a mod of the iron game in which seeds differ.
const luck = `
[event.windfall]
scope = "country"
on = "month"
chance = 0.5
do = "gold += 10"
`

// sometimesRunsAway halts about half of all seeds, on day 31.
const sometimesRunsAway = `
[event.spark]
scope = "world"
on = "month"
when = "month == 2"
chance = 0.5
do = "fire(echo)"
[event.echo]
scope = "world"
do = "fire(echo)"
`

// iron loads the iron game, with a mod for each content: m1, m2 and so on.
func iron(t testing.TB, contents ...string) *defs.Set {
	t.Helper()
	var more []fs.FS
	for i, content := range contents {
		more = append(more, testgames.Mod(fmt.Sprint("m", i+1), content))
	}
	set, _, err := mods.Load(testgames.Game("iron"), more...)
	require.NoError(t, err)
	return set
}

func play(t testing.TB, plan Plan, seeds string) *Study {
	t.Helper()
	var err error
	plan.Seeds, err = ParseSeeds(seeds)
	require.NoError(t, err)
	study, err := plan.Play(t.Context())
	require.NoError(t, err)
	return study
}

// filesOf writes a study, and returns its files by name.
func filesOf(t *testing.T, study *Study) map[string]string {
	t.Helper()
	folder, files := t.TempDir(), map[string]string{}
	require.NoError(t, study.Write(folder))
	for _, name := range []string{DataFile, TableFile, ReportFile} {
		content, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		files[name] = string(content)
	}
	return files
}

// countsOf returns the counts of the first game that are not 0, by kind and ID.
func countsOf(study *Study) map[string]int64 {
	counts := map[string]int64{}
	for i, count := range study.Rows[0].Outcomes[withMod].Counts {
		if count != 0 {
			counts[string(study.Counted[i].Kind)+" "+study.Counted[i].ID] = count
		}
	}
	return counts
}

func TestEachGameIsTheOneThatItsSeedPlaysAlone(t *testing.T) {
	plan := Plan{Set: iron(t, luck, "[province.p1]\ndevelopment = 9"), Without: iron(t, luck), Days: 400}
	study := play(t, plan, "1-5")
	require.Len(t, study.Rows, 5)
	gold := indexOf(study.Sampled)[subjectKey{KindGood, "iron:gold"}]
	for _, row := range study.Rows {
		for side, set := range plan.sets() {
			w, err := sim.New(set, sim.Options{Seed: row.Seed})
			require.NoError(t, err)
			good, _ := set.Goods.Lookup("iron:gold")
			var stocks []fixed.Num
			for _, day := range study.SampleDays {
				for w.Ticks() < int64(day) {
					require.NoError(t, w.Tick())
				}
				stocks = append(stocks, w.Stock(1, good)+w.Stock(2, good))
			}
			assert.Equal(t, w.Checksum().String(), row.Outcomes[side].Checksum)
			assert.Equal(t, stocks, row.Outcomes[side].Samples[gold])
		}
	}
}

func TestTheFilesAreTheSameForAnyNumberOfWorkers(t *testing.T) {
	plan := Plan{Set: iron(t, luck, sometimesRunsAway), Without: iron(t, luck), Days: 100, Workers: 1}
	want := filesOf(t, play(t, plan, "1-12"))
	for _, plan.Workers = range []int{0, 3, 100} {
		assert.Equal(t, want, filesOf(t, play(t, plan, "1-12")))
	}
}

func TestCounts(t *testing.T) {
	order := func(tick int64, o sim.Order) orders.Timed { return orders.Timed{Order: o, Tick: tick} }
	for name, c := range map[string]struct {
		mod      string
		commands []orders.Timed
		want     map[string]int64
		refused  int
	}{
		"what stands at the start is not built": {want: map[string]int64{}},
		"commands, up to the last tick": {
			commands: []orders.Timed{
				order(0, sim.Order{Type: "build", Country: "red", Province: "p4", Building: "mine"}),
				order(0, sim.Order{Type: "build", Country: "red", Province: "p2", Building: "mine"}),
				order(1, sim.Order{Type: "demolish", Country: "red", Province: "p1", Building: "mine"}),
				order(100, sim.Order{Type: "act", Country: "red", Province: "p2", Action: "develop"}),
			},
			want: map[string]int64{"building iron:mine": 1, "action iron:develop": 1}, refused: 1,
		},
		"an option": {
			mod:  "[event.ask]\nscope = 'country'\non = 'start'\ntimeout = 5\noption = [{ id = 'yes' }, { id = 'no' }]",
			want: map[string]int64{"event m1:ask": 2, "option m1:ask.yes": 2},
		},
		"a hook is not the event of the same name": {
			mod: `[building.hut]
on_built = "development += 1"
on_removed = "development -= 1"
[modifier.chill]
days = 5
on_expire = "development += 1"
[event.chill]
[event.hut]
on = "month"
when = "has(mine) and owner != none"
do = "add_building(hut); remove_building(hut); add_modifier(chill)"`,
			want: map[string]int64{"building m1:hut": 3, "event m1:hut": 3, "modifier m1:chill": 3},
		},
		"an event and an action of one name are counted apart": {
			mod:  "[event.feast]\nscope = 'world'\non = 'month'\n[action.feast]\ndo = 'development += 1'",
			want: map[string]int64{"event m1:feast": 3},
		},
	} {
		t.Run(name, func(t *testing.T) {
			study := play(t, Plan{Set: iron(t, c.mod), Days: 100, Commands: c.commands}, "1")
			assert.Equal(t, c.want, countsOf(study))
			assert.Equal(t, c.refused, study.Rows[0].Outcomes[withMod].Refused)
			assert.Len(t, study.Never(), len(study.Counted)-len(c.want))
		})
	}
}

func TestAHaltIsKeptAndStopsNoOtherGame(t *testing.T) {
	study := play(t, Plan{Set: iron(t, sometimesRunsAway), Days: 100}, "1-12")
	halts, whole := study.Halts(), study.wholeRows()
	require.NotEmpty(t, halts)
	require.NotEmpty(t, whole)
	assert.Equal(t, 12, len(halts)+len(whole))
	assert.Equal(t, 31, halts[0].Day)
	assert.Equal(t, 100, whole[0].Outcomes[withMod].Days)
	files := filesOf(t, study)
	assert.Contains(t, files[TableFile], "runaway rule m1:echo")
	assert.Contains(t, files[ReportFile], "runaway rule m1:echo")
}

func TestAWorldThatCannotStartIsAHalt(t *testing.T) {
	study := play(t, Plan{Set: iron(t, "[event.echo]\non = 'start'\ndo = 'fire(echo)'"), Without: iron(t), Days: 9}, "1-2")
	assert.Len(t, study.Halts(), 2)
	assert.Contains(t, filesOf(t, study)[ReportFile], "2 games halted")
}

// endsAfter is a context that ends once some games are over.
type endsAfter struct {
	context.Context
	progress *Progress
	games    int64
}

func (c endsAfter) Err() error {
	if c.progress.Games.Load() >= c.games {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptKeepsTheSeedsThatHaveBothSides(t *testing.T) {
	plan := Plan{Set: iron(t, luck), Without: iron(t), Days: 50, Seeds: Seeds{1, 2, 3, 4}, Workers: 1, Progress: new(Progress)}
	study, err := plan.Play(endsAfter{t.Context(), plan.Progress, 5})
	require.NoError(t, err)
	assert.EqualValues(t, 5*50, plan.Progress.Days.Load())
	assert.Equal(t, play(t, plan, "1-2"), study)
}

func BenchmarkPlay(b *testing.B) {
	set, _, err := mods.Load(mods.Base())
	require.NoError(b, err)
	for _, cores := range []int{1, 2} {
		b.Run(fmt.Sprint("cores=", cores), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			b.ReportAllocs()
			for b.Loop() {
				play(b, Plan{Set: set, Days: 5 * defs.DaysPerYear}, "1-8")
			}
		})
	}
}
