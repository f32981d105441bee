package verbs

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
)

// Spell returns the order that resolves to c, with every name in full. AnyKind is that of its request.
func Spell(w *rules.World, c Command, anyKind bool) (Order, error) {
	provinces := &w.Tables[defs.ScopeProvince]
	o := Order{Type: table[c.Verb].name, Country: w.Tables[defs.ScopeCountry].ID[c.Country]}
	if c.Scope == defs.ScopeProvince {
		o.Province = provinces.ID[c.Holder]
	} else if c.Scope > defs.ScopeWorld {
		o.Entity = w.Show(defs.Type{Form: defs.TypeHolder, Scope: c.Scope}, int64(w.Tables[c.Scope].Ref(c.Holder)))
	}
	switch c.Verb {
	case Build, Demolish:
		o.Building = w.Rules.Item(c.Item).ID
	case Cancel:
		if anyKind && c.Scope != defs.ScopeCountry {
			break
		}
		// An order can name a kind only by one of its definitions. With no work under way, any is refused alike.
		if c.Item.ID == 0 {
			ordered, _ := w.Ordered(c.Item.Kind, c.Holder)
			c.Item.ID = max(ordered, 1)
		}
		if kind := &w.Rules.Kinds[c.Item.Kind]; int(c.Item.ID) >= len(kind.Items) {
			return Order{}, fmt.Errorf("no %s is defined, so there is none to cancel", kind.Name)
		}
		o.Building = w.Rules.Item(c.Item).ID
	case Choose:
		ev := &w.Rules.Events[c.Event]
		o.Event, o.Option = ev.ID, ev.Options[c.Option].ID
	case Act:
		o.Action = w.Rules.Actions[c.Action].ID
	case Move:
		o.Province = provinces.ID[c.Target]
	case Control:
		o.AI = FlagOf(c.AI)
	}
	values := map[string]string{}
	for i, p := range Params(w, c) {
		switch {
		case c.Given>>i&1 == 0:
		case c.Args[i] == 0 && p.Type.Form >= defs.TypeHolder:
			values[p.Name] = ""
		default:
			values[p.Name] = w.Show(p.Type, c.Args[i])
		}
	}
	o.Args = ArgsOf(values)
	return o, nil
}
