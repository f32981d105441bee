package verbs

import (
	"cmp"
	"errors"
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
	// Command has no Holder or Option. Its Scope is that of Entity, if there is one.
	Command
	Province   state.Row
	Entity     state.Ref
	OptionName string
	// AnyKind marks a cancel that does not say what.
	AnyKind bool
	// Partial lets an action lack arguments.
	Partial bool
	// Named are arguments by name, and Types are those of the Args that are Given.
	Named Args
	Types [defs.MaxParams]defs.Type
}

// Resolve checks a request, and says which part of it means nothing.
func (q Request) Resolve(w *rules.World) (Command, error) {
	c := q.Command
	if q.Entity != 0 && !w.Valid(defs.Type{Form: defs.TypeHolder, Scope: q.Scope}, int64(q.Entity)) || q.Entity == 0 && table[c.Verb].targeted {
		return c, errors.New("there is no such entity")
	}
	if slices.Contains(table[c.Verb].needs, "option") {
		var err error
		if c.Option, err = findOption(w, c.Event, q.OptionName); err != nil {
			return c, err
		}
	}
	if q.AnyKind {
		c.Item.Kind = q.kindAtWork(w)
	}
	aim, err := table[c.Verb].aim(w, c)
	if c.Scope, c.Holder = aim.scope, c.Country; c.Scope == defs.ScopeProvince {
		c.Holder = q.Province
	} else if c.Scope > defs.ScopeWorld {
		c.Holder = q.Entity.Row()
	}
	targeted := table[c.Verb].targeted
	if targeted {
		c.Target = q.Province
	}
	switch {
	case err != nil:
		return c, err
	case c.Country == 0 || uint64(c.Country) > uint64(len(w.All(defs.ScopeCountry))):
		return c, fmt.Errorf("no country has the number %d", c.Country)
	case q.Entity != 0 && q.Scope != c.Scope:
		return c, fmt.Errorf("%s has the scope %s, so it takes no %s", aim.rule, w.Rules.Scopes[c.Scope].Name, w.Rules.Scopes[q.Scope].Name)
	case c.Scope != defs.ScopeProvince && q.Province != 0 && !targeted:
		return c, fmt.Errorf("%s has the scope %s, so it takes no province", aim.rule, w.Rules.Scopes[c.Scope].Name)
	case c.Holder == 0 && c.Scope > defs.ScopeWorld:
		return c, fmt.Errorf("%s needs an entity, a %s", aim.rule, w.Rules.Scopes[c.Scope].Name)
	case c.Holder == 0 || targeted && c.Target == 0:
		return c, fmt.Errorf("%s needs a province", aim.rule)
	case uint64(q.Province) > uint64(len(w.All(defs.ScopeProvince))):
		return c, fmt.Errorf("no province has the number %d", q.Province)
	}
	err = q.bind(w, aim, &c)
	return c, err
}

// kindAtWork returns the kind that a cancel means if it names none: the first of which
// its holder has an order.
func (q Request) kindAtWork(w *rules.World) uint16 {
	scope, h := defs.ScopeProvince, q.Province
	if q.Entity != 0 {
		scope, h = q.Scope, q.Entity.Row()
	} else if h == 0 {
		scope, h = defs.ScopeCountry, q.Country
	}
	for _, kind := range w.Tables[scope].Kinds {
		if id, _ := w.Ordered(kind, h); id != 0 {
			return kind
		}
	}
	for i := range w.Rules.Kinds {
		if kind := &w.Rules.Kinds[i]; kind.Scope == scope && (kind.Used || w.Held[i].Open) {
			return uint16(i)
		}
	}
	return 0
}

// bind checks a command's arguments. An action needs them all.
func (q Request) bind(w *rules.World, at aim, c *Command) error {
	if int(c.Given>>len(at.params)) != 0 {
		return fmt.Errorf("%s takes %d arguments", at.rule, len(at.params))
	}
	for i, p := range at.params {
		if c.Given>>i&1 != 0 && (q.Types[i] != p.Type || !w.Valid(p.Type, c.Args[i])) {
			return fmt.Errorf("the argument %q of %s must be a %s that exists", p.Name, at.rule, w.TypeName(p.Type))
		}
	}
	if q.Named != "" {
		if err := q.Named.bind(w, at.rule, at.params, c); err != nil {
			return err
		}
	}
	for i, p := range at.params {
		if c.Verb == Act && !q.Partial && c.Given>>i&1 == 0 {
			return fmt.Errorf("%s needs the argument %q, a %s", at.rule, p.Name, w.TypeName(p.Type))
		}
	}
	return nil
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
	// A holder that is only absent must not hide a name that will never mean anything.
	var absent error
	note := func(fault error) {
		if errors.Is(fault, rules.ErrAbsent) {
			absent = cmp.Or(absent, fault)
		} else {
			err = fault
		}
	}
	holder := func(scope defs.Scope, id string) state.Row {
		if err != nil || id == "" {
			return 0
		}
		h, fault := w.Find(scope, id)
		note(fault)
		return h
	}
	find := func(name string, kinds ...defs.Kind) (entry dialect.Entry) {
		if err == nil && name != "" {
			entry, err = dialect.NamesOf(w.Rules.Set).Resolve("", name, kinds...)
		}
		return entry
	}
	q.Country, q.Province = holder(defs.ScopeCountry, o.Country), holder(defs.ScopeProvince, o.Province)
	if err == nil && o.Entity != "" {
		scope, h, fault := w.FindEntity(o.Entity)
		if note(fault); fault == nil {
			q.Scope, q.Entity = scope, w.Tables[scope].Ref(h)
		}
	}
	q.AnyKind = q.Verb == Cancel && o.Building == ""
	held := make([]defs.Kind, len(w.Rules.Kinds))
	for i := range held {
		held[i] = w.Rules.Kinds[i].Name
	}
	if item := find(o.Building, held...); item.Number != 0 {
		q.Item = state.Item{Kind: uint16(slices.Index(held, item.Kind)), ID: defs.BuildingID(item.Number)}
	}
	q.Event, q.OptionName = defs.EventID(find(o.Event, defs.KindEvent).Number), o.Option
	q.Action, q.Named = defs.ActionID(find(o.Action, defs.KindAction).Number), o.Args
	q.AI = o.AI == FlagOf(true)
	return q, cmp.Or(err, absent)
}
