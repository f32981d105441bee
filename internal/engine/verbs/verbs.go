// Package verbs is the table of commands: the fields of each, how it is judged and
// what it does. Players and the AI give the same ones.
package verbs

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// Verb is a type of command.
type Verb uint8

// The verbs, in the order of the table.
const (
	Build Verb = iota
	Cancel
	Demolish
	Choose
	Act
	Move
	Control
)

// verb is all that there is to one type of command.
type verb struct {
	name string
	// needs lists the fields of an Order that it must have, and takes those that it may.
	needs, takes []string
	// targeted says that its province is where it leads, and not its holder.
	targeted bool
	// placeless says that it is only ever about the country itself.
	placeless bool
	// aim finds what a command is about, or says which of its numbers means nothing.
	aim   func(w *rules.World, c Command) (aim, error)
	terms func(w *rules.World, c Command) Terms
	// hindrance is judged ahead of the terms, and absent after them. Either may be nil.
	hindrance func(w *rules.World, c Command) Verdict
	absent    func(w *rules.World, c Command) bool
	apply     func(e *systems.Engine, c Command)
}

// aim has the scope of a command's holder, and words for messages.
type aim struct {
	scope defs.Scope
	// rule is what needs that scope, subject is what is refused, and wanted what may be absent.
	rule, subject, wanted string
	params                []rules.Param
}

// inFull puts together the words that take an allocation, which only a message is worth.
func (a aim) inFull(c Command) aim {
	if c.Verb == Choose {
		a.subject, a.wanted = "option "+a.subject+" of "+a.rule, "pending choice for "+a.wanted
	} else if c.Verb == Cancel && c.Item.ID != 0 {
		a.wanted = "order for " + a.wanted
	}
	return a
}

var table = [...]verb{
	Build: {
		name: "build", needs: []string{"country", "building"}, aim: aimAtItem,
		terms: func(w *rules.World, c Command) Terms {
			item := w.Rules.Item(c.Item)
			return Terms{w.At(c.Scope, c.Holder, w.Level(c.Holder, c.Item)+1), item.Disabled || !w.Rules.Kinds[c.Item.Kind].CanBuild, item.When, item.Cost, nil}
		},
		hindrance: func(w *rules.World, c Command) Verdict {
			if id, _ := w.Ordered(c.Item.Kind, c.Holder); id != 0 && !c.Idle {
				return Busy
			}
			return hindersBuilding(w.Frame, c.Holder, c.Item)
		},
		apply: func(e *systems.Engine, c Command) {
			systems.Order(e, c.Holder, c.Item, e.At(c.Scope, c.Holder, e.Level(c.Holder, c.Item)+1))
		},
	},
	Cancel: {
		name: "cancel", needs: []string{"country"}, takes: []string{"building"}, aim: aimAtWork,
		terms: func(w *rules.World, c Command) Terms {
			return Terms{Frame: w.Frame, disabled: !w.Rules.Kinds[c.Item.Kind].CanCancel}
		},
		absent: func(w *rules.World, c Command) bool {
			id, _ := w.Ordered(c.Item.Kind, c.Holder)
			return id == 0 || c.Item.ID != 0 && c.Item.ID != id
		},
		apply: func(e *systems.Engine, c Command) {
			systems.CancelOrder(e, c.Item.Kind, c.Holder, e.Rules.Set.Game.Refund)
		},
	},
	Demolish: {
		name: "demolish", needs: []string{"country", "building"}, aim: aimAtItem,
		terms: func(w *rules.World, c Command) Terms {
			return Terms{Frame: w.Frame, disabled: !w.Rules.Kinds[c.Item.Kind].CanDemolish}
		},
		absent: func(w *rules.World, c Command) bool { return w.Level(c.Holder, c.Item) == 0 },
		apply:  func(e *systems.Engine, c Command) { systems.RemoveLevels(e, c.Holder, c.Item, defs.MaxLevel) },
	},
	Choose: {
		name: "choose", needs: []string{"country", "event", "option"}, takes: []string{"args"}, aim: aimAtOption,
		terms: func(w *rules.World, c Command) Terms {
			ev := &w.Rules.Events[c.Event]
			when := ev.Options[c.Option].When
			if t := choiceOf(w, c); t != 0 {
				c.Args = w.Choices.Args.Get(int(t))
			} else if len(ev.Params) > 0 {
				when = rules.Condition{} // it has no arguments to be judged by
			}
			return Terms{Frame: w.With(c.Scope, c.Holder, &c.Args), disabled: ev.Disabled, when: when}
		},
		absent: func(w *rules.World, c Command) bool { return choiceOf(w, c) == 0 },
		apply:  func(e *systems.Engine, c Command) { systems.Answer(e, choiceOf(&e.World, c), c.Option) },
	},
	Act: {
		name: "act", needs: []string{"country", "action"}, takes: []string{"args"}, aim: aimAtAction,
		terms: func(w *rules.World, c Command) Terms {
			a := &w.Rules.Actions[c.Action]
			return Terms{w.With(c.Scope, c.Holder, &c.Args), a.Disabled, a.When, a.Cost, a.Params}
		},
		apply: func(e *systems.Engine, c Command) { systems.Act(e, c.Holder, c.Action, &c.Args) },
	},
	Move: {
		name: "move", needs: []string{"country", "entity", "province"}, targeted: true,
		aim: func(_ *rules.World, c Command) (aim, error) {
			return aim{c.Scope, "moving", "moving", "route", nil}, nil
		},
		terms: func(w *rules.World, c Command) Terms {
			return Terms{Frame: w.Frame, disabled: !w.Rules.Scopes[c.Scope].Entity.Moves}
		},
		hindrance: func(w *rules.World, c Command) Verdict {
			if rules.FindRoute(w.Frame, c.Scope, c.Holder, c.Target) < 0 {
				return NoRoute
			}
			return Accepted
		},
		apply: func(e *systems.Engine, c Command) {
			systems.TakeRoute(e, c.Scope, c.Holder, c.Target) // the hindrance has found it
			systems.CheckFuel(e, e.Rules.Scopes[c.Scope].Name)
		},
	},
	Control: {
		name: "control", needs: []string{"country", "ai"}, placeless: true,
		aim: func(*rules.World, Command) (aim, error) {
			return aim{scope: defs.ScopeCountry, rule: "control", subject: "control"}, nil
		},
		terms: func(w *rules.World, _ Command) Terms { return Terms{Frame: w.Frame} },
		apply: func(e *systems.Engine, c Command) { systems.SetAI(e, c.Country, c.AI) },
	},
}

