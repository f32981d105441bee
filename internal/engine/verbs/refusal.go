package systems

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
)

// Refuse returns the verdict on a command, with a message if it is not Accepted.
// It changes nothing.
func Refuse(e *Engine, c *Command) (Verdict, string) {
	defer borrowFrame(e)()
	verdict := judge(e, c)
	r, t := e.Rules, termsOf(e, c)
	country := fmt.Sprintf("%q", e.Holders[defs.ScopeCountry].ID[c.Country])
	where := "country " + country
	if c.Province != 0 {
		where = fmt.Sprintf("province %q", e.Holders[defs.ScopeProvince].ID[c.Province])
	}
	what := subject(r, c)
	switch verdict {
	case NotOwner:
		return verdict, fmt.Sprintf("%s does not belong to %s", where, country)
	case Disabled:
		return verdict, what + " is disabled"
	case Busy:
		row, _ := e.Constructions.Table.Index(c.Province)
		return verdict, fmt.Sprintf("%s is busy building %s", where, r.buildings[e.Constructions.Building[row]].id)
	case MaxLevel:
		return verdict, fmt.Sprintf("%s in %s is at its highest level, %d", what, where, r.buildings[c.Building].maxLevel)
	case Replaces:
		other := obstacle(e, c.Province, c.Building)
		if other == r.buildings[c.Building].replaces {
			return verdict, fmt.Sprintf("%s replaces %s, and %s has none", what, r.buildings[other].id, where)
		}
		return verdict, fmt.Sprintf("%s has %s, which replaces %s", where, r.buildings[other].id, what)
	case Condition:
		return verdict, fmt.Sprintf("%s in %s needs %s", what, where, whyFalse(t.f, t.when.source))
	case CannotAfford:
		p := t.lacking(c.Country, 1)
		return verdict, fmt.Sprintf("%s costs %s %s, and %s has %s", what, p.due(t.f), r.goods[p.good].id, country, e.Ledger.Holding(c.Country, p.good))
	case NothingThere:
		if c.Verb == Choose {
			what = "pending choice for " + r.events[c.Event].id
		}
		return verdict, fmt.Sprintf("%s has no %s", where, what)
	}
	return Accepted, ""
}

func subject(r *Rules, c *Command) string {
	switch c.Verb {
	case Cancel:
		return "construction"
	case Choose:
		ev := &r.events[c.Event]
		return "option " + ev.options[c.Option].id + " of " + ev.id
	case Act:
		return r.actions[c.Action].id
	}
	return r.buildings[c.Building].id
}

// Cost returns what a command would cost now, as goods and their amounts.
func Cost(e *Engine, c *Command) []Quantity {
	defer borrowFrame(e)()
	t := termsOf(e, c)
	cost := make([]Quantity, len(t.cost))
	for i := range t.cost {
		cost[i] = Quantity{ID: t.cost[i].good, Value: t.cost[i].due(t.f)}
	}
	return cost
}
