package modwriter

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

const world = `# This mod's provinces take the place of a generated map. The seed still supplies
# whatever terrain, development, goods and buildings they leave out.
[generate]
map = false
`

// draft is all that has been decided about a mod before it is written.
type draft struct {
	// atlas is the source's, with what its terrains say of sea and impassable land.
	atlas *atlas.Atlas
	// base is read only for an atlas with vars or terrains.
	base           baseGame
	politics       *politics
	ground         *ground
	areas, regions grouping
	// vars has the name of each of the atlas's Vars.
	vars  []string
	notes Notes
}

func makeDraft(source *atlas.Atlas, opts Options) (d *draft, err error) {
	d = &draft{notes: Notes{
		Read: append([]string{}, source.Read...), PassedOver: append([]string{}, source.PassedOver...),
		Warnings: append([]string{}, source.Warnings...),
	}}
	d.atlas = heedTerrain(source, &d.notes)
	if d.politics, err = makePolitics(d.atlas, opts, &d.notes); err != nil {
		return nil, err
	}
	if len(source.Vars) > 0 || slices.ContainsFunc(source.Provinces, func(p atlas.Province) bool { return p.Terrain != "" }) {
		if d.base, err = readBase(); err != nil {
			return nil, err
		}
	}
	names := nameSet{own: idSet{}, base: d.base.names}
	d.areas = makeGrouping("area", source.Areas, len(source.Provinces), names, &d.notes)
	d.regions = makeGrouping("region", source.Regions, len(source.Provinces), names, &d.notes)
	d.nameVars(names)
	d.ground, err = makeGround(d.atlas, d.politics, names, &d.notes)
	return d, err
}

// files returns the mod's TOML files.
func (d *draft) files(mod Mod, name string, progress atlas.Progress) ([]file, error) {
	if d.values(mod) > maxValues {
		return nil, fmt.Errorf("%d provinces and %d links are more than a mod's %d values can hold; merge some provinces", mod.Provinces, mod.Links, maxValues)
	}
	provinces, err := d.provinceFiles(progress)
	if err != nil {
		return nil, err
	}
	content := slices.Concat([]file{
		{"mod.toml", fmt.Appendf(nil, "id = %s\nname = %s\nversion = \"1.0.0\"\n", quote(mod.ID), quote(name))},
		{"world.toml", []byte(world)},
	}, d.ground.files(d.base.rules), d.varFiles(), d.groupFiles(), d.countryFiles(), provinces)
	if err := checkSize(content); err != nil {
		return nil, err
	}
	progress("writing names", 0, 1)
	locales, err := d.localeFiles()
	return append(content, locales...), err
}

// values returns about how many values the mod's content has.
func (d *draft) values(mod Mod) int64 {
	// A province is a table, a name, an owner or a terrain, and a list.
	n := 4*int64(mod.Provinces) + 2*int64(mod.Links) + 3*int64(mod.Countries) + 4*int64(len(d.areas.ids)+len(d.regions.ids)) + 2
	for i := range d.atlas.Provinces {
		if d.politics.owners[i] != nobody && d.ground.terrains[i] != "" {
			n++
		}
		if vars := d.provinceVars(i); len(vars) > 0 {
			n += 1 + int64(len(vars))
		}
	}
	return n
}
