package state

import "slices"

// Borders lists each province's neighbours, in ascending order. It never changes.
type Borders struct {
	// The neighbours of p are List[Start[p]:Start[p+1]].
	Start []uint32
	List  []Row
}

// Of returns the neighbours of p.
func (b *Borders) Of(p Row) []Row {
	end := b.Start[p+1]
	return b.List[b.Start[p]:end:end]
}

// Realms lists each country's provinces, in ascending order, as runs of one array.
// Conquests wait until it is next read. A few then each slide the runs between their two
// countries along by one, and more have it sorted afresh.
type Realms struct {
	start       []uint32
	list, owner []Row
	// moved counts the conquests that wait, and moves has the first of them.
	moved int
	moves [32]struct{ p, from, to Row }
}

// NewRealms sorts the provinces by the column of their owners, which it keeps. Owner 0 has the unowned ones.
func NewRealms(owner []Row, countries int) Realms {
	r := Realms{start: make([]uint32, countries+2), list: make([]Row, len(owner)-1), owner: owner}
	r.sort()
	return r
}

func (r *Realms) sort() {
	clear(r.start)
	for _, c := range r.owner[1:] {
		r.start[c]++
	}
	for c := 1; c < len(r.start); c++ {
		r.start[c] += r.start[c-1]
	}
	for p := len(r.owner) - 1; p > 0; p-- {
		next := &r.start[r.owner[p]]
		*next--
		r.list[*next] = Row(p)
	}
}

// Reserve makes room for the countries up to a number, which own nothing yet.
func (r *Realms) Reserve(countries int) {
	for len(r.start) < countries+2 {
		r.start = append(r.start, uint32(len(r.list)))
	}
}

// Of returns the provinces of c, or nothing for none. The slice is good until the next Move.
func (r *Realms) Of(c Row) []Row {
	if c == 0 {
		return nil
	}
	if r.moved > 0 {
		r.Settle()
	}
	end := r.start[c+1]
	return r.list[r.start[c]:end:end]
}

// Move notes that the owner of p has changed.
func (r *Realms) Move(p Row, from, to Row) {
	if r.moved < len(r.moves) {
		m := &r.moves[r.moved]
		m.p, m.from, m.to = p, from, to
	}
	r.moved++
}

// Settle takes in the conquests that wait. Until the next Move, several threads may then read.
func (r *Realms) Settle() {
	if r.moved > len(r.moves) {
		r.sort()
	} else {
		for _, m := range r.moves[:r.moved] {
			r.slide(m.p, m.from, m.to)
		}
	}
	r.moved = 0
}

func (r *Realms) slide(p Row, from, to Row) {
	was, goes := r.position(p, from), r.position(p, to)
	if from < to {
		goes--
		copy(r.list[was:goes], r.list[was+1:])
		for c := from + 1; c <= to; c++ {
			r.start[c]--
		}
	} else {
		copy(r.list[goes+1:], r.list[goes:was])
		for c := to + 1; c <= from; c++ {
			r.start[c]++
		}
	}
	r.list[goes] = p
}

func (r *Realms) position(p Row, c Row) int {
	i, _ := slices.BinarySearch(r.list[r.start[c]:r.start[c+1]], p)
	return int(r.start[c]) + i
}
