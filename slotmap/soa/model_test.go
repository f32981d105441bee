package soa

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// TestMain fixes rapid's seed. The command line can still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// pair is two columns that hold the same serial number in different types.
type pair struct {
	numbers []int
	names   []string
	serial  int
}

func (p *pair) columns() []Column { return []Column{Col(&p.numbers), Col(&p.names)} }

// stamp checks that a new row is zero and gives it the next serial number.
func (p *pair) stamp(t *rapid.T, row int) int {
	require.Zero(t, p.numbers[row])
	require.Empty(t, p.names[row])
	p.serial++
	p.numbers[row], p.names[row] = p.serial, strconv.Itoa(p.serial)
	return p.serial
}

func (p *pair) check(t *rapid.T, want []int) {
	require.Equal(t, want, p.numbers)
	require.Len(t, p.names, len(want))
	for i, n := range want {
		require.Equal(t, strconv.Itoa(n), p.names[i])
	}
	require.Empty(t, slices.Max(append([]string{""}, p.names[len(want):cap(p.names)]...)), "a vacated row pins memory")
}

func swapRemove[E any](s []E, i int) []E {
	s[i] = s[len(s)-1]
	return s[:len(s)-1]
}

func TestTableMatchesModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p pair
		capacity, model := rapid.IntRange(0, 8).Draw(t, "capacity"), []int{}
		table := New(capacity, p.columns()...)
		row := func(t *rapid.T) int {
			if len(model) == 0 {
				t.Skip("no rows")
			}
			return rapid.IntRange(0, len(model)-1).Draw(t, "row")
		}
		t.Repeat(map[string]func(*rapid.T){
			"append": func(t *rapid.T) {
				i, err := table.Append()
				if len(model) == capacity {
					require.ErrorIs(t, err, ErrFull)
					return
				}
				require.NoError(t, err)
				model = append(model, p.stamp(t, i))
			},
			"resize": func(t *rapid.T) {
				n := rapid.IntRange(0, 20).Draw(t, "length")
				table.Resize(n)
				for len(model) < n {
					model = append(model, p.stamp(t, len(model)))
				}
				model, capacity = model[:n], max(capacity, n)
			},
			"reserve": func(t *rapid.T) {
				n := rapid.IntRange(-1, 20).Draw(t, "capacity")
				table.Reserve(n)
				capacity = max(capacity, n)
			},
			"pop": func(t *rapid.T) {
				require.Equal(t, len(model) > 0, table.Pop())
				model = model[:max(len(model)-1, 0)]
			},
			"swap": func(t *rapid.T) {
				i, j := row(t), row(t)
				table.Swap(i, j)
				model[i], model[j] = model[j], model[i]
			},
			"swap remove": func(t *rapid.T) {
				i := row(t)
				table.SwapRemove(i)
				model = swapRemove(model, i)
			},
			"delete": func(t *rapid.T) {
				i := row(t)
				table.Delete(i)
				model = slices.Delete(model, i, i+1)
			},
			"delete range": func(t *rapid.T) {
				from := rapid.IntRange(0, len(model)).Draw(t, "from")
				to := rapid.IntRange(from, len(model)).Draw(t, "to")
				table.DeleteRange(from, to)
				model = slices.Delete(model, from, to)
			},
			"": func(t *rapid.T) {
				require.Equal(t, len(model), table.Len())
				require.Equal(t, capacity, table.Cap())
				p.check(t, model)
			},
		})
	})
}

func TestKeyedMatchesModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p pair
		capacity, keys, model := rapid.IntRange(0, 16).Draw(t, "capacity"), []int64{}, []int{}
		table := NewKeyed[int64](capacity, p.columns()...)
		universe := rapid.SliceOfNDistinct(rapid.Int64(), 24, 24, rapid.ID).Draw(t, "universe")
		some := rapid.SliceOfN(rapid.SampledFrom(universe), 4, 20)
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				for _, key := range some.Draw(t, "keys") {
					row, err := table.Add(key)
					switch {
					case slices.Contains(keys, key):
						require.ErrorIs(t, err, ErrExists)
						require.Equal(t, key, keys[row])
					case len(keys) == capacity:
						require.ErrorIs(t, err, ErrFull)
					default:
						require.NoError(t, err)
						keys, model = append(keys, key), append(model, p.stamp(t, row))
					}
				}
			},
			"remove": func(t *rapid.T) {
				for _, key := range some.Draw(t, "keys") {
					i := slices.Index(keys, key)
					require.Equal(t, i >= 0, table.Remove(key))
					if i >= 0 {
						keys, model = swapRemove(keys, i), swapRemove(model, i)
					}
				}
			},
			"reserve": func(t *rapid.T) {
				n := rapid.IntRange(-1, 16).Draw(t, "capacity")
				table.Reserve(n)
				capacity = max(capacity, n)
			},
			"clear": func(t *rapid.T) {
				table.Clear()
				require.Zero(t, slices.Max(table.buckets))
				keys, model = keys[:0], model[:0]
			},
			"": func(t *rapid.T) {
				require.Equal(t, len(keys), table.Len())
				require.Equal(t, capacity, table.Cap())
				require.Equal(t, keys, table.Keys())
				p.check(t, model)
				for _, key := range universe {
					row, ok := table.Index(key)
					require.Equal(t, slices.Contains(keys, key), ok)
					require.Equal(t, max(slices.Index(keys, key), 0), row)
				}
			},
		})
	})
}
