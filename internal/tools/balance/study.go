// Package balance plays a game on many seeds, and reports what tends to happen.
//
// A [Plan] says what to play. [Plan.Play] gives a [Study]: a [Setup], which says what
// was played and measured, and a [Row] for each seed. A study has one side, or two if
// each seed was also played without a mod. Its files depend on the setup and the rows
// alone, so the [Merge] of some ranges of seeds equals one run of them all.
package balance

import (
	"strconv"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// The sides of a study, as indexes of [Setup.Games] and [Row.Outcomes].
const (
	withMod    = 0
	withoutMod = 1
)

// Study is the result of playing some seeds.
type Study struct {
	Setup
	// Rows ascend by seed.
	Rows []Row
}

// Setup is what all rows of a study share.
type Setup struct {
	Release  string `json:"release"`
	Language string `json:"language"`
	Days     int    `json:"days"`
	// Commands is a hash of the commands, or "" if there were none.
	Commands string `json:"commands,omitempty"`
	Games    []Game `json:"games"`
	// SampleDays are the ticks at which Sampled are read, from 0 to Days.
	SampleDays []int `json:"sample_days"`
	// Sampled and Counted have the subjects of both sides.
	Sampled []Subject `json:"sampled"`
	Counted []Subject `json:"counted"`
}

// Game is the definitions of one side.
type Game struct {
	// Mods are in load order.
	Mods []Mod  `json:"mods"`
	Hash string `json:"hash"`
}

// Mod is a loaded mod.
type Mod struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Row is what came of one seed, on each side.
type Row struct {
	Seed     uint64    `json:"seed"`
	Outcomes []Outcome `json:"outcomes"`
}

// Outcome is one game, measured.
type Outcome struct {
	// Checksum is that of the last day played, or "" if no world could be made.
	Checksum string `json:"checksum"`
	Days     int    `json:"days"`
	// Halt is the error that stopped the game, or "".
	Halt string `json:"halt,omitempty"`
	// Refused counts commands.
	Refused int `json:"refused,omitempty"`
	// Samples has a series for each of [Setup.Sampled], which a halt cuts short.
	Samples [][]fixed.Num `json:"samples"`
	// Counts has a number for each of [Setup.Counted]. So have AtStart and AtEnd,
	// which count the holders of a building or modifier.
	Counts  []int64 `json:"counts"`
	AtStart []int32 `json:"at_start"`
	AtEnd   []int32 `json:"at_end"`
}

// Halt is a game that stopped before its last day.
type Halt struct {
	Seed uint64 `json:"seed"`
	// SeedText is the seed for JavaScript, which rounds a large number.
	SeedText string `json:"seed_text"`
	// Without is the ID of the mod that this game lacked, or "".
	Without string `json:"without,omitempty"`
	Day     int    `json:"day"`
	Error   string `json:"error"`
}

// LeftOut returns the mod that the second side lacks, or the zero Mod.
func (s *Setup) LeftOut() Mod {
	if !s.paired() {
		return Mod{}
	}
	mods := s.Games[withMod].Mods
	return mods[len(mods)-1]
}

func (s *Setup) paired() bool { return len(s.Games) > 1 }

// Seeds returns the seeds that have a row.
func (s *Study) Seeds() Seeds {
	seeds := make(Seeds, len(s.Rows))
	for i, row := range s.Rows {
		seeds[i] = row.Seed
	}
	return seeds
}

// Halts lists the games that stopped early, by seed. It is never nil.
func (s *Study) Halts() []Halt {
	halts := []Halt{}
	without := [...]string{withoutMod: s.LeftOut().ID}
	for _, row := range s.Rows {
		for side, o := range row.Outcomes {
			if o.Halt != "" {
				halts = append(halts, Halt{row.Seed, strconv.FormatUint(row.Seed, 10), without[side], o.Days, o.Halt})
			}
		}
	}
	return halts
}

// Never lists, in the first side's game, what no seed counted even once.
func (s *Study) Never() (never []Subject) {
	for i, subject := range s.Counted {
		if subject.definedOn(withMod) && s.gamesWith(i, withMod) == 0 {
			never = append(never, subject)
		}
	}
	return never
}

// gamesWith returns how many games of a side counted Counted[i], halted ones too.
func (s *Study) gamesWith(i, side int) (games int) {
	for _, row := range s.Rows {
		if row.Outcomes[side].Counts[i] > 0 {
			games++
		}
	}
	return games
}
