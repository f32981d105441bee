package wording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
)

// maxEffects is the most that one command lists. One more then says that there are others.
const maxEffects = 16

// Effect is one thing that a command yields or does.
type Effect struct {
	// Text is all of it in a sentence.
	Text string `json:"text"`
	Kind string `json:"kind" enum:"produces,consumes,bonus,replaces,cancel,stock,var,development,add,remove,add_modifier,remove_modifier,set_owner,set_location,set_name,spawn,destroy,move_to,stop,fire,outcome,more"`
	// Name is what it gives, takes or changes, and ID its definition if it has one.
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	// Target is whom it befalls, where that is not plain.
	Target string `json:"target,omitempty"`
	// Amount is the change, or nil if that is not known. Percent makes it a percentage.
	Amount  *fixed.Num `json:"amount,omitempty"`
	Percent bool       `json:"percent,omitempty"`
	// Days is how long it lasts, or for an event, how long it waits.
	Days int64 `json:"days,omitempty"`
	// When has its loops and conditions in words, and Chance its odds from 0 to 1, if it is luck.
	When   string     `json:"when,omitempty"`
	Chance *fixed.Num `json:"chance,omitempty"`
	// Gives has what a modifier or an item that it adds then yields.
	Gives []Effect `json:"gives,omitempty"`
}

// story is the effects of a command, as far as they are told.
type story struct {
	*teller
	effects []Effect
	// cut says that there is more than it has told.
	cut bool
	setting
}

// setting is what the statements that are being told depend on.
type setting struct {
	when   []string
	chance *fixed.Num
	// events counts those that have been followed into.
	events int
	// breaks says whether the loop that is being followed has been left.
	breaks certainty
}

type certainty uint8

const (
	no certainty = iota
	perhaps
	yes
)

// Effects tells what a command would yield and do if it were carried out now.
func Effects(w *rules.World, c verbs.Command) []Effect {
	defer w.Return(w.Borrow())
	s := &story{teller: newTeller(w, c)}
	switch c.Verb {
	case verbs.Build:
		s.build(c)
	case verbs.Demolish:
		item := s.itemOf(s.w.Rules.Kinds[c.Item.Kind].Name, int64(c.Item.ID))
		s.effects = s.yields(item, c.Scope, s.this, rules.Whole(-w.Level(c.Holder, c.Item)))
		s.params[0] = binding{}
		s.script(item.OnRemoved)
	case verbs.Cancel:
		if id, _ := w.Ordered(c.Item.Kind, c.Holder); id != 0 {
			x := s.item(c, id)
			s.tell(x.effect("cancel", "stops work on "+x.name))
		}
	case verbs.Act:
		s.pay(c)
		action := s.set.Actions.Get(c.Action)
		s.outcome("action."+action.ID, action.Do)
	case verbs.Choose:
		event := s.set.Events.Get(c.Event)
		s.outcome("option."+event.ID+"."+event.Options[c.Option].ID, event.Options[c.Option].Do)
	}
	if s.cut || len(s.effects) > maxEffects {
		return append(s.effects[:min(len(s.effects), maxEffects)], Effect{Text: "And more", Kind: "more"})
	}
	return s.effects
}

// outcome tells each line that a mod has written for what has a key, or else its script.
func (s *story) outcome(key string, do *defs.Script) {
	text := s.set.Description("outcome." + key)
	if text == nil {
		s.script(do)
		return
	}
	var out strings.Builder
	for _, part := range text {
		if out.WriteString(part.Literal); part.Value == nil {
			continue
		}
		n := root(part.Value)
		if raw, known := s.value(n); known {
			out.WriteString(s.show(rules.TypeOf(n.Type), raw))
		} else {
			out.WriteString(cmp.Or(s.noun(n).name, "…"))
		}
	}
	for line := range strings.Lines(out.String()) {
		if line = strings.TrimSpace(line); line != "" {
			s.tell(Effect{Text: line, Kind: "outcome"})
		}
	}
}

func (x thing) effect(kind, text string) Effect {
	return Effect{Text: text, Kind: kind, ID: x.id, Name: x.name}
}

// tell adds an effect in the present setting.
func (s *story) tell(e Effect) {
	when := s.when
	if e.When, e.Chance = strings.Join(when, ", "), s.chance; s.chance != nil {
		when = append(slices.Clip(when), percent(*s.chance)+"% chance")
	}
	if len(when) > 0 {
		e.Text = strings.Join(when, ", ") + ": " + e.Text
	}
	e.Text = sentence(e.Text)
	s.effects = append(s.effects, e)
}

// percent spells odds, as a whole number where that is neither 0 nor 100.
func percent(odds fixed.Num) string {
	share := odds.MulInt(100)
	if whole := share.Add(fixed.One / 2).Floor(); whole > 0 && whole < fixed.FromInt(100) {
		return whole.String()
	}
	return figure(share)
}

// pay has an action's script see the stocks that are left after its cost.
func (s *story) pay(c verbs.Command) {
	if int(c.Given) != 1<<len(verbs.Params(s.w, c))-1 {
		return
	}
	for _, price := range verbs.Cost(s.w, c) {
		left := s.w.Ledger.Holding(c.Country, price.ID).Sub(price.Value)
		s.written[cell{dialect.Stock, int64(price.ID), int64(c.Country), 0}] = int64(left)
	}
}

func (s *story) build(c verbs.Command) {
	kind := &s.w.Rules.Kinds[c.Item.Kind]
	item := s.itemOf(kind.Name, int64(c.Item.ID))
	s.effects = s.yields(item, c.Scope, s.this, fixed.One)
	old := item.Replaces
	if held := s.w.Held[c.Item.Kind].Get(c.Holder); kind.Single && len(held) > 0 {
		old = held[0]
	}
	if old != 0 && s.w.Level(c.Holder, c.Item) == 0 {
		x := s.item(c, old)
		s.tell(x.effect("replaces", "replaces "+x.name))
	}
	s.script(item.OnBuilt)
}

// itemOf returns a building, or a definition of a kind that is held.
func (t *teller) itemOf(kind defs.Kind, id int64) defs.Building {
	if declared, ok := t.set.Declared.Lookup(string(kind)); ok {
		return t.set.Declared.Get(declared).Definitions.Get(defs.DefID(id))
	}
	return t.set.Buildings.Get(defs.BuildingID(id))
}
