package saves_test

import (
	"bytes"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

var edges = []int64{0, 1, 2, 3, -1, -100_000, defs.MaxLevel, defs.MaxDays, math.MaxInt32, math.MaxInt64, -math.MaxInt64, math.MinInt64}

// edit changes one cell somewhere in a table, or adds an item to a list.
func edit(random *rand.Rand, w *snapshot.World, t *snapshot.Table, row int, ids []string) {
	c, small := &t.Columns[random.IntN(len(t.Columns))], edges[random.IntN(5)]
	switch id := ids[random.IntN(len(ids))]; c.Form {
	case snapshot.List:
		if c.Rows > 0 && random.IntN(4) > 0 {
			edit(random, w, &c.Table, 1+random.IntN(c.Rows), ids)
			return
		}
		for last := range c.Each() {
			row = max(row, last)
		}
		for item, n := c.Add(row), 0; n < 12; n++ {
			edit(random, w, &c.Table, item, ids)
		}
	case snapshot.Text:
		c.SetText(row, id)
	case snapshot.Definition:
		c.Set(row, w.Name(id))
	case snapshot.Any, snapshot.Anyone:
		c.SetValue(row, snapshot.Value{Form: snapshot.Holder, Of: random.Uint32N(uint32(len(w.Scopes))), N: small})
	default:
		c.Set(row, edges[random.IntN(len(edges))])
	}
}

// FuzzEditedSavesPlay makes saves that are well formed, but that no game wrote.
func FuzzEditedSavesPlay(f *testing.F) {
	var sets []*defs.Set
	for _, game := range [][]fs.FS{{mods.Base(), mod("tiny", "[generate]\nprovinces = 12\ncountries = 3")}, {testgames.Game("crown")}, {testgames.Game("march")}} {
		set, _, err := mods.Load(game[0], game[1:]...)
		require.NoError(f, err)
		sets = append(sets, set)
	}
	for seed := range uint64(45) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		set, ids := sets[seed%uint64(len(sets))], []string{"", "gone:thing"}
		for _, kind := range set.Kinds() {
			for _, header := range set.Headers(kind) {
				ids = append(ids, header.ID)
			}
		}
		first, err := sim.New(set, sim.Options{Seed: seed})
		require.NoError(t, err)
		defer first.Close()
		var original bytes.Buffer
		require.NoError(t, saves.Write(&original, play(t, first, 40)))
		saved, err := savefile.Decode(&original)
		require.NoError(t, err)

		random := rand.New(rand.NewPCG(seed, 0))
		for range 400 {
			edited := cloned(saved)
			scope := edited.Scopes[random.IntN(len(edited.Scopes))]
			if scope.Rows == 0 {
				continue
			}
			if edit(random, edited, &scope.Table, 1+random.IntN(scope.Rows), ids); edited.Validate() == nil {
				saved = edited
			}
		}
		data, err := savefile.Encode(saved)
		require.NoError(t, err)
		w, _, err := saves.Read(bytes.NewReader(data), set, sim.Options{})
		require.NoError(t, err)
		defer w.Close()
		require.NoError(t, saves.Write(io.Discard, play(t, w, 70)))
	})
}

func cloned(w *snapshot.World) *snapshot.World {
	out := w.Blank()
	for i, scope := range w.Scopes {
		if i == len(out.Scopes) {
			out.AddScope(scope.ID)
		}
		out.Scopes[i].Rows = scope.Rows
		for row := range scope.All() {
			out.Scopes[i].Copy(row, &scope.Table, row, func(v snapshot.Value) snapshot.Value { return v })
		}
	}
	return out
}
