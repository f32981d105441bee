package verbs

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// Request is a command whose numbers have yet to be checked.
type Request struct {
	// Command has no Scope, Holder or Option.
	Command
	Province   state.Row
	OptionName string
}

// Resolve checks a request, and says which part of it means nothing.
func (q Request) Resolve(w *rules.World) (Command, error) {
	c := q.Command
	if slices.Contains(table[c.Verb].needs, "option") {
		var err error
		if c.Option, err = findOption(w, c.Event, q.OptionName); err != nil {
			return c, err
		}
	}
	aim, err := table[c.Verb].aim(w, c)
	if c.Scope, c.Holder = aim.scope, c.Country; c.Scope == defs.ScopeProvince {
		c.Holder = q.Province
	}
	switch {
	case err != nil:
		return c, err
	case c.Country == 0 || uint64(c.Country) > uint64(len(w.All(defs.ScopeCountry))):
		return c, fmt.Errorf("no country has the number %d", c.Country)
	case c.Scope != defs.ScopeProvince && q.Province != 0:
		return c, fmt.Errorf("%s has the scope %s, so it takes no province", aim.rule, w.Rules.Scopes[c.Scope].Name)
	case c.Holder == 0:
		return c, fmt.Errorf("%s needs a province", aim.rule)
	case uint64(q.Province) > uint64(len(w.All(defs.ScopeProvince))):
		return c, fmt.Errorf("no province has the number %d", q.Province)
	}
	return c, nil
}

func findOption(w *rules.World, id defs.EventID, name string) (int, error) {
	if id == 0 || int(id) >= len(w.Rules.Events) {
		return 0, fmt.Errorf("no event has the number %d", id)
	}
	ev, folded := &w.Rules.Events[id], ident.Fold(name)
	if i := slices.IndexFunc(ev.Options, func(o rules.Option) bool { return o.ID == folded }); i >= 0 {
		return i, nil
	}
	var names []string
	for _, o := range ev.Options {
		names = append(names, o.ID)
	}
	return 0, fmt.Errorf("%s has no option %q%s", ev.ID, name, suggest.Hint(name, slices.Values(names)))
}

// Request looks up the names of an order.
func (o *Order) Request(w *rules.World) (q Request, err error) {
	q.Verb, err = o.Validate()
	holder := func(scope defs.Scope, id string) (h state.Row) {
		if err == nil && id != "" {
			h, err = w.Find(scope, id)
		}
		return h
	}
	number := func(kind defs.Kind, name string) uint16 {
		var entry dialect.Entry
		if err == nil && name != "" {
			entry, err = dialect.NamesOf(w.Rules.Set).Resolve("", name, kind)
		}
		return entry.Number
	}
	q.Country, q.Province = holder(defs.ScopeCountry, o.Country), holder(defs.ScopeProvince, o.Province)
	q.Item.ID = defs.BuildingID(number(defs.KindBuilding, o.Building))
	q.Event, q.OptionName = defs.EventID(number(defs.KindEvent, o.Event)), o.Option
	q.Action = defs.ActionID(number(defs.KindAction, o.Action))
	return q, err
}
