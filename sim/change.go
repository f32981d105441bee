package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// ChangeKind says what a [Change] is about.
type ChangeKind string

// The kinds of change, each with the meaning of Old and New.
const (
	// BuildingChanged has levels, of a building or of anything else that is held in them.
	BuildingChanged ChangeKind = systems.ChangedBuilding
	// ModifierChanged has stacks, which are equal if only the timer restarted.
	ModifierChanged ChangeKind = systems.ChangedModifier
	// OwnerChanged has neither: the province or entity went from Previous to Country.
	OwnerChanged ChangeKind = systems.ChangedOwner
	// DevelopmentChanged has the development.
	DevelopmentChanged ChangeKind = systems.ChangedDevelopment
	// StockChanged has the stock.
	StockChanged ChangeKind = systems.ChangedStock
	// VarChanged has the value.
	VarChanged ChangeKind = systems.ChangedVar
	// ValueChanged has neither: an entry of a typed or keyed variable went from Was to Is.
	ValueChanged ChangeKind = systems.ChangedValue
	// News says that the event ID, which has a description and no options, has happened.
	News ChangeKind = systems.News
	// Spawned has neither, as have the next four: Entity was made, or else Country founded.
	Spawned ChangeKind = systems.Spawned
	// Destroyed comes while Entity can still be named and placed. Nothing tells of what it lost.
	Destroyed ChangeKind = systems.Destroyed
	// LocationChanged says that Entity has left From.
	LocationChanged ChangeKind = systems.ChangedLocation
	// RouteChanged says that Entity has set out, turned or stopped.
	RouteChanged ChangeKind = systems.ChangedRoute
	// NameChanged says that the holder has another name.
	NameChanged ChangeKind = systems.ChangedName
	// ControlChanged has 1 where the AI plays Country, and 0 where a player does.
	ControlChanged ChangeKind = systems.ChangedControl
	// ConstructionChanged has the days left: New is above 0 when work starts, and
	// Old is above 0 when it is cancelled, or refunded on its day. Both are 0 when it is done.
	ConstructionChanged ChangeKind = systems.ChangedConstruction
	// RuleRan says that the event, action or hook ID is about to run.
	RuleRan ChangeKind = systems.RuleRan
	// EventScheduled has the days of delay in New.
	EventScheduled ChangeKind = systems.EventScheduled
	// ChoiceOffered has the days to choose in New.
	ChoiceOffered ChangeKind = systems.ChoiceOffered
	// ChoiceMade has the Option, which is "" if none was available.
	ChoiceMade ChangeKind = systems.ChoiceMade
)

// Change is one thing that happened. Delivering it allocates nothing.
type Change struct {
	Kind ChangeKind
	// Province is 0 for a change to a country or the world. Country is that
	// country, or the province's owner.
	Province ProvinceID
	Country  CountryID
	Previous CountryID
	// ID is the string ID of the definition concerned, if there is one.
	ID string
	// Of is the kind of ID, where its levels or its construction are those of a declared kind.
	Of       defs.Kind
	Option   string
	Old, New fixed.Num
	// Rule is the string ID of the rule that did it, the name of a Go [Rule],
	// [ExecRule], or "" for a command or the engine itself.
	Rule string
	// RuleKind says whether Rule is an event, an action, or the building or modifier
	// of a hook, which may all share one ID. For any other it is "".
	RuleKind defs.Kind
	// Entity is set for a change to one. Province is then 0, and Country is its owner.
	Entity Entity
	From   ProvinceID
	// Key, Was and Is are for ValueChanged. Key is the zero Datum if the variable has none.
	Key, Was, Is Datum

	event defs.EventID
	args  state.Args
}

// Arguments returns those of the event that a change is news of, or schedules, offers or answers.
func (w *World) Arguments(c Change) Arguments {
	if !defined(c.event, w.Set().Events.Len()) {
		return Arguments{}
	}
	return argumentsOf(w.engine.Rules.Events[c.event].Params, &c.args)
}

func (w *World) publicChange(c *systems.Change) Change {
	change := Change{
		Kind: ChangeKind(c.Kind), Province: ProvinceID(c.Province), Country: CountryID(c.Country), Previous: CountryID(c.Previous),
		ID: c.ID, Of: c.Of, Option: c.Option, Old: c.Old, New: c.New, Rule: c.Rule, RuleKind: c.RuleKind,
		Entity: Entity{c.Scope, c.Entity}, From: ProvinceID(c.From),
	}
	if c.Var != 0 {
		rule := &w.engine.Rules.Vars[c.Var]
		if change.Was, change.Is = datumOf(rule.Type, c.Args[1]), datumOf(rule.Type, c.Args[2]); rule.Keyed {
			change.Key = w.datumAt(rule.Key, state.Row(c.Args[0]))
		}
	} else if c.Event != 0 {
		change.event, change.args = c.Event, c.Args
	}
	return change
}
