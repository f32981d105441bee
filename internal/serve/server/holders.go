package server

import (
	"context"
	"errors"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

func (s *server) world(ctx context.Context, in *timed) (report.World, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.World, error) { return report.WorldOf(w), nil })
}

type provinceQuery struct {
	Has   []string `query:"has,explode" maxItems:"64" doc:"All of these buildings, modifiers and trade goods."`
	Any   []string `query:"any,explode" maxItems:"64" doc:"At least one of these."`
	Not   []string `query:"not,explode" maxItems:"64" doc:"None of these."`
	After string   `query:"after" doc:"Start after this province: the \"next\" of the page before."`
	Limit int      `query:"limit" minimum:"1" maximum:"10000" default:"10000"`
	At    moment   `query:"tick"`
}

type provincePage struct {
	Provinces []string `json:"provinces"`
	Total     int      `json:"total" doc:"The matches on all pages."`
	Next      string   `json:"next,omitempty" doc:"If there are more, the \"after\" of the next page."`
}

func (s *server) provinces(ctx context.Context, in *provinceQuery) (provincePage, error) {
	return read(ctx, s, in.At, func(w *sim.World) (provincePage, error) {
		var filter report.Filter
		var after sim.ProvinceID
		var faults [4]error
		filter.All, faults[0] = report.FindHoldings(w.Set(), in.Has)
		filter.Any, faults[1] = report.FindHoldings(w.Set(), in.Any)
		filter.None, faults[2] = report.FindHoldings(w.Set(), in.Not)
		if in.After != "" {
			after, faults[3] = w.FindProvince(in.After)
		}
		if err := errors.Join(faults[:]...); err != nil {
			return provincePage{}, invalid(err)
		}
		matches := filter.Provinces(w)
		start, _ := slices.BinarySearch(matches, after+1)
		end := min(start+in.Limit, len(matches))
		page := provincePage{Provinces: report.ProvinceIDs(w, matches[start:end]), Total: len(matches)}
		if end < len(matches) {
			page.Next = w.Province(matches[end-1]).ID
		}
		return page, nil
	})
}

type holderQuery struct {
	ID string `path:"id"`
	At moment `query:"tick"`
}

func (s *server) province(ctx context.Context, in *holderQuery) (report.Province, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.Province, error) {
		p, err := w.FindProvince(in.ID)
		if err != nil {
			return report.Province{}, notFound(err)
		}
		return report.ProvinceOf(w, p), nil
	})
}

type countryList struct {
	Countries []report.CountryListing `json:"countries"`
}

func (s *server) countries(ctx context.Context, in *timed) (countryList, error) {
	return read(ctx, s, in.At, func(w *sim.World) (countryList, error) { return countryList{report.Countries(w)}, nil })
}

// aboutCountry finds the country of a path before it looks at it.
func aboutCountry[T any](w *sim.World, id string, look func(sim.CountryID) (T, error)) (none T, err error) {
	c, err := w.FindCountry(id)
	if err != nil {
		return none, notFound(err)
	}
	return look(c)
}

func (s *server) country(ctx context.Context, in *holderQuery) (report.Country, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.Country, error) {
		return aboutCountry(w, in.ID, func(c sim.CountryID) (report.Country, error) { return report.CountryOf(w, c), nil })
	})
}

type historyQuery struct {
	ID string `path:"id"`
}

func (s *server) history(ctx context.Context, in *historyQuery) (stockHistory, error) {
	return ask(ctx, s.loop, func(g *game) (stockHistory, error) {
		return aboutCountry(g.world, in.ID, func(c sim.CountryID) (stockHistory, error) {
			return g.history.of(g.world.Country(c).ID), nil
		})
	})
}

type optionQuery struct {
	ID       string `path:"id"`
	Province string `query:"province" doc:"List what it can do in this province, in place of its own actions."`
}

type optionList struct {
	Options []report.Option `json:"options"`
}

func (s *server) options(ctx context.Context, in *optionQuery) (optionList, error) {
	return ask(ctx, s.loop, func(g *game) (optionList, error) {
		return aboutCountry(g.world, in.ID, func(c sim.CountryID) (list optionList, err error) {
			var p sim.ProvinceID
			if in.Province != "" {
				if p, err = g.world.FindProvince(in.Province); err != nil {
					return list, invalid(err)
				}
			}
			list.Options = report.Options(g.world, c, p)
			for i := range list.Options {
				if g.halt != nil {
					list.Options[i].Verdict = report.Verdict{Code: codeHalted, Reason: g.halt.Detail}
				}
			}
			return list, nil
		})
	})
}

type choiceQuery struct {
	Country string `query:"country" doc:"Only this country's."`
	At      moment `query:"tick"`
}

type choiceList struct {
	Choices []report.Choice `json:"choices"`
}

func (s *server) choices(ctx context.Context, in *choiceQuery) (choiceList, error) {
	return read(ctx, s, in.At, func(w *sim.World) (list choiceList, err error) {
		var c sim.CountryID
		if in.Country != "" {
			if c, err = w.FindCountry(in.Country); err != nil {
				return list, invalid(err)
			}
		}
		return choiceList{report.Choices(w, c)}, nil
	})
}

type explainQuery struct {
	Holder string `query:"holder" required:"true" doc:"A province or a country, as the stat's scope requires."`
	Stat   string `query:"stat" required:"true"`
	At     moment `query:"tick"`
}

func (s *server) explain(ctx context.Context, in *explainQuery) (report.Explanation, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.Explanation, error) {
		subject, err := report.FindStat(w, in.Holder, in.Stat)
		if err != nil {
			return report.Explanation{}, invalid(err)
		}
		return subject.Explain(w), nil
	})
}
