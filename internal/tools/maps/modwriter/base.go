package modwriter

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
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

func readBase() (baseGame, error) {
	base := baseGame{names: idSet{}}
	set, _, err := mods.Load(mods.Base())
	if err != nil {
		return base, fmt.Errorf("the base game: %w", err)
	}
	for _, kind := range []defs.Kind{defs.KindTerrain, defs.KindGood, defs.KindStat, defs.KindVar, defs.KindBuilding, defs.KindModifier} {
		for _, header := range set.Headers(kind) {
			base.names[bareName(header.ID)] = 1
		}
	}
	add := func(kind defs.Kind, id, field string, script *defs.Script) {
		if script != nil && strings.Contains(script.String(), "terrain") {
			base.rules = append(base.rules, rule{string(kind), bareName(id), field, script.String()})
		}
	}
	for _, d := range set.Buildings.All() {
		for _, price := range d.Cost {
			add(defs.KindBuilding, d.ID, "cost."+bareName(set.Goods.Get(price.Good).ID), price.Value)
		}
		add(defs.KindBuilding, d.ID, "when", d.When)
	}
	for _, d := range set.Stats.All() {
		add(defs.KindStat, d.ID, "base", d.Base)
	}
	return base, nil
}

// bareName returns an ID without its mod.
func bareName(id string) string {
	_, name, _ := strings.Cut(id, ":")
	return name
}
