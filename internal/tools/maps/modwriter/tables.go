package modwriter

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

func (d *draft) countryFiles() []file {
	countries := series{folder: "countries"}
	for _, c := range d.politics.countries {
		table := appendText(fmt.Appendf(nil, "[country.%s]\n", key(c.ID)), "name", c.Name)
		countries.add(appendText(table, "color", c.Color))
	}
	return countries.files
}

func (d *draft) provinceFiles(progress atlas.Progress) ([]file, error) {
	provinces := series{folder: "provinces"}
	for i, province := range d.atlas.Provinces {
		if i%1024 == 0 {
			progress("writing provinces", i, len(d.atlas.Provinces))
		}
		if len(key(province.ID)) > maxKey {
			return nil, fmt.Errorf("the province ID that starts %.40q is over the limit of %d bytes; use shorter IDs", province.ID, maxKey)
		}
		table := d.provinceTable(i)
		if len(table) > maxFile {
			return nil, fmt.Errorf("the name and neighbours of province %q are over a file's limit of %d MiB", province.ID, maxFile>>20)
		}
		provinces.add(table)
	}
	return provinces.files, nil
}

func (d *draft) provinceTable(i int) []byte {
	province := &d.atlas.Provinces[i]
	table := appendText(fmt.Appendf(nil, "[province.%s]\n", key(province.ID)), "name", english(province.Name, province.Names))
	if owner := d.politics.owners[i]; owner != nobody {
		table = appendText(table, "owner", d.politics.countries[owner].ID)
	}
	table = appendText(table, "terrain", d.ground.terrains[i])
	if vars := d.provinceVars(i); len(vars) > 0 {
		table = fmt.Appendf(table, "vars = { %s }\n", strings.Join(vars, ", "))
	}
	neighbors := make([]string, len(province.Neighbors))
	for j, n := range province.Neighbors {
		neighbors[j] = quote(d.atlas.Provinces[n].ID)
	}
	return fmt.Appendf(table, "neighbors = [%s]\n", strings.Join(neighbors, ", "))
}

// provinceVars returns the entries of a province's vars table.
func (d *draft) provinceVars(i int) (entries []string) {
	for _, g := range [...]*grouping{&d.areas, &d.regions} {
		if id := g.of(i); id != "" {
			entries = append(entries, g.kind+" = "+quote(id))
		}
	}
	for v, value := range d.atlas.Provinces[i].Vars {
		if value != 0 {
			entries = append(entries, d.vars[v]+" = "+value.String())
		}
	}
	return entries
}
