package dialect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// inArmy is the context of an army's script. Armies move, and officers do not.
func inArmy(t *testing.T) dialect.Context {
	names := dialect.NewNames([]defs.Mod{{ID: "m"}})
	add := func(kind defs.Kind, name string, number uint16, scope defs.Scope) dialect.Entry {
		e := dialect.Entry{Kind: kind, Mod: "m", Name: name, Number: number, Scope: scope}
		names.Add(e)
		return e
	}
	names.DescribeEntity(add(defs.KindEntity, "army", 1, 0), defs.Entity{List: "m:armies", Move: &defs.Move{}})
	names.DescribeEntity(add(defs.KindEntity, "officer", 2, 0), defs.Entity{List: "m:officers"})
	officer, err := names.ParseType("m", "officer")
	require.NoError(t, err)
	ctx := dialect.Context{Names: names, Mod: "m", Scope: defs.ScopeWorld + 1}
	names.DescribeVar(add(defs.KindVar, "general", 1, ctx.Scope), defs.Var{Type: officer, Inverse: "m:leads"})
	add(defs.KindVar, "army", 2, ctx.Scope)
	add(defs.KindModifier, "tired", 1, ctx.Scope)
	add(defs.KindFunction, "far", 1, ctx.Scope)
	names.LoadFunctions(func(dialect.Entry) (defs.Function, bool) {
		value, faults := dialect.Check("travel_days(destination)", nil, ctx)
		return defs.Function{Scope: ctx.Scope, Value: (*defs.Script)(value)}, faults == nil
	})
	return ctx
}

func TestEntitiesAreHolders(t *testing.T) {
	ctx := inArmy(t)
	for source, want := range map[string]string{
		"spawn(army)":                       "discard(spawn)",
		"general = location.spawn(officer)": "assign(var, spawn(location))",
		"set_owner(spawn(country))":         "let(spawn, set_owner(local))",
		"army('1').army = army":             "assign(var(entity), var)",
		"let x = count(owner.armies)":       "length(entities(owner))",
		"let x = count(general.leads)":      "length(inverse(var))",
		"add_modifier(tired)":               "add_modifier(m:army modifier)",
		"move_to(destination)":              "move_to(destination)",
		"let x = far()":                     "choose(!=(none), travel_days(destination), number)",
	} {
		if p, faults := dialect.Check(source, script.Statements, ctx); assert.Empty(t, faults, source) {
			assert.Equal(t, want, outline(p.Root()), source)
		}
	}
}

func TestFaultsWithEntitiesSayWhatToDo(t *testing.T) {
	ctx := inArmy(t)
	ctx.Move, ctx.Params = true, dialect.MoveParams()
	for source, says := range map[string]string{
		"general = this":              "expected an officer, but this is an army",
		"general.stop()":              "add [entity.officer.move]",
		"owner.destroy()":             "works on an entity",
		"general.add_modifier(tired)": "this is an army modifier",
		"spawn(amry)":                 `did you mean "army"?`,
		"spawn(province)":             "cannot be spawned",
		"let x = count(armies)":       "write location.armies",
		"let x = development":         "write location.development",
		"let x = army(1)":             `write army("id")`,
		"set_name(' ')":               "empty",
		"log('{spawn(army)}')":        "only in statements",
		"let x = travel_days(to)":     "cannot use it",
		"let x = far()":               "cannot use it",
	} {
		if _, faults := dialect.Check(source, script.Statements, ctx); assert.Len(t, faults, 1, source) {
			assert.Contains(t, faults[0].Message, says, source)
		}
	}
}
