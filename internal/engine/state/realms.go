package state

import "slices"

const (
	// leastRoom is the room that a country's run has on each side, however small it is.
	leastRoom = 2
	// shiftsPerSort is how many provinces can be shifted in the time that sorting takes for one.
	shiftsPerSort = 32
	// One conquest in provincesPerMove of the map may wait, and leastMoves more.
	provincesPerMove, leastMoves = 16, 32
)

// Realms lists each country's provinces, in ascending order, as runs of one array with room
// on both sides. Conquests wait until a list is next read. Each then shifts the shorter part of
// two runs by one, unless sorting all afresh is quicker or a run has no more room.
type Realms struct {
	runs        []run
	list, owner []Row
	// moves has the conquests that wait, unless there were too many and it is unsorted.
	moves    []conquest
	unsorted bool
	// Shifted counts the provinces that have been shifted or sorted.
	Shifted int64
}

// run is list[start:end], within list[floor:ceiling]. Its count includes the conquests that wait.
type run struct{ floor, start, end, ceiling, count int32 }

type conquest struct{ p, from, to Row }

// NewRealms sorts the provinces by the column of their owners, which it keeps.
func NewRealms(owner []Row, countries int) Realms {
	r := Realms{owner: owner, moves: make([]conquest, 0, len(owner)/provincesPerMove+leastMoves)}
	r.Reserve(countries)
	return r
}

// Reserve makes room for the countries up to a number, which own nothing yet.
func (r *Realms) Reserve(countries int) {
	r.runs = Lengthen(r.runs, countries+1)
	r.list = Lengthen(r.list, 3*len(r.owner)+2*leastRoom*len(r.runs))
	for c := range r.runs {
		r.runs[c].count = 0
	}
	for _, c := range r.owner[1:] {
		r.runs[c].count++
	}
	r.sort()
}

// sort gives each run room for half as many again on each side, and an even share of as many as there are.
func (r *Realms) sort() {
	share, next := int32(len(r.owner)/len(r.runs)/2+leastRoom), int32(0)
	for c := range r.runs {
		x := &r.runs[c]
		room := x.count/2 + share
		x.floor, x.start, x.end, x.ceiling = next, next+room, next+room, next+x.count+2*room
		next = x.ceiling
	}
	for p := 1; p < len(r.owner); p++ {
		x := &r.runs[r.owner[p]]
		r.list[x.end] = Row(p)
		x.end++
	}
	r.moves, r.unsorted = r.moves[:0], false
	r.Shifted += int64(len(r.owner))
}

// Count returns how many provinces c has, or 0 for none.
func (r *Realms) Count(c Row) int {
	if c == 0 {
		return 0
	}
	return int(r.runs[c].count)
}

// Of returns the provinces of c, or nothing for none. The slice is good until the next Move.
func (r *Realms) Of(c Row) []Row {
	if c == 0 {
		return nil
	}
	if len(r.moves) > 0 {
		r.Settle()
	}
	x := &r.runs[c]
	return r.list[x.start:x.end:x.end]
}

// Move notes that the owner of p has changed.
func (r *Realms) Move(p Row, from, to Row) {
	r.runs[from].count--
	r.runs[to].count++
	if r.unsorted = len(r.moves) == cap(r.moves); !r.unsorted {
		r.moves = append(r.moves, conquest{p, from, to})
	}
}

// Settle takes in the conquests that wait. Until the next Move, several threads may then read.
func (r *Realms) Settle() {
	most := r.Shifted + shiftsPerSort*int64(len(r.owner))
	for _, m := range r.moves {
		if r.unsorted || r.Shifted > most || !r.insert(&r.runs[m.to], m.p) {
			r.sort()
			return
		}
		r.remove(&r.runs[m.from], m.p)
	}
	r.moves = r.moves[:0]
}

// place returns where p is or belongs in a run, and whether that is nearer its start than its end.
func (r *Realms) place(x *run, p Row) (at int32, early bool) {
	i, _ := slices.BinarySearch(r.list[x.start:x.end], p)
	at = x.start + int32(i)
	r.Shifted += int64(min(at-x.start, x.end-at))
	return at, at-x.start < x.end-at
}

// insert reports whether the run had room.
func (r *Realms) insert(x *run, p Row) bool {
	switch at, early := r.place(x, p); {
	case early && x.start > x.floor:
		copy(r.list[x.start-1:], r.list[x.start:at])
		x.start, r.list[at-1] = x.start-1, p
	case !early && x.end < x.ceiling:
		copy(r.list[at+1:], r.list[at:x.end])
		x.end, r.list[at] = x.end+1, p
	default:
		return false
	}
	return true
}

func (r *Realms) remove(x *run, p Row) {
	if at, early := r.place(x, p); early {
		copy(r.list[x.start+1:], r.list[x.start:at])
		x.start++
	} else {
		copy(r.list[at:], r.list[at+1:x.end])
		x.end--
	}
}
