package savefile

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// This file is format 1. Files of it exist, so change no section. Whatever the
// first seven cannot say goes in TABL, which describes itself.

const tagSize = 4

type section struct {
	tag  string
	code func(*coder)
}

// sections are in the order of a file. The string table is first.
var sections = [...]section{
	{"NAME", (*coder).stringTable},
	{"WRLD", (*coder).header},
	{"CTRY", func(c *coder) { c.holders(c.world.Countries(), footprint{7, 112}, countryFields) }},
	{"PROV", func(c *coder) { c.holders(c.world.Provinces(), footprint{10, 184}, provinceFields) }},
	{"WORK", func(c *coder) { c.own(snapshot.Constructions) }},
	{"EVNT", func(c *coder) { c.own(snapshot.Delayed, snapshot.Choices, snapshot.Rolls) }},
	{"TERR", func(c *coder) { c.own(snapshot.Terrains) }},
	{"TABL", (*coder).tables},
}

var (
	countryFields  = []*snapshot.Field{snapshot.ID, snapshot.Name, snapshot.Colors, snapshot.AI, snapshot.Stocks, snapshot.Modifiers, snapshot.Vars}
	provinceFields = []*snapshot.Field{
		snapshot.ID, snapshot.Name, snapshot.Owner, snapshot.Terrain, snapshot.Development, snapshot.Neighbors,
		snapshot.Buildings, snapshot.Modifiers, snapshot.TradeGoods, snapshot.Vars,
	}
	worldFields = []*snapshot.Field{snapshot.Vars, snapshot.Constructions, snapshot.Delayed, snapshot.Choices, snapshot.Rolls, snapshot.Terrains}
	// fixedFields has, by scope, the fields of the sections before TABL.
	fixedFields = [...][]*snapshot.Field{provinceFields, countryFields, worldFields}

	// fixedItems says how many parts the items of those lists have there, and their footprint.
	fixedItems = map[*snapshot.Field]struct {
		parts int
		size  footprint
	}{
		snapshot.Neighbors: {1, footprint{1, 4}}, snapshot.Buildings: {2, footprint{2, 24}}, snapshot.Modifiers: {3, footprint{3, 24}},
		snapshot.Stocks: {2, footprint{2, 24}}, snapshot.TradeGoods: {2, footprint{2, 24}}, snapshot.Vars: {2, footprint{2, 24}},
		snapshot.Paid: {2, footprint{2, 24}}, snapshot.Terrains: {2, footprint{2, 24}}, snapshot.Constructions: {4, footprint{4, 56}},
		snapshot.Delayed: {4, footprint{5, 32}}, snapshot.Choices: {4, footprint{5, 32}}, snapshot.Rolls: {3, footprint{4, 32}},
	}
)

// requiredSections is the number of sections that every file has.
const requiredSections = 6

func encodeBody(w *snapshot.World, memory uint64) ([]byte, error) {
	c := &coder{world: w, indexes: make([]int64, len(w.Names)), memory: memory}
	parts := make([][]byte, 2*len(sections))
	// Backward, since the string table is complete only after the rest.
	for i, s := range slices.Backward(sections[:]) {
		c.data = nil
		s.code(c)
		if i >= requiredSections && len(c.data) <= 1 {
			continue // an empty list
		}
		parts[2*i], parts[2*i+1] = binary.AppendUvarint([]byte(s.tag), uint64(len(c.data))), c.data
	}
	return slices.Concat(parts...), c.err
}

func decodeBody(body []byte, memory uint64) (*snapshot.World, error) {
	w := snapshot.New()
	c := &coder{reading: true, world: w, memory: memory}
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
		sections[i].code(c)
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

func (c *coder) stringTable() {
	if list(c, &c.names, footprint{1, 16}, (*coder).text); c.reading {
		for _, name := range c.names {
			c.indexes = append(c.indexes, c.world.Name(name))
		}
	}
}

func (c *coder) header() {
	w := c.world
	unsigned(c, &w.Seed)
	signed(c, &w.Date)
	signed(c, &w.Tick)
	c.text(&w.Halted)
	c.mods(&w.Mods)
	c.own(snapshot.Vars)
}

func (c *coder) mods(mods *[]snapshot.Mod) {
	list(c, mods, footprint{2, 32}, func(c *coder, m *snapshot.Mod) {
		c.text(&m.ID)
		c.text(&m.Version)
	})
}

func (c *coder) own(fields ...*snapshot.Field) {
	c.row(fixedLayout(&c.world.Scopes[defs.ScopeWorld].Table, fields), 1)
}

func (c *coder) holders(s *snapshot.Scope, size footprint, fields []*snapshot.Field) {
	if n := c.count(s.Rows, size); c.reading {
		s.Rows = n
		s.Reserve(n)
	}
	c.rows(fixedLayout(&s.Table, fields), s.Rows)
}

// fixedLayout leaves empty a list that does not fit, which TABL then has whole.
func fixedLayout(t *snapshot.Table, fields []*snapshot.Field) (layout []part) {
	for _, f := range fields {
		p, items := part{Column: t.Column(f)}, fixedItems[f]
		if !fits(p.Column) {
			p.Column = &snapshot.NewTable([]*snapshot.Field{f}).Columns[0]
		}
		p.items, p.size = fixedLayout(&p.Table, f.Items[:items.parts]), items.size
		layout = append(layout, p)
	}
	return layout
}

// fits reports whether the sections before TABL can say all that a column of theirs has.
func fits(c *snapshot.Column) bool {
	for i := range c.Columns {
		part := &c.Columns[i]
		if !part.Empty() && (i >= fixedItems[c.Field].parts || !fits(part)) {
			return false
		}
		for item := 1; item <= c.Rows && part.Form == snapshot.Anyone; item++ {
			if part.Value(item).Of > uint32(defs.ScopeWorld) {
				return false
			}
		}
	}
	return true
}
