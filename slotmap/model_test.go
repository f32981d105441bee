package slotmap

import (
	"cmp"
	"flag"
	"os"
	"slices"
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

func TestMapMatchesModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		capacity := rapid.IntRange(0, 12).Draw(t, "capacity")
		m, model, issued := New[int](capacity), map[Handle]int{}, []Handle{0}
		t.Repeat(map[string]func(*rapid.T){
			"insert": func(t *rapid.T) {
				for _, v := range rapid.SliceOfN(rapid.Int(), 1, 4).Draw(t, "values") {
					h, err := m.Insert(v)
					if len(model) == capacity {
						require.ErrorIs(t, err, ErrFull)
						continue
					}
					require.NoError(t, err)
					require.NotContains(t, issued, h)
					model[h], issued = v, append(issued, h)
				}
			},
			"remove": func(t *rapid.T) {
				h := issued[len(issued)-1-rapid.IntRange(0, len(issued)-1).Draw(t, "age")]
				want, live := model[h]
				got, ok := m.Remove(h)
				require.Equal(t, live, ok)
				require.Equal(t, want, got)
				delete(model, h)
			},
			"grow": func(t *rapid.T) {
				n := rapid.IntRange(-1, 20).Draw(t, "to")
				m.Grow(n)
				capacity = max(capacity, n)
			},
			"sort": func(t *rapid.T) {
				m.Sort(cmp.Compare[int])
				require.True(t, slices.IsSorted(m.Values()))
			},
			"clear": func(*rapid.T) {
				m.Clear()
				clear(model)
			},
			"": func(t *rapid.T) {
				require.Equal(t, len(model), m.Len())
				require.Equal(t, capacity, m.Cap())
				for _, h := range issued {
					want, live := model[h]
					require.Equal(t, live, m.Contains(h))
					require.Equal(t, live, m.Get(h) != nil)
					if i, ok := m.Index(h); ok {
						require.Equal(t, want, *m.Get(h))
						require.Equal(t, want, m.Values()[i])
						require.Equal(t, h, m.HandleAt(i))
					}
				}
				swept := map[Handle]int{}
				for h, v := range m.All() {
					swept[h] = *v
				}
				require.Equal(t, model, swept)
			},
		})
	})
}
