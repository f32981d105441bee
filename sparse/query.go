package sparse

import "slices"

// maxMerged is the most operands that a union merges one by one. Each merge
// passes over the result so far, so for more it is cheaper to sort once.
const maxMerged = 16

// Query is a compound filter. An empty list sets no condition, so the zero
// Query matches every holder.
type Query[T ~uint16] struct {
	All  []T // the holder has every one of these
	Any  []T // and at least one of these
	None []T // and none of these
}

// Select returns the holders that match q, in ascending order. The result is
// owned and cached like that of [Store.Filter], and a write to any type in q
// ends its caching. A frame remembers 64 queries of 1,024 types in all; beyond
// that, earlier queries are worked out again when they are repeated.
//
// It visits the holders of the rarest type in All or those of the types in Any,
// whichever are fewer. A query with neither visits every holder. The cache must
// have room for all that it visits. Select does not keep the slices of q.
func (s *Store[H, T, V]) Select(q Query[T]) []H {
	if result, ok := s.cache.recall(q); ok {
		return result
	}
	result := s.candidates(&q)
	n := 0
	for _, holder := range result {
		if s.hasAll(holder, q.All) && !s.hasAny(holder, q.None) && (len(q.Any) == 0 || s.hasAny(holder, q.Any)) {
			result[n] = holder
			n++
		}
	}
	result = s.cache.commit(result[:n])
	s.cache.remember(q, result, s.index.rosters)
	return result
}

// candidates reserves and returns an ascending superset of the result of q.
func (s *Store[H, T, V]) candidates(q *Query[T]) []H {
	var inAny int64
	for _, typ := range q.Any {
		inAny += int64(s.Count(typ))
	}
	if len(q.All) > 0 {
		rarest := slices.MinFunc(q.All, func(a, b T) int { return s.Count(a) - s.Count(b) })
		if n := s.Count(rarest); len(q.Any) == 0 || int64(n) <= inAny {
			return s.AppendFilter(s.reserve(n), rarest)
		}
	}
	if len(q.Any) > 0 && inAny <= int64(s.config.Holders) {
		return s.appendUnion(s.reserve(int(inAny)), q.Any)
	}
	everyone := s.reserve(s.config.Holders)[:s.config.Holders]
	for i := range everyone {
		everyone[i] = H(i)
	}
	return everyone
}

// appendUnion fills the empty dst, which has room for every holder of each of
// types, with those holders in ascending order, once each.
func (s *Store[H, T, V]) appendUnion(dst []H, types []T) []H {
	if len(types) > maxMerged {
		for _, typ := range types {
			dst = s.AppendFilter(dst, typ)
		}
		slices.Sort(dst)
		return slices.Compact(dst)
	}
	for _, typ := range types {
		src := s.index.holders(uint16(typ))
		i, j := len(dst), len(src)
		dst = dst[:i+j]
		for j > 0 {
			if i > 0 && dst[i-1] > src[j-1] {
				dst[i+j-1] = dst[i-1]
				i--
			} else {
				dst[i+j-1] = src[j-1]
				j--
			}
		}
	}
	return slices.Compact(dst)
}

func (s *Store[H, T, V]) hasAll(holder H, types []T) bool {
	for _, typ := range types {
		if !s.Has(holder, typ) {
			return false
		}
	}
	return true
}

func (s *Store[H, T, V]) hasAny(holder H, types []T) bool {
	for _, typ := range types {
		if s.Has(holder, typ) {
			return true
		}
	}
	return false
}
