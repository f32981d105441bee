package sim

import (
	"errors"
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/engine/wording"
)

// Command is a [Build], [Cancel], [Demolish], [Choose], [Act], [Move] or [Control], or an [Order],
// which is any of them with names in place of numbers.
type Command interface {
	request(w *World) (verbs.Request, error)
}

// Build orders the next level of a building, and pays for it.
type Build struct {
	Country  CountryID
	Province ProvinceID
	Building defs.BuildingID
	// Item, unless it is zero, stands in place of Building. A country's own takes no Province.
	Item Item
	// Entity stands in place of Province, for what an entity holds.
	Entity Entity
}

// Cancel stops a province's construction, and refunds the game's share of its cost.
type Cancel struct {
	Country  CountryID
	Province ProvinceID
	// Kind is that of the work, where it is no building.
	Kind   defs.Kind
	Entity Entity
}

// Demolish removes every level of a building.
type Demolish struct {
	Country  CountryID
	Province ProvinceID
	Building defs.BuildingID
	// Item, unless it is zero, stands in place of Building. A country's own takes no Province.
	Item Item
	// Entity stands in place of Province, for what an entity holds.
	Entity Entity
}

// Choose answers a pending [Choice]. Province is 0 for a country's event.
type Choose struct {
	Country  CountryID
	Province ProvinceID
	Event    defs.EventID
	Option   string
	// With picks among choices that wait side by side. Of those that match, the oldest is answered.
	With Arguments
	// Entity stands in place of Province, for a rule of an entity.
	Entity Entity
}

// Act pays for an action and runs it. Province is 0 for a country's action.
type Act struct {
	Country  CountryID
	Province ProvinceID
	Action   defs.ActionID
	With     Arguments
	// Entity stands in place of Province, for a rule of an entity.
	Entity Entity
}

// Move sends an entity to a province by the quickest route.
type Move struct {
	Country  CountryID
	Entity   Entity
	Province ProvinceID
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
	Limit        RefusalCode = "limit"
	Replaces     RefusalCode = "replaces"
	Condition    RefusalCode = "condition"
	CannotAfford RefusalCode = "cannot_afford"
	NothingThere RefusalCode = "nothing_there"
	NoRoute      RefusalCode = "no_route"
)

// Refusal is the error of a command that was not carried out, and changed nothing.
type Refusal struct {
	Code RefusalCode
	// Message quotes, for a condition, the clause that failed.
	Message string
	// Hint is what the mod has to tell a player whose condition fails, if anything.
	Hint string
	// Text is a sentence for a player, with display names: the Hint, or else told from the rule.
	Text string
	// Parts are its pieces, for a front end that words it itself.
	Parts RefusalParts

	cause error
}

// RefusalParts are the names and numbers in the Text of a [Refusal]. Its fields are
// Holder, ID, Name, Relation, Need and Have, as docs/texts.md describes them.
type RefusalParts = wording.Parts

func (r *Refusal) Error() string { return r.Message }

// Unwrap returns what lies behind the refusal, which is nil for most.
func (r *Refusal) Unwrap() error { return r.cause }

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

// Days returns how long a command would take if it were given now: 0 for any but a [Build],
// or a [Move] that has a route.
func (w *World) Days(c Command) (int, error) {
	command, err := w.resolve(c)
	if err != nil {
		return 0, err
	}
	return verbs.Days(&w.engine.World, command), nil
}

func (w *World) refusal(command verbs.Command) error {
	if verdict, message := verbs.Refuse(&w.engine.World, command); verdict != verbs.Accepted {
		refusal := &Refusal{Code: RefusalCode(verdict), Message: message}
		refusal.Text, refusal.Parts = wording.Refusal(&w.engine.World, command, verdict)
		if verdict == verbs.Condition {
			refusal.Hint = verbs.Hint(&w.engine.World, command)
		}
		return refusal
	}
	return nil
}

func (w *World) resolve(c Command) (command verbs.Command, err error) {
	if c == nil {
		return command, &Refusal{Code: Unknown, Message: "the command is nil", Text: wording.Unknown}
	}
	request, err := c.request(w)
	named := err == nil
	if named {
		command, err = request.Resolve(&w.engine.World)
	}
	if err != nil {
		refusal := &Refusal{Code: Unknown, Message: err.Error(), Text: wording.Unknown}
		if request.Partial = true; named {
			if draft, err := request.Resolve(&w.engine.World); err == nil {
				refusal.Text, refusal.Parts = wording.Incomplete(&w.engine.World, draft)
			}
		}
		if errors.Is(err, rules.ErrAbsent) {
			refusal.cause = rules.ErrAbsent
		}
		return command, refusal
	}
	return command, nil
}

func requestOf(c CountryID, p ProvinceID, x Entity, command verbs.Command) verbs.Request {
	command.Country, command.Scope = state.Row(c), x.scope
	return verbs.Request{Command: command, Province: state.Row(p), Entity: x.ref}
}

func (w *World) onItem(verb verbs.Verb, c Build) (verbs.Request, error) {
	request := requestOf(c.Country, c.Province, c.Entity, verbs.Command{Verb: verb, Item: state.Item{ID: c.Building}})
	if c.Item == (Item{}) {
		return request, nil
	}
	kind, held := w.engine.Rules.KindNamed(c.Item.Kind)
	if !held {
		return request, fmt.Errorf("%q is no kind that is held", c.Item.Kind)
	}
	request.Item = state.Item{Kind: kind, ID: defs.BuildingID(c.Item.ID)}
	return request, nil
}

func (c Build) request(w *World) (verbs.Request, error) { return w.onItem(verbs.Build, c) }

func (c Demolish) request(w *World) (verbs.Request, error) { return w.onItem(verbs.Demolish, Build(c)) }

func (c Cancel) request(w *World) (verbs.Request, error) {
	request, err := w.onItem(verbs.Cancel, Build{Country: c.Country, Province: c.Province, Entity: c.Entity, Item: Item{Kind: c.Kind}})
	request.AnyKind = c.Kind == ""
	return request, err
}

func (with *Arguments) give(request verbs.Request) verbs.Request {
	for i := range with {
		if with[i].typ.set {
			request.Args[i], request.Types[i] = with[i].raw, with[i].Type()
			request.Given |= 1 << i
		}
	}
	return request
}

func (c Choose) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	request := requestOf(c.Country, c.Province, c.Entity, verbs.Command{Verb: verbs.Choose, Event: c.Event})
	request.OptionName = c.Option
	return c.With.give(request), nil
}

func (c Act) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	return c.With.give(requestOf(c.Country, c.Province, c.Entity, verbs.Command{Verb: verbs.Act, Action: c.Action})), nil
}

func (c Move) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	return requestOf(c.Country, c.Province, c.Entity, verbs.Command{Verb: verbs.Move}), nil
}
