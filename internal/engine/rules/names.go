package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// mostTitles bounds the titles that are worked out for one name.
const mostTitles = 16

// naming is the working out of one entity's name.
type naming struct {
	*World
	// open has the kinds whose titles are being filled in, and titles counts all that were begun.
	open   []defs.Scope
	titles int
}

// EntityName returns what a player calls an entity that exists.
func (w *World) EntityName(scope defs.Scope, h state.Row) string {
	defer w.Return(w.Borrow())
	return (&naming{World: w}).entity(scope, h)
}

func (n *naming) entity(scope defs.Scope, h state.Row) string {
	set, t, kind := n.Rules.Set, &n.Tables[scope], n.Rules.Scopes[scope].Name
	id := t.IDOf(h)
	// With no name and no translation, Text gives the ID, as a starting one's name is by default.
	own := set.Text(kind+"."+id, t.NameOf(h))
	named := own != id
	if !named {
		own = n.kindName(scope) + " " + id
	}
	title := set.Description("title.entity." + kind)
	if title == nil || named && !slices.ContainsFunc(title, isThis) || slices.Contains(n.open, scope) || n.titles == mostTitles {
		return own
	}
	n.open, n.titles = append(n.open, scope), n.titles+1
	defer func() { n.open = n.open[:len(n.open)-1] }()
	return cmp.Or(n.fill(title, scope, h), own)
}

func isThis(part defs.TextPart) bool {
	return part.Value != nil && root(part.Value).Op == script.OpThis
}

// fill returns a title with its values, or "" if one of them is none.
func (n *naming) fill(title defs.Text, scope defs.Scope, h state.Row) string {
	var out strings.Builder
	for _, part := range title {
		if out.WriteString(part.Literal); part.Value == nil {
			continue
		}
		value := root(part.Value)
		typ, raw := TypeOf(value.Type), n.Rules.Compiler().Value(value)(n.At(scope, h, 0))
		switch {
		case typ.Form >= defs.TypeHolder && (raw == 0 || !n.Valid(typ, raw)):
			return ""
		case IsEntity(typ):
			out.WriteString(n.entity(typ.Scope, state.Row(raw)))
		default:
			out.WriteString(n.Display(typ, raw))
		}
	}
	return out.String()
}

// kindName returns the name of a kind of entity, or words made of its ID if it was given none.
func (w *World) kindName(scope defs.Scope) string {
	kind := &w.Rules.Headers(defs.KindEntity)[scope-defs.ScopeWorld-1]
	name := w.Rules.Set.Text("entity."+kind.ID, kind.Name)
	if !strings.HasSuffix(kind.ID, ":"+name) {
		return name
	}
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(name[size:], "_", " ")
}
