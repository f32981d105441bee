package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// lastDate leaves room for the longest timer, and as long again to play.
const lastDate = math.MaxInt32 - 2*defs.MaxDays

var errNoID = errors.New("the ID is empty")

// Validate refuses, saying where, whatever no world could hold under any mods.
func (w *World) Validate() error {
	v := validator{World: w, folded: make([]int64, len(w.Names)), lastIn: make([]int, len(w.Names))}
	first := make(map[string]int64, len(w.Names))
	for n, name := range slices.Backward(w.Names) {
		name = ident.Fold(name)
		first[name] = cmp.Or(first[name], int64(n))
		v.folded[n] = first[name]
	}
	err := cmp.Or(
		within("date", int64(w.Date), 0, lastDate),
		// The first day is never before the year 0.
		within("tick", w.Tick, 0, int64(w.Date)),
		distinct("mod", len(w.Mods), func(n int) string { return w.Mods[n-1].ID }),
		within("the number of scopes", int64(len(w.Scopes)), 0, MaxScopes),
		distinct("scope", len(w.Scopes), func(n int) string { return w.Scopes[n-1].ID }),
	)
	for _, s := range w.Scopes {
		if err == nil {
			err = v.scope(s)
		}
	}
	if err != nil {
		return err
	}
	err = cmp.Or(w.borders(), w.entities())
	for _, s := range w.Scopes {
		for i := range s.Columns {
			if check := s.Columns[i].Check; err == nil && check != nil {
				err = check(w, s)
			}
		}
	}
	return err
}

type validator struct {
	*World
	// folded has one cell for all the names that differ only in case.
	folded []int64
	// lastIn says, by folded name, in which of the lists it was last seen.
	lastIn []int
	lists  int
	sorted []int
}

func within(what string, value, lowest, highest int64) error {
	if value < lowest || value > highest {
		return fmt.Errorf("%s is %d, not from %d to %d", what, value, lowest, highest)
	}
	return nil
}

// distinct refuses an ID that is empty, or that is there twice in any case.
func distinct(what string, rows int, id func(row int) string) error {
	seen := make(map[string]struct{}, rows)
	for row := range between(1, rows) {
		if id(row) == "" {
			return fmt.Errorf("%s \"\" (entry %d): %w", what, row, errNoID)
		}
		if seen[ident.Fold(id(row))] = struct{}{}; len(seen) < row {
			return fmt.Errorf("%s %q is listed twice", what, id(row))
		}
	}
	return nil
}

func (v *validator) scope(s *Scope) error {
	ids := s.Column(ID)
	if ids != nil {
		if err := distinct(s.ID, s.Rows, ids.Text); err != nil {
			return err
		}
	}
	for i := range s.Columns {
		c := &s.Columns[i]
		for row := 1; row <= s.Rows && (c.Required || !c.Empty()); row++ {
			switch err := v.cell(c, row); {
			case err == nil:
			case ids != nil:
				return fmt.Errorf("%s %q (entry %d): %w", s.ID, ids.Text(row), row, err)
			case c.In != InWorld:
				return fmt.Errorf("world %w", err)
			default:
				return err
			}
		}
	}
	return nil
}

func (v *validator) cell(c *Column, row int) error {
	lowest, highest := c.Min, c.Max
	switch c.Form {
	case Number, Text:
		return nil
	case List:
		return v.list(c, row)
	case Any, Anyone:
		return v.value(c, c.Value(row))
	case Flag:
		highest = 1
	case Definition:
		if c.Required && c.Int(row) == 0 {
			return errNoID
		}
		highest = int64(len(v.Names) - 1)
	case Holder:
		lowest, highest = Bit(c.Required), int64(v.Scopes[c.Scope].Rows)
	case Days:
		// A world that halted in the middle of a tick may hold what was due that day.
		lowest, highest = Bit(c.Required && v.Halted == ""), defs.MaxDays
	case Color:
		highest = 0xffffff
	}
	if n := c.Int(row); n < lowest || n > highest {
		return within(cmp.Or(c.Noun, c.Name), n, lowest, highest)
	}
	return nil
}

