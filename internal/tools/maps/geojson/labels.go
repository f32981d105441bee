package geojson

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// label gives a a province for each feature, with its ID, name, owner and terrain.
func (d *document) label(a *atlas.Atlas, opts Options) error {
	features := d.features
	if err := d.checkFields(opts); err != nil {
		return err
	}
	a.Provinces = make([]atlas.Province, len(features))
	holders := make(map[string]int, len(features))
	named := false
	for i, f := range features {
		p, err := f.province(opts)
		if err != nil {
			return d.errorIn(f, err)
		}
		a.Provinces[i], named = p, named || p.Name != ""
		if p.ID == "" {
			continue
		}
		if j, taken := holders[ident.Fold(p.ID)]; taken {
			line, column := d.place(features[j].offset)
			spelling := ""
			if first := a.Provinces[j].ID; first != p.ID {
				spelling = fmt.Sprintf(" as %q, and case is ignored", first)
			}
			return d.errorIn(f, fmt.Errorf(`duplicate ID %q: feature %d (line %d, column %d) has it too%s; merge the two into a MultiPolygon, choose a unique property with --id-field, or number the features with --id-field ""`,
				p.ID, features[j].number, line, column, spelling))
		}
		holders[ident.Fold(p.ID)] = i
	}
	var numbered []string
	for i, f := range features {
		if a.Provinces[i].ID != "" {
			continue
		}
		id := strconv.Itoa(f.number)
		for _, taken := holders[id]; taken; _, taken = holders[id] {
			id += "_"
		}
		a.Provinces[i].ID = id
		numbered = append(numbered, id)
	}
	warn(a, "features without an ID (see --id-field), numbered by their place in the file", numbered)
	if !named && opts.NameField == "" {
		if keys := propertyNames(features); len(keys) > 0 && !slices.Contains(keys, "name") {
			a.Warnings = append(a.Warnings, `no feature has a "name" property (see --name-field)`+advice("name", keys))
		}
	}
	return nil
}

// province reads the texts of a feature. The ID is "" if it has none.
func (f feature) province(opts Options) (p atlas.Province, err error) {
	read := func(field string, v value) string {
		if v.isObject() || v.isList() {
			err = fmt.Errorf("%q is a list or an object; make it text or a number, or choose another property", field)
		}
		// A copy lets the document be freed.
		return strings.Clone(v.String())
	}
	property := func(field string) string { return read(field, f.properties.member(field)) }
	if opts.Numbered {
		p.ID = strconv.Itoa(f.number)
	} else {
		p.ID = property(opts.IDField)
	}
	if p.ID == "" && (opts.IDField == "" || opts.IDField == "id") {
		if p.ID = read("id", f.id); p.ID == "" {
			p.ID = property("id")
		}
	}
	p.Name, p.Owner, p.Terrain = property(opts.nameField()), property(opts.OwnerField), strings.TrimSpace(property(opts.TerrainField))
	return p, err
}

// has reports whether any feature has the property, even as null.
func (d *document) has(field string) bool {
	return slices.ContainsFunc(d.features, func(f feature) bool { return f.properties.member(field).text != "" })
}

// checkFields refuses an option that names a property which no feature has.
func (d *document) checkFields(opts Options) error {
	type option struct{ flag, field string }
	options := []option{{"--name-field", opts.NameField}, {"--owner-field", opts.OwnerField}, {"--sea", opts.SeaField}, {"--terrain-field", opts.TerrainField}}
	ownID := opts.IDField == "id" && slices.ContainsFunc(d.features, func(f feature) bool { return f.id.text != "" })
	if !opts.Numbered && !ownID {
		options = slices.Insert(options, 0, option{"--id-field", opts.IDField})
	}
	for _, field := range opts.VarFields {
		options = append(options, option{"--var", field})
	}
	for _, o := range options {
		if (o.field != "" || o.flag == "--var") && !d.has(o.field) {
			return fmt.Errorf("%s: %s: no feature with a polygon has a property %q%s", d.path, o.flag, o.field, advice(o.field, propertyNames(d.features)))
		}
	}
	return nil
}

func propertyNames(features []feature) []string {
	names := map[string]bool{}
	for _, f := range features {
		for name := range f.properties.members() {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// advice suggests what to write instead of a field that is not among names.
func advice(field string, names []string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, field) }); i >= 0 {
		return fmt.Sprintf("; did you mean %q?", names[i])
	}
	if hint := suggest.Hint(field, slices.Values(names)); hint != "" {
		return hint
	}
	if len(names) == 0 {
		return "; they have no properties, so leave the flag out"
	}
	return "; choose from " + some(names)
}

// some quotes the first few names, and counts the rest.
func some(names []string) string {
	const shown = 20
	if len(names) > shown {
		return fmt.Sprintf("%.60q and %d more", names[:shown], len(names)-shown)
	}
	return fmt.Sprintf("%.60q", names)
}
