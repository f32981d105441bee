package modwriter

import "fmt"

// nameVars gives each of the source's numbers a var, and tells its name.
func (d *draft) nameVars(names nameSet) {
	for _, field := range d.atlas.Vars {
		name := names.claim(field, "map")
		d.vars = append(d.vars, name)
		d.notes.Read = append(d.notes.Read, fmt.Sprintf("%.256q as the province var %s", field, name))
	}
}

func (d *draft) varFiles() []file {
	vars := series{folder: "vars"}
	for v, name := range d.vars {
		set := 0
		for i := range d.atlas.Provinces {
			if values := d.atlas.Provinces[i].Vars; v < len(values) && values[v] != 0 {
				set++
			}
		}
		table := appendText(fmt.Appendf(nil, "[var.%s]\n", name), "name", d.atlas.Vars[v])
		if 2*set > len(d.atlas.Provinces) {
			table = append(table, "dense = true\n"...)
		}
		vars.add(table)
	}
	return vars.short()
}
