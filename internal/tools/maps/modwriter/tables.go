package modwriter

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// fileSize is where a new file starts: small enough for any editor.
const fileSize = 512 << 10

// The loader's limits.
const (
	maxKey       = 256
	maxFile      = 8 << 20
	maxContent   = 256 << 20
	maxValues    = 16_000_000
	maxCountries = 65_000
)

const world = `# This mod's provinces take the place of a generated map. The seed still supplies
# whatever terrain, development, goods and buildings they leave out.
[generate]
map = false
`

// tables returns the mod's TOML files.
func tables(mod Mod, name string, a *atlas.Atlas, p *politics, progress atlas.Progress) ([]file, error) {
	// A province is a table, a name, an owner or a terrain, and a list.
	if values := 4*int64(mod.Provinces) + 2*int64(mod.Links+mod.Countries) + 2; values > maxValues {
		return nil, fmt.Errorf("%d provinces and %d links are more than a mod's %d values can hold; merge some provinces", mod.Provinces, mod.Links, maxValues)
	}
	countries, provinces := series{folder: "countries"}, series{folder: "provinces"}
	for _, c := range p.countries {
		countries.add(fmt.Appendf(nil, "[country.%s]\nname = %s\n", key(c.id), quote(c.name)))
	}
	for i, province := range a.Provinces {
		if i%1024 == 0 {
			progress("writing provinces", i, len(a.Provinces))
		}
		if len(key(province.ID)) > maxKey {
			return nil, fmt.Errorf("the province ID that starts %.40q is over the limit of %d bytes; use shorter IDs", province.ID, maxKey)
		}
		table := provinceTable(a, i, p)
		if len(table) > maxFile {
			return nil, fmt.Errorf("the name and neighbours of province %q are over a file's limit of %d MiB", province.ID, maxFile>>20)
		}
		provinces.add(table)
	}
	files := slices.Concat([]file{
		{"mod.toml", fmt.Appendf(nil, "id = %s\nname = %s\nversion = \"1.0.0\"\n", quote(mod.ID), quote(name))},
		{"world.toml", []byte(world)},
	}, countries.files, provinces.files)
	size := 0
	for _, f := range files {
		if size += len(f.data); size > maxContent || len(f.data) > maxFile {
			return nil, fmt.Errorf("%s is over the limit of %d MiB for a file or %d MiB for a mod; use shorter IDs and names", f.path, maxFile>>20, maxContent>>20)
		}
	}
	return files, nil
}

func provinceTable(a *atlas.Atlas, i int, p *politics) []byte {
	province := &a.Provinces[i]
	table := fmt.Appendf(nil, "[province.%s]\n", key(province.ID))
	if province.Name != "" {
		table = fmt.Appendf(table, "name = %s\n", quote(province.Name))
	}
	switch {
	case !province.Sea:
		table = fmt.Appendf(table, "owner = %s\n", quote(p.countries[p.owners[i]].id))
	case province.Lake || slices.ContainsFunc(province.Neighbors, func(n int) bool { return !a.Provinces[n].Sea }):
		table = append(table, "terrain = \"shallows\"\n"...)
	default:
		table = append(table, "terrain = \"ocean\"\n"...)
	}
	neighbors := make([]string, len(province.Neighbors))
	for j, n := range province.Neighbors {
		neighbors[j] = quote(a.Provinces[n].ID)
	}
	return fmt.Appendf(table, "neighbors = [%s]\n", strings.Join(neighbors, ", "))
}

// series is the numbered files of one folder, which load in the order written.
type series struct {
	folder string
	files  []file
}

func (s *series) add(table []byte) {
	if last := len(s.files) - 1; last >= 0 && len(s.files[last].data)+len(table) < fileSize {
		s.files[last].data = append(append(s.files[last].data, '\n'), table...)
		return
	}
	s.files = append(s.files, file{fmt.Sprintf("%s/%04d.toml", s.folder, len(s.files)+1), table})
}

// key returns an ID as one part of a TOML key.
func key(id string) string {
	if id != "" && ident.Valid("_"+id) {
		return id
	}
	return quote(id)
}

// quote returns text as a TOML string. It escapes whatever an editor would hide or
// a terminal obey, which is more than TOML asks for.
func quote(text string) string {
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted = utf8.AppendRune(append(quoted, '\\'), r)
		case unicode.IsPrint(r):
			quoted = utf8.AppendRune(quoted, r)
		case r > 0xffff:
			quoted = fmt.Appendf(quoted, `\U%08X`, r)
		default:
			quoted = fmt.Appendf(quoted, `\u%04X`, r)
		}
	}
	return string(append(quoted, '"'))
}
