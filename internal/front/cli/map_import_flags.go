package cli

import (
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/geojson"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/paradox"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// geoJSONFlags mean nothing to a map folder.
var geoJSONFlags = []string{"id-field", "name-field", "owner-field", "terrain-field", "sea", "var", "snap"}

type mapImport struct {
	out, date string
	countries int
	wrap      bool
	snap      float64
	sea       []string
	// file and folder are the options for each kind of source. checkFlags completes them.
	file   geojson.Options
	folder paradox.Options
}

func (m *mapImport) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&m.out, "out", "", "write the mod to the new folder `DIR`")
	flags.StringVar(&m.file.IDField, "id-field", "", "GeoJSON: the `PROPERTY` with a province's ID, or \"\" to number them (default: the feature's id, else the id property)")
	flags.StringVar(&m.file.NameField, "name-field", "", "GeoJSON: the `PROPERTY` with a province's name (default: name)")
	flags.StringVar(&m.file.OwnerField, "owner-field", "", "GeoJSON: the `PROPERTY` with a province's country")
	flags.StringVar(&m.file.TerrainField, "terrain-field", "", "GeoJSON: the `PROPERTY` with a province's terrain")
	flags.StringArrayVar(&m.sea, "sea", nil, "GeoJSON: which features are sea, as `PROPERTY=VALUE,...`")
	flags.StringArrayVar(&m.file.VarFields, "var", nil, "GeoJSON: keep the number in `PROPERTY` as a province var; repeat for more")
	flags.Float64Var(&m.snap, "snap", 0, "GeoJSON: link outlines that run within `DISTANCE`, in the file's units; 0 for never (default: from the map)")
	flags.StringVar(&m.date, "date", "", "Paradox: read the history as of `DATE`, such as 1444.11.11 (default: undated entries only)")
	flags.IntVar(&m.countries, "countries", 0, "grow `N` countries, in place of a history's too (default: one for every 50 provinces)")
	flags.BoolVar(&m.wrap, "wrap", false, "join the left and right edges (default: as wrap_x says, else not)")
}

func (m *mapImport) checkFlags(cmd *cobra.Command, source string) error {
	flags := cmd.Flags()
	switch {
	case m.out == "":
		return usagef("import needs --out, with a new folder for the mod")
	case flags.Changed("countries") && m.countries < 1:
		return usagef("--countries must be at least 1")
	case flags.Changed("countries") && flags.Changed("owner-field"):
		return usagef("--countries grows countries and --owner-field reads them; give only one")
	}
	m.file.Wrap, m.folder.Wrap = m.wrap, m.wrap
	m.folder.NoWrap = flags.Changed("wrap") && !m.wrap
	if !isFolder(source) {
		return m.checkFileFlags(cmd, source)
	}
	if i := slices.IndexFunc(geoJSONFlags, flags.Changed); i >= 0 {
		return usagef("--%s is for a GeoJSON file, and %q is a folder", geoJSONFlags[i], source)
	}
	if flags.Changed("date") {
		var ok bool
		if m.folder.Date, ok = pdx.ParseDate(strings.TrimSpace(m.date)); !ok {
			return usagef("--date needs a year, a month and a day, such as 1444.11.11, and %q is not that", m.date)
		}
	}
	return nil
}

func (m *mapImport) checkFileFlags(cmd *cobra.Command, source string) error {
	flags := cmd.Flags()
	for _, name := range []string{"name-field", "owner-field", "terrain-field"} {
		if flag := flags.Lookup(name); flag.Changed && flag.Value.String() == "" {
			return usagef("--%s needs the name of a property", name)
		}
	}
	for i, field := range m.file.VarFields {
		if field == "" {
			return usagef("--var needs the name of a property")
		}
		if slices.Contains(m.file.VarFields[:i], field) {
			return usagef("--var names %q twice", field)
		}
	}
	switch {
	case flags.Changed("date"):
		return usagef("--date is for the folder of a Paradox-style mod, and %q is not a folder", source)
	case m.snap < 0 || math.IsNaN(m.snap) || math.IsInf(m.snap, 0):
		return usagef("--snap must be a distance of 0 or more, in the file's units")
	case flags.Changed("snap"):
		m.file.Snap = &m.snap
	}
	m.file.Numbered = flags.Changed("id-field") && m.file.IDField == ""
	return m.checkSea()
}

// checkSea reads each --sea. They add up, so they must name one property.
func (m *mapImport) checkSea() error {
	for _, written := range m.sea {
		field, list, _ := strings.Cut(written, "=")
		values := strings.Split(list, ",")
		for i := range values {
			values[i] = strings.TrimSpace(values[i])
		}
		switch field = strings.TrimSpace(field); {
		case field == "" || slices.Contains(values, ""):
			return usagef("--sea needs a property and its values, such as type=ocean,lake, and %q is not that", written)
		case m.file.SeaField != "" && m.file.SeaField != field:
			return usagef("--sea takes one property, and names both %q and %q", m.file.SeaField, field)
		}
		m.file.SeaField, m.file.SeaValues = field, append(m.file.SeaValues, values...)
	}
	return nil
}
