package paradox

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// nature is what lists say of a province, as a set of bits.
type nature uint8

const (
	sea nature = 1 << iota
	lake
	impassable
)

// mapLists are the keys of default.map that list provinces.
var mapLists = map[string]nature{
	"sea_starts":           sea,
	"sea_zones":            sea,
	"river_provinces":      sea,
	"major_rivers":         sea,
	"lakes":                sea | lake,
	"impassable_seas":      sea | impassable,
	"impassable_mountains": impassable,
	"impassable_terrain":   impassable,
	"impassable":           impassable,
	"wasteland":            impassable,
	"wastelands":           impassable,
}

// climateLists is where Europa Universalis IV keeps its wasteland.
var climateLists = map[string]nature{"impassable": impassable}

func (n nature) mark(p *atlas.Province) {
	p.Sea = p.Sea || n&sea != 0
	p.Lake = p.Lake || n&lake != 0
	p.Impassable = p.Impassable || n&impassable != 0
}

// span is the provinces numbered first to last.
type span struct{ first, last int64 }

// readLists marks the water and the impassable provinces of default.map and the climate file.
func (s *source) readLists(defs *definitions) {
	s.markLists(s.settings, mapLists, defs)
	for _, n := range s.settings.nodes {
		if n.Key == "" && !n.IsBlock {
			s.notes.Add("values outside any list, skipped", s.settings.cite(n.Text, n.Line))
		}
		// The sea_zones of an ocean_region count zones, not provinces.
		for _, inner := range n.Block {
			if _, listed := mapLists[foldID(inner.Key)]; listed && (n.Key != "ocean_region" || foldID(inner.Key) != "sea_zones") {
				s.notes.Add("lists inside another block, skipped", s.settings.cite(inner.Key, inner.Line))
			}
		}
	}
	if slices.ContainsFunc(s.settings.nodes, func(n pdx.Node) bool { return n.Key == "uninhabitable" && len(n.Block) > 0 }) {
		s.passedOver = append(s.passedOver, "uninhabitable in "+s.settings.name+", which is land that can be crossed")
	}
	if file := s.locate(climatePart); file != "" {
		if climate, err := s.readScript(file); err != nil {
			s.notes.Remark(err.Error())
		} else {
			s.markLists(climate, climateLists, defs)
		}
	}
}

func (s *source) markLists(c *script, lists map[string]nature, defs *definitions) {
	spans := map[nature][]span{}
	var keys []string
	for i, n := range c.nodes {
		kind, listed := lists[n.Key]
		if !listed {
			continue
		}
		ids, spanned, problem := parseList(n, c.nodes[i+1:])
		if problem != "" {
			s.notes.Add(problem, c.cite(n.Key, n.Line))
		}
		if len(ids)+len(spanned) > 0 && !slices.Contains(keys, n.Key) {
			keys = append(keys, n.Key)
		}
		spans[kind] = append(spans[kind], spanned...)
		for _, id := range ids {
			if index, ok := defs.find(id.Text); ok {
				kind.mark(&defs.provinces[index])
			} else {
				s.notes.Add("listed provinces that are not defined, skipped", c.cite(id.Text, id.Line))
			}
		}
	}
	for kind, list := range spans {
		if list = merge(list); len(list) == 0 {
			continue
		}
		for i := range defs.provinces {
			if number, err := strconv.ParseInt(defs.provinces[i].ID, 10, 64); err == nil && covers(list, number) {
				kind.mark(&defs.provinces[i])
			}
		}
	}
	if len(keys) > 0 {
		s.read = append(s.read, fmt.Sprintf("%s from %s", strings.Join(keys, ", "), c.name))
	}
}

// parseList reads an entry as either IDs or one span, or says which kind of fault it has.
func parseList(n pdx.Node, following []pdx.Node) (ids []pdx.Node, spans []span, problem string) {
	const (
		braces = "lists with a brace missing or to spare, skipped; write them as lakes = { 1 2 3 }"
		ranges = "ranges that are not two numbers with the lower first, skipped; write RANGE { 5 9 }, or use LIST"
	)
	if !n.IsBlock {
		// Early Crusader Kings II gives the first sea, and all later provinces are seas too.
		first, err := strconv.ParseInt(n.Text, 10, 64)
		switch {
		case n.Key != "sea_starts" || err != nil || len(following) > 0 && following[0].Key == "":
			return nil, nil, braces
		case first <= 0:
			return nil, nil, ""
		}
		return nil, []span{{first, math.MaxInt64}}, ""
	}
	ids = n.Block
	if slices.ContainsFunc(ids, func(id pdx.Node) bool { return id.IsBlock }) {
		return nil, nil, braces
	}
	// Crusader Kings II writes its ranges without the word.
	ranged := strings.EqualFold(n.Text, "range") || n.Key == "sea_zones" && n.Text == "" && len(ids) == 2
	if !ranged || len(ids) == 0 {
		return ids, nil, ""
	}
	first, errFirst := strconv.ParseInt(ids[0].Text, 10, 64)
	last, errLast := strconv.ParseInt(ids[len(ids)-1].Text, 10, 64)
	switch {
	case n.Text == "" && errFirst != nil && errLast != nil:
		return ids, nil, ""
	case len(ids) > 2 || errFirst != nil || errLast != nil || first > last:
		return nil, nil, ranges
	}
	return nil, []span{{first, last}}, ""
}

// merge sorts spans and joins those that overlap.
func merge(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	var merged []span
	for _, s := range spans {
		if n := len(merged) - 1; n >= 0 && s.first <= merged[n].last {
			merged[n].last = max(merged[n].last, s.last)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

func covers(merged []span, number int64) bool {
	i, _ := slices.BinarySearchFunc(merged, number, func(s span, n int64) int { return cmp.Compare(s.last, n) })
	return i < len(merged) && merged[i].first <= number
}
