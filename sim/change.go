package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// ChangeKind says what a [Change] is about.
type ChangeKind string

// The kinds of change, each with the meaning of Old and New.
const (
	// BuildingChanged has levels.
	BuildingChanged ChangeKind = systems.ChangedBuilding
	// ModifierChanged has stacks, which are equal if only the timer restarted.
	ModifierChanged ChangeKind = systems.ChangedModifier
	// OwnerChanged has neither: the province went from Previous to Country.
	OwnerChanged ChangeKind = systems.ChangedOwner
	// DevelopmentChanged has the development.
	DevelopmentChanged ChangeKind = systems.ChangedDevelopment
	// StockChanged has the stock.
	StockChanged ChangeKind = systems.ChangedStock
	// VarChanged has the value.
	VarChanged ChangeKind = systems.ChangedVar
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
	ID       string
	Option   string
	Old, New fixed.Num
	// Rule is the string ID of the rule that did it, the name of a Go [Rule], or
	// "" for a command or the engine itself.
	Rule string
	// RuleKind says whether Rule is an event, an action, or the building or modifier
	// of a hook, which may all share one ID. For any other it is "".
	RuleKind defs.Kind
}

func publicChange(c systems.Change) Change {
	return Change{ChangeKind(c.Kind), ProvinceID(c.Province), CountryID(c.Country), CountryID(c.Previous), c.ID, c.Option, c.Old, c.New, c.Rule, c.RuleKind}
}
