package savefile

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// This file is format 1. Files of it exist, so change no section: new data goes in
// a new one, at the end of the list, which a file may then lack.

const tagSize = 4

type section struct {
	tag  string
	code func(*coder, *snapshot.World)
}

// sections are in the order of a file. The string table is first.
var sections = [...]section{
	{"NAME", func(c *coder, _ *snapshot.World) { list(c, &c.names, footprint{1, 16}, (*coder).text) }},
	{"WRLD", (*coder).world},
	{"CTRY", func(c *coder, w *snapshot.World) { list(c, &w.Countries, footprint{7, 112}, (*coder).country) }},
	{"PROV", (*coder).provinces},
	{"WORK", func(c *coder, w *snapshot.World) { list(c, &w.Constructions, footprint{4, 56}, (*coder).construction) }},
	{"EVNT", (*coder).events},
	{"TERR", func(c *coder, w *snapshot.World) { list(c, &w.Terrains, footprint{2, 24}, (*coder).terrain) }},
}

// requiredSections is the number of sections that every file has.
const requiredSections = 6

func encodeBody(w *snapshot.World, memory uint64) ([]byte, error) {
	c := &coder{indexes: map[string]uint32{}, memory: memory}
	parts := make([][]byte, 2*len(sections))
	// Backward, since the string table is complete only after the rest.
	for i, s := range slices.Backward(sections[:]) {
		c.data = nil
		s.code(c, w)
		if i >= requiredSections && len(c.data) == 1 {
			continue // an empty list
		}
		parts[2*i], parts[2*i+1] = binary.AppendUvarint([]byte(s.tag), uint64(len(c.data))), c.data
	}
	return slices.Concat(parts...), c.err
}

func decodeBody(body []byte, memory uint64) (*snapshot.World, error) {
	w := new(snapshot.World)
	c := &coder{reading: true, memory: memory}
	next := 0
	for len(body) > 0 {
		tag := string(body[:min(len(body), tagSize)])
		length, size := binary.Uvarint(body[len(tag):])
		if size <= 0 || length > uint64(len(body)-tagSize-size) {
			return nil, fmt.Errorf("the save is malformed: section %q is cut short", tag)
		}
		i := slices.IndexFunc(sections[:], func(s section) bool { return s.tag == tag })
		if i < 0 {
			// To skip it would lose it at the next save.
			return nil, fmt.Errorf("the save has a section %q that this release does not know: it needs a newer Cadastre", tag)
		}
		if i < next || i > next && next < requiredSections {
			return nil, fmt.Errorf("the save is malformed: section %q is out of place", tag)
		}
		body = body[tagSize+size:]
		c.data, body, next = body[:length], body[length:], i+1
		sections[i].code(c, w)
		if len(c.data) > 0 {
			c.fail(fmt.Errorf("%d bytes are left over", len(c.data)))
		}
		if c.err != nil {
			return nil, fmt.Errorf("the save is malformed: section %q: %w", tag, c.err)
		}
	}
	if next < requiredSections {
		return nil, fmt.Errorf("the save is malformed: section %q is missing", sections[next].tag)
	}
	return w, nil
}

func (c *coder) world(w *snapshot.World) {
	unsigned(c, &w.Seed)
	signed(c, &w.Date)
	signed(c, &w.Tick)
	c.text(&w.Halted)
	list(c, &w.Mods, footprint{2, 32}, func(c *coder, m *snapshot.Mod) {
		c.text(&m.ID)
		c.text(&m.Version)
	})
	c.quantities(&w.Vars)
}

func (c *coder) terrain(t *snapshot.Terrain) {
	c.name(&t.ID)
	c.flag(&t.Sea)
}

func (c *coder) country(country *snapshot.Country) {
	c.text(&country.ID)
	c.text(&country.Name)
	unsigned(c, &country.Color)
	c.flag(&country.AI)
	c.quantities(&country.Goods)
	c.modifiers(&country.Modifiers)
	c.quantities(&country.Vars)
}

func (c *coder) provinces(w *snapshot.World) {
	var position uint32
	list(c, &w.Provinces, footprint{10, 184}, func(c *coder, p *snapshot.Province) {
		position++
		c.text(&p.ID)
		c.text(&p.Name)
		unsigned(c, &p.Owner)
		c.name(&p.Terrain)
		signed(c, &p.Development)
		c.neighbors(&p.Neighbors, position)
		list(c, &p.Buildings, footprint{2, 24}, func(c *coder, b *snapshot.Building) {
			c.name(&b.ID)
			signed(c, &b.Level)
		})
		c.modifiers(&p.Modifiers)
		c.quantities(&p.Goods)
		c.quantities(&p.Vars)
	})
}

// neighbors codes each as a step from the last, since steps are small and repeat.
func (c *coder) neighbors(neighbors *[]uint32, last uint32) {
	list(c, neighbors, footprint{1, 4}, func(c *coder, neighbor *uint32) {
		step := int32(*neighbor - last)
		signed(c, &step)
		last += uint32(step)
		if c.reading {
			*neighbor = last
		}
	})
}

func (c *coder) quantities(quantities *[]snapshot.Quantity) {
	list(c, quantities, footprint{2, 24}, func(c *coder, q *snapshot.Quantity) {
		c.name(&q.ID)
		signed(c, &q.Value)
	})
}

func (c *coder) modifiers(modifiers *[]snapshot.Modifier) {
	list(c, modifiers, footprint{3, 24}, func(c *coder, m *snapshot.Modifier) {
		c.name(&m.ID)
		signed(c, &m.Stacks)
		signed(c, &m.Days)
	})
}

func (c *coder) construction(work *snapshot.Construction) {
	unsigned(c, &work.Province)
	c.name(&work.Building)
	signed(c, &work.Days)
	c.quantities(&work.Paid)
}

func (c *coder) events(w *snapshot.World) {
	list(c, &w.Delayed, footprint{5, 32}, (*coder).pending)
	list(c, &w.Choices, footprint{5, 32}, (*coder).pending)
	list(c, &w.Rolls, footprint{4, 32}, func(c *coder, r *snapshot.Rolls) {
		c.name(&r.Rule)
		c.holder(&r.Holder)
		unsigned(c, &r.Count)
	})
}

func (c *coder) pending(p *snapshot.Pending) {
	c.name(&p.Event)
	c.holder(&p.Holder)
	signed(c, &p.Days)
	unsigned(c, &p.Previous)
}

func (c *coder) holder(h *snapshot.Holder) {
	unsigned(c, &h.Scope)
	unsigned(c, &h.Number)
}
