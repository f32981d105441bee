package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// country is what the mod says of a tag, whether or not it owns land.
type country struct {
	file     string // within the root
	color    string
	party    string // which names it, in Hearts of Iron IV
	declared bool
}

func (w *world) country(id string) *country {
	c := w.countries[id]
	if c == nil {
		c = &country{}
		w.countries[id] = c
	}
	return c
}

// plainTag spells a tag one way, without any quotes that the syntax does not know.
func plainTag(tag string) string {
	return strings.ToUpper(printable(strings.Trim(tag, "'‘’“”")))
}

func isNobody(id string) bool {
	return strings.Trim(id, "-0") == "" || strings.EqualFold(id, "none") || strings.EqualFold(id, "null")
}

// readOwner applies a history to provinces. An owner at any date settles the world, so
// that no countries are made up for a date at which the mod has none.
func (w *world) readOwner(source, file string, nodes []pdx.Node, provinces ...int) {
	if tag, ok := w.asOf(file, nodes, "owner"); ok {
		w.own(source, tag, provinces...)
	}
	owned := func(n pdx.Node) bool { return !isNobody(value(n.Block, "owner")) }
	if len(provinces) > 0 && !w.atlas.Settled {
		w.atlas.Settled = owned(pdx.Node{Block: nodes}) || slices.ContainsFunc(nodes, owned)
	}
}

// own gives provinces to a tag, or to nobody. XXX is nobody too, unless the mod declares it.
func (w *world) own(source, tag string, provinces ...int) {
	tag = plainTag(tag)
	if isNobody(tag) || tag == "XXX" && !w.country(tag).declared {
		tag = ""
	}
	w.give(source, tag, provinces)
}

func (w *world) give(source, owner string, provinces []int) {
	for _, i := range provinces {
		w.atlas.Provinces[i].Owner, w.sources[i].owner = owner, source
	}
}

// readTags reads the lists of countries. A country's own file waits until it is known to own land.
func (w *world) readTags() {
	w.declare("common", w.file("common/countries.txt"))
	for s := range w.folder("common/country_tags") {
		w.declare("common", s)
	}
	w.declare("", w.file("setup/countries/countries.txt"))
	for s := range w.folder("common/country_definitions") {
		w.readColors(s)
	}
	w.readColors(w.file("common/countries/colors.txt"))
}

// declare reads lines such as AAA = "countries/Alpha.txt", whose paths start at dir.
func (w *world) declare(dir string, s script) {
	for _, n := range s.nodes {
		if n.IsBlock || n.Key == "" {
			continue
		}
		c := w.country(plainTag(n.Key))
		c.declared = true
		if n.Text != "" {
			c.file = strings.Clone(pdx.Join(dir, n.Text))
		}
	}
}

// readColors reads a block for each tag.
func (w *world) readColors(s script) {
	for n := range blocks(s.nodes, "") {
		c := w.country(plainTag(unscoped(n.Key)))
		c.declared, c.color = true, cmp.Or(w.color(s.name, n.Block), c.color)
	}
}

// settle takes owners from what nobody can own, and lists the countries that are left with
// land, in the order of their first provinces.
func (w *world) settle() {
	a := w.atlas
	listed := map[string]bool{}
	fileColors := map[string]string{} // many tags may share a file
	for i := range a.Provinces {
		p := &a.Provinces[i]
		if p.Owner != "" && (p.Sea || p.Impassable) {
			p.Owner = ""
			w.left.add("owners of water and of impassable land", 1)
		}
		if p.Owner != "" && !listed[p.Owner] {
			listed[p.Owner] = true
			a.Countries = append(a.Countries, w.describe(p.Owner, fileColors))
		}
	}
	a.Settled = a.Settled || len(a.Countries) > 0
}

// describe reads a country's own file, whose name serves if the localisation has no better.
func (w *world) describe(id string, fileColors map[string]string) atlas.Country {
	c := w.country(id)
	described := atlas.Country{ID: id, Color: c.color}
	if c.file != "" {
		if !leadsOut(c.file) {
			described.Name = printable(stem(c.file))
		}
		if name, ok := w.root.Find(c.file); ok && c.color == "" {
			if _, known := fileColors[name]; !known {
				fileColors[name] = w.color(name, w.parse(name).nodes)
			}
			described.Color = fileColors[name]
		}
	}
	if described.Color == "" {
		w.left.add("colours of countries, which the mod does not hold", 1)
	} else {
		w.read.add("colours of countries", 1)
	}
	return described
}

// readParties reads who rules each country of Hearts of Iron IV, where a country
// may have no name but one for each ideology.
func (w *world) readParties() {
	if _, ok := w.root.Find("history/states"); !ok {
		return
	}
	for s := range w.folder("history/countries") {
		tag, _, _ := strings.Cut(strings.ReplaceAll(stem(s.name), "-", " "), " ")
		w.country(plainTag(tag)).party = value(inside(s.nodes, "set_politics"), "ruling_party")
	}
}
