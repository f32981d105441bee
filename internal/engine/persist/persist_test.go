package persist_test

import (
	"bytes"
	"iter"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savediff"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/savejson"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func load(t *testing.T, name string) *defs.Set {
	t.Helper()
	set, diagnostics, err := mods.Load(os.DirFS("testdata/" + name))
	require.NoError(t, err, diagnostics)
	return set
}

func restore(t *testing.T, set *defs.Set, s *snapshot.World) *sim.World {
	t.Helper()
	w, _, err := sim.Restore(set, convert.ToSim(s), sim.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { w.Close() })
	return w
}

func capture(t *testing.T, w *sim.World) *snapshot.World {
	t.Helper()
	s, err := convert.FromWorld(w)
	require.NoError(t, err)
	require.NoError(t, s.Validate())
	return s
}

func filled(t *testing.T, set *defs.Set) *snapshot.World {
	t.Helper()
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	require.NoError(t, w.Tick())
	require.NoError(t, w.Exec(`province("p2").set_owner(country("red"))`, sim.ScriptOptions{}))
	require.NoError(t, w.Apply(sim.Order{Type: "build", Country: "red", Province: "p1", Building: "mill"}))
	require.NoError(t, w.Apply(sim.Order{Type: "build", Country: "red", Building: "sailing"}))
	s := capture(t, w)
	s.Scopes[defs.ScopeWorld].Named("joined").Add(1, s.Name("bare"))
	return s
}

// leaf is a column that is no list, and the number of its cells.
type leaf struct {
	*snapshot.Column
	rows int
}

func leaves(s *snapshot.World) map[string]leaf {
	all := map[string]leaf{}
	var walk func(path string, t *snapshot.Table)
	walk = func(path string, t *snapshot.Table) {
		for i := range t.Columns {
			if c := &t.Columns[i]; c.Form == snapshot.List {
				walk(path+"."+c.Name, &c.Table)
			} else {
				all[path+"."+c.Name] = leaf{c, t.Rows}
			}
		}
	}
	for _, scope := range s.Scopes {
		walk(scope.ID, &scope.Table)
	}
	return all
}

// unsummed has the fields that the checksum may miss, each for a reason.
var unsummed = map[string]string{
	"province.name": "no rule reads it", "country.name": "no rule reads it", "country.color": "no rule reads it",
	"province.has.kind": "the ID implies it", "country.has.kind": "the ID implies it", "world.orders.kind": "the ID implies it",
	"full:army.name": "no rule reads it", "full:army.has.kind": "the ID implies it", "world.joined.id": "a mod may come and go",
	"world.sea.id": "only for a missing terrain", "world.sea.sea": "only for a missing terrain",
}

// unfilled has the fields that no game fills.
var unfilled = map[string]bool{"world.delayed.previous_owner": true}

// edits yields worlds that differ from s in one cell of a leaf, and are valid.
func edits(s *snapshot.World, l leaf) iter.Seq[*snapshot.World] {
	return func(yield func(*snapshot.World) bool) {
		for row := 1; row <= l.rows; row++ {
			text, v := l.Text(row), l.Value(row)
			cells := []int64{v.N + 1, v.N - 1, v.N + 2}
			for name := 1; name < len(s.Names) && v.Form == snapshot.Definition; name++ {
				cells = append(cells, int64(name))
			}
			for _, n := range cells {
				if v.Form == 0 || n == v.N {
					continue
				}
				if l.Form == snapshot.Text {
					l.SetText(row, text+"x")
				} else {
					l.SetValue(row, snapshot.Value{Form: v.Form, Of: v.Of, N: n})
				}
				more := s.Validate() != nil || yield(s)
				l.SetText(row, text)
				if l.SetValue(row, v); !more {
					return
				}
			}
		}
	}
}

// A new field fails here until testdata/full fills it, and all that reads a snapshot has it.
func TestEveryFieldCountsEverywhere(t *testing.T) {
	full, bare := load(t, "full"), load(t, "bare")
	original, s := filled(t, full), filled(t, full)
	sum := restore(t, full, original).Checksum()
	assert.Empty(t, savediff.Compare(original, capture(t, restore(t, full, original))), "restoring")

	without := restore(t, bare, original)
	require.NoError(t, without.Tick())
	dormant := capture(t, without)
	dormant.Date, dormant.Tick = original.Date, original.Tick
	back := savediff.Compare(original, capture(t, restore(t, full, dormant)))
	assert.Empty(t, slices.DeleteFunc(back, func(d savediff.Difference) bool { return d.Field == "rolls" }), "dormancy")
	assert.Empty(t, savediff.Compare(original, capture(t, restore(t, full, capture(t, restore(t, bare, original))))), "dormancy")

	for path, l := range leaves(s) {
		t.Run(path, func(t *testing.T) {
			require.Equal(t, unfilled[path], l.Empty(), "testdata/full must fill it")
			if l.Form != snapshot.Number && l.Form != snapshot.Text {
				v := l.Value(1)
				l.SetValue(1, snapshot.Value{Form: min(snapshot.Flag, l.Form), N: math.MinInt64})
				require.Error(t, s.Validate(), "validation")
				l.SetValue(1, v)
			}
			tried, summed := 0, false
			for edited := range edits(s, l) {
				w := restore(t, full, edited)
				// An edit that only makes a record dormant proves nothing of its field.
				summed = summed || w.Checksum() != sum && (len(w.Dormant()) == 0 || l.Form == snapshot.Definition)
				assert.Equal(t, w.Checksum(), restore(t, full, capture(t, w)).Checksum(), "saving again")
				if tried++; tried > 1 && (summed || unsummed[path] != "" && tried > 3) {
					break
				}
				if path != "world.sea.id" { // a terrain that no province has means nothing
					assert.NotEmpty(t, savediff.Compare(original, edited), "diff")
				}
				file, err := savefile.Encode(edited)
				require.NoError(t, err)
				decoded, err := savefile.Decode(bytes.NewReader(file))
				require.NoError(t, err)
				assert.Empty(t, savediff.Compare(edited, decoded), "file")
				text, err := savejson.Export(decoded)
				require.NoError(t, err)
				imported, _, err := savejson.Import("a.json", bytes.NewReader(text))
				require.NoError(t, err)
				assert.Empty(t, savediff.Compare(edited, imported), "JSON")
			}
			// No edit of one cell leaves a border whole, or a kind with its count.
			if path != "province.neighbors.province" && path != "world.spawned.id" && !unfilled[path] {
				assert.Positive(t, tried, "no edit is valid")
				assert.Equal(t, unsummed[path] == "", summed, "checksum")
			}
		})
	}
}

func TestBordersCount(t *testing.T) {
	full := load(t, "full")
	a, b := filled(t, full), filled(t, full)
	borders := b.Provinces().Column(snapshot.Neighbors)
	*borders = *snapshot.New().Provinces().Column(snapshot.Neighbors)
	borders.Add(1, 2)
	borders.Add(2, 1)
	assert.Len(t, savediff.Compare(a, b), 4)
	assert.NotEqual(t, restore(t, full, a).Checksum(), restore(t, full, b).Checksum())
}
