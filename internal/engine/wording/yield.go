package wording

import (
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// yields tells what some levels of an item give their holder. The first parameter is its level.
func (t *teller) yields(item defs.Building, scope defs.Scope, holder binding, levels fixed.Num) (effects []Effect) {
	defer t.aside()()
	t.this = holder
	flows := func(kind string, amounts []defs.Amount, scale fixed.Num) {
		for _, flow := range amounts {
			if x := t.definition(defs.KindGood, int64(flow.Good)); !x.hidden {
				effects = append(effects, t.scaled(x, kind, flow.Value, scale, "", " a month"))
			}
		}
	}
	flows("produces", item.Produces, levels)
	flows("consumes", item.Consumes, levels.Neg())
	for _, b := range item.Bonuses {
		if x := t.definition(defs.KindStat, int64(b.Stat)); !x.hidden {
			effects = append(effects, t.bonus(x, b, scope, levels))
		}
	}
	return effects
}

// scaled tells an amount of something, with its unit before the name and the rest after it.
func (t *teller) scaled(x thing, kind string, amount *defs.Script, scale fixed.Num, unit, rest string) Effect {
	n, ok := t.number(root(amount))
	if !ok {
		return x.effect(kind, "Changes "+x.name+rest)
	}
	n = n.Mul(scale)
	e := x.effect(kind, signed(n)+unit+" "+x.name+rest)
	e.Amount = &n
	return e
}

func (t *teller) bonus(stat thing, b defs.Bonus, scope defs.Scope, scale fixed.Num) Effect {
	unit, reach, rule := "", t.reach(b, scope), t.set.Stats.Get(b.Stat)
	if b.Percent {
		unit = "%"
	}
	var when []string
	if b.Where != nil {
		back := t.aside()
		t.this = t.anyItem("")
		when = append(when, t.provided("where", root(b.Where)))
		back()
	}
	if b.When != nil {
		when = append(when, t.provided("while", root(b.When)))
	}
	rest := ""
	if rule.Pays != 0 && !b.Percent {
		rest = " a month"
	}
	for _, words := range append([]string{reach}, when...) {
		if words != "" {
			rest += " " + words
		}
	}
	if b.Group != "" {
		rest += " (does not stack)"
	}
	e := t.scaled(stat, "bonus", b.Value, scale, unit, rest)
	e.Percent, e.Target, e.When = b.Percent, reach, strings.Join(when, " ")
	return e
}

// provided tells a condition after a conjunction.
func (t *teller) provided(conjunction string, n *script.Node) string {
	if f := t.fact(n, true); f.told() {
		return conjunction + " " + f.holds
	}
	return sometimes
}

// reach tells where a bonus from this, which has a scope, applies. It is "" for the plain case.
func (t *teller) reach(b defs.Bonus, scope defs.Scope) string {
	source, stat := t.partyOf(holderType(scope), t.this), t.set.Stats.Get(b.Stat).Scope
	whose := "its "
	if source.you {
		whose = "your "
	}
	reached, name := scope, ""
	switch v := t.set.Vars.Get(b.Var); b.On {
	case defs.OnSelf:
	case defs.OnOwner:
		if reached, whose = defs.ScopeCountry, "the owner's "; source.known && t.w.Tables[scope].Owner[state.Row(source.raw)] == t.you {
			whose = "your "
		}
	case defs.OnNeighbors:
		name = "neighbouring " + t.plural(holderType(scope))
	case defs.OnLocation:
		reached, name = defs.ScopeProvince, "its location"
	case defs.OnList:
		reached, name = b.List, "each of "+whose+t.plural(holderType(b.List))
	case defs.OnInverse:
		reached, name = v.Scope, whose+spaced(v.Inverse)
	case defs.OnVar:
		if reached, name = v.Type.Scope, whose+t.definition(defs.KindVar, int64(b.Var)).name; v.Keyed {
			reached = v.Key.Scope
			name = whose + t.plural(v.Key) + " under " + t.definition(defs.KindVar, int64(b.Var)).name
		}
	}
	preposition := "for "
	if stat == defs.ScopeProvince {
		preposition = "in "
	}
	switch many := t.plural(holderType(stat)); {
	case stat == defs.ScopeWorld || name == "" && (stat == reached || stat == defs.ScopeCountry):
		return ""
	case stat == reached:
		return preposition + name
	case name != "":
		return preposition + "the " + many + " of " + name
	case reached == defs.ScopeWorld:
		return preposition + "all " + many
	case stat == defs.ScopeProvince && reached > defs.ScopeWorld:
		return "in its location"
	default:
		return preposition + "each of " + whose + many
	}
}
