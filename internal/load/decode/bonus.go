package decode

import (
	"cmp"
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

var bonuses = ListOf(NewRecord("a bonus",
	Key("id", Identifier, func(b *defs.Bonus) *string { return &b.ID }),
	Key("stat", reference[defs.StatID](defs.KindStat), func(b *defs.Bonus) *defs.StatID { return &b.Stat }).Must(),
	Key("add", anyAmount, func(b *defs.Bonus) **defs.Script { return &b.Value }).unless(func(b *defs.Bonus) bool { return b.Percent }),
	Key("percent", anyAmount, func(b *defs.Bonus) **defs.Script { return &b.Value }).unless(func(b *defs.Bonus) bool { return !b.Percent }),
	judged(dependent("on", Identifier.Shape, readReach, showReach), Text),
	Key("when", condition, func(b *defs.Bonus) **defs.Script { return &b.When }),
	dependent("where", condition.Shape, func(l *Load, v *tree.Value, b *defs.Bonus) {
		if b.Stat == 0 {
			return
		}
		scope := l.Definition(defs.KindStat, uint16(b.Stat)).Scope
		if where, ok := under(condition, func(r *Rule) { r.Scope, r.params = scope, nil }).Read(l, v); ok {
			b.Where = where
		}
	}, func(l *Load, b *defs.Bonus) JSONValue { return showScript(l, b.Where) }),
	Key("group", word, func(b *defs.Bonus) *string { return &b.Group }),
).Checked(checkBonus).Codec()).Then(distinctIDs)

func checkBonus(l *Load, v *tree.Value, b *defs.Bonus) {
	add, percent := v.Get("add"), v.Get("percent")
	if add != nil && percent != nil {
		l.Errorf(lastPatched(percent, add).KeySpan, "a bonus has add or percent, not both; write two bonuses")
	} else if add == nil && percent == nil && !v.Incomplete {
		l.Errorf(v.Span, `a bonus needs the key "add" or "percent"`)
	}
	b.Percent = percent != nil
	if b.Stat == 0 || l.Rule.broken {
		return
	}
	stat := l.Definition(defs.KindStat, uint16(b.Stat))
	switch {
	case l.Rule.Scope == defs.ScopeCountry && b.On == defs.OnOwner:
		b.On = defs.OnSelf
	case l.Rule.Scope == defs.ScopeProvince && b.On == defs.OnSelf && stat.Scope == defs.ScopeCountry:
		b.On = defs.OnOwner
	}
	// A faulty on has its own error.
	on := v.Get("on")
	if from := reached(l, b); isEntity(from) && isEntity(stat.Scope) && from != stat.Scope && !v.Incomplete && (b.On != defs.OnSelf || on == nil || ident.Fold(on.Text) == "self") {
		l.Errorf(cmp.Or(on, v.Get("stat")).Span, "this bonus reaches %s, and cannot pass on from there to %s, a stat of %s; give it an on that leads to those, or to a location or owner",
			l.scopeName(from), stat.ID(), l.scopeName(stat.Scope))
	}
	to := node{defs.KindStat, stat.Number}
	dependsOn(l, to, b.Value, cmp.Or(percent, add))
	dependsOn(l, to, b.When, v.Get("when"))
	dependsOn(l, to, b.Where, v.Get("where"))
}

// whereElse says where first is, to someone who is looking at here.
func whereElse(first, here tree.Span) string {
	if first.File == here.File {
		return fmt.Sprintf("on line %d", first.Line())
	}
	return fmt.Sprintf("by the mod %s at %s", first.File.Mod, first)
}

// distinctIDs reports two bonuses or options of one list that have the same id.
func distinctIDs[V any](l *Load, v *tree.Value, list []V) ([]V, bool) {
	seen := map[string]*tree.Value{}
	for _, item := range v.Items {
		id := item.Get("id")
		if id == nil || id.Kind != tree.String {
			continue
		}
		if first := seen[ident.Fold(id.Text)]; first != nil {
			l.Errorf(id.Span, "the id %q is already used %s", id.Text, whereElse(first.Span, id.Span))
		} else {
			seen[ident.Fold(id.Text)] = id
		}
	}
	return list, true
}
