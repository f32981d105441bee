package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// lastDate leaves room for the longest timer, and as long again to play.
const lastDate = math.MaxInt32 - 2*defs.MaxDays

// Validate refuses, saying where, whatever no world could hold under any mods.
//
// Holdings may be in any order. A province may have several constructions, and a
// holder several choices for one event, since all but one may be dormant.
func (w *World) Validate() error {
	v := validator{World: w}
	return cmp.Or(
		within("date", int64(w.Date), 0, lastDate),
		// The first day is never before the year 0.
		within("tick", w.Tick, 0, int64(w.Date)),
		distinct(&v, "mod", w.Mods, func(m *Mod) string { return m.ID }),
		distinct(&v, "country", w.Countries, func(c *Country) string { return c.ID }),
		distinct(&v, "province", w.Provinces, func(p *Province) string { return p.ID }),
		distinct(&v, "terrain", w.Terrains, func(t *Terrain) string { return t.ID }),
		v.quantities("world variable", w.Vars),
		each("country", w.Countries, func(c *Country) string { return c.ID }, v.country),
		each("province", w.Provinces, func(p *Province) string { return p.ID }, v.province),
		v.borders(),
		each("construction of", w.Constructions, func(c *Construction) string { return c.Building }, v.construction),
		each("delayed event", w.Delayed, func(p *Pending) string { return p.Event }, v.pending),
		each("choice for", w.Choices, func(p *Pending) string { return p.Event }, v.pending),
		v.rolls(),
	)
}

type validator struct {
	*World
	// folded is reused from list to list.
	folded []string
}

func within(what string, value, lowest, highest int64) error {
	if value < lowest || value > highest {
		return fmt.Errorf("%s is %d, not from %d to %d", what, value, lowest, highest)
	}
	return nil
}

// each checks every item, and names the first that fails.
func each[T any](what string, items []T, id func(*T) string, check func(*T) error) error {
	for i := range items {
		if id(&items[i]) == "" {
			return fmt.Errorf("%s \"\" (entry %d): the ID is empty", what, i+1)
		}
		if err := check(&items[i]); err != nil {
			return fmt.Errorf("%s %q (entry %d): %w", what, id(&items[i]), i+1, err)
		}
	}
	return nil
}

// distinct refuses an ID that is empty, or that is there twice in any case.
func distinct[T any](v *validator, what string, items []T, id func(*T) string) error {
	// Comparing pairs beats a map for what one holder has.
	const few = 16
	var seen map[string]bool
	if len(items) > few {
		seen = make(map[string]bool, len(items))
	}
	v.folded = v.folded[:0]
	for i := range items {
		folded := ident.Fold(id(&items[i]))
		switch {
		case folded == "":
			return fmt.Errorf("%s \"\" (entry %d): the ID is empty", what, i+1)
		case seen[folded] || slices.Contains(v.folded, folded):
			return fmt.Errorf("%s %q is listed twice", what, id(&items[i]))
		case seen != nil:
			seen[folded] = true
		default:
			v.folded = append(v.folded, folded)
		}
	}
	return nil
}

func (v *validator) quantities(what string, list []Quantity) error {
	return distinct(v, what, list, func(q *Quantity) string { return q.ID })
}

func (v *validator) modifiers(list []Modifier) error {
	id := func(m *Modifier) string { return m.ID }
	return cmp.Or(distinct(v, "modifier", list, id), each("modifier", list, id, func(m *Modifier) error {
		return cmp.Or(within("stacks", int64(m.Stacks), 1, defs.MaxLevel), within("days", int64(m.Days), 0, defs.MaxDays))
	}))
}

func (v *validator) country(c *Country) error {
	return cmp.Or(
		within("color", int64(c.Color), 0, 0xffffff),
		v.quantities("good", c.Goods), v.modifiers(c.Modifiers), v.quantities("variable", c.Vars),
	)
}

func (v *validator) province(p *Province) error {
	id := func(b *Building) string { return b.ID }
	return cmp.Or(
		within("owner", int64(p.Owner), 0, int64(len(v.Countries))),
		v.neighbors(p.Neighbors),
		distinct(v, "building", p.Buildings, id),
		each("building", p.Buildings, id, func(b *Building) error { return within("level", int64(b.Level), 1, defs.MaxLevel) }),
		v.quantities("good", p.Goods), v.modifiers(p.Modifiers), v.quantities("variable", p.Vars),
	)
}

func (v *validator) neighbors(list []uint32) error {
	for i, neighbor := range list {
		if err := within("a neighbor", int64(neighbor), 1, int64(len(v.Provinces))); err != nil {
			return err
		}
		if i > 0 && neighbor <= list[i-1] {
			return fmt.Errorf("neighbor %d follows %d; they must ascend", neighbor, list[i-1])
		}
	}
	return nil
}

// borders passes over a neighbour that is out of range, which province reports.
func (v *validator) borders() error {
	for i := range v.Provinces {
		p, here := &v.Provinces[i], uint32(i+1)
		for _, neighbor := range p.Neighbors {
			if neighbor == here {
				return fmt.Errorf("province %q borders itself", p.ID)
			}
			if neighbor == 0 || int64(neighbor) > int64(len(v.Provinces)) {
				continue
			}
			other := &v.Provinces[neighbor-1]
			if _, found := slices.BinarySearch(other.Neighbors, here); !found {
				return fmt.Errorf("province %q borders %q, which does not border it", p.ID, other.ID)
			}
		}
	}
	return nil
}

// timer checks the days that are left. A world that halted in the middle of a
// tick may hold what was due that day.
func (v *validator) timer(days int32) error {
	if v.Halted != "" {
		return within("days", int64(days), 0, defs.MaxDays)
	}
	return within("days", int64(days), 1, defs.MaxDays)
}

func (v *validator) construction(c *Construction) error {
	return cmp.Or(v.holder(Holder{defs.ScopeProvince, c.Province}), v.timer(c.Days), v.quantities("paid good", c.Paid))
}

func (v *validator) pending(p *Pending) error {
	return cmp.Or(v.holder(p.Holder), v.timer(p.Days), within("previous owner", int64(p.Previous), 0, int64(len(v.Countries))))
}

func (v *validator) holder(h Holder) error {
	switch h.Scope {
	case defs.ScopeProvince:
		return within("province", int64(h.Number), 1, int64(len(v.Provinces)))
	case defs.ScopeCountry:
		return within("country", int64(h.Number), 1, int64(len(v.Countries)))
	case defs.ScopeWorld:
		return within("the world's number", int64(h.Number), 0, 0)
	}
	return fmt.Errorf("there is no scope %d", h.Scope)
}

func (v *validator) rolls() error {
	seen := make(map[Rolls]bool, len(v.Rolls))
	return each("rolls of", v.Rolls, func(r *Rolls) string { return r.Rule }, func(r *Rolls) error {
		key := Rolls{Rule: ident.Fold(r.Rule), Holder: r.Holder}
		if seen[key] {
			return errors.New("they are listed twice for one holder")
		}
		seen[key] = true
		return v.holder(r.Holder)
	})
}
