package wording

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// Unknown is the text for a command that names what does not exist.
const Unknown = "This order names something that does not exist"

// unmet is the text for a condition that cannot be told.
const unmet = "Its conditions are not met"

// Parts are the pieces of a refusal's text, for a front end that words it itself.
type Parts struct {
	// Holder is the name of what the command is about.
	Holder string `json:"holder,omitempty"`
	// Name is what is lacking, in the way or compared, and ID its definition if it has one.
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	// Relation is what must hold: "has", "lacks", or how Have must compare with Need, such as ">=".
	Relation string     `json:"relation,omitempty"`
	Need     *fixed.Num `json:"need,omitempty"`
	Have     *fixed.Num `json:"have,omitempty"`
}

// Incomplete tells which argument an action still lacks.
func Incomplete(w *rules.World, c verbs.Command) (string, Parts) {
	for i, p := range verbs.Params(w, c) {
		if c.Given>>i&1 == 0 {
			return "Choose the " + spaced(p.Name), Parts{Name: spaced(p.Name)}
		}
	}
	return Unknown, Parts{}
}

// Refusal tells why a command has a verdict other than Accepted.
func Refusal(w *rules.World, c verbs.Command, verdict verbs.Verdict) (string, Parts) {
	defer w.Return(w.Borrow())
	t := newTeller(w, c)
	where := t.show(holderType(c.Scope), t.home)
	text, parts := t.refusal(c, verdict, where)
	if parts.Holder = where; verdict == verbs.Condition {
		if hint := verbs.Hint(w, c); hint != "" {
			return hint, parts
		}
	}
	return sentence(text), parts
}

func (t *teller) item(c verbs.Command, id defs.BuildingID) thing {
	return t.definition(t.w.Rules.Kinds[c.Item.Kind].Name, int64(id))
}

func (x thing) parts(relation string) Parts { return Parts{ID: x.id, Name: x.name, Relation: relation} }

func (t *teller) refusal(c verbs.Command, verdict verbs.Verdict, where string) (string, Parts) {
	w, x := t.w, t.item(c, c.Item.ID)
	switch verdict {
	case verbs.NotOwner:
		return where + " is not yours", Parts{}
	case verbs.Disabled:
		return t.disabled(c, where), Parts{}
	case verbs.Busy:
		id, due := w.Ordered(c.Item.Kind, c.Holder)
		work := t.item(c, id)
		return fmt.Sprintf("Busy with %s for %s", work.name, counted(int64(w.DaysLeft(due)), "more day")), work.parts("")
	case verbs.MaxLevel:
		parts, highest := x.parts("<"), rules.Whole(w.Rules.Item(c.Item).MaxLevel)
		if parts.Need, parts.Have = &highest, new(rules.Whole(w.Level(c.Holder, c.Item))); highest == fixed.One {
			return "Already has " + x.name, parts
		}
		return fmt.Sprintf("%s is at its highest level, %s", x.name, highest), parts
	case verbs.Limit:
		return fmt.Sprintf("%s is limited to %s, counting those on order", x.name, verbs.LimitText(w.Rules.Item(c.Item).Limit)), x.parts("")
	case verbs.Replaces:
		id := w.Obstacle(c.Holder, c.Item)
		other := t.item(c, id)
		if id == w.Rules.Item(c.Item).Replaces {
			return "Needs " + other.name + ", which it replaces", other.parts("has")
		}
		return other.name + " has replaced it", other.parts("lacks")
	case verbs.Condition:
		return t.condition(c)
	case verbs.CannotAfford:
		terms := verbs.TermsOf(w, c)
		price := terms.Lacking(c.Country, 1)
		parts := t.definition(defs.KindGood, int64(price.Good)).parts(">=")
		parts.Need, parts.Have = new(price.Due(terms.Frame)), new(w.Ledger.Holding(c.Country, price.Good))
		need, have := figures(*parts.Need, *parts.Have)
		return fmt.Sprintf("Needs %s %s; you have %s", need, parts.Name, have), parts
	case verbs.NoRoute:
		goal := t.show(holderType(defs.ScopeProvince), int64(c.Target))
		if w.Provinces.Impassable[c.Target] {
			return goal + " is impassable", Parts{Name: goal}
		}
		return where + " has no route to " + goal, Parts{Name: goal}
	}
	switch {
	case c.Verb == verbs.Choose:
		event := t.definition(defs.KindEvent, int64(c.Event))
		return event.name + " is not waiting for an answer", event.parts("")
	case c.Verb == verbs.Demolish:
		return where + " has no " + x.name, x.parts("has")
	case c.Item.ID != 0:
		return x.name + " is not on order", x.parts("")
	}
	return "Nothing is on order", Parts{}
}

func (t *teller) disabled(c verbs.Command, where string) string {
	x := t.item(c, c.Item.ID)
	switch c.Verb {
	case verbs.Move:
		return where + " cannot move"
	case verbs.Cancel:
		return "This cannot be cancelled"
	case verbs.Demolish:
		return x.name + " cannot be removed"
	case verbs.Act:
		x = t.definition(defs.KindAction, int64(c.Action))
	case verbs.Choose:
		x = t.definition(defs.KindEvent, int64(c.Event))
	default:
		if !t.w.Rules.Kinds[c.Item.Kind].CanBuild {
			return x.name + " cannot be ordered"
		}
	}
	return x.name + " is not available in this game"
}

func (t *teller) condition(c verbs.Command) (string, Parts) {
	var f fact
	if i, when := verbs.TermsOf(t.w, c).Unmet(); i >= 0 {
		f = t.outsider(&verbs.Params(t.w, c)[i], c.Args[i])
	} else {
		f = t.failing(when.Root(), true)
	}
	if !f.told() {
		return unmet, Parts{}
	}
	if f.now != "" {
		f.must += "; " + f.now
	}
	return f.must, f.Parts
}
