package report

import (
	"encoding/json"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// Value is a number, a boolean, an ID or null in JSON.
type Value struct{ sim.Value }

// MarshalJSON writes the value alone.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Kind {
	case sim.IDValue:
		return json.Marshal(v.ID)
	case sim.NoneValue:
		return []byte("null"), nil
	}
	return []byte(v.String()), nil
}

// ValueOf describes a datum of w.
func ValueOf(w *sim.World, d sim.Datum) Value { return Value{w.Show(d)} }

// namer says what to call data. It keeps the definitions of each kind that it has met.
type namer struct {
	world    *sim.World
	listings map[defs.Kind][]Listing
}

func (n *namer) of(d sim.Datum) string {
	value, kind := n.world.Show(d), d.Type().Kind
	switch {
	case value.Kind != sim.IDValue:
		return value.String()
	case d.Type().Form == defs.TypeHolder:
		return NameOf(n.world, d.Holder())
	case n.listings == nil:
		n.listings = map[defs.Kind][]Listing{}
	}
	if n.listings[kind] == nil {
		n.listings[kind] = Listings(n.world.Set(), kind)
	}
	return n.listings[kind][d.Definition()-1].Name
}

// Entries is something about a variable: One, or for a keyed variable, an object ByKey.
type Entries[T any] struct {
	One   T
	ByKey map[string]T
}

// MarshalJSON writes whichever it has.
func (e Entries[T]) MarshalJSON() ([]byte, error) {
	if e.ByKey != nil {
		return json.Marshal(e.ByKey)
	}
	return json.Marshal(e.One)
}

// ArgumentsOf describes the arguments of a rule by name. It is nil if the rule takes none.
func ArgumentsOf(w *sim.World, params []defs.Param, with sim.Arguments) map[string]Value {
	if len(params) == 0 {
		return nil
	}
	values := map[string]Value{}
	for i, p := range params {
		values[p.Name] = ValueOf(w, with[i])
	}
	return values
}

// argsOf spells arguments as an order carries them.
func argsOf(values map[string]Value) sim.Args {
	texts := map[string]string{}
	for name, v := range values {
		if texts[name] = ""; v.Kind != sim.NoneValue {
			texts[name] = v.String()
		}
	}
	return sim.ArgsOf(texts)
}

// TypeName spells a type as a mod does in full.
func TypeName(set *defs.Set, typ defs.Type) string {
	switch typ.Form {
	case defs.TypeNumber:
		return "number"
	case defs.TypeBoolean:
		return "boolean"
	case defs.TypeHolder:
		return set.ScopeName(typ.Scope)
	}
	return string(typ.Kind)
}
