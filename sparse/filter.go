package sparse

// Filter returns the holders that have typ, in ascending order. The slice
// belongs to the store: do not change it. It stays as it is until NextFrame, so
// a loop over it may add and remove.
//
// Asked again in the same frame, with no write to typ in between, Filter
// returns the same slice in constant time. It allocates only if the cache is
// full or not yet made: see [Store.CacheOverflows] and [Config.Lean].
func (s *Store[H, T, V]) Filter(typ T) []H {
	n := s.Count(typ)
	if n == 0 {
		return nil
	}
	r, c := &s.index.rosters[typ], &s.cache
	if r.cached > c.base {
		return c.arena[r.cached-c.base-1:][:n:n]
	}
	result := s.AppendFilter(s.reserve(n), typ)
	r.cached = c.base + uint32(len(c.arena)) + 1
	return c.commit(result)
}

// AppendFilter appends the holders that have typ to dst, in ascending order,
// without using the cache. It costs a copy of the matches, and a merge of the
// changes to typ since it was last filtered. It allocates only to extend dst.
func (s *Store[H, T, V]) AppendFilter(dst []H, typ T) []H {
	return append(dst, s.index.holders(uint16(typ))...)
}
