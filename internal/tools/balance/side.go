package balance

import (
	"context"
	"errors"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/sim"
)

// side plays the games of one set. Nothing writes to it, so workers share it.
type side struct {
	set   *defs.Set
	setup *Setup
	plan  *Plan
	// numbers has, for each of Setup.Sampled, its number in this set or 0.
	numbers []defs.DefID
	index   countIndex
}

func newSide(set *defs.Set, setup *Setup, plan *Plan) *side {
	s := &side{set, setup, plan, make([]defs.DefID, len(setup.Sampled)), newCountIndex(set, setup.Counted)}
	for i := worldFigures; i < len(s.numbers); i++ {
		if subject := setup.Sampled[i]; subject.Kind == KindEntity {
			kind, _ := set.Entities.Lookup(subject.ID)
			s.numbers[i] = defs.DefID(kind)
		} else {
			good, _ := set.Goods.Lookup(subject.ID)
			s.numbers[i] = defs.DefID(good)
		}
	}
	return s
}

// play plays one game. It is not finished if ctx ended it.
func (s *side) play(ctx context.Context, seed uint64) (o Outcome, finished bool) {
	o = s.blank()
	counter := newCounter(&s.index, o.Counts)
	w, err := sim.New(s.set, sim.Options{Seed: seed, Workers: 1, OnChange: counter.observe})
	if err == nil {
		defer w.Close()
		s.index.countHolders(w, o.AtStart)
		if err = s.playDays(ctx, w, &o); err != nil && errors.Is(err, ctx.Err()) {
			return Outcome{}, false
		}
		s.index.countHolders(w, o.AtEnd)
		o.Checksum = w.Checksum().String()
	}
	if err != nil {
		o.Halt = err.Error()
	}
	s.plan.Progress.Days.Add(int64(s.plan.Days - o.Days))
	s.plan.Progress.Games.Add(1)
	return o, true
}

func (s *side) blank() Outcome {
	counted, samples := len(s.setup.Counted), len(s.setup.SampleDays)
	o := Outcome{
		Samples: make([][]fixed.Num, len(s.setup.Sampled)),
		Counts:  make([]int64, counted), AtStart: make([]int32, counted), AtEnd: make([]int32, counted),
	}
	room := make([]fixed.Num, len(o.Samples)*samples)
	for i := range o.Samples {
		o.Samples[i] = room[i*samples : i*samples : (i+1)*samples]
	}
	return o
}

func (s *side) playDays(ctx context.Context, w *sim.World, o *Outcome) error {
	commands, err := applyDue(w, s.plan.Commands, o)
	for _, day := range s.setup.SampleDays {
		from := o.Days
		for err == nil && o.Days < day {
			if err := ctx.Err(); err != nil {
				return err
			}
			o.Days++
			if err = w.Tick(); err == nil {
				commands, err = applyDue(w, commands, o)
			}
		}
		s.plan.Progress.Days.Add(int64(o.Days - from))
		if err != nil {
			return err
		}
		s.sample(w, o.Samples)
	}
	return nil
}

// applyDue applies the commands of the present tick, and returns the later ones.
func applyDue(w *sim.World, commands []orders.Timed, o *Outcome) ([]orders.Timed, error) {
	for ; len(commands) > 0 && commands[0].Tick == w.Ticks(); commands = commands[1:] {
		err := w.Apply(commands[0].Order)
		if _, refused := errors.AsType[*sim.Refusal](err); refused {
			o.Refused++
		} else if err != nil {
			return nil, err
		}
	}
	return commands, nil
}

// sample adds the present value to each series.
func (s *side) sample(w *sim.World, series [][]fixed.Num) {
	var world [worldFigures]fixed.Num
	for p := range sim.ProvinceID(w.ProvinceCount()) {
		world[development] = world[development].Add(w.Province(p + 1).Development)
	}
	for c := range sim.CountryID(w.CountryCount()) {
		if provinces := len(w.Country(c + 1).Provinces); provinces > 0 {
			world[countries] += fixed.One
			world[largestCountry] = max(world[largestCountry], fixed.FromInt(int64(provinces)))
		}
	}
	for i, number := range s.numbers {
		var value fixed.Num
		switch s.setup.Sampled[i].Kind {
		case KindWorld:
			value = world[i]
		case KindEntity:
			value = fixed.FromInt(int64(w.EntityCount(defs.EntityID(number))))
		default:
			for c := range sim.CountryID(w.CountryCount()) {
				value = value.Add(w.Stock(c+1, defs.GoodID(number)))
			}
		}
		series[i] = append(series[i], value)
	}
}
