package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

type entitiesQuery struct {
	Kind string `path:"kind"`
	FilterQuery
	Full     bool   `query:"full" default:"true" doc:"False gives only the ID, name, owner, location and destination."`
	Owner    string `query:"owner" doc:"Only this country's."`
	Location string `query:"location" doc:"Only those in this province."`
	After    string `query:"after" doc:"Start after this entity: the \"next\" of the page before."`
	Limit    int    `query:"limit" minimum:"1" maximum:"10000" default:"10000"`
}

type entityPage struct {
	Entities records[report.EntityListing, report.Entity] `json:"entities" doc:"In the order in which they were made."`
	Total    int                                          `json:"total" doc:"The matches on all pages."`
	Next     string                                       `json:"next,omitempty" doc:"If there are more, the \"after\" of the next page."`
}

func entityScope(set *defs.Set, kind string) (defs.Scope, error) {
	scope, err := report.FindScope(set, kind)
	if err == nil && scope <= defs.ScopeWorld {
		err = fmt.Errorf("%q is no kind of entity", kind)
	}
	if err != nil {
		return 0, notFound(err)
	}
	return scope, nil
}

func (s *server) entities(ctx context.Context, in *entitiesQuery) (entityPage, error) {
	return read(ctx, s, in.At, func(w *sim.World) (entityPage, error) {
		scope, err := entityScope(w.Set(), in.Kind)
		if err != nil {
			return entityPage{}, err
		}
		matches, err := in.matches(w, scope)
		start, afterErr := in.start(w, scope, matches)
		if err := cmp.Or(err, afterErr); err != nil {
			return entityPage{}, invalid(err)
		}
		end := min(start+in.Limit, len(matches))
		page := entityPage{Total: len(matches)}
		for _, h := range matches[start:end] {
			if in.Full {
				page.Entities.full = append(page.Entities.full, report.EntityOf(w, h.Entity))
			} else {
				page.Entities.brief = append(page.Entities.brief, report.EntityListingOf(w, h.Entity))
			}
		}
		if end < len(matches) {
			page.Next = report.IDOf(w, matches[end-1])
		}
		return page, nil
	})
}

func (q *entitiesQuery) matches(w *sim.World, scope defs.Scope) ([]sim.Holder, error) {
	var owner sim.CountryID
	var location sim.ProvinceID
	var ownerErr, locationErr error
	if q.Owner != "" {
		owner, ownerErr = w.FindCountry(q.Owner)
	}
	if q.Location != "" {
		location, locationErr = w.FindProvince(q.Location)
	}
	filter, err := q.find(w, scope)
	if err := errors.Join(err, ownerErr, locationErr); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(filter.Holders(w), func(h sim.Holder) bool {
		now := w.Entity(h.Entity)
		return owner != 0 && now.Owner != owner || location != 0 && now.Location != location
	}), nil
}

// start returns where the page begins. A spawned entity's number gives its place even after it is gone.
func (q *entitiesQuery) start(w *sim.World, scope defs.Scope, matches []sim.Holder) (int, error) {
	if q.After == "" {
		return 0, nil
	}
	number := func(id string) uint64 {
		n, _ := strconv.ParseUint(id[strings.LastIndexByte(id, '/')+1:], 10, 64) // One with a name was there first.
		return n
	}
	if after := number(q.After); after > 0 {
		return sort.Search(len(matches), func(i int) bool { return number(report.IDOf(w, matches[i])) > after }), nil
	}
	h, err := report.FindHolder(w, scope, q.After)
	if i := slices.Index(matches, h); err != nil || i >= 0 {
		return i + 1, err
	}
	return 0, fmt.Errorf(`%s is not among the matches; give every page the same "tick"`, q.After)
}

type entityQuery struct {
	Kind string `path:"kind"`
	ID   string `path:"id"`
	At   moment `query:"tick"`
}

func (s *server) entity(ctx context.Context, in *entityQuery) (report.Entity, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.Entity, error) {
		scope, err := entityScope(w.Set(), in.Kind)
		if err != nil {
			return report.Entity{}, err
		}
		h, err := report.FindHolder(w, scope, in.ID)
		if err != nil {
			return report.Entity{}, notFound(err)
		}
		return report.EntityOf(w, h.Entity), nil
	})
}
