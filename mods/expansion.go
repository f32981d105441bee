package mods

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

//go:embed expansions
var embeddedExpansions embed.FS

// expansions are in load order, so each requires only earlier ones.
var expansions = []string{"diplomacy", "warfare", "science", "society", "dynasties"}

// Expansion returns the named expansions of [Base], with those that they require, in load
// order. They are "diplomacy", "warfare", "science", "society" and "dynasties", or "all".
func Expansion(names ...string) ([]fs.FS, error) {
	wanted := map[string]bool{}
	for _, name := range names {
		id := ident.Fold(name)
		if id != "all" && !slices.Contains(expansions, id) {
			hint := cmp.Or(suggest.Hint(name, slices.Values(expansions)), "; there are "+strings.Join(expansions, ", ")+", or all")
			return nil, fmt.Errorf("no expansion named %q%s", name, hint)
		}
		wanted[id] = true
	}
	var found []fs.FS
	for _, id := range slices.Backward(expansions) {
		if wanted[id] || wanted["all"] {
			folder, err := fs.Sub(embeddedExpansions, "expansions/"+id)
			if err != nil {
				return nil, err
			}
			found = slices.Insert(found, 0, folder)
			for _, required := range manifest.Summarize(folder).Requires {
				wanted[required] = true
			}
		}
	}
	return found, nil
}
