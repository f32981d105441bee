package sparse

import (
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type (
	province  uint32
	building  uint16
	testStore = Store[province, building, int]
	testKey   = Key[province, building]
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

func newStore(t require.TestingT, config Config) *testStore {
	s, err := New[province, building, int](config)
	require.NoError(t, err)
	return s
}

// model is a store and the plain maps that say what it should hold.
type model struct {
	store    *testStore
	config   Config
	payloads map[testKey]int
	handles  map[testKey]Handle
	dead     []Handle
	lent     [][2][]province // this frame's results, each with a copy
	queries  []Query[building]
	serial   int
}

func (m *model) holder(t *rapid.T) province {
	return province(rapid.IntRange(0, m.config.Holders).Draw(t, "holder"))
}

func (m *model) types() *rapid.Generator[building] {
	return rapid.Map(rapid.IntRange(0, m.config.Types+1), func(i int) building { return building(i) })
}

func (m *model) add(t *rapid.T, k testKey) {
	var want error
	switch {
	case int(k.Holder) >= m.config.Holders:
		want = ErrHolderRange
	case k.Type == 0 || int(k.Type) > m.config.Types:
		want = ErrTypeRange
	case m.payloads[k] != 0:
		want = ErrExists
	case len(m.payloads) == m.config.Capacity:
		want = ErrFull
	}
	m.serial++
	handle, err := m.store.Add(k.Holder, k.Type, m.serial)
	require.ErrorIs(t, err, want)
	if err == nil {
		m.payloads[k], m.handles[k] = m.serial, handle
	}
}

func (m *model) remove(t *rapid.T, k testKey) {
	got, ok := m.store.Remove(k.Holder, k.Type)
	require.Equal(t, m.payloads[k], got)
	require.Equal(t, got != 0, ok)
	if ok {
		m.dead = append(m.dead, m.handles[k])
		delete(m.payloads, k)
		delete(m.handles, k)
	}
}

func (m *model) matches(q Query[building]) []province {
	var want []province
	for h := range province(m.config.Holders) {
		has := func(b building) bool { return m.payloads[testKey{h, b}] != 0 }
		lacks := func(b building) bool { return !has(b) }
		if !slices.ContainsFunc(q.All, lacks) && !slices.ContainsFunc(q.None, has) &&
			(len(q.Any) == 0 || slices.ContainsFunc(q.Any, has)) {
			want = append(want, h)
		}
	}
	return want
}

func (m *model) expect(t *rapid.T, q Query[building], got []province) {
	kept := append([]province(nil), got...)
	require.Equal(t, m.matches(q), kept, "%+v", q)
	m.lent = append(m.lent, [2][]province{got, kept})
}

// check uses only the methods that read, so logs and caches are left to age.
func (m *model) check(t *rapid.T) {
	s := m.store
	require.Equal(t, len(m.payloads), s.Len())
	require.Equal(t, m.config.Capacity, s.Cap())
	counts := make([]int, m.config.Types+2)
	for h := range province(m.config.Holders + 1) {
		var row []building
		for b := range building(len(counts)) {
			k := testKey{h, b}
			want, found := m.payloads[k], s.Find(h, b)
			if s.Has(h, b) != (want != 0) || (found != nil) != (want != 0) {
				t.Fatalf("%v: Has is %v and Find %v, want payload %d", k, s.Has(h, b), found, want)
			}
			if want == 0 {
				continue
			}
			if *found != want || s.At(h, len(row)) != found {
				t.Fatalf("%v: Find and At do not both give payload %d", k, want)
			}
			if key, p := s.Lookup(m.handles[k]); m.config.Lean && (p != nil || m.handles[k] != 0) || !m.config.Lean && (p != found || key != k) {
				t.Fatalf("%v: Lookup(%#x) gives %v and %v", k, m.handles[k], key, p)
			}
			row = append(row, b)
			counts[b]++
		}
		if !slices.Equal(row, s.Get(h)) {
			t.Fatalf("Get(%d) is %v, want %v", h, s.Get(h), row)
		}
	}
	for b, want := range counts {
		require.Equal(t, want, s.Count(building(b)))
	}
	swept := map[testKey]int{}
	for k, p := range s.All() {
		swept[k] += *p
	}
	require.True(t, maps.Equal(m.payloads, swept))
	for _, handle := range m.dead {
		if _, p := s.Lookup(handle); p != nil {
			t.Fatalf("the dead handle %#x names an instance", handle)
		}
	}
	for _, pair := range m.lent {
		require.True(t, slices.Equal(pair[0], pair[1]), "a result changed within its frame")
	}
}

func TestStoreMatchesModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := Config{
			Holders:   rapid.SampledFrom([]int{12, 3, 50, 1, 0}).Draw(t, "holders"),
			Types:     rapid.SampledFrom([]int{20, 4, 10, 1, 0}).Draw(t, "types"),
			Capacity:  rapid.SampledFrom([]int{40, 150, 12, 1, 0}).Draw(t, "capacity"),
			CacheSize: rapid.SampledFrom([]int{0, 2000, 3}).Draw(t, "cache"),
			Lean:      rapid.Bool().Draw(t, "lean"),
		}
		m := &model{store: newStore(t, config), config: config, payloads: map[testKey]int{}, handles: map[testKey]Handle{}}
		toggle := func(t *rapid.T, k testKey) {
			if m.payloads[k] != 0 {
				m.remove(t, k)
			} else {
				m.add(t, k)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"":       m.check,
			"add":    func(t *rapid.T) { m.add(t, testKey{m.holder(t), m.types().Draw(t, "type")}) },
			"remove": func(t *rapid.T) { m.remove(t, testKey{m.holder(t), m.types().Draw(t, "type")}) },
			"toggle a row": func(t *rapid.T) {
				h := m.holder(t)
				for _, b := range rapid.SliceOfN(m.types(), 15, 40).Draw(t, "types") {
					toggle(t, testKey{h, b})
				}
			},
			"toggle a type": func(t *rapid.T) {
				b := m.types().Draw(t, "type")
				for range 25 {
					toggle(t, testKey{m.holder(t), b})
				}
			},
			"filter": func(t *rapid.T) {
				b := m.types().Draw(t, "type")
				m.expect(t, Query[building]{All: []building{b}}, m.store.Filter(b))
			},
			"append filter": func(t *rapid.T) {
				b := m.types().Draw(t, "type")
				m.expect(t, Query[building]{All: []building{b}}, m.store.AppendFilter([]province{9}, b)[1:])
			},
			"select": func(t *rapid.T) {
				few, many := rapid.SliceOfN(m.types(), 0, 2), rapid.SliceOfN(m.types(), maxMerged, maxMerged+2)
				m.queries = append(m.queries, Query[building]{
					few.Draw(t, "all"), rapid.OneOf(few, many).Draw(t, "any"), few.Draw(t, "none"),
				})
				for _, q := range m.queries {
					m.expect(t, q, m.store.Select(q))
				}
			},
			"next frame": func(*rapid.T) {
				m.store.NextFrame()
				m.lent = nil
			},
			"grow": func(t *rapid.T) {
				capacity := m.config.Capacity + rapid.IntRange(-2, 5).Draw(t, "by")
				m.store.Grow(capacity)
				m.config.Capacity = max(m.config.Capacity, capacity)
			},
		})
	})
}
