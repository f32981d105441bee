package mods

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

var bonuses = listOf(newRecord("a bonus",
	key("id", identifier, func(b *defs.Bonus) *string { return &b.ID }),
	key("stat", reference[defs.StatID](defs.KindStat), func(b *defs.Bonus) *defs.StatID { return &b.Stat }).must(),
	key("add", anyAmount, func(b *defs.Bonus) **defs.Script { return &b.Value }).unless(func(b *defs.Bonus) bool { return b.Percent }),
	key("percent", anyAmount, func(b *defs.Bonus) **defs.Script { return &b.Value }).unless(func(b *defs.Bonus) bool { return !b.Percent }),
	key("on", choice(defs.OnSelf, "self", "neighbors", "owner"), func(b *defs.Bonus) *defs.Reach { return &b.On }),
	key("when", condition, func(b *defs.Bonus) **defs.Script { return &b.When }),
	key("group", word, func(b *defs.Bonus) *string { return &b.Group }),
).checked(checkBonus).codec()).then(distinctIDs)

func checkBonus(l *loader, v *tree.Value, b *defs.Bonus) {
	add, percent := v.Get("add"), v.Get("percent")
	if add != nil && percent != nil {
		l.errorf(lastPatched(percent, add).KeySpan, "a bonus has add or percent, not both; write two bonuses")
	} else if add == nil && percent == nil && !v.Incomplete {
		l.errorf(v.Span, `a bonus needs the key "add" or "percent"`)
	}
	b.Percent = percent != nil
	if b.Stat == 0 || l.rule.broken {
		return
	}
	stat := l.definition(defs.KindStat, uint16(b.Stat))
	switch {
	case l.rule.scope == defs.ScopeCountry:
		if b.On == defs.OnNeighbors {
			l.errorf(v.Get("on").Span, "only a province has neighbors, but this bonus comes from a country")
		}
		b.On = defs.OnSelf
	case stat.Scope == defs.ScopeCountry:
		if b.On == defs.OnNeighbors {
			l.errorf(v.Get("on").Span, "neighbors are provinces, but %s is a country stat", stat.ID())
		}
		b.On = defs.OnOwner
	}
}

// whereElse says where first is, to someone who is looking at here.
func whereElse(first, here tree.Span) string {
	if first.File == here.File {
		return fmt.Sprintf("on line %d", first.Line())
	}
	return fmt.Sprintf("by the mod %s at %s", first.File.Mod, first)
}

// distinctIDs reports two bonuses or options of one list that have the same id.
func distinctIDs[V any](l *loader, v *tree.Value, list []V) ([]V, bool) {
	seen := map[string]*tree.Value{}
	for _, item := range v.Items {
		id := item.Get("id")
		if id == nil || id.Kind != tree.String {
			continue
		}
		if first := seen[ident.Fold(id.Text)]; first != nil {
			l.errorf(id.Span, "the id %q is already used %s", id.Text, whereElse(first.Span, id.Span))
		} else {
			seen[ident.Fold(id.Text)] = id
		}
	}
	return list, true
}