func (v *validator) value(c *Column, value Value) error {
	switch {
	case c.Refers && value.Form != 0 && (value.Form < Definition || value.N == 0):
		return fmt.Errorf("%s must be a holder or a definition", c.Name)
	case value.Form == Holder && int(value.Of) >= len(v.Scopes):
		return fmt.Errorf("there is no scope %d", value.Of)
	case value.Form == Holder && value.Of == uint32(defs.ScopeWorld):
		if c.Form == Any {
			return fmt.Errorf("%s cannot be the world", c.Name)
		}
		return within("the world's number", value.N-1, 0, 0)
	case value.Form == Holder:
		return within(v.Scopes[value.Of].ID, value.N, Bit(c.Form == Anyone), int64(v.Scopes[value.Of].Rows))
	case c.Form == Anyone || value.Form > Holder || value.Form == 0 && c.Required:
		return fmt.Errorf("%s has no type that it could have", c.Name)
	case value.Form == Flag:
		return within(c.Name, value.N, 0, 1)
	case value.Form == Definition && value.Of == 0:
		return fmt.Errorf("the kind of %s is empty", c.Name)
	case value.Form == Definition:
		return within(c.Name, value.N, 0, int64(len(v.Names)-1))
	}
	return nil
}

func (v *validator) list(c *Column, row int) error {
	first, last := c.Span(row)
	for item := first; item <= last; item++ {
		for i := range c.Columns {
			if err := v.cell(&c.Columns[i], item); err != nil {
				return fmt.Errorf("%s (entry %d): %w", v.label(c, item), item-first+1, err)
			}
		}
	}
	if first >= last || c.Key == 0 || c.Repeats || c.Field == Neighbors {
		return nil
	}
	if c.ByDefinition() {
		v.lists++
		for item := first; item <= last; item++ {
			seen := &v.lastIn[v.folded[c.Cell(item, 0)]]
			if *seen == v.lists {
				return fmt.Errorf("%s is listed twice", v.label(c, item))
			}
			*seen = v.lists
		}
		return nil
	}
	v.sorted = slices.AppendSeq(v.sorted[:0], c.Of(row))
	slices.SortFunc(v.sorted, func(a, b int) int { return v.compareKeys(c, a, b) })
	for i, item := range v.sorted[1:] {
		if v.compareKeys(c, v.sorted[i], item) == 0 {
			return fmt.Errorf("%s is listed twice for one holder", v.label(c, item))
		}
	}
	return nil
}

func (v *validator) compareKeys(c *Column, a, b int) int {
	for i := range c.Columns {
		x, y := c.Columns[i].Value(a), c.Columns[i].Value(b)
		order := cmp.Or(cmp.Compare(x.Form, y.Form), cmp.Compare(x.Of, y.Of))
		if order == 0 && x.Form == Definition {
			x.N, y.N = v.folded[x.N], v.folded[y.N]
		}
		if order == 0 && i < c.Key {
			order = cmp.Compare(x.N, y.N)
		}
		if order != 0 {
			return order
		}
	}
	return 0
}

// label names an item by its first definition.
func (v *validator) label(c *Column, item int) string {
	noun := cmp.Or(c.Noun, c.Name)
	if i := slices.IndexFunc(c.Items, func(f *Field) bool { return f.Form == Definition }); i >= 0 {
		return fmt.Sprintf("%s %q", noun, get(v.Names, int(max(0, c.Cell(item, i)))))
	}
	return noun
}

// entities refuses an ID that a spawn could give again.
func (w *World) entities() error {
	spawned, counts := w.Own(Spawned), map[string]int64{}
	for item := range spawned.All() {
		counts[ident.Fold(w.Names[spawned.Cell(item, 0)])] = spawned.Cell(item, 1)
	}
	for _, s := range w.Scopes[defs.ScopeWorld+1:] {
		ids, count := s.Column(ID), counts[ident.Fold(s.ID)]
		for row := range s.All() {
			if id := ids.Text(row); strings.Trim(id, "0123456789") == "" {
				if n, err := strconv.ParseInt(id, 10, 64); err != nil || id[0] == '0' || n > count {
					return fmt.Errorf("%s %q (entry %d): an ID of digits must be from 1 to the number spawned, which is %d", s.ID, id, row, count)
				}
			}
		}
	}
	return nil
}

func (w *World) borders() error {
	ids, all := w.Provinces().Column(ID), w.Provinces().Column(Neighbors)
	for p := range w.Provinces().All() {
		list := all.Ints(p)
		for i := 1; i < len(list); i++ {
			if list[i] <= list[i-1] {
				return fmt.Errorf("province %q (entry %d): neighbor %d follows %d; they must ascend", ids.Text(p), p, list[i], list[i-1])
			}
		}
	}
	for p, item := range all.Each() {
		other := int(all.Cell(item, 0))
		if other == p {
			return fmt.Errorf("province %q borders itself", ids.Text(p))
		}
		if _, found := slices.BinarySearch(all.Ints(other), int64(p)); !found {
			return fmt.Errorf("province %q borders %q, which does not border it", ids.Text(p), ids.Text(other))
		}
	}
	return nil
}
