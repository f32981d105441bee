package state

import "iter"

// shelfLen is the places in a shelf: enough that a sweep reads memory in long runs,
// and few enough that a country's one unfilled shelf wastes little.
const shelfLen = 32

// Shelves gives each country an unordered list of places in arrays that the caller
// keeps. A list is a chain of shelves, each a run of places, and all but its last
// shelf are full. Shelf 0 is none.
type Shelves struct {
	lists []shelfList
	links []shelfLink
	free  int32
	used  int
}

type shelfList struct{ first, last, count int32 }

type shelfLink struct{ next, prev int32 }

// Reserve makes room for capacity places in any arrangement among the countries
// from 0 to countries, and returns how long the caller's arrays must be.
func (s *Shelves) Reserve(countries, capacity int) int {
	if s.lists == nil {
		s.lists, s.links = make([]shelfList, countries+1), make([]shelfLink, 1)
	}
	shelves := max(cap(s.links), 1+capacity/shelfLen+min(countries+1, capacity))
	s.links = append(make([]shelfLink, 0, shelves), s.links...)
	return shelves * shelfLen
}

// Len returns the number of places in use.
func (s *Shelves) Len() int { return s.used }

// Push adds a place to the end of a country's list.
func (s *Shelves) Push(c CountryID) int32 {
	list := &s.lists[c]
	offset := list.count % shelfLen
	if offset == 0 {
		shelf := s.free
		if shelf == 0 {
			shelf = int32(len(s.links))
			s.links = s.links[:shelf+1]
		}
		s.free = s.links[shelf].next
		s.links[shelf] = shelfLink{prev: list.last}
		if list.last == 0 {
			list.first = shelf
		} else {
			s.links[list.last].next = shelf
		}
		list.last = shelf
	}
	list.count++
	s.used++
	return list.last*shelfLen + offset
}

// Pop takes the last place off a country's list. What is there stays until the next Push.
func (s *Shelves) Pop(c CountryID) int32 {
	list := &s.lists[c]
	list.count--
	s.used--
	shelf, offset := list.last, list.count%shelfLen
	if offset == 0 {
		list.last = s.links[shelf].prev
		s.links[shelf].next, s.free = s.free, shelf
	}
	return shelf*shelfLen + offset
}

// Of yields a country's places as runs, each from its start to before its end.
func (s *Shelves) Of(c CountryID) iter.Seq2[int32, int32] {
	return func(yield func(start, end int32) bool) {
		if s.used == 0 {
			return
		}
		shelf := s.lists[c].first
		for left := s.lists[c].count; left > 0; left -= shelfLen {
			if !yield(shelf*shelfLen, shelf*shelfLen+min(left, shelfLen)) {
				return
			}
			shelf = s.links[shelf].next
		}
	}
}
