package server

import (
	"context"
	"errors"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

type optionQuery struct {
	ID       string `path:"id"`
	Province string `query:"province" doc:"List what it can do in this province, in place of its own options."`
	Entity   string `query:"entity" doc:"List what it can do with this entity, or with a province too, the move there."`
	Target   string `query:"target" doc:"List what it and its entities can do to this province, country or entity, such as country/c2."`
	Action   string `query:"action" doc:"List only this action."`
	Args     string `query:"args" maxLength:"4096" doc:"A JSON object with any of the action's arguments."`
}

type optionList struct {
	Options []report.Option `json:"options"`
}

func (s *server) options(ctx context.Context, in *optionQuery) (optionList, error) {
	return ask(ctx, s.loop, func(g *game) (optionList, error) {
		return aboutCountry(g.world, in.ID, func(c sim.CountryID) (optionList, error) {
			options, err := in.list(g.world, c)
			if err != nil {
				return optionList{}, invalid(err)
			}
			for i := range options {
				if g.halt != nil {
					options[i].Verdict = report.Verdict{Code: codeHalted, Reason: g.halt.Detail, Text: "The game has halted"}
				}
			}
			return optionList{options}, nil
		})
	})
}

func (q *optionQuery) list(w *sim.World, c sim.CountryID) (_ []report.Option, err error) {
	if q.Target != "" {
		return q.offers(w, c)
	}
	h := sim.Holder{Country: c}
	if q.Province != "" || q.Entity != "" {
		h = sim.Holder{}
	}
	var entityErr error
	if q.Province != "" {
		h.Province, err = w.FindProvince(q.Province)
	}
	if q.Entity != "" {
		h.Entity, entityErr = w.FindEntity(q.Entity)
	}
	var args sim.Args
	switch err = errors.Join(err, entityErr, args.UnmarshalJSON([]byte(q.Args))); {
	case err != nil:
		return nil, err
	case q.Action != "":
		option, err := report.FindAction(w, c, h, q.Action, args)
		return []report.Option{option}, err
	case q.Args != "":
		return nil, errors.New(`"args" needs "action"`)
	case q.Entity != "" && q.Province != "":
		return []report.Option{report.MoveOption(w, c, h.Entity, h.Province)}, nil
	}
	return report.Options(w, c, h), nil
}

func (q *optionQuery) offers(w *sim.World, c sim.CountryID) ([]report.Option, error) {
	if *q != (optionQuery{ID: q.ID, Target: q.Target}) {
		return nil, errors.New(`"target" goes with no other parameter`)
	}
	target, err := report.FindAnyHolder(w, q.Target)
	if err != nil {
		return nil, err
	}
	return report.Offers(w, c, target), nil
}
