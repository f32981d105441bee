package mapper

import (
	"flag"
	"maps"
	"math"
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

type verb int

const (
	load verb = iota
	store
	swap
	loadOrStore
	loadAndDelete
	verbs
)

// call is one linearizable operation.
type call struct {
	verb  verb
	key   int32
	value int
}

// entry is what a key holds, or what a call returns.
type entry struct {
	value int
	ok    bool
}

func (c call) on(m *Map[int]) (got entry) {
	switch c.verb {
	case load:
		got.value, got.ok = m.Load(c.key)
	case store:
		m.Store(c.key, c.value)
	case swap:
		got.value, got.ok = m.Swap(c.key, c.value)
	case loadOrStore:
		got.value, got.ok = m.LoadOrStore(c.key, c.value)
	default:
		got.value, got.ok = m.LoadAndDelete(c.key)
	}
	return got
}

// specified gives what the call returns and leaves, if its key held before.
func (c call) specified(before entry) (result, after entry) {
	switch {
	case c.verb == store:
		return entry{}, entry{c.value, true}
	case c.verb == swap:
		return before, entry{c.value, true}
	case c.verb == loadAndDelete:
		return before, entry{}
	case c.verb == loadOrStore && !before.ok:
		return entry{c.value, false}, entry{c.value, true}
	}
	return before, before
}

type pair struct {
	key   int32
	value int
}

func pairsOf(m *Map[int]) (pairs []pair) {
	for key, value := range m.All() {
		pairs = append(pairs, pair{key, value})
	}
	return pairs
}

// requireTidy checks a map that has no write under way, and counts its nodes.
func requireTidy(t require.TestingT, m *Map[int]) (nodes int) {
	keys := 0
	var visit func(parent *node[int], children *branch[int])
	visit = func(parent *node[int], children *branch[int]) {
		require.NotZero(t, *children, "an empty branch")
		for digit, n := range children {
			if n == nil {
				continue
			}
			nodes++
			require.True(t, n.shift < parent.shift && parent.covers(n.prefix) && n.prefix.digit(parent.shift) == path(digit), "a node out of place")
			if n.shift > 0 {
				require.NotNil(t, n.branch.Load(), "a dead branch is still linked")
				visit(n, n.branch.Load())
				continue
			}
			l := n.leaf.Load()
			require.True(t, l != nil && l.present != 0, "a dead or empty leaf is still linked")
			for digit := range path(fanout) {
				if l.has(digit) {
					keys++
				} else if l.values[digit] != 0 {
					require.Fail(t, "a deleted value is still held")
				}
			}
		}
	}
	if root := m.root.Load(); root != nil {
		visit(&node[int]{shift: rootShift}, root)
	}
	require.Equal(t, int64(keys), m.size.Load())
	return nodes
}

// anyKey favours keys that part at each digit, and those around zero and the ends.
var anyKey = rapid.OneOf(
	rapid.Int32(),
	rapid.Int32Range(-20, 20),
	rapid.SampledFrom([]int32{math.MinInt32, math.MinInt32 + 1, math.MaxInt32 - 1, math.MaxInt32}),
	rapid.Custom(func(t *rapid.T) int32 {
		return rapid.Int32Range(-2, 2).Draw(t, "digit") << (digitBits * rapid.IntRange(0, 7).Draw(t, "place"))
	}),
)

func TestModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var m Map[int]
		model := map[int32]entry{}
		sorted := func() []int32 { return slices.Sorted(maps.Keys(model)) }
		key := func(t *rapid.T) int32 {
			if len(model) > 0 && rapid.Bool().Draw(t, "held") {
				return rapid.SampledFrom(sorted()).Draw(t, "near") + rapid.Int32Range(-1, 1).Draw(t, "offset")
			}
			return anyKey.Draw(t, "key")
		}
		do := func(t *rapid.T, c call) {
			want, after := c.specified(model[c.key])
			require.Equal(t, want, c.on(&m))
			if model[c.key] = after; !after.ok {
				delete(model, c.key)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"call": func(t *rapid.T) {
				do(t, call{verb(rapid.IntRange(0, int(verbs)-1).Draw(t, "verb")), key(t), rapid.Int().Draw(t, "value")})
			},
			"store": func(t *rapid.T) { do(t, call{store, key(t), rapid.Int().Draw(t, "value")}) },
			"floor": func(t *rapid.T) {
				limit, want, exists := key(t), pair{}, false
				for _, k := range sorted() {
					if k <= limit {
						want, exists = pair{k, model[k].value}, true
					}
				}
				found, value, ok := m.Floor(limit)
				require.Equal(t, exists, ok)
				require.Equal(t, want, pair{found, value})
			},
			"": func(t *rapid.T) {
				var want []pair
				for _, k := range sorted() {
					want = append(want, pair{k, model[k].value})
				}
				require.Equal(t, want, pairsOf(&m))
				require.Equal(t, len(want), m.Len())
				requireTidy(t, &m)
			},
		})
		for _, k := range rapid.Permutation(sorted()).Draw(t, "deletions") {
			do(t, call{verb: loadAndDelete, key: k})
			requireTidy(t, &m)
		}
		require.Nil(t, m.root.Load())
	})
}
