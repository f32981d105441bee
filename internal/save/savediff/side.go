package savediff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

type field struct{ name, id string }

// fields is all that one holder has, as text.
type fields map[field]string

func (f fields) lookUp(key field) *string {
	if value, ok := f[key]; ok {
		return &value
	}
	return nil
}

// text leaves out an empty value.
func (f fields) text(name, value string) {
	if value != "" {
		f[field{name: name}] = value
	}
}

func (f fields) quantities(name string, list []snapshot.Quantity) {
	for _, q := range list {
		f[field{name, q.ID}] = q.Value.String()
	}
}

func (f fields) modifiers(list []snapshot.Modifier) {
	for _, m := range list {
		lasts := "permanent"
		if m.Days != 0 {
			lasts = inDays(m.Days) + " left"
		}
		f[field{"modifiers", m.ID}] = fmt.Sprintf("x%d, %s", m.Stacks, lasts)
	}
}

// side is one of the worlds, indexed for comparing.
type side struct {
	*snapshot.World
	countries, provinces []string
	// records are those of the world's lists, by holder.
	records map[snapshot.Holder]map[field][]string
	// due has the delayed events of each day, in order.
	due map[int32][]string
}

func newSide(w *snapshot.World) *side {
	s := &side{World: w, records: map[snapshot.Holder]map[field][]string{}, due: map[int32][]string{}}
	for i := range w.Countries {
		s.countries = append(s.countries, w.Countries[i].ID)
	}
	for i := range w.Provinces {
		s.provinces = append(s.provinces, w.Provinces[i].ID)
	}
	for _, c := range w.Constructions {
		var paid []string
		for _, q := range c.Paid {
			paid = append(paid, ", paid "+q.ID+" "+q.Value.String())
		}
		slices.Sort(paid)
		s.record(snapshot.Holder{Scope: defs.ScopeProvince, Number: c.Province}, field{name: "constructions"},
			c.Building+" in "+inDays(c.Days)+strings.Join(paid, ""))
	}
	for _, p := range slices.SortedFunc(slices.Values(w.Delayed), func(a, b snapshot.Pending) int {
		return cmp.Or(cmp.Compare(a.Days, b.Days), cmp.Compare(w.CountryID(a.Previous), w.CountryID(b.Previous)))
	}) {
		s.record(p.Holder, field{"delayed", p.Event}, s.pending(p))
	}
	for _, p := range w.Delayed {
		s.due[p.Days] = append(s.due[p.Days], strings.TrimSpace(p.Event+" for "+p.Holder.Scope.String()+" "+w.HolderID(p.Holder)))
	}
	for _, p := range w.Choices {
		s.record(p.Holder, field{"choices", p.Event}, s.pending(p))
	}
	for _, r := range w.Rolls {
		s.record(r.Holder, field{"rolls", r.Rule}, fmt.Sprint(r.Count))
	}
	return s
}

func (s *side) pending(p snapshot.Pending) string {
	if p.Previous == 0 {
		return "in " + inDays(p.Days)
	}
	return "in " + inDays(p.Days) + ", previous owner " + s.CountryID(p.Previous)
}

func (s *side) record(h snapshot.Holder, f field, value string) {
	if s.records[h] == nil {
		s.records[h] = map[field][]string{}
	}
	s.records[h][f] = append(s.records[h][f], value)
}

// recorded starts a holder's fields with its records.
func (s *side) recorded(scope defs.Scope, number int) fields {
	f := fields{}
	for key, values := range s.records[snapshot.Holder{Scope: scope, Number: uint32(number)}] {
		f[key] = strings.Join(values, "; ")
	}
	return f
}

func (s *side) world() fields {
	f := s.recorded(defs.ScopeWorld, 0)
	f.text("seed", fmt.Sprint(s.Seed))
	f.text("date", s.Date.String())
	f.text("tick", fmt.Sprint(s.Tick))
	f.text("halted", s.Halted)
	for _, m := range s.Mods {
		f[field{"mods", m.ID}] = m.Version
	}
	f.quantities("vars", s.Vars)
	return f
}

func (s *side) country(i int) fields {
	c, f := &s.Countries[i], s.recorded(defs.ScopeCountry, i+1)
	f.text("name", c.Name)
	f.text("color", fmt.Sprintf("#%06x", c.Color))
	f.text("ai", fmt.Sprint(c.AI))
	f.quantities("goods", c.Goods)
	f.modifiers(c.Modifiers)
	f.quantities("vars", c.Vars)
	return f
}

func (s *side) province(i int) fields {
	p, f := &s.Provinces[i], s.recorded(defs.ScopeProvince, i+1)
	f.text("name", p.Name)
	f.text("owner", s.CountryID(p.Owner))
	f.text("terrain", p.Terrain)
	f.text("development", p.Development.String())
	for _, neighbor := range p.Neighbors {
		f[field{"neighbors", s.provinces[neighbor-1]}] = "true"
	}
	for _, b := range p.Buildings {
		f[field{"buildings", b.ID}] = fmt.Sprint(b.Level)
	}
	f.quantities("goods", p.Goods)
	f.modifiers(p.Modifiers)
	f.quantities("vars", p.Vars)
	return f
}
