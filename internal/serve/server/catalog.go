package server

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/mods"
)

// allExpansions stands for every expansion in a selection.
const allExpansions = "all"

// Catalog is what games can be made of: the base, and then the other mods in load order.
type Catalog []Mod

// Mod is an entry of a [Catalog].
type Mod struct {
	Files fs.FS
	// Expansion says that it ships with the program, and is chosen by "with".
	Expansion bool
	// On says that it is played unless a request chooses otherwise. The base always is.
	On bool
}

// NewCatalog returns base, the expansions that fit it, and the user's own mods. These are
// on, as are the expansions that with names.
func NewCatalog(base fs.FS, with []string, own []fs.FS) (Catalog, error) {
	named, err := mods.Expansion(with...)
	if err != nil {
		return nil, err
	}
	var on []string
	for _, mod := range slices.Concat(named, own) {
		on = append(on, manifest.Summarize(mod).ID)
	}
	expansions, err := mods.Expansion(allExpansions)
	catalog, baseID := Catalog{{Files: base}}, manifest.Summarize(base).ID
	for _, mod := range expansions {
		// They need the base game or a copy of it, and a mod of the user's with the same ID takes their place.
		m := manifest.Summarize(mod)
		if i := slices.Index(on, m.ID); i < len(named) && slices.Contains(m.Requires, baseID) {
			catalog = append(catalog, Mod{Files: mod, Expansion: true, On: i >= 0})
		}
	}
	for _, mod := range own {
		catalog = append(catalog, Mod{Files: mod, On: true})
	}
	return catalog, err
}

// Selection chooses mods by ID. A nil list stands for those of its sort that are on.
type Selection struct {
	With []string `json:"with,omitempty" maxItems:"1000" doc:"Expansions, or \"all\". Those that they require are added."`
	Mods []string `json:"mods,omitempty" maxItems:"1000" doc:"Other mods, among those of GET /v1/mods. Those that they require are added."`
}

func (s Selection) given() bool { return s.With != nil || s.Mods != nil }

func (c Catalog) manifests() []manifest.Summary {
	manifests := make([]manifest.Summary, len(c))
	for i, mod := range c {
		manifests[i] = manifest.Summarize(mod.Files)
	}
	return manifests
}

// Select returns the base, the chosen mods and those that they require, in the catalog's order.
func (c Catalog) Select(s Selection) ([]fs.FS, error) {
	manifests := c.manifests()
	find := func(id string) int {
		return slices.IndexFunc(manifests, func(m manifest.Summary) bool { return m.ID == ident.Fold(id) })
	}
	chosen := make([]bool, len(c))
	var choose func(i int)
	choose = func(i int) {
		if i < 0 || chosen[i] {
			return // The loader reports a requirement that is missing.
		}
		chosen[i] = true
		for _, id := range manifests[i].Requires {
			choose(find(id))
		}
	}
	all := slices.Contains(s.With, allExpansions)
	var expansions, others []string
	unreadable := false
	for i, mod := range c {
		list, ids := s.Mods, &others
		if mod.Expansion {
			list, ids = s.With, &expansions
		}
		*ids = append(*ids, manifests[i].ID)
		// One with no ID may be the one that is asked for, and the loader says what is wrong with it.
		unreadable = unreadable || manifests[i].ID == ""
		if i == 0 || mod.On && list == nil || mod.Expansion && all || manifests[i].ID == "" {
			choose(i)
		}
	}
	for _, id := range s.With {
		if id != allExpansions && !slices.Contains(expansions, ident.Fold(id)) {
			return nil, fmt.Errorf("with: there is no expansion %q; %s", id, available(expansions))
		}
		choose(find(id))
	}
	for _, id := range s.Mods {
		if find(id) < 0 && !unreadable {
			return nil, fmt.Errorf("mods: there is no mod %q; %s", id, available(others))
		}
		choose(find(id))
	}
	var files []fs.FS
	for i, mod := range c {
		if chosen[i] {
			files = append(files, mod.Files)
		}
	}
	return files, nil
}

func available(ids []string) string {
	if len(ids) == 0 {
		return "there are none"
	}
	return "there are " + strings.Join(ids, ", ")
}

// among selects those of ids that the catalog has, and with keep also the mods that are on.
func (c Catalog) among(ids []string, keep bool) Selection {
	s := Selection{With: []string{}, Mods: []string{}}
	added := false
	for i, m := range c.manifests() {
		on, named := i == 0 || c[i].On, slices.Contains(ids, m.ID)
		if added = added || named && !on; named || keep && on {
			s.Mods = append(s.Mods, m.ID)
		}
	}
	if keep && !added {
		return Selection{}
	}
	return s
}

type modList struct {
	Mods []modEntry `json:"mods" doc:"The base first."`
}

type modEntry struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Version     string   `json:"version"`
	Description string   `json:"description"`
	Requires    []string `json:"requires"`
	After       []string `json:"after"`
	Conflicts   []string `json:"conflicts"`
	Loaded      bool     `json:"loaded"`
	Expansion   bool     `json:"expansion" doc:"It is chosen by \"with\"."`
	Base        bool     `json:"base" doc:"Every game has it."`
}

func (s *server) listMods(ctx context.Context, _ *struct{}) (modList, error) {
	catalog, err := s.maker.catalog()
	if err != nil {
		return modList{}, err
	}
	loaded, err := ask(ctx, s.loop, func(g *game) ([]defs.Mod, error) { return g.world.Set().Mods, nil })
	list := modList{[]modEntry{}}
	for i, m := range catalog.manifests() {
		if m.ID != "" {
			list.Mods = append(list.Mods, modEntry{
				ID: m.ID, Name: m.Name, Version: m.Version, Description: m.Description,
				Requires: m.Requires, After: m.After, Conflicts: m.Conflicts,
				Loaded:    slices.ContainsFunc(loaded, func(mod defs.Mod) bool { return mod.ID == m.ID }),
				Expansion: catalog[i].Expansion, Base: i == 0,
			})
		}
	}
	return list, err
}
