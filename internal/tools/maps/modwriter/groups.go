package modwriter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// groupKind declares a kind of group, given its name and what it is called.
const groupKind = `[entity.%[1]s]
name = "%[2]s"
expected = { country = 0 }
data = { marker = false }

[var.%[1]s]
name = "%[2]s"
type = "%[1]s"
inverse = "%[1]s_provinces"
`

const areaRegion = `[var.area_region]
name = "Region"
scope = "area"
type = "region"
inverse = "region_areas"
`

// grouping is the areas or the regions, as entities that provinces refer to.
type grouping struct {
	// kind names the entity and the var.
	kind   string
	groups []atlas.Group
	// ids has the ID of each group, and members that of each province's group or "".
	ids, members []string
}

func makeGrouping(kind string, groups []atlas.Group, provinces int, names nameSet, notes *Notes) grouping {
	g := grouping{kind: kind, groups: groups}
	if len(groups) == 0 {
		return g
	}
	for _, name := range []string{kind, kind + "s", kind + "_provinces", "area_region", "region_areas"} {
		names.own[name] = 1
	}
	g.members = make([]string, provinces)
	taken := idSet{}
	var renamed []string
	for _, group := range groups {
		id := group.ID
		// Numbers are the IDs of spawned entities, and a long ID is cut.
		if strings.Trim(fmt.Sprintf("%.*s", longestID, id), "0123456789") == "" {
			id = kind + "_" + id
		}
		if id = taken.claim(id, 2); id != group.ID {
			renamed = append(renamed, id)
		}
		g.ids = append(g.ids, id)
		for _, i := range group.Provinces {
			g.members[i] = id
		}
	}
	notes.warn(kind+"s whose IDs are numbers, too long or another's, and that got another ID", renamed)
	return g
}

// of returns the ID of a province's group, or "".
func (g *grouping) of(province int) string {
	if g.members == nil {
		return ""
	}
	return g.members[province]
}

// tables returns a table for each group. Those of areas name their regions, if within has any.
func (g *grouping) tables(title string, within []string) []file {
	if len(g.ids) == 0 {
		return nil
	}
	s := series{folder: g.kind + "s"}
	s.add(fmt.Appendf(nil, groupKind, g.kind, title))
	if slices.ContainsFunc(within, func(region string) bool { return region != "" }) {
		s.add([]byte(areaRegion))
	}
	for i, group := range g.groups {
		name := english(group.Name, group.Names)
		if name == "" {
			name = group.ID
		}
		table := appendText(fmt.Appendf(nil, "[%s.%s]\n", g.kind, key(g.ids[i])), "name", name)
		if within != nil && within[i] != "" {
			table = fmt.Appendf(table, "vars = { area_region = %s }\n", quote(within[i]))
		}
		s.add(table)
	}
	return s.files
}

func (d *draft) groupFiles() []file {
	within := make([]string, len(d.areas.ids))
	for r, region := range d.regions.groups {
		for _, area := range region.Areas {
			within[area] = d.regions.ids[r]
		}
	}
	return append(d.areas.tables("Area", within), d.regions.tables("Region", nil)...)
}
