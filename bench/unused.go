package bench

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/mods"
)

const (
	idleEvent      = "[event.e@]\non = 'month'\ndo = 'development += 1'\nwhen = "
	lateEvent      = "[event.e@]\non = 'month'\nwhen = 'year >= 1900 + @'\ndo = "
	lockedBuilding = "[building.b@]\ncost = { gold = 100 }\nproduces = { gold = 5 }\nwhen = "
	ownersModifier = "[modifier.m@]\nscope = 'country'\n"
)

// unusedShapes are written out many times, with a number for each @.
var unusedShapes = []struct{ id, name, text string }{
	{"owner_events", "Events on the owner's modifier", ownersModifier + idleEvent + "'owner.has(m@)'"},
	{"either_events", "Events on either of two", "[modifier.m@]\n[modifier.n@]\n" + idleEvent + "'has(m@) or has(n@)'"},
	{"var_events", "Events on a var", "[var.v@]\n" + idleEvent + "'v@ > 0'"},
	{"date_events", "Events on a date", idleEvent + "'year >= 1900 + @ and development > 3'"},
	{"tag_events", "Events on a tag", "[modifier.m@]\ntags = ['t@']\n" + idleEvent + `'has_tag("t@")'`},
	{"terrain_events", "Events on a terrain", "[terrain.t@]\n" + idleEvent + "'terrain == t@'"},
	{"locked_buildings", "Buildings behind a modifier", ownersModifier + lockedBuilding + "'owner.has(m@)'"},
	{"locked_actions", "Actions behind a date", "[action.a@]\nwhen = 'year >= 1900 + @'\ndo = 'development += 1'"},
	{"paying_stats", "Stats that pay", "[stat.s@]\npays = 'gold'"},
	{"bonus_stats", "Stats with a bonus", "[stat.s@]\n[modifier.m@]\nbonuses = [{ stat = 's@', add = 1 }]"},
	{"goods", "Goods of disabled buildings", "[good.g@]\n[building.b@]\ndisabled = true\nproduces = { g@ = 1 }"},
	{"keyed_vars", "Keyed vars behind a date", "[var.v@]\nkey = 'country'\ndays = 30\n" + lateEvent + "'v@[owner] += 1'"},
	{"held_kinds", "Held kinds behind a date", "[kind.k@]\nscope = 'province'\ncommands = ['build']\n[k@.d@]\nwhen = 'year >= 1900 + @'"},
	{"entity_kinds", "Kinds of entity behind a date", "[entity.x@]\n[stat.s@]\nscope = 'x@'\nbase = 1\npays = 'gold'\n" + lateEvent + "'spawn(x@)'"},
}

// measureUnused adds definitions that nothing uses to the embedded game. All the games
// must come to the same checksum, so the AI plays no worse either.
func measureUnused(ctx context.Context, s *suite) (rows []Row, err error) {
	const definitions, kinds = 5000, 200
	plain, err := s.yearWith("without", "")
	if err != nil {
		return nil, err
	}
	years := []race.Contender{plain}
	for _, shape := range unusedShapes {
		var text strings.Builder
		count := min(definitions, s.provinces/2+1)
		if strings.HasSuffix(shape.id, "_kinds") {
			count = min(count, kinds) // a game may have no more
		}
		for i := range count {
			text.WriteString(strings.ReplaceAll(shape.text, "@", strconv.Itoa(i)) + "\n")
		}
		year, err := s.yearWith(shape.name, text.String())
		if err != nil {
			return nil, err
		}
		years = append(years, year)
	}
	times, err := s.byMonth(15, 10).Run(ctx, years...)
	if err != nil {
		return nil, err
	}
	least, err := race.Memory(plain)
	most := least
	for i := 0; i < len(unusedShapes) && err == nil; i++ {
		var bytes float64
		bytes, err = race.Memory(years[i+1])
		most, rows = max(most, bytes), append(rows, timeRatio("unused_"+unusedShapes[i].id, times[i+1], times[0]).atMost(1.05))
	}
	return append(rows, Row{ID: "unused_memory", Name: "The most memory that a shape adds", Value: most - least, Unit: unitBytes}.atMost(2e6)), err
}

// yearWith returns the first year of the embedded game with a mod. The game shrinks with
// the standard world, but does not grow.
func (s *suite) yearWith(name, content string) (race.Contender, error) {
	if s.provinces < standardProvinces {
		content += fmt.Sprintf("[generate]\nprovinces = %d\ncountries = %d\n", max(s.provinces, 20), 2+s.provinces/50)
	}
	set, _, err := mods.Load(mods.Base(), fstest.MapFS{"mod.toml": {Data: []byte("id = 'unused'\nversion = '1'\n")}, "unused.toml": {Data: []byte(content)}})
	if err != nil {
		return race.Contender{}, err
	}
	first, year, err := firstYear(set)
	if err != nil {
		return race.Contender{}, err
	}
	first.Close()
	return year(name, 1), nil
}
