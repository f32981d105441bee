package sparse

import (
	"math/bits"
	"slices"
)

const (
	wordBits = 64
	// A log is sorted by comparison if it has fewer than minMarked entries, or if
	// marking it would scan more than wordsPerMark words of the summary for each.
	minMarked, wordsPerMark = 4, 16
)

// A sorter puts a roster's log in order. It marks the holders in a bitmap and reads
// them back, which spares the mispredicted branches of comparing them.
type sorter[H ~uint32] struct {
	sorted  []H      // room for the longest log
	marks   []uint64 // a bit for each holder; all clear between calls
	summary []uint64 // a bit for each word of marks that may not be 0
}

func newSorter[H ~uint32](longest, holders int) sorter[H] {
	words := holders/wordBits + 1
	return sorter[H]{make([]H, longest), make([]uint64, words), make([]uint64, words/wordBits+1)}
}

// odd returns the holders that are in log an odd number of times, in ascending
// order. It may reorder log. The result is good until the next call.
func (s *sorter[H]) odd(log []H) []H {
	result := s.sorted[:0]
	if len(log) < minMarked || len(log)*wordsPerMark < len(s.summary) {
		slices.Sort(log)
		for _, holder := range log {
			if last := len(result) - 1; last >= 0 && result[last] == holder {
				result = result[:last]
			} else {
				result = append(result, holder)
			}
		}
		return result
	}
	marks, summary := s.marks, s.summary
	for _, holder := range log {
		word := holder / wordBits
		marks[word] ^= 1 << (holder % wordBits)
		summary[word/wordBits] |= 1 << (word % wordBits)
	}
	for i, words := range summary {
		for summary[i] = 0; words != 0; words &= words - 1 {
			word := i*wordBits + bits.TrailingZeros64(words)
			for set := marks[word]; set != 0; set &= set - 1 {
				result = append(result, H(word*wordBits+bits.TrailingZeros64(set)))
			}
			marks[word] = 0
		}
	}
	return result
}
