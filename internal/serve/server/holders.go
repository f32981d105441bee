package server

import (
	"context"
	"errors"
	"sort"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

func (s *server) world(ctx context.Context, in *timed) (report.World, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.World, error) { return report.WorldOf(w), nil })
}

func (s *server) worldState(ctx context.Context, in *timed) (report.Condition, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.Condition, error) { return report.ConditionOf(w, sim.Holder{}), nil })
}

// FilterQuery is exported because huma reads only those embedded types.
type FilterQuery struct {
	Has []string `query:"has,explode" maxItems:"64" doc:"All of these buildings, modifiers, trade goods and definitions of held kinds."`
	Any []string `query:"any,explode" maxItems:"64" doc:"At least one of these."`
	Not []string `query:"not,explode" maxItems:"64" doc:"None of these."`
	At  moment   `query:"tick"`
}

func (q *FilterQuery) find(w *sim.World, scope defs.Scope) (report.Filter, error) {
	return report.FindFilter(w.Set(), &scope, q.Has, q.Any, q.Not)
}

type provinceQuery struct {
	FilterQuery
	Full  bool   `query:"full" doc:"Give whole records in place of IDs."`
	After string `query:"after" doc:"Start after this province: the \"next\" of the page before."`
	Limit int    `query:"limit" minimum:"1" maximum:"10000" default:"10000"`
}

type provincePage struct {
	Provinces records[string, report.Province] `json:"provinces"`
	Total     int                              `json:"total" doc:"The matches on all pages."`
	Next      string                           `json:"next,omitempty" doc:"If there are more, the \"after\" of the next page."`
}

func (s *server) provinces(ctx context.Context, in *provinceQuery) (provincePage, error) {
	return read(ctx, s, in.At, func(w *sim.World) (provincePage, error) {
		var after sim.ProvinceID
		var afterErr error
		filter, err := in.find(w, defs.ScopeProvince)
		if in.After != "" {
			after, afterErr = w.FindProvince(in.After)
		}
		if err := errors.Join(err, afterErr); err != nil {
			return provincePage{}, invalid(err)
		}
		matches := filter.Holders(w)
		start := sort.Search(len(matches), func(i int) bool { return matches[i].Province > after })
		end := min(start+in.Limit, len(matches))
		page := provincePage{Total: len(matches)}
		for _, h := range matches[start:end] {
			if in.Full {
				page.Provinces.full = append(page.Provinces.full, report.ProvinceOf(w, h.Province))
			} else {
				page.Provinces.brief = append(page.Provinces.brief, report.IDOf(w, h))
			}
		}
		if end < len(matches) {
			page.Next = report.IDOf(w, matches[end-1])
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

func (s *server) countries(ctx context.Context, in *FilterQuery) (countryList, error) {
	return read(ctx, s, in.At, func(w *sim.World) (countryList, error) {
		filter, err := in.find(w, defs.ScopeCountry)
		if err != nil {
			return countryList{}, invalid(err)
		}
		return countryList{report.Countries(w, filter.Holders(w))}, nil
	})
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
	Holder string `query:"holder" required:"true" doc:"One of the stat's scope. The world is \"world\"."`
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
