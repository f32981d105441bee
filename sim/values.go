package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Value returns a variable of any type. The key is for a keyed one; pass the zero Datum
// otherwise. One of the wrong type reads as the key none does.
func (w *World) Value(h Holder, id defs.VarID, key Datum) Datum {
	if !defined(id, w.Set().Vars.Len()) {
		return Datum{}
	}
	rule := &w.engine.Rules.Vars[id]
	return datumOf(rule.Type, w.engine.Value(w.row(rule.Scope, h), id, state.Row(w.keyOf(rule.Key, key))))
}

func (w *World) keyOf(typ defs.Type, key Datum) int64 {
	if key.Type() != typ || typ.Form == defs.TypeNumber || !w.engine.Valid(typ, key.raw) {
		return 0
	}
	return key.raw
}

// ValueDays returns the days until an entry of a timed variable goes back to its
// default, or 0 if it is there.
func (w *World) ValueDays(h Holder, id defs.VarID, key Datum) int {
	if !defined(id, w.Set().Vars.Len()) {
		return 0
	}
	rule := &w.engine.Rules.Vars[id]
	return int(w.engine.ValueDays(w.row(rule.Scope, h), id, state.Row(w.keyOf(rule.Key, key))))
}

// AppendKeys appends the keys of a keyed variable that are not at its default: holders in
// the order in which they were made, and definitions by number.
func (w *World) AppendKeys(keys []Datum, h Holder, id defs.VarID) []Datum {
	if !defined(id, w.Set().Vars.Len()) {
		return keys
	}
	rule, f := &w.engine.Rules.Vars[id], w.engine.Frame
	start, fuel := len(f.Lists), f.Fuel
	for _, key := range rules.Keys(f, w.row(rule.Scope, h), id) {
		keys = append(keys, w.datumAt(rule.Key, key))
	}
	f.Lists, f.Fuel = f.Lists[:start], fuel
	return keys
}

// datumAt returns the holder in a row, or the definition with a number.
func (w *World) datumAt(typ defs.Type, row state.Row) Datum {
	if typ.Form == defs.TypeHolder {
		return datumOf(typ, int64(w.engine.Tables[typ.Scope].Ref(row)))
	}
	return datumOf(typ, int64(row))
}

// AppendInverse appends the holders whose variable refers to h, in the order in which they
// were made. The variable must have an inverse.
func (w *World) AppendInverse(holders []Holder, h Holder, id defs.VarID) []Holder {
	if w.Set().Vars.Get(id).Inverse == "" {
		return holders
	}
	route, f := w.engine.Rules.Vars[id].Forward.Reverse(), w.engine.Frame
	start, fuel := len(f.Lists), f.Fuel
	for _, row := range rules.InOrder(f, route, w.row(route.From, h)) {
		holders = append(holders, w.holderAt(route.To, row))
	}
	f.Lists, f.Fuel = f.Lists[:start], fuel
	return holders
}

// Field returns a field of a definition of its kind. The key is as for [World.Value].
func (w *World) Field(definition defs.DefID, id defs.FieldID, key Datum) Datum {
	field := w.Set().Fields.Get(id)
	if field.ID == "" || int(definition) > len(w.engine.Rules.Headers(field.Of)) {
		return Datum{}
	}
	return datumOf(field.Type, w.engine.Field(id, int64(definition), w.keyOf(field.Key, key)))
}

// Price returns what a good is worth to a country.
func (w *World) Price(c CountryID, good defs.GoodID) fixed.Num {
	if !defined(good, w.Set().Goods.Len()) || w.country(c) == 0 {
		return 0
	}
	defer w.engine.Return(w.engine.Borrow())
	return rules.PriceOf(w.engine.Frame, w.country(c), good)
}

// Description returns the description of a definition in the set's language, or "". Its
// values are worked out for a holder of the definition's scope, with arguments if it has
// parameters. The key is that of [defs.Set.Text], such as "event.crown:offer".
func (w *World) Description(key string, h Holder, with Arguments) string {
	text := w.Set().Description(key)
	if text == nil {
		return ""
	}
	scope, params := w.engine.Rules.ContextOf(key)
	var args state.Args
	for i, p := range params {
		if with[i].Type() == p.Type && w.engine.Valid(p.Type, with[i].raw) {
			args[i] = with[i].raw
		}
	}
	return w.engine.Render(text, scope, w.row(scope, h), &args)
}
