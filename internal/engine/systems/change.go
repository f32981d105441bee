package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Change is one thing that happened. Package sim documents the kinds.
type Change struct {
	Kind     string
	Province state.Row
	Country  state.Row
	Previous state.Row
	// Entity is the holder if Scope is that of an entity, and From its former location.
	Scope    defs.Scope
	Entity   state.Ref
	From     state.Row
	ID       string
	Of       defs.Kind
	Option   string
	Old, New fixed.Num
	Rule     string
	RuleKind defs.Kind
	// Var is set for a value, whose key, old value and new value are the first three Args.
	// Event is set for news and for what is scheduled, offered or chosen, with its Args.
	Var   defs.VarID
	Event defs.EventID
	Args  state.Args
}

// The kinds of change.
const (
	ChangedBuilding     = "building"
	ChangedModifier     = "modifier"
	ChangedOwner        = "owner"
	ChangedDevelopment  = "development"
	ChangedStock        = "stock"
	ChangedVar          = "var"
	ChangedConstruction = "construction"
	ChangedValue        = "value"
	News                = "news"
	ChangedLocation     = "location"
	ChangedRoute        = "route"
	ChangedName         = "name"
	ChangedControl      = "control"
	Spawned             = "spawned"
	Destroyed           = "destroyed"
	RuleRan             = "rule"
	EventScheduled      = "scheduled"
	ChoiceOffered       = "offered"
	ChoiceMade          = "chosen"
)

// tell reports a change of a number on a holder.
func (e *Engine) tell(kind string, scope defs.Scope, h state.Row, id string, from, to fixed.Num) {
	if e.OnChange != nil {
		e.deliver(Change{Kind: kind, ID: id, Old: from, New: to}, scope, h)
	}
}

// tellItem is tell for the levels of an item, or the work on one.
func (e *Engine) tellItem(kind string, h state.Row, item state.Item, from, to int32) {
	if of := &e.Rules.Kinds[item.Kind]; e.OnChange != nil {
		c := Change{Kind: kind, ID: of.Items[item.ID].ID, Old: rules.Whole(from), New: rules.Whole(to)}
		if item.Kind != 0 {
			c.Of = of.Name
		}
		e.deliver(c, of.Scope, h)
	}
}

// tellEvent reports something about an event, with its arguments and some days.
func (e *Engine) tellEvent(kind string, id defs.EventID, h state.Row, args *state.Args, days int32) {
	if ev := &e.Rules.Events[id]; e.OnChange != nil {
		e.deliver(Change{Kind: kind, ID: ev.ID, New: rules.Whole(days), Event: id, Args: *args}, ev.Scope, h)
	}
}

// deliver lets the observer read the world, even from inside a script.
func (e *Engine) deliver(c Change, scope defs.Scope, h state.Row) {
	if e.OnChange == nil {
		return
	}
	if scope == defs.ScopeProvince {
		c.Province = h
	} else if t := &e.Tables[scope]; t.Mortal() {
		c.Scope, c.Entity = scope, t.Ref(h)
		if c.Kind != Destroyed && e.dying == (victim{c.Entity, scope}) {
			return
		}
	}
	c.Country, c.Rule, c.RuleKind = e.Tables[scope].Owner[h], e.cause, e.causeKind
	e.OnChange(c)
}
