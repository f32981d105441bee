package bench

import (
	"runtime/debug"
	"slices"
	"time"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/defs"
)

const (
	// maxLoaded is the most provinces that are written as TOML and read back.
	maxLoaded = 10_000
	// maxKept is the most provinces at which games are kept from table to table, and
	// a table has all its worlds at once.
	maxKept = 100_000
	// maxDenseCells keeps a dense baseline within a gigabyte.
	maxDenseCells = 1e9
)

// suite is what the tables of one run share.
type suite struct {
	provinces int
	modded    standard.Types
	own, base *defs.Set
	games     map[gameKey]*standard.Game
	notes     []string
}

type gameKey struct {
	types     standard.Types
	provinces int
	rules     standard.Rules
}

// game loads a standard game, or returns the one that it loaded before.
func (s *suite) game(types standard.Types, provinces int) (game *standard.Game, err error) {
	key := gameKey{types: types, provinces: provinces}
	if game = s.games[key]; game == nil {
		if game, err = load(standard.NewPlan(types, provinces)); err == nil {
			s.games[key] = game
		}
	}
	return game, err
}

// scripted is game for a scripted world, at the size that was asked for.
func (s *suite) scripted(types standard.Types, rules standard.Rules) (game *standard.Game, err error) {
	key := gameKey{types, s.provinces, rules}
	if game = s.games[key]; game == nil {
		plan := standard.NewPlan(types, s.provinces)
		plan.Rules = rules
		if game, err = standard.Generate(plan); err == nil {
			s.games[key] = game
		}
	}
	return game, err
}

// endTable lets go of games that are too large to keep for the next table.
func (s *suite) endTable() {
	if s.provinces > maxKept {
		clear(s.games)
		debug.FreeOSMemory()
	}
}

// each is game for several numbers of types, at the size that was asked for.
func (s *suite) each(types ...standard.Types) (games []*standard.Game, err error) {
	games = make([]*standard.Game, len(types))
	for i := 0; i < len(types) && err == nil; i++ {
		games[i], err = s.game(types[i], s.provinces)
	}
	return games, err
}

func load(plan *standard.Plan) (*standard.Game, error) {
	if len(plan.Provinces) > maxLoaded {
		return standard.Generate(plan)
	}
	return standard.Load(plan)
}

// pair returns the modded game at two sizes, one ten times the other, of which one
// is the size that was asked for.
func (s *suite) pair() (small, large *standard.Game, err error) {
	provinces := s.provinces
	if provinces > standardProvinces {
		provinces /= 10
	}
	if small, err = s.game(s.modded, provinces); err != nil {
		return nil, nil, err
	}
	key := gameKey{types: s.modded, provinces: 10 * provinces}
	if s.games[key] == nil {
		s.games[key], err = standard.Generate(small.Plan.Repeat(10))
	}
	return small, s.games[key], err
}

// race has up to that many rounds, within about that many seconds. A tiny world
// says little however often it is run, so it gets few.
func (s *suite) race(rounds int, seconds float64) race.Race {
	const tiny = 1000
	if s.provinces < tiny {
		rounds = 3
	}
	return race.Race{Rounds: rounds, Budget: time.Duration(seconds * float64(time.Second))}
}

// byMonth is race for engines that take turns to play a month.
func (s *suite) byMonth(rounds int, seconds float64) race.Race {
	r := s.race(rounds, seconds)
	r.Sliced = true
	return r
}

// denseFits reports whether a dense baseline can be run, and notes it if not.
func (s *suite) denseFits(types standard.Types) bool {
	fits := float64(s.provinces)*float64(types.Buildings+types.Modifiers+types.Goods) <= maxDenseCells
	if !fits {
		s.note("Rows are left out where dense arrays would take over 1 GB.")
	}
	return fits
}

func (s *suite) note(text string) {
	if !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}