func aimAtItem(w *rules.World, c Command) (aim, error) {
	kind := &w.Rules.Kinds[c.Item.Kind]
	if c.Item.ID == 0 || int(c.Item.ID) >= len(kind.Items) {
		return aim{}, fmt.Errorf("no %s has the number %d", kind.Name, c.Item.ID)
	}
	id := kind.Items[c.Item.ID].ID
	if c.Item.Kind == 0 {
		return aim{kind.Scope, "a building", id, id, nil}, nil
	}
	return aim{kind.Scope, id, id, id, nil}, nil
}

func aimAtWork(w *rules.World, c Command) (aim, error) {
	if c.Item.ID == 0 {
		return aim{w.Rules.Kinds[c.Item.Kind].Scope, "cancelling", "construction", "construction", nil}, nil
	}
	return aimAtItem(w, c)
}

func choiceOf(w *rules.World, c Command) state.Timer {
	return w.Choice(c.Event, c.Holder, &c.Args, c.Given)
}

func aimAtOption(w *rules.World, c Command) (aim, error) {
	ev := &w.Rules.Events[c.Event]
	return aim{ev.Scope, ev.ID, ev.Options[c.Option].ID, ev.ID, ev.Params}, nil
}

func aimAtAction(w *rules.World, c Command) (aim, error) {
	if c.Action == 0 || int(c.Action) >= len(w.Rules.Actions) {
		return aim{}, fmt.Errorf("no action has the number %d", c.Action)
	}
	a := &w.Rules.Actions[c.Action]
	return aim{a.Scope, a.ID, a.ID, a.ID, a.Params}, nil
}

// hindersBuilding judges an order for a holder that is free, in a frame that has the level.
func hindersBuilding(f *rules.Frame, h state.Row, item state.Item) Verdict {
	switch rule := f.Host.Rules.Item(item); {
	case f.Params[0] > int64(rules.Whole(rule.MaxLevel)):
		return MaxLevel
	case rule.Limit != defs.Limit{} && rules.AtLimit(f, h, item):
		return Limit
	case (rule.Replaces != 0 || rule.Replaced) && f.Host.Obstacle(h, item) != 0:
		return Replaces
	}
	return Accepted
}
