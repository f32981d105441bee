package verbs

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// Command is what a player or the AI orders. Its IDs all exist.
type Command struct {
	Verb    Verb
	Scope   defs.Scope
	Country state.Row
	// Holder is a row of Scope.
	Holder state.Row
	// Target is the province that it leads to.
	Target state.Row
	Item   state.Item
	Event  defs.EventID
	Action defs.ActionID
	// Option is an index.
	Option int
	// AI says whether the AI is to play the country.
	AI bool
	// Idle judges it as if the holder had no work on order. Such a command is never applied.
	Idle bool
	// Given has a bit for each of the Args that was given.
	Given uint8
	Args  state.Args
}

// Verdict says why a command is refused.
type Verdict string

// The verdicts, in order: the first that applies is given.
const (
	Accepted     Verdict = ""
	NotOwner     Verdict = "not_owner"
	Disabled     Verdict = "disabled"
	Busy         Verdict = "busy"
	MaxLevel     Verdict = "max_level"
	Limit        Verdict = "limit"
	Replaces     Verdict = "replaces"
	Condition    Verdict = "condition"
	CannotAfford Verdict = "cannot_afford"
	NothingThere Verdict = "nothing_there"
	NoRoute      Verdict = "no_route"
)

// Terms are what a command asks of its country, and the frame to judge them in.
type Terms struct {
	Frame    *rules.Frame
	disabled bool
	when     rules.Condition
	Cost     []rules.Price
	params   []rules.Param
}

// TermsOf points the world's frame at a command, and returns its terms.
func TermsOf(w *rules.World, c Command) Terms { return table[c.Verb].terms(w, c) }

// outsider returns the index of the first argument that is not in its list, or -1.
func (t Terms) outsider() int {
	for i := range t.params {
		if has := t.params[i].Has; has != nil && !has(t.Frame, t.Frame.Params[i]) {
			return i
		}
	}
	return -1
}

// Lacking returns a price that the country could not pay with its stocks
// multiplied by scale, or nil.
func (t Terms) Lacking(c state.Row, scale int64) *rules.Price {
	for i := range t.Cost {
		p := &t.Cost[i]
		if due := p.Due(t.Frame); due > 0 && t.Frame.Host.Ledger.Holding(c, p.Good).MulInt(scale) < due {
			return p
		}
	}
	return nil
}

// Judge says whether a command would be accepted. It changes nothing.
func Judge(w *rules.World, c Command) Verdict {
	if w.Tables[c.Scope].Owner[c.Holder] != c.Country {
		return NotOwner
	}
	v, t := &table[c.Verb], TermsOf(w, c)
	if t.disabled {
		return Disabled
	}
	if v.hindrance != nil {
		if verdict := v.hindrance(w, c); verdict != Accepted {
			return verdict
		}
	}
	switch {
	case t.outsider() >= 0 || !rules.Passes(t.Frame, t.when.Holds):
		return Condition
	case t.Lacking(c.Country, 1) != nil:
		return CannotAfford
	case v.absent != nil && v.absent(w, c):
		return NothingThere
	}
	return Accepted
}

// MayBuild is [Judge], but for the cost, of an order for a buildable item at a holder that is free. The
// frame must point at the holder, with the level. Threads may ask at once, each in its own.
func MayBuild(f *rules.Frame, h state.Row, item state.Item) bool {
	return hindersBuilding(f, h, item) == Accepted && rules.Passes(f, f.Host.Rules.Item(item).When.Holds)
}

// MayAct is the same for an action that is not disabled, in a frame that has the arguments.
func MayAct(f *rules.Frame, a *rules.Action) bool {
	return Terms{Frame: f, params: a.Params}.outsider() < 0 && rules.Passes(f, a.When.Holds)
}

// Apply carries out a command if it is accepted, and then what it sets off.
func Apply(e *systems.Engine, c Command) Verdict {
	verdict := Judge(&e.World, c)
	if verdict == Accepted {
		table[c.Verb].apply(e, c)
		systems.Drain(e)
	}
	return verdict
}

// Cost returns what a command would cost now, as goods and their amounts.
func Cost(w *rules.World, c Command) []state.Quantity { return AppendCost([]state.Quantity{}, w, c) }

// AppendCost appends the [Cost] to a list.
func AppendCost(cost []state.Quantity, w *rules.World, c Command) []state.Quantity {
	defer w.Return(w.Borrow())
	t := TermsOf(w, c)
	cost = slices.Grow(cost, len(t.Cost))
	for i := range t.Cost {
		cost = append(cost, state.Quantity{ID: t.Cost[i].Good, Value: t.Cost[i].Due(t.Frame)})
	}
	return cost
}

// Days returns how long a command would take if it were given now. Only building and moving take time.
func Days(w *rules.World, c Command) int {
	defer w.Return(w.Borrow())
	switch t := TermsOf(w, c); {
	case c.Verb == Build:
		return int(w.Rules.Item(c.Item).Duration(t.Frame))
	case c.Verb == Move && !t.disabled:
		return int(max(0, rules.FindRoute(w.Frame, c.Scope, c.Holder, c.Target)))
	}
	return 0
}

// Hint returns what a mod has for a player whose command fails its condition, or "".
func Hint(w *rules.World, c Command) string {
	set, key, hint := w.Rules.Set, "", ""
	switch c.Verb {
	case Build:
		item := w.Rules.Item(c.Item)
		key, hint = string(w.Rules.Kinds[c.Item.Kind].Name)+"."+item.ID, item.Hint
	case Act:
		action := set.Actions.Get(c.Action)
		key, hint = "action."+action.ID, action.Hint
	case Choose:
		ev := set.Events.Get(c.Event)
		key, hint = "option."+ev.ID+"."+ev.Options[c.Option].ID, ev.Options[c.Option].Hint
	}
	if hint == "" {
		return ""
	}
	return set.Text("hint."+key, hint)
}
