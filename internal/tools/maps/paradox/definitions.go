package paradox

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

const (
	// placeholderID is the ID of the black row with which the games start a table.
	placeholderID = "0"
	// endID marks the row that ends a table.
	endID = "-1"
	// fifthField holds the name in most games, and the type in Hearts of Iron IV.
	fifthField = 4
	// seventhField holds the terrain in Hearts of Iron IV, after true or false for the coast.
	seventhField = 6
	// maxDefinitions bounds the memory that a table takes.
	maxDefinitions = 1_000_000
)

// rgb is a colour as 0xRRGGBB.
type rgb uint32

func (c rgb) String() string { return fmt.Sprintf("%d;%d;%d", c>>16, c>>8&0xff, c&0xff) }

// definitions are the provinces that a table names. Both maps give indices into provinces.
type definitions struct {
	provinces []atlas.Province
	colors    map[rgb]int
	ids       map[string]int // by foldID
}

func foldID(id string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r - 'A' + 'a'
		}
		return r
	}, id)
}

// find returns the index of the province that another file refers to, by its ID or its colour.
func (d *definitions) find(id string) (int, bool) {
	i, ok := d.ids[foldID(id)]
	if !ok {
		i, ok = d.ids[strings.TrimLeft(id, "0")]
	}
	if !ok {
		if c, hex := parseHexID(id); hex {
			i, ok = d.colors[c]
		}
	}
	return i, ok
}

// layout says which column holds what, with -1 for none.
type layout struct {
	id, name, kind, owner, terrain int
	color                          [3]int
}

var plainLayout = layout{id: 0, color: [3]int{1, 2, 3}, name: -1, kind: -1, owner: -1, terrain: -1}

// headerLayout reads r as a header, if it is one.
func headerLayout(r row) (layout, bool) {
	l := layout{color: [3]int{r.column("red", "r"), r.column("green", "g"), r.column("blue", "b")}}
	if min(l.color[0], l.color[1], l.color[2]) < 0 {
		return l, false
	}
	l.id = max(0, r.column("id", "provinceid", "provid", "province", "provinces"))
	l.name = r.column("name", "provincename")
	l.kind = r.column("type", "provincetype", "kind")
	l.owner = r.column("owner")
	l.terrain = r.column("terrain", "provinceterrain", "terraintype")
	return l, true
}

// findLayout returns the columns of a table, and the line of its header or 0.
func findLayout(path, text string) (l layout, header int) {
	l = plainLayout
	total, typed := 0, 0
	for r := range rows(path, text) {
		if total == 0 && header == 0 {
			if found, ok := headerLayout(r); ok {
				l, header = found, r.line
				continue
			}
		}
		if l.numbers(r) == len(l.color) && !r.comment() {
			total++
			if _, _, known := parseKind(r.field(fifthField)); known {
				typed++
			}
		}
	}
	// Headers call the fifth field "x" or nothing, so its values tell what it is.
	if l.color == plainLayout.color && l.id == 0 && l.name != fifthField && l.kind != fifthField && l.owner != fifthField && l.terrain != fifthField {
		if l.kind < 0 && typed*2 > total {
			l.kind = fifthField
		} else if l.name < 0 {
			l.name = fifthField
		}
	}
	return l, header
}

// numbers counts the colour fields of r that are numbers.
func (l layout) numbers(r row) int {
	count := 0
	for _, column := range l.color {
		if _, err := strconv.ParseFloat(r.field(column), 64); err == nil {
			count++
		}
	}
	return count
}

func (l layout) parseColor(r row) (rgb, error) {
	var c rgb
	for i, part := range [...]string{"red", "green", "blue"} {
		text := r.whole(l.color[i])
		value, err := strconv.ParseUint(text, 10, 8)
		if err != nil {
			return 0, r.errorf("the %s of province %s is %s; write a whole number from 0 to 255", part, pdx.Quote(r.whole(l.id)), pdx.Quote(text))
		}
		c = c<<8 | rgb(value)
	}
	return c, nil
}

