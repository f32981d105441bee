package sparse

// Prefetch asks the processor for the memory that finding and removing the given
// instances will need. It changes nothing, and ignores a key that names none.
//
// In a store that is too large for the caches, each of those calls waits for several
// reads in turn. Here the waits overlap. A few dozen keys at a time work best.
func (s *Store[H, T, V]) Prefetch(keys []Key[H, T]) {
	for len(keys) > 0 {
		n := min(len(keys), prefetchBatch)
		s.touch(keys[:n])
		keys = keys[n:]
	}
}

const prefetchBatch = 64

// touch reads in short loops, of which each needs only what the one before has
// read. It has results, and is not inlined, so that no read is optimised away.
//
//go:noinline
func (s *Store[H, T, V]) touch(keys []Key[H, T]) (sum uint32, payload V) {
	r := &s.rows
	for _, k := range keys {
		if uint(k.Holder) < uint(len(r.heads)) {
			sum += uint32(r.heads[k.Holder][0]) + uint32(r.lengths[k.Holder]) + r.spans[k.Holder].offset
		}
	}
	var room [prefetchBatch]uint32
	found := room[:0]
	for _, k := range keys {
		if i := r.position(k.Holder, k.Type); i >= 0 {
			found = append(found, r.spans[k.Holder].offset+uint32(i))
		}
	}
	for i, cell := range found {
		found[i] = r.places[cell]
	}
	for _, place := range found {
		payload = s.payloads[place]
		sum += uint32(s.keys[place][0])
		if !s.config.Lean {
			sum += uint32(s.handles.HandleAt(int(place)) >> 32)
		}
	}
	// A removal also moves the last instance, and so rewrites its row.
	for _, k := range s.keys[max(0, len(s.keys)-len(found)):] {
		sum += uint32(r.heads[k.holder()][0]) + r.places[r.spans[k.holder()].offset]
	}
	return sum, payload
}
