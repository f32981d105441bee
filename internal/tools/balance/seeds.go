package balance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxSeeds is the most seeds in a study, whose rows are all in memory.
const MaxSeeds = 100_000

// Seeds ascend, and none repeats.
type Seeds []uint64

// ParseSeeds reads seeds and ranges with commas between them, such as "1-100" or
// "3,10-12". An error continues a sentence that starts with the name of a flag.
func ParseSeeds(text string) (Seeds, error) {
	var seeds Seeds
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseUint(from, 10, 64)
		last, lastErr := strconv.ParseUint(to, 10, 64)
		switch {
		case firstErr != nil || lastErr != nil:
			return nil, fmt.Errorf("takes seeds such as 1-100 or 3,10-12, not %q", text)
		case first > last:
			return nil, fmt.Errorf("has a range that runs backwards; write %d-%d", last, first)
		case last-first >= uint64(MaxSeeds-len(seeds)):
			return nil, fmt.Errorf("is over the limit of %d seeds", MaxSeeds)
		}
		for offset := range last - first + 1 {
			seeds = append(seeds, first+offset)
		}
	}
	slices.Sort(seeds)
	return slices.Compact(seeds), nil
}

// String writes the seeds as [ParseSeeds] reads them, in the fewest ranges.
func (s Seeds) String() string {
	var parts []string
	for len(s) > 0 {
		n := 1
		for n < len(s) && s[n] == s[n-1]+1 {
			n++
		}
		part := strconv.FormatUint(s[0], 10)
		if n > 1 {
			part += "-" + strconv.FormatUint(s[n-1], 10)
		}
		parts, s = append(parts, part), s[n:]
	}
	return strings.Join(parts, ",")
}

// Without returns the seeds that are not among others.
func (s Seeds) Without(others Seeds) Seeds {
	return slices.DeleteFunc(slices.Clone(s), func(seed uint64) bool {
		_, found := slices.BinarySearch(others, seed)
		return found
	})
}

// HasGaps reports whether the seeds are more than one range.
func (s Seeds) HasGaps() bool { return len(s) > 0 && s[len(s)-1]-s[0] >= uint64(len(s)) }
