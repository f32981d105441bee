package sim

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// Command is a [Build], [Cancel], [Demolish], [Choose] or [Act], or an [Order],
// which is any of them with names in place of numbers.
type Command interface {
	resolve(w *World) (systems.Command, error)
}

// Build orders the next level of a building, and pays for it.
type Build struct {
	Country  CountryID
	Province ProvinceID
	Building defs.BuildingID
}

// Cancel stops a province's construction, and refunds the game's share of its cost.
type Cancel struct {
	Country  CountryID
	Province ProvinceID
}

// Demolish removes every level of a building.
type Demolish struct {
	Country  CountryID
	Province ProvinceID
	Building defs.BuildingID
}

// Choose answers a pending [Choice]. Province is 0 for a country's event.
type Choose struct {
	Country  CountryID
	Province ProvinceID
	Event    defs.EventID
	Option   string
}

// Act pays for an action and runs it. Province is 0 for a country's action.
type Act struct {
	Country  CountryID
	Province ProvinceID
	Action   defs.ActionID
}

// RefusalCode says why a command was refused.
type RefusalCode string

// The codes. A refusal has the first that applies.
const (
	Unknown      RefusalCode = "unknown"
	NotOwner     RefusalCode = "not_owner"
	Disabled     RefusalCode = "disabled"
	Busy         RefusalCode = "busy"
	MaxLevel     RefusalCode = "max_level"
	Replaces     RefusalCode = "replaces"
	Condition    RefusalCode = "condition"
	CannotAfford RefusalCode = "cannot_afford"
	NothingThere RefusalCode = "nothing_there"
)

var codes = [...]RefusalCode{
	systems.NotOwner: NotOwner, systems.Disabled: Disabled, systems.Busy: Busy, systems.MaxLevel: MaxLevel,
	systems.Replaces: Replaces, systems.Condition: Condition, systems.CannotAfford: CannotAfford,
	systems.NothingThere: NothingThere,
}

// Refusal is the error of a command that was not carried out, and changed nothing.
type Refusal struct {
	Code RefusalCode
	// Message quotes, for a condition, the clause that failed.
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Apply carries out a command at once, with all that it sets off. The error is a
// *[Refusal], or one that [World.Tick] would give.
func (w *World) Apply(c Command) error {
	command, err := w.resolve(c)
	if err != nil {
		return err
	}
	if err := w.begin(); err != nil {
		return err
	}
	defer w.release()
	verdict := systems.Apply(w.engine, &command)
	if err := w.end(); err != nil || verdict == systems.Accepted {
		return err
	}
	return w.refusal(&command)
}

// Check returns the *[Refusal] that Apply would, or nil. It changes nothing.
func (w *World) Check(c Command) error {
	command, err := w.resolve(c)
	if err != nil {
		return err
	}
	return w.refusal(&command)
}

// Cost returns what a command would cost now, whether or not it would be refused.
func (w *World) Cost(c Command) ([]defs.Held[defs.GoodID, fixed.Num], error) {
	command, err := w.resolve(c)
	if err != nil {
		return nil, err
	}
	return systems.Cost(w.engine, &command), nil
}

func (w *World) refusal(command *systems.Command) error {
	if verdict, message := systems.Refuse(w.engine, command); verdict != systems.Accepted {
		return &Refusal{codes[verdict], message}
	}
	return nil
}

func (w *World) resolve(c Command) (systems.Command, error) {
	if c == nil {
		return systems.Command{}, &Refusal{Unknown, "the command is nil"}
	}
	command, err := c.resolve(w)
	if err != nil {
		return command, &Refusal{Unknown, err.Error()}
	}
	return command, nil
}

// address checks who gives a command and where, for a rule of the given scope.
func (w *World) address(verb systems.Verb, c CountryID, p ProvinceID, scope defs.Scope, rule string) (systems.Command, error) {
	command := systems.Command{Verb: verb, Country: c, Province: p}
	switch {
	case w.country(c) == 0:
		return command, fmt.Errorf("no country has the number %d", c)
	case scope != defs.ScopeProvince && p != 0:
		return command, fmt.Errorf("%s has the scope %s, so it takes no province", rule, scope)
	case scope == defs.ScopeProvince && p == 0:
		return command, fmt.Errorf("%s needs a province", rule)
	case w.province(p) != p:
		return command, fmt.Errorf("no province has the number %d", p)
	}
	return command, nil
}

func (w *World) onBuilding(verb systems.Verb, b Build) (systems.Command, error) {
	if !defined(b.Building, w.Set().Buildings.Len()) {
		return systems.Command{}, fmt.Errorf("no building has the number %d", b.Building)
	}
	command, err := w.address(verb, b.Country, b.Province, defs.ScopeProvince, "a building")
	command.Building = b.Building
	return command, err
}

func (c Build) resolve(w *World) (systems.Command, error) { return w.onBuilding(systems.Build, c) }

func (c Demolish) resolve(w *World) (systems.Command, error) {
	return w.onBuilding(systems.Demolish, Build(c))
}

func (c Cancel) resolve(w *World) (systems.Command, error) {
	return w.address(systems.Cancel, c.Country, c.Province, defs.ScopeProvince, "cancelling")
}

func (c Choose) resolve(w *World) (systems.Command, error) {
	event := w.Set().Events.Get(c.Event)
	if event.ID == "" {
		return systems.Command{}, fmt.Errorf("no event has the number %d", c.Event)
	}
	options := convert(event.Options, func(o defs.Option) string { return o.ID })
	option := slices.Index(options, ident.Fold(c.Option))
	if option < 0 {
		return systems.Command{}, fmt.Errorf("%s has no option %q%s", event.ID, c.Option, suggest.Hint(c.Option, slices.Values(options)))
	}
	command, err := w.address(systems.Choose, c.Country, c.Province, event.Scope, event.ID)
	command.Event, command.Option = c.Event, option
	return command, err
}

func (c Act) resolve(w *World) (systems.Command, error) {
	action := w.Set().Actions.Get(c.Action)
	if action.ID == "" {
		return systems.Command{}, fmt.Errorf("no action has the number %d", c.Action)
	}
	command, err := w.address(systems.Act, c.Country, c.Province, action.Scope, action.ID)
	command.Action = c.Action
	return command, err
}
