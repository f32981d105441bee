package persist

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// This file takes a value of any type between a snapshot and the form in which scripts hold it.

var forms = [...]snapshot.Form{
	defs.TypeNumber: snapshot.Number, defs.TypeBoolean: snapshot.Flag, defs.TypeHolder: snapshot.Holder, defs.TypeDefinition: snapshot.Definition,
}

// hasType reports whether a saved value is of a type, whose kind may have been renamed.
func (r *restorer) hasType(v snapshot.Value, typ defs.Type) bool {
	switch {
	case v.Form != forms[typ.Form]:
		return false
	case v.Form == snapshot.Holder:
		scope, live := r.liveAs[v.Of]
		return live && scope == typ.Scope
	case v.Form != snapshot.Definition || r.saved.Names[v.Of] == string(typ.Kind):
		return true
	}
	kind := r.numbering(defs.KindKind).peek(int64(v.Of))
	return kind != 0 && r.Rules.Headers(defs.KindKind)[kind-1].ID == string(typ.Kind)
}

// value converts one that has the type. A missing definition gives none, and a remark.
func (r *restorer) value(v snapshot.Value, typ defs.Type) int64 {
	if v.Form == snapshot.Holder && v.N != 0 {
		return int64(r.Tables[typ.Scope].Ref(state.Row(v.N)))
	}
	if v.Form != snapshot.Definition || v.N == 0 {
		return v.N
	}
	number := r.numbering(typ.Kind).number(v.N)
	if number == 0 {
		r.remark.missing = Dormant{Kind: typ.Kind, ID: r.saved.Names[v.N]}
	}
	return int64(number)
}

func (c *capturer) value(typ defs.Type, raw int64) snapshot.Value {
	v := snapshot.Value{Form: forms[typ.Form], N: raw}
	switch typ.Form {
	case defs.TypeHolder:
		return c.holder(typ.Scope, state.Row(raw))
	case defs.TypeDefinition:
		if v.Of = uint32(c.out.Name(string(typ.Kind))); raw != 0 {
			v.N = c.out.Name(c.Rules.Headers(typ.Kind)[raw-1].ID)
		}
	}
	return v
}

func (w *World) hashValue(typ defs.Type, raw int64) uint64 {
	switch {
	case typ.Form == defs.TypeHolder:
		return w.hash(typ.Scope, state.Row(raw))
	case typ.Form == defs.TypeDefinition && raw != 0:
		return rules.Identify(w.Rules.Headers(typ.Kind)[raw-1].ID).Hash
	}
	return uint64(raw)
}
