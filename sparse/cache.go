package sparse

import (
	"cmp"
	"slices"
)

const (
	// A frame remembers this many selections, of this many operands in all.
	maxSelections = 64
	maxOperands   = 1024

	// maxPosition leaves room for a whole arena before a position would wrap.
	maxPosition = 1 << 31
)

// cache holds one frame's results. The arena is only ever appended to, so a
// result that a write has made stale is still intact for whoever is reading it.
//
// Cells are numbered on from frame to frame. A position below base is from an
// earlier frame, which is how NextFrame forgets every type's result at once.
type cache[H ~uint32, T ~uint16] struct {
	arena     []H
	base      uint32 // arena[i] has the position base+i+1
	overflows int

	selections []selection[H, T]
	operands   []T // backs the queries of the selections
}

// A selection is a query, copied from the caller, and its result.
type selection[H ~uint32, T ~uint16] struct {
	query  Query[T]
	result []H
}

// NextFrame ends the life of every result of Filter and Select, and makes the
// whole cache available again. It takes constant time.
func (s *Store[H, T, V]) NextFrame() {
	c := &s.cache
	c.base += uint32(len(c.arena))
	c.arena = c.arena[:0]
	c.forgetSelections()
	if c.base >= maxPosition {
		c.base = 0
		for i := range s.index.rosters {
			s.index.rosters[i].cached = 0
		}
	}
}

// CacheOverflows returns how many times a result has not fitted in the cache.
// Each time, the store allocated a new cache and left the old one to the
// results that were in it, so no answer was affected. If the count rises, call
// NextFrame more often or raise [Config.CacheSize].
func (s *Store[H, T, V]) CacheOverflows() int { return s.cache.overflows }

func (s *Store[H, T, V]) cacheSize() int {
	return cmp.Or(s.config.CacheSize, max(cap(s.keys), s.config.Holders))
}

func (s *Store[H, T, V]) cacheAwaitsUse() bool { return s.config.Lean && s.cache.arena == nil }

// replaceCache starts an empty arena without touching the results in the old one.
func (s *Store[H, T, V]) replaceCache(size int) {
	c := &s.cache
	s.NextFrame()
	c.arena = make([]H, 0, size)
	if c.selections == nil {
		c.selections = make([]selection[H, T], 0, maxSelections)
		c.operands = make([]T, 0, maxOperands)
	}
}

// reserve returns an empty slice at the top of the arena with room for n holders.
func (s *Store[H, T, V]) reserve(n int) []H {
	c := &s.cache
	if s.cacheAwaitsUse() {
		s.replaceCache(s.cacheSize())
	}
	if n > cap(c.arena)-len(c.arena) {
		c.overflows++
		s.replaceCache(max(n, cap(c.arena)))
	}
	return c.arena[len(c.arena):]
}

// commit keeps result, which was built on the slice that reserve returned.
func (c *cache[H, T]) commit(result []H) []H {
	c.arena = c.arena[:len(c.arena)+len(result)]
	return slices.Clip(result)
}

// invalidate forgets the results that involve typ.
func (s *Store[H, T, V]) invalidate(typ T) {
	r := &s.index.rosters[typ]
	r.cached = 0
	if r.selected {
		r.selected = false
		s.cache.forgetSelectionsOf(typ)
	}
}

func (c *cache[H, T]) forgetSelections() {
	clear(c.selections)
	c.selections, c.operands = c.selections[:0], c.operands[:0]
}

func (c *cache[H, T]) forgetSelectionsOf(typ T) {
	c.selections = slices.DeleteFunc(c.selections, func(sel selection[H, T]) bool {
		q := sel.query
		return slices.Contains(q.All, typ) || slices.Contains(q.Any, typ) || slices.Contains(q.None, typ)
	})
}

func (c *cache[H, T]) recall(q Query[T]) ([]H, bool) {
	for i := range c.selections {
		sel := &c.selections[i]
		if slices.Equal(sel.query.All, q.All) && slices.Equal(sel.query.Any, q.Any) && slices.Equal(sel.query.None, q.None) {
			return sel.result, true
		}
	}
	return nil, false
}

// remember caches the result of q, and marks the rosters whose writes end it.
func (c *cache[H, T]) remember(q Query[T], result []H, rosters []roster) {
	n := len(q.All) + len(q.Any) + len(q.None)
	if n > cap(c.operands) {
		return
	}
	if len(c.selections) == cap(c.selections) || len(c.operands)+n > cap(c.operands) {
		c.forgetSelections()
	}
	keep := func(types []T) []T {
		for _, typ := range types {
			if int(typ) < len(rosters) {
				rosters[typ].selected = true
			}
		}
		c.operands = append(c.operands, types...)
		return c.operands[len(c.operands)-len(types):]
	}
	c.selections = append(c.selections, selection[H, T]{Query[T]{keep(q.All), keep(q.Any), keep(q.None)}, result})
}
