package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/release"
)

// Part is a study, with the name by which errors call it.
type Part struct {
	Name string
	*Study
}

// Merge joins one or more parts into the study that playing all their seeds would
// give, whatever their order. It refuses parts whose setups differ, and a seed that
// is in two.
func Merge(parts []Part) (*Study, error) {
	merged := &Study{Setup: parts[0].Setup}
	// A build with no version may pass for two releases that differ from each other.
	byRelease := map[string]Part{}
	owners := map[uint64]Part{}
	for _, part := range parts {
		if _, known := byRelease[part.Release]; !known {
			byRelease[part.Release] = part
		}
		for _, other := range []Part{parts[0], byRelease[merged.Release]} {
			if difference := other.differenceFrom(&part.Setup); difference != "" {
				return nil, fmt.Errorf("cannot merge %s and %s: %s", other.Name, part.Name, difference)
			}
		}
		// A version sorts after "(devel)".
		merged.Release = max(merged.Release, part.Release)
		for _, row := range part.Rows {
			if other, taken := owners[row.Seed]; taken {
				return nil, fmt.Errorf("cannot merge %s and %s: %s", other.Name, part.Name, overlap(other.Study, part.Study))
			}
			owners[row.Seed] = part
		}
		merged.Rows = append(merged.Rows, part.Rows...)
	}
	if len(merged.Rows) > MaxSeeds {
		return nil, fmt.Errorf("cannot merge %d seeds: the limit is %d", len(merged.Rows), MaxSeeds)
	}
	slices.SortFunc(merged.Rows, func(a, b Row) int { return cmp.Compare(a.Seed, b.Seed) })
	return merged, nil
}

// differenceFrom says why two setups cannot be of one study, or returns "".
func (s *Setup) differenceFrom(other *Setup) string {
	sameGame := func(a, b Game) bool { return a.Hash == b.Hash && slices.Equal(a.Mods, b.Mods) }
	switch mine, theirs := s.Games[withMod].String(), other.Games[withMod].String(); {
	case !release.Same(s.Release, other.Release):
		return fmt.Sprintf("they were played by different releases, %s and %s", s.Release, other.Release)
	case mine != theirs:
		return fmt.Sprintf("they are of different games, %s and %s", mine, theirs)
	case s.paired() != other.paired():
		return "only one was played with --against"
	case !slices.EqualFunc(s.Games, other.Games, sameGame):
		return fmt.Sprintf("both are of %s, but the content of the mods differs", mine)
	case s.Days != other.Days:
		return fmt.Sprintf("their games last %d and %d days", s.Days, other.Days)
	case s.Commands != other.Commands:
		return "they were played with different --commands"
	case s.Language != other.Language:
		return fmt.Sprintf("their names are in different languages, %s and %s", s.Language, other.Language)
	case !slices.Equal(s.SampleDays, other.SampleDays) || !slices.Equal(s.Sampled, other.Sampled) ||
		!slices.Equal(s.Counted, other.Counted):
		return "they measure different things"
	}
	return ""
}

// overlap describes the seeds that two studies share.
func overlap(a, b *Study) string {
	seeds := a.Seeds()
	for _, row := range b.Rows {
		i, shared := slices.BinarySearch(seeds, row.Seed)
		if shared && !slices.EqualFunc(a.Rows[i].Outcomes, row.Outcomes, func(x, y Outcome) bool { return x.Checksum == y.Checksum }) {
			return fmt.Sprintf("both have seed %d, and its checksums conflict, so one machine or file is at fault", row.Seed)
		}
	}
	return fmt.Sprintf("their seeds overlap in %s, which would count twice", seeds.Without(seeds.Without(b.Seeds())))
}

// String returns the mods as "base 1.0.0 + plague 1.0".
func (g Game) String() string {
	mods := make([]string, len(g.Mods))
	for i, mod := range g.Mods {
		mods[i] = mod.ID + " " + mod.Version
	}
	return strings.Join(mods, " + ")
}
