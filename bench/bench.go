// Package bench measures what more definitions, provinces and threads cost, and the
// engine and its containers against what one would write by hand. It can measure a
// user's own game too. docs/performance.md describes the worlds and the method.
//
// Start with [Run]; the command is "cadastre bench".
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/defs"
)

const (
	standardProvinces = 10_000
	maxProvinces      = 1_000_000
	maxTypes          = 65_000
)

// subject is a table of the report. Each function has a file of its own.
type subject struct {
	title   string
	measure func(context.Context, *suite) ([]Row, error)
}

// standardSubjects has the largest worlds last, since they slow every later collection.
var standardSubjects = []subject{
	{"Time of the store", measureStore},
	{"Memory of the store", measureStoreMemory},
	{"The other containers", measureContainers},
	{"Loading definitions", measureLoading},
	{"A scripted year, by number of types", measureScriptedTypes},
	{"A scripted year, against rules written by hand", measureScriptedBaselines(standard.Scripted, "scripted_")},
	{"A fully scripted year, against rules written by hand", measureScriptedBaselines(standard.FullyScripted, "fully_scripted_")},
	{"A scripted year, against dense arrays, by number of building types", scriptedCurve.measure},
	{"A year of constant rules, by number of types", measureTypes},
	{"A game year with the AI building and an event for each type", measureBusy},
	{"A year of constant rules, against rules written by hand", measureBaselines},
	{"A year of constant rules, against dense arrays, by number of building types", constantCurve.measure},
	{"The first year of the embedded game", measureEmbedded},
	{"A year of the embedded game, with unused definitions", measureUnused},
	{"Memory of a world, definitions apart", measureMemory},
	{"Allocations in a game year", measureAllocations},
	{"Entities: ten days of wearing out equipment", measureEquipment},
	{"Entities: a destroy, a spawn and a change of reference", measureChurn},
	{"Entities: a year of opinion between all countries", measureOpinion},
	{"A year with all expansions", measureExpansions},
	{"A game year, by number of threads", measureThreads},
	{"Saving, loading and the checksum, by number of provinces", measureSaves},
	{"A game year, by number of provinces", measureScaling},
}

// slowSubjects follow those, with [Options.All].
var slowSubjects = []subject{
	{"Entities: a year of a monthly rule", measureEntityRule},
	{"Entities: finding routes", measureRoutes},
	{"Entities: playing a year, saving and loading, by number", measureEntityScaling},
	{"A year with all expansions, by number of provinces", measureExpansionScaling},
}

var ownSubjects = []subject{
	{"The game's first year", measureOwnYear},
	{"Saving, loading and the checksum", measureOwnSaves},
}

// Options adjust a run. The zero value measures the standard world, which is what
// the targets are set for.
type Options struct {
	// Provinces is from 1 to 1,000,000, or 0 for the standard 10,000.
	Provinces int
	// Types is the modded world's building types, from 30 to 65,000, or 0 for the
	// standard 500.
	Types int
	// All adds the slowest measurements, of entities and of the expansions. It does nothing with a Game.
	All bool
	// Game, if set, is measured in place of the standard world, and has its own
	// provinces and types. Base, if set, is the game to compare it with.
	Game, Base *defs.Set
	// Progress, if set, is called before each step with how many are done, of how many.
	Progress func(done, total int)
}

// Run takes every measurement. It is an error if contenders disagree about a result,
// but not if a target is missed.
//
// It changes GOMAXPROCS and the garbage collector's settings for moments, and reads
// the whole heap's size, so the process should be doing nothing else.
func Run(ctx context.Context, opts Options) (Report, error) {
	s, err := newSuite(opts)
	if err != nil {
		return Report{}, err
	}
	subjects := standardSubjects
	if opts.Game != nil {
		subjects = ownSubjects
	} else if opts.All {
		subjects = slices.Concat(subjects, slowSubjects)
	}
	report := Report{Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, CPUs: runtime.GOMAXPROCS(0)}
	for done, subject := range subjects {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		if opts.Progress != nil {
			opts.Progress(done, len(subjects))
		}
		rows, err := subject.measure(ctx, s)
		if err != nil {
			return Report{}, err
		}
		s.endTable()
		if len(rows) > 0 {
			report.Tables = append(report.Tables, Table{subject.title, rows})
		}
	}
	report.Provinces, report.Types, report.Notes = s.provinces, s.modded.Buildings, s.notes
	return report, nil
}

func newSuite(opts Options) (*suite, error) {
	s := &suite{
		provinces: cmp.Or(opts.Provinces, standardProvinces), modded: standard.Modded,
		own: opts.Game, base: opts.Base, games: map[gameKey]*standard.Game{},
	}
	s.modded.Buildings = cmp.Or(opts.Types, s.modded.Buildings)
	switch {
	case s.provinces < 1 || s.provinces > maxProvinces:
		return nil, fmt.Errorf("the benchmark takes from 1 to %d provinces, not %d", maxProvinces, s.provinces)
	case s.modded.Buildings < standard.Vanilla.Buildings || s.modded.Buildings > maxTypes:
		return nil, fmt.Errorf("the benchmark takes from %d to %d types, not %d", standard.Vanilla.Buildings, maxTypes, s.modded.Buildings)
	case opts.Game != nil && (opts.Provinces != 0 || opts.Types != 0):
		return nil, errors.New("a game of your own has its own provinces and types")
	case opts.Game == nil && opts.Base != nil:
		return nil, errors.New("the benchmark has a base to compare with, but no game")
	}
	if s.provinces != standardProvinces || s.modded != standard.Modded {
		s.note("The targets are set for 10,000 provinces and 500 building types.")
	}
	return s, nil
}
