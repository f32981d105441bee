package state

import "iter"

// ChunkLen is the places in a chunk: enough that a sweep reads memory in long runs,
// and few enough that a country's one unfilled chunk wastes little.
const ChunkLen = 32

// Chunks gives each country an unordered list of places in arrays that the caller
// keeps. A list is a chain of chunks, each a run of places, and all but its last
// chunk are full. Chunk 0 is none.
type Chunks struct {
	lists []chunkList
	links []chunkLink
	free  int32
	used  int
	room  int
}

type chunkList struct{ first, last, count int32 }

type chunkLink struct{ next, prev int32 }

// Reserve makes room for capacity places in any arrangement among the countries
// from 0 to countries, and returns how long the caller's arrays must be.
func (s *Chunks) Reserve(countries, capacity int) int {
	s.lists, s.links = Lengthen(s.lists, countries+1), Lengthen(s.links, 1)
	s.room = max(s.room, capacity)
	chunks := 1 + s.room/ChunkLen + min(countries+1, s.room)
	if chunks > cap(s.links) {
		s.links = append(make([]chunkLink, 0, chunks), s.links...)
	}
	return chunks * ChunkLen
}

// Len returns the number of places in use.
func (s *Chunks) Len() int { return s.used }

// Cap returns how many places fit.
func (s *Chunks) Cap() int { return s.room }

// Push adds a place to the end of a country's list. There must be room.
func (s *Chunks) Push(c Row) int32 {
	list := &s.lists[c]
	offset := list.count % ChunkLen
	if offset == 0 {
		chunk := s.free
		if chunk == 0 {
			chunk = int32(len(s.links))
			s.links = s.links[:chunk+1]
		}
		s.free = s.links[chunk].next
		s.links[chunk] = chunkLink{prev: list.last}
		if list.last == 0 {
			list.first = chunk
		} else {
			s.links[list.last].next = chunk
		}
		list.last = chunk
	}
	list.count++
	s.used++
	return list.last*ChunkLen + offset
}

// Pop takes the last place off a country's list. What is there stays until the next Push.
func (s *Chunks) Pop(c Row) int32 {
	list := &s.lists[c]
	list.count--
	s.used--
	chunk, offset := list.last, list.count%ChunkLen
	if offset == 0 {
		list.last = s.links[chunk].prev
		s.links[chunk].next, s.free = s.free, chunk
	}
	return chunk*ChunkLen + offset
}

// Of yields a country's places as runs, each from its start to before its end.
func (s *Chunks) Of(c Row) iter.Seq2[int32, int32] {
	return func(yield func(start, end int32) bool) {
		if s.used == 0 {
			return
		}
		chunk := s.lists[c].first
		for left := s.lists[c].count; left > 0; left -= ChunkLen {
			if !yield(chunk*ChunkLen, chunk*ChunkLen+min(left, ChunkLen)) {
				return
			}
			chunk = s.links[chunk].next
		}
	}
}
