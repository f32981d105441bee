package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// Command is a [Build], [Cancel], [Demolish], [Choose] or [Act], or an [Order],
// which is any of them with names in place of numbers.
type Command interface {
	request(w *World) (verbs.Request, error)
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
	verdict := verbs.Apply(w.engine, command)
	if err := w.end(); err != nil || verdict == verbs.Accepted {
		return err
	}
	return w.refusal(command)
}

// Check returns the *[Refusal] that Apply would, or nil. It changes nothing.
func (w *World) Check(c Command) error {
	command, err := w.resolve(c)
	if err != nil {
		return err
	}
	return w.refusal(command)
}

// Cost returns what a command would cost now, whether or not it would be refused.
func (w *World) Cost(c Command) ([]defs.Held[defs.GoodID, fixed.Num], error) {
	command, err := w.resolve(c)
	if err != nil {
		return nil, err
	}
	return verbs.Cost(&w.engine.World, command), nil
}

func (w *World) refusal(command verbs.Command) error {
	if verdict, message := verbs.Refuse(&w.engine.World, command); verdict != verbs.Accepted {
		return &Refusal{RefusalCode(verdict), message}
	}
	return nil
}

func (w *World) resolve(c Command) (command verbs.Command, err error) {
	if c == nil {
		return command, &Refusal{Unknown, "the command is nil"}
	}
	request, err := c.request(w)
	if err == nil {
		command, err = request.Resolve(&w.engine.World)
	}
	if err != nil {
		return command, &Refusal{Unknown, err.Error()}
	}
	return command, nil
}

func requestOf(c CountryID, p ProvinceID, command verbs.Command) verbs.Request {
	command.Country = state.Row(c)
	return verbs.Request{Command: command, Province: state.Row(p)}
}

func (c Build) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	return requestOf(c.Country, c.Province, verbs.Command{Verb: verbs.Build, Item: state.Item{ID: c.Building}}), nil
}

func (c Demolish) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	return requestOf(c.Country, c.Province, verbs.Command{Verb: verbs.Demolish, Item: state.Item{ID: c.Building}}), nil
}

func (c Cancel) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	return requestOf(c.Country, c.Province, verbs.Command{Verb: verbs.Cancel}), nil
}

func (c Choose) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	request := requestOf(c.Country, c.Province, verbs.Command{Verb: verbs.Choose, Event: c.Event})
	request.OptionName = c.Option
	return request, nil
}

func (c Act) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	return requestOf(c.Country, c.Province, verbs.Command{Verb: verbs.Act, Action: c.Action}), nil
}
