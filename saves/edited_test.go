package saves_test

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

var edges = []int64{0, 1, 2, 3, -1, -100_000, defs.MaxLevel, defs.MaxDays, math.MaxInt32, math.MaxInt64, -math.MaxInt64, math.MinInt64}

// edit changes one value somewhere in v, or adds an entry to a list.
func edit(random *rand.Rand, v reflect.Value, ids []string) {
	switch {
	case v.Kind() == reflect.Struct:
		edit(random, v.Field(random.IntN(v.NumField())), ids)
	case v.Kind() == reflect.Slice && v.Len() > 0 && random.IntN(4) > 0:
		edit(random, v.Index(random.IntN(v.Len())), ids)
	case v.Kind() == reflect.Slice && v.Len() > 0 && random.IntN(3) == 0:
		v.SetZero()
	case v.Kind() == reflect.Slice:
		added := reflect.New(v.Type().Elem()).Elem()
		for range 12 {
			edit(random, added, ids)
		}
		v.Set(reflect.Append(v, added))
	case v.CanInt():
		v.SetInt(edges[random.IntN(len(edges))])
	case v.CanUint():
		v.SetUint(uint64(edges[random.IntN(5)]))
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	default:
		v.SetString(ids[random.IntN(len(ids))])
	}
}

// FuzzEditedSavesPlay makes saves that are well formed, but that no game wrote.
func FuzzEditedSavesPlay(f *testing.F) {
	set, _, err := mods.Load(mods.Base(), mod("tiny", "[generate]\nprovinces = 12\ncountries = 3"))
	require.NoError(f, err)
	ids := []string{"", "gone:thing"}
	for _, kind := range []defs.Kind{defs.KindTerrain, defs.KindGood, defs.KindVar, defs.KindBuilding, defs.KindModifier, defs.KindEvent} {
		for _, header := range set.Headers(kind) {
			ids = append(ids, header.ID)
		}
	}
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		first, err := sim.New(set, sim.Options{Seed: seed})
		require.NoError(t, err)
		defer first.Close()
		var original bytes.Buffer
		require.NoError(t, saves.Write(&original, play(t, first, 40)))
		saved, err := savefile.Decode(&original)
		require.NoError(t, err)

		random := rand.New(rand.NewPCG(seed, 0))
		for range 200 {
			edited := cloned(reflect.ValueOf(*saved)).Addr().Interface().(*snapshot.World)
			edit(random, reflect.ValueOf(edited).Elem(), ids)
			if edited.Halted == "" && edited.Validate() == nil {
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

func cloned(v reflect.Value) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			out.Field(i).Set(cloned(v.Field(i)))
		}
	case reflect.Slice:
		out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			out.Index(i).Set(cloned(v.Index(i)))
		}
	default:
		out.Set(v)
	}
	return out
}
