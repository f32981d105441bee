package sparse

import "slices"

const (
	// maxLog bounds a roster's log, and so the pause of one merge's sort.
	maxLog = 4096
	// searchGap is the mean distance between changes above which a merge finds
	// them by binary search and moves the runs between them whole.
	searchGap = 32
	// maxDirect is the longest roster that is changed in place. Up to about here,
	// that costs no more than a change's part of a merge. Beyond it, a search waits
	// for several cache lines in turn, where a log entry waits for none.
	maxDirect = 32
)

// A roster lists the holders of one type. Its block is a sorted list followed
// by a log of the holders added or removed since. Adds and removes of one holder
// alternate, so a log entry need not say which it was: it toggles membership.
type roster struct {
	offset, size uint32 // the block; both 0 if the type has no holders
	sorted       uint32
	count        uint32
	cached       uint32 // the cache position of the last Filter result, or 0
	logged       uint16
	selected     bool // a cached Select may involve this type
}

// index answers "who has this type?". In its arena, each block is preceded by
// a cell that holds the type.
type index[H ~uint32] struct {
	rosters []roster // by type
	arena   []H
	top     uint32 // the arena is free from here on
	sorter  sorter[H]
}

// roomFor returns the size of a new block for n holders.
func roomFor(n uint32) uint32 { return n + n/4 + 4 }

// allocate sizes the arena. Compacted blocks take at most 1.25 × capacity and
// their type cells; the rest lets the longest roster move to the top, and is at
// least a quarter of the capacity, which keeps compactions far apart.
func (x *index[H]) allocate(capacity, holders int) {
	longest := int(roomFor(uint32(min(capacity, holders))))
	typeCells := min(capacity, len(x.rosters)) + 1
	x.arena = regrow(x.arena[:x.top], capacity+capacity/4+typeCells+max(longest, capacity/4))
	x.sorter = newSorter[H](min(longest, maxLog), holders)
}

func (x *index[H]) add(typ uint16, holder H) {
	r := x.writable(typ)
	block := x.arena[r.offset:][:r.sorted+uint32(r.logged)+1]
	end := len(block) - 1
	r.count++
	switch {
	case r.logged == 0 && (end == 0 || block[end-1] < holder):
		r.sorted++
	case r.logged == 0 && end <= maxDirect:
		for ; end > 0 && block[end-1] > holder; end-- {
			block[end] = block[end-1]
		}
		r.sorted++
	default:
		r.logged++
	}
	block[end] = holder
}

// rank returns how many of sorted, which is not empty, are below holder. It has no
// branch that depends on them.
func rank[H ~uint32](sorted []H, holder H) int {
	below := func(i int) int { return int((int64(sorted[i]) - int64(holder)) >> 63) }
	at := 0
	for n := len(sorted); n > 1; n -= n / 2 {
		at += n / 2 & below(at+n/2-1)
	}
	return at - below(at)
}

func (x *index[H]) remove(typ uint16, holder H) {
	switch r := &x.rosters[typ]; {
	case r.count == 1:
		if r.offset+r.size == x.top {
			x.top = r.offset - 1
		}
		*r = roster{}
	case r.logged == 0 && r.sorted <= maxDirect:
		block := x.arena[r.offset:][:r.sorted]
		at := rank(block, holder)
		copy(block[at:], block[at+1:])
		r.sorted--
		r.count--
	default:
		x.writable(typ)
		x.arena[r.offset+r.sorted+uint32(r.logged)] = holder
		r.logged++
		r.count--
	}
}

// writable returns the roster of typ, with room for one more log entry.
func (x *index[H]) writable(typ uint16) *roster {
	r := &x.rosters[typ]
	if r.sorted+uint32(r.logged) == r.size || int(r.logged) == len(x.sorter.sorted) {
		x.makeRoom(r, typ)
	}
	return r
}

// makeRoom empties the log, and moves the block if that frees too little to
// pay for the next merge.
func (x *index[H]) makeRoom(r *roster, typ uint16) {
	x.merge(r)
	if r.size-r.count > r.count/8 {
		return
	}
	size := roomFor(r.count)
	if x.top+1+size > uint32(len(x.arena)) {
		x.compact()
	}
	if r.size == 0 || r.offset+r.size != x.top {
		x.move(r, typ, x.top)
	}
	r.size = size
	x.top = r.offset + size
}

func (x *index[H]) move(r *roster, typ uint16, to uint32) {
	copy(x.arena[to+1:], x.arena[r.offset:][:r.count])
	x.arena[to] = H(typ)
	r.offset = to + 1
}

// compact slides every block down, leaving each at most a quarter spare.
func (x *index[H]) compact() {
	var to uint32
	for from := uint32(0); from < x.top; {
		typ := x.arena[from]
		from++
		if uint(typ) >= uint(len(x.rosters)) || x.rosters[typ].offset != from {
			continue
		}
		r := &x.rosters[typ]
		from += r.size
		x.merge(r)
		x.move(r, uint16(typ), to)
		r.size = min(r.size, r.count+r.count/4)
		to = r.offset + r.size
	}
	x.top = to
}

// holders returns the holders of typ in ascending order. The slice is part of
// the arena, and good until the next write.
func (x *index[H]) holders(typ uint16) []H {
	if int(typ) >= len(x.rosters) {
		return nil
	}
	r := &x.rosters[typ]
	x.merge(r)
	return x.arena[r.offset:][:r.count]
}

// merge applies the log to the sorted list. It works downwards from the end of
// the log, so writing never overtakes reading, and then closes the gap.
func (x *index[H]) merge(r *roster) {
	if r.logged == 0 {
		return
	}
	block := x.arena[r.offset:][:r.sorted+uint32(r.logged)]
	log := x.sorter.odd(block[r.sorted:])

	read, write := int(r.sorted), len(block) // block[:read] is unread, block[write:] is done
	search := read > len(log)*searchGap
	for i := len(log) - 1; i >= 0; i-- {
		holder := log[i]
		if search {
			run, _ := slices.BinarySearch(block[:read], holder+1)
			write -= read - run
			copy(block[write:], block[run:read])
			read = run
		}
		for ; read > 0 && block[read-1] > holder; read-- {
			write--
			block[write] = block[read-1]
		}
		// Adds and removes come in no order, so no branch tells them apart.
		removed := 0
		if read > 0 {
			removed = int((uint64(block[read-1]^holder) - 1) >> 63)
		}
		block[write-1] = holder
		read, write = read-removed, write-1+removed
	}
	copy(block[read:], block[write:])
	r.sorted, r.logged = r.count, 0
}
