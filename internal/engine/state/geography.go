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
// A conquest slides the runs between the two countries along by one.
type Realms struct {
	start []uint32
	list  []Row
}

// NewRealms sorts the provinces by owner. Owner 0 has the unowned ones.
func NewRealms(owner []Row, countries int) Realms {
	r := Realms{make([]uint32, countries+2), make([]Row, len(owner)-1)}
	for _, c := range owner[1:] {
		r.start[c+1]++
	}
	for c := range countries + 1 {
		r.start[c+1] += r.start[c]
	}
	next := slices.Clone(r.start)
	for i, c := range owner[1:] {
		r.list[next[c]] = Row(i + 1)
		next[c]++
	}
	return r
}

// Reserve makes room for the countries up to a number, which own nothing yet.
func (r *Realms) Reserve(countries int) {
	for len(r.start) < countries+2 {
		r.start = append(r.start, uint32(len(r.list)))
	}
}

// Of returns the provinces of c, or nothing for none. A Move changes the slice.
func (r *Realms) Of(c Row) []Row {
	if c == 0 {
		return nil
	}
	end := r.start[c+1]
	return r.list[r.start[c]:end:end]
}

// Move takes p from one owner to another.
func (r *Realms) Move(p Row, from, to Row) {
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
