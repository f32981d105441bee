package rules

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// TypeName returns a type as a mod spells it in full.
func (w *World) TypeName(typ defs.Type) string {
	switch typ.Form {
	case defs.TypeNumber:
		return "number"
	case defs.TypeBoolean:
		return "boolean"
	case defs.TypeHolder:
		return w.Rules.Scopes[typ.Scope].Name
	}
	return string(typ.Kind)
}

// Valid reports whether a value, as scripts hold it, is none or names something of a type.
func (w *World) Valid(typ defs.Type, raw int64) bool {
	switch typ.Form {
	case defs.TypeHolder:
		return raw == 0 || int(typ.Scope) < len(w.Tables) && w.Tables[typ.Scope].Alive(state.Ref(raw))
	case defs.TypeDefinition:
		return uint64(raw) <= uint64(len(w.Rules.Headers(typ.Kind)))
	}
	return true
}

// Show returns a value as a number, true or false, an ID, or "none".
func (w *World) Show(typ defs.Type, raw int64) string {
	switch {
	case typ.Form == defs.TypeNumber:
		return fixed.Num(raw).String()
	case typ.Form == defs.TypeBoolean:
		return strconv.FormatBool(raw != 0)
	case raw == 0 || !w.Valid(typ, raw):
		return "none"
	case IsEntity(typ):
		return w.TypeName(typ) + "/" + w.Tables[typ.Scope].IDOf(state.Row(raw))
	case typ.Form == defs.TypeHolder:
		return w.Tables[typ.Scope].ID[state.Row(raw)]
	}
	return w.Rules.Headers(typ.Kind)[raw-1].ID
}

// Display is Show for a player: it gives names in the set's language in place of IDs.
func (w *World) Display(typ defs.Type, raw int64) string {
	id := w.Show(typ, raw)
	switch {
	case raw == 0 || typ.Form < defs.TypeHolder || !w.Valid(typ, raw):
		return id
	case IsEntity(typ):
		return w.EntityName(typ.Scope, state.Row(raw))
	case typ.Form == defs.TypeHolder:
		t, h := &w.Tables[typ.Scope], state.Row(raw)
		return w.Rules.Set.Text(w.TypeName(typ)+"."+t.IDOf(h), cmp.Or(t.NameOf(h), id))
	}
	return w.Rules.Set.Text(string(typ.Kind)+"."+id, w.Rules.Headers(typ.Kind)[raw-1].Name)
}

// TypeOf returns the type of a script's value.
func TypeOf(typ *script.Type) defs.Type {
	switch scope, isHolder := dialect.ScopeOf(typ); {
	case typ == script.Number:
		return defs.Type{}
	case typ == script.Bool:
		return defs.Type{Form: defs.TypeBoolean}
	case isHolder:
		return defs.Type{Form: defs.TypeHolder, Scope: scope}
	}
	return defs.Type{Form: defs.TypeDefinition, Kind: dialect.KindOf(typ)}
}

// Render fills in a text for a holder, with the arguments of its rule.
func (w *World) Render(text defs.Text, scope defs.Scope, h state.Row, args *state.Args) string {
	defer w.Return(w.Borrow())
	var out strings.Builder
	for _, part := range text {
		if out.WriteString(part.Literal); part.Value != nil {
			n := root(part.Value)
			out.WriteString(w.Display(TypeOf(n.Type), w.Rules.Compiler().Value(n)(w.With(scope, h, args))))
		}
	}
	return out.String()
}

// ContextOf returns the scope and the parameters of what has a key of defs.Set.Text.
func (r *Rules) ContextOf(key string) (defs.Scope, []Param) {
	kind, id, _ := strings.Cut(ident.Fold(key), ".")
	if kind == "option" {
		kind = string(defs.KindEvent)
		id, _, _ = strings.Cut(id, ".")
	}
	entry, err := dialect.NamesOf(r.Set).Resolve("", id, defs.Kind(kind))
	switch index, held := r.KindNamed(entry.Kind); {
	case err != nil:
	case held:
		return r.Kinds[index].Scope, nil
	case entry.Kind == defs.KindEntity:
		return defs.ScopeWorld + defs.Scope(entry.Number), nil
	case entry.Kind == defs.KindEvent:
		return entry.Scope, r.Events[entry.Number].Params
	case entry.Kind == defs.KindAction:
		return entry.Scope, r.Actions[entry.Number].Params
	case entry.Kind == defs.KindModifier || entry.Kind == defs.KindStat || entry.Kind == defs.KindVar:
		return entry.Scope, nil
	}
	return defs.ScopeWorld, nil
}