func parseKind(text string) (sea, lake, known bool) {
	switch strings.ToLower(text) {
	case "sea", "ocean", "water":
		return true, false, true
	case "lake", "lakes":
		return true, true, true
	}
	return false, false, strings.EqualFold(text, "land")
}

func (s *source) readDefinitions() (*definitions, error) {
	path, notes := s.root.Path(s.table), &s.notes
	text, warning, err := s.root.Text(s.table)
	if err != nil {
		return nil, err
	}
	notes.Remark(warning)
	const skipped = "rows that define no province, skipped"
	l, header := findLayout(path, text)
	d := &definitions{colors: map[rgb]int{}, ids: map[string]int{}}
	lines := map[rgb]int{}
	var broken error // from a row that is forgiven only if no definition follows it
	for r := range rows(path, text) {
		id := r.whole(l.id)
		if r.line == header || r.comment() || id == endID {
			continue
		}
		if id == "" || l.numbers(r) == 0 {
			notes.Add(skipped, r.place())
			continue
		}
		if broken != nil {
			return nil, broken
		}
		color, err := l.parseColor(r)
		if err != nil {
			if l.numbers(r) == len(l.color) {
				return nil, err
			}
			broken = err
			notes.Add(skipped, r.place())
			continue
		}
		if id == placeholderID && color == 0 {
			continue
		}
		index, repeated := d.ids[foldID(id)]
		if other, taken := d.colors[color]; taken && (!repeated || other != index) {
			return nil, r.errorf("province %s has the colour %v, as does province %s on line %d; give one of them another colour, here and in the picture, or delete its row",
				pdx.Quote(id), color, pdx.Quote(d.provinces[other].ID), lines[color])
		}
		if len(d.colors) == maxDefinitions {
			return nil, r.errorf("more than the limit of %d definitions; delete the rows that the picture does not use", maxDefinitions)
		}
		if repeated {
			notes.Add("repeated IDs, whose colours make one province under the first row's name", pdx.Quote(id)+" at "+r.place())
		} else {
			index = len(d.provinces)
			d.ids[foldID(id)] = index
			d.provinces = append(d.provinces, l.province(r, notes))
		}
		d.colors[color], lines[color] = index, r.line
	}
	if len(d.provinces) > 0 {
		s.read = append(s.read, fmt.Sprintf("provinces from %s and %s", filepath.Base(path), filepath.Base(s.picture)))
		if slices.ContainsFunc(d.provinces, func(p atlas.Province) bool { return p.Terrain != "" }) {
			s.read = append(s.read, "terrain from "+filepath.Base(path))
		}
		return d, nil
	}
	if broken != nil {
		return nil, broken
	}
	return nil, fmt.Errorf("%s: no province is defined; write one a line as ID;red;green;blue;name, or name the columns id, red, green and blue in a header", path)
}

func (l layout) terrainOf(r row) string {
	word := r.field(l.terrain)
	if coast := r.field(seventhField - 1); l.terrain < 0 && l.kind == fifthField && l.name != seventhField && l.owner != seventhField &&
		(strings.EqualFold(coast, "true") || strings.EqualFold(coast, "false")) {
		word = r.field(seventhField)
	}
	if word == "x" || strings.EqualFold(word, "unknown") { // the games' fillers
		return ""
	}
	return word
}

func (l layout) province(r row, notes *pdx.Warnings) atlas.Province {
	p := atlas.Province{ID: r.whole(l.id), Name: r.field(l.name), Owner: r.field(l.owner), Terrain: l.terrainOf(r)}
	if p.Name == "x" { // the games' filler
		p.Name = ""
	}
	kind, known := r.field(l.kind), false
	if p.Sea, p.Lake, known = parseKind(kind); !known && kind != "" {
		notes.Add("types other than land, sea and lake, taken as land", pdx.Quote(kind)+" at "+r.place())
	}
	return p
}
