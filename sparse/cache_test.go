package sparse

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var filters = map[string]func(*testStore) []province{
	"Filter": func(s *testStore) []province { return s.Filter(1) },
	"Select": func(s *testStore) []province {
		return s.Select(Query[building]{All: []building{1}, None: []building{2}})
	},
}

func TestResultIsCachedUntilItsTypeChanges(t *testing.T) {
	for name, filter := range filters {
		t.Run(name, func(t *testing.T) {
			s := newStore(t, Config{Holders: 10, Types: 3, Capacity: 20})
			add(t, s, 1, 7, 3)
			first := filter(s)
			add(t, s, 3, 7)
			assert.Same(t, &first[0], &filter(s)[0])

			add(t, s, 1, 5)
			assert.Equal(t, []province{3, 5, 7}, filter(s))
			s.Remove(3, 1)
			assert.Equal(t, []province{5, 7}, filter(s))
			assert.Equal(t, []province{3, 7}, first)
			assert.Equal(t, len(first), cap(first), "appending would overwrite the next result")
		})
	}
}

func TestFullCacheKeepsEveryResult(t *testing.T) {
	for name, filter := range filters {
		t.Run(name, func(t *testing.T) {
			s := newStore(t, Config{Holders: 10, Types: 3, Capacity: 10, CacheSize: 4})
			var results [][]province
			for h := range province(5) {
				add(t, s, 1, 9-h)
				results = append(results, filter(s))
			}
			assert.Equal(t, [][]province{{9}, {8, 9}, {7, 8, 9}, {6, 7, 8, 9}, {5, 6, 7, 8, 9}}, results)
			assert.Equal(t, 3, s.CacheOverflows())
		})
	}
}

func TestCachePositionsStartAgain(t *testing.T) {
	s := newStore(t, Config{Holders: 10, Types: 2, Capacity: 10})
	add(t, s, 1, 1, 2)
	add(t, s, 2, 3, 4)
	s.cache.base = maxPosition - 1
	s.Filter(1)
	s.NextFrame()
	require.Zero(t, s.cache.base)
	assert.Equal(t, []province{3, 4}, s.Filter(2))
	assert.Equal(t, []province{1, 2}, s.Filter(1))
}

func TestSelectCopiesItsQuery(t *testing.T) {
	s := newStore(t, Config{Holders: 10, Types: 2, Capacity: 10})
	add(t, s, 1, 1)
	add(t, s, 2, 2)
	q := Query[building]{All: []building{1}}
	assert.Equal(t, []province{1}, s.Select(q))
	q.All[0] = 2
	assert.Equal(t, []province{2}, s.Select(q))
}

func TestMoreQueriesThanTheCacheRemembers(t *testing.T) {
	const n = 2 * maxOperands
	s := newStore(t, Config{Holders: n, Types: n, Capacity: n, CacheSize: 2 * n})
	var types []building
	for h := range province(n) {
		types = append(types, building(h+1))
		add(t, s, types[h], h)
		require.Equal(t, []province{h}, s.Select(Query[building]{All: types[h:]}))
	}
	assert.Len(t, s.Select(Query[building]{Any: types}), n)
	assert.Zero(t, s.CacheOverflows())
}
