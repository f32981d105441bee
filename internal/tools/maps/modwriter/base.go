package modwriter

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/mods"
)

// baseGame is what the writer needs to know of the embedded game.
type baseGame struct {
	// names has those of its definitions that a script can mention.
	names idSet
	// rules are the scripts of its buildings and stats that mention terrain.
	rules []rule
}

// rule is a script in a field of a definition.
type rule struct{ kind, id, field, script string }

// definition is a table of the base game. An amount is a number or a script.
type definition struct {
	When string
	Base any
	Cost map[string]any
}

func readBase() (baseGame, error) {
	base, game := baseGame{names: idSet{}}, mods.Base()
	err := fs.WalkDir(game, ".", func(name string, _ fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "tests" || name == "locale":
			return fs.SkipDir
		case path.Ext(name) != ".toml":
			return nil
		}
		data, err := fs.ReadFile(game, name)
		if err != nil {
			return err
		}
		var tables struct{ Terrain, Good, Stat, Var, Building, Modifier map[string]definition }
		if err := toml.Unmarshal(data, &tables); err != nil {
			return fmt.Errorf("the base game's %s: %w", name, err)
		}
		for _, kind := range []map[string]definition{tables.Terrain, tables.Good, tables.Stat, tables.Var, tables.Building, tables.Modifier} {
			for id := range kind {
				base.names[ident.Fold(id)] = 1
			}
		}
		base.addRules("building", tables.Building)
		base.addRules("stat", tables.Stat)
		return nil
	})
	return base, err
}

func (b *baseGame) addRules(kind string, definitions map[string]definition) {
	for _, id := range slices.Sorted(maps.Keys(definitions)) {
		d := definitions[id]
		fields := map[string]any{"when": d.When, "base": d.Base}
		for good, amount := range d.Cost {
			fields["cost."+good] = amount
		}
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			if script, ok := fields[field].(string); ok && strings.Contains(script, "terrain") {
				b.rules = append(b.rules, rule{kind, id, field, script})
			}
		}
	}
}
