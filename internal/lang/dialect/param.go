package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Param is a parameter of a rule. The one at index i of a list has slot i.
type Param struct {
	Name string
	Type *script.Type
	// given marks one that a definition of the same name hides.
	given bool
}

// The parameters that the engine gives.
var (
	// LevelParam is that of a building or modifier.
	LevelParam = Param{"level", script.Number, true}
	// PreviousOwnerParam is that of an owner_changed event.
	PreviousOwnerParam = Param{"previous_owner", CountryType, true}
)

// unavailable says where each of them works.
var unavailable = map[string]string{
	LevelParam.Name:         `a bare "level" works only in a building or modifier; elsewhere write level(x)`,
	PreviousOwnerParam.Name: `"previous_owner" works only in an event with on = "owner_changed"`,
}

// Params returns a rule's parameters as its scripts see them.
func (n *Names) Params(declared []defs.Param) []Param {
	params := make([]Param, len(declared))
	for i, p := range declared {
		params[i] = Param{Name: p.Name, Type: n.Type(p.Type)}
	}
	return params
}

// CheckParam reads "NAME: TYPE", or "NAME in LIST" with perhaps a where. The
// context has the parameters before it.
func CheckParam(source string, ctx Context) (defs.Param, []script.Error) {
	const spaces = " \t\r\n"
	start := len(source) - len(strings.TrimLeft(source, spaces))
	end := start + ident.Length(source[start:])
	p, rest := defs.Param{Name: ident.Fold(source[start:end])}, strings.TrimLeft(source[end:], spaces)
	fail := func(start, end int, format string, args ...any) (defs.Param, []script.Error) {
		return p, []script.Error{{Start: start, End: end, Message: fmt.Sprintf(format, args...)}}
	}
	typ, typed := strings.CutPrefix(rest, ":")
	switch {
	case p.Name == "" || !typed && ident.Fold(rest[:ident.Length(rest)]) != "in":
		return fail(start, len(source), `expected "NAME: TYPE" or "NAME in LIST", as in "target: country"`)
	case script.Reserved(p.Name):
		return fail(start, end, "%q is a reserved word; give the parameter another name", p.Name)
	case slices.ContainsFunc(ctx.Params, func(earlier Param) bool { return earlier.Name == p.Name }):
		return fail(start, end, "there is already a parameter named %q", p.Name)
	case len(ctx.Params) >= defs.MaxParams:
		return fail(start, end, "this parameter is over the limit of %d", defs.MaxParams)
	case typed:
		typ = strings.TrimLeft(typ, spaces)
		start, typ = len(source)-len(typ), strings.TrimRight(typ, spaces)
		var err error
		if p.Type, err = ctx.Names.ParseType(ctx.Mod, typ); err != nil {
			return fail(start, start+len(typ), "%v", err)
		}
		return p, nil
	}
	list, faults := script.CheckChoices(source, ctx.env())
	if faults != nil {
		return p, faults
	}
	ctx.Names.count(list)
	item := list.Root().Type.Item
	if item == nil {
		return fail(start, end, "the type of %q is not known until the fault in what its list names is mended", p.Name)
	}
	p.Type, _ = TypeOf(item)
	p.List = (*defs.Script)(list)
	return p, nil
}
