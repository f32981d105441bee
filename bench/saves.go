package bench

import (
	"bytes"
	"context"
	"fmt"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	// saveLimit is the target for the standard world, in seconds.
	saveLimit = 0.1
)

var saveVerbs = [...]string{"save", "load", "checksum"}

// measureSaves works in memory, so the disk has no part in it.
func measureSaves(ctx context.Context, s *suite) ([]Row, error) {
	small, large, err := s.pair()
	if err != nil {
		return nil, err
	}
	var contenders []race.Contender
	for _, game := range []*standard.Game{small, large} {
		w, err := game.World(sim.Options{})
		if err != nil {
			return nil, err
		}
		defer w.Close()
		three, err := saveContenders(w)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, three...)
	}
	times, err := s.race(9, 2).Run(ctx, contenders...)
	if err != nil {
		return nil, err
	}
	var rows []Row
	for i, id := range saveVerbs {
		absolute := plainTime(id, times[i])
		if id != "checksum" && len(small.Plan.Provinces) == standardProvinces {
			absolute = absolute.atMost(saveLimit)
		}
		rows = append(rows, absolute, timeRatio(id+"_scaling", times[3+i], times[i]).atMost(12))
	}
	return rows, nil
}

// saveContenders returns the saving, loading and checksum of w. Each answers
// whether its result is the right one.
func saveContenders(w *sim.World) ([]race.Contender, error) {
	var file bytes.Buffer
	if err := saves.Write(&file, w); err != nil {
		return nil, err
	}
	want := w.Checksum()
	contender := func(verb string, run func() (right func() bool, err error)) race.Contender {
		name := fmt.Sprint(verb, " ", w.ProvinceCount())
		return race.Contender{Name: name, Prepare: func() (race.Trial, error) {
			var right func() bool
			return race.Trial{
				Run: func() (err error) { right, err = run(); return err },
				Answer: func() race.Answer {
					if right() {
						return nil
					}
					return race.Answer{{Name: "a wrong result of " + name}}
				},
			}, nil
		}}
	}
	return []race.Contender{
		contender("save", func() (func() bool, error) {
			var again bytes.Buffer
			return func() bool { return bytes.Equal(again.Bytes(), file.Bytes()) }, saves.Write(&again, w)
		}),
		contender("load", func() (func() bool, error) {
			loaded, _, err := saves.Read(bytes.NewReader(file.Bytes()), w.Set(), sim.Options{})
			return func() bool { defer loaded.Close(); return loaded.Checksum() == want }, err
		}),
		contender("checksum", func() (func() bool, error) {
			got := w.Checksum()
			return func() bool { return got == want }, nil
		}),
	}, nil
}
