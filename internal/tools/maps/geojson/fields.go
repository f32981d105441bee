package geojson

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// markWater makes seas and lakes of the provinces that --sea picks or whose terrain is
// a word for water, and takes their owners away.
func (d *document) markWater(a *atlas.Atlas, opts Options) {
	met := make([]bool, len(opts.SeaValues))
	for i, f := range d.features {
		p := &a.Provinces[i]
		p.Sea, p.Lake = water(p.Terrain)
		if opts.SeaField != "" {
			v := f.properties.member(opts.SeaField)
			for j, wanted := range opts.SeaValues {
				if v.matches(wanted) {
					_, lake := water(wanted)
					met[j], p.Sea, p.Lake = true, true, p.Lake || lake
				}
			}
		}
		if p.Sea {
			p.Owner = ""
		}
	}
	var unmet []string
	for j, wanted := range opts.SeaValues {
		if !met[j] {
			unmet = append(unmet, wanted)
		}
	}
	if unmet == nil {
		return
	}
	held := map[string]bool{}
	for _, f := range d.features {
		if v := f.properties.member(opts.SeaField); v.isScalar() {
			held[v.String()] = true
		}
	}
	a.Warnings = append(a.Warnings, fmt.Sprintf("--sea: no feature's %q is among %q; the values are %s", opts.SeaField, unmet, some(slices.Sorted(maps.Keys(held)))))
}

// matches reports whether v is what someone typed, in any case and any spelling of a number.
func (v value) matches(typed string) bool {
	typed = strings.TrimSpace(typed)
	if v.isNull() {
		return typed == "null"
	}
	if strings.EqualFold(strings.TrimSpace(v.String()), typed) {
		return true
	}
	if v.kind() != "number" {
		return false
	}
	have, err := strconv.ParseFloat(v.text, 64)
	want, typedErr := strconv.ParseFloat(typed, 64)
	return err == nil && typedErr == nil && have == want
}

// water reads a terrain by its last word, so that "deep_ocean" is water and "sea cliffs" is not.
func water(terrain string) (sea, lake bool) {
	words := strings.FieldsFunc(strings.ToLower(terrain), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 || slices.Contains([]string{"sand", "dune", "dry", "no", "non", "not"}, words[0]) {
		return false, false
	}
	switch strings.TrimSuffix(words[len(words)-1], "s") {
	case "lake", "reservoir", "freshwater":
		return true, true
	case "sea", "ocean", "water", "marine", "gulf", "bay", "strait":
		return true, false
	}
	return false, false
}

// readVars gives each province the numbers in the named properties.
func (d *document) readVars(a *atlas.Atlas, fields []string) error {
	for _, field := range fields {
		if !slices.Contains(a.Vars, field) {
			a.Vars = append(a.Vars, field)
		}
	}
	count := len(a.Vars)
	if count == 0 {
		return nil
	}
	numbers := make([]fixed.Num, count*len(d.features))
	for i := range a.Provinces {
		a.Provinces[i].Vars = numbers[i*count : (i+1)*count : (i+1)*count]
	}
	for j, field := range a.Vars {
		var blank []string
		for i, f := range d.features {
			v := f.properties.member(field)
			text := strings.TrimSpace(v.String())
			if text == "" {
				if !a.Provinces[i].Sea {
					blank = append(blank, strconv.Quote(a.Provinces[i].ID))
				}
				continue
			}
			n, err := numberOf(text)
			if err != nil {
				return d.errorAt(v.offset, fmt.Errorf("feature %d: --var %q: %w", f.number, field, err))
			}
			a.Provinces[i].Vars[j] = n
		}
		warn(a, fmt.Sprintf("land provinces with no %q, given 0", field), blank)
	}
	return nil
}

// numberOf reads a decimal, rounded to the five places that the game keeps.
func numberOf(text string) (fixed.Num, error) {
	if n, err := fixed.Parse(text); err == nil {
		return n, nil
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil && f == 0 || strings.Trim(text, "0123456789+-.eE") != "" {
		return 0, fmt.Errorf("%.40q is not a number; write it like 1234.5, with no separators or unit, or write null", text)
	}
	n, err := fixed.Parse(strconv.FormatFloat(f, 'f', 5, 64))
	if err != nil {
		return 0, fmt.Errorf("%.40s is out of range; numbers reach about ±%d, so use a larger unit", text, fixed.Max.Int())
	}
	return n, nil
}

// account says which properties were read and which were passed over.
func (d *document) account(a *atlas.Atlas, opts Options) {
	unused := propertyNames(d.features)
	note := func(what, field string) {
		if field != "" && d.has(field) {
			a.Read = append(a.Read, fmt.Sprintf("%s from %q", what, field))
			unused = slices.DeleteFunc(unused, func(name string) bool { return name == field })
		}
	}
	switch {
	case opts.Numbered:
		a.Read = append(a.Read, "IDs from each feature's place in the file")
	case opts.IDField != "":
		note("IDs", opts.IDField)
	case slices.ContainsFunc(d.features, func(f feature) bool { return f.id.isNull() }):
		note("IDs", "id")
	}
	note("names", opts.nameField())
	note("owners", opts.OwnerField)
	note("seas", opts.SeaField)
	note("terrain", opts.TerrainField)
	// The writer of the mod says what became of the vars.
	unused = slices.DeleteFunc(unused, func(name string) bool { return slices.Contains(a.Vars, name) })
	if len(unused) > 0 {
		a.PassedOver = append(a.PassedOver, "the properties "+some(unused))
	}
}
