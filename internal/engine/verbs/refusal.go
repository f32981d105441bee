package verbs

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Refuse returns the verdict on a command, with a message if it is not Accepted.
// It changes nothing.
func Refuse(w *rules.World, c Command) (Verdict, string) {
	defer w.Return(w.Borrow())
	verdict := Judge(w, c)
	if verdict == Accepted {
		return verdict, ""
	}
	r, t := w.Rules, TermsOf(w, c)
	aim, _ := table[c.Verb].aim(w, c)
	aim = aim.inFull(c)
	what, items := aim.subject, r.Kinds[c.Item.Kind].Items
	country := strconv.Quote(w.Tables[defs.ScopeCountry].ID[c.Country])
	where := fmt.Sprintf("%s %q", r.Scopes[c.Scope].Name, w.Tables[c.Scope].IDOf(c.Holder))
	switch verdict {
	case NotOwner:
		return verdict, fmt.Sprintf("%s does not belong to %s", where, country)
	case NoRoute:
		message := fmt.Sprintf("%s has no route to province %q", where, w.Tables[defs.ScopeProvince].ID[c.Target])
		if w.Provinces.Impassable[c.Target] {
			message += ", which is impassable"
		}
		return verdict, message
	case Disabled:
		if c.Verb == Move {
			return verdict, fmt.Sprintf("%s cannot move: its kind has no move table", where)
		}
		if kind := &r.Kinds[c.Item.Kind]; c.Verb <= Demolish && (c.Verb != Build || !kind.CanBuild) {
			return verdict, fmt.Sprintf("the kind %s has no command %q", kind.Name, table[c.Verb].name)
		}
		return verdict, what + " is disabled"
	case Limit:
		return verdict, fmt.Sprintf("%s is at its limit of %s, counting those on order", what, LimitText(items[c.Item.ID].Limit))
	case Busy:
		id, _ := w.Ordered(c.Item.Kind, c.Holder)
		return verdict, fmt.Sprintf("%s is busy building %s", where, items[id].ID)
	case MaxLevel:
		return verdict, fmt.Sprintf("%s in %s is at its highest level, %d", what, where, items[c.Item.ID].MaxLevel)
	case Replaces:
		other := w.Obstacle(c.Holder, c.Item)
		if other == items[c.Item.ID].Replaces {
			return verdict, fmt.Sprintf("%s replaces %s, and %s has none", what, items[other].ID, where)
		}
		return verdict, fmt.Sprintf("%s has %s, which replaces %s", where, items[other].ID, what)
	case Condition:
		if i := t.outsider(); i >= 0 {
			p := &t.params[i]
			return verdict, fmt.Sprintf("%s in %s needs %s in %s, and %s is not", what, where, p.Name, p.List, w.Show(p.Type, c.Args[i]))
		}
		return verdict, fmt.Sprintf("%s in %s needs %s", what, where, rules.WhyFalse(t.Frame, t.when.Source))
	case CannotAfford:
		p := t.Lacking(c.Country, 1)
		return verdict, fmt.Sprintf("%s costs %s %s, and %s has %s", what, p.Due(t.Frame), r.Goods[p.Good].ID, country, w.Ledger.Holding(c.Country, p.Good))
	}
	return verdict, fmt.Sprintf("%s has no %s", where, aim.wanted)
}

// Unmet returns the index of the first argument that is not in its list, or -1, and the condition.
func (t Terms) Unmet() (int, *script.Program) { return t.outsider(), t.when.Source }

// LimitText spells a limit, as in "1 in the world".
func LimitText(limit defs.Limit) string {
	var parts []string
	if limit.World > 0 {
		parts = append(parts, fmt.Sprint(limit.World, " in the world"))
	}
	if limit.Country > 0 {
		parts = append(parts, fmt.Sprint(limit.Country, " in a country"))
	}
	return strings.Join(parts, " or ")
}
