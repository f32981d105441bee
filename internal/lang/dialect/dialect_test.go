package dialect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/mods"
)

const extra = `
[modifier.boom]
[modifier.pride]
scope = "country"
[event.ping]
scope = "country"
[var.favourite]
scope = "country"
type = "good"
[var.plan]
scope = "country"
type = "event"
[var.mood]
scope = "country"
type = "modifier"
[field.religion.taboo]
key = "good"
type = "boolean"
[function.knows]
scope = "country"
params = ["t: technology"]
value = "has(t)"
[function.hoard]
scope = "country"
params = ["g: good"]
do = "stock[g] += 1"
[function.feel]
scope = "country"
params = ["m: modifier", "e: event"]
do = "add_modifier(m); fire(e)"
[function.round]
value = "42"
[var.today]
scope = "country"
`

// inCountry is the context of a country's script in the crown game.
func inCountry(t testing.TB) dialect.Context {
	set, _, err := mods.Load(testgames.Game("crown"), testgames.Mod("extra", extra))
	require.NoError(t, err)
	return dialect.Context{Names: dialect.NamesOf(set), Mod: "extra", Scope: defs.ScopeCountry}
}

// outline writes a tree with its operations, and its constants as their types.
func outline(n *script.Node) string {
	name, args := n.Op.String(), make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = outline(arg)
	}
	switch {
	case n.Op == script.OpConst:
		return n.Type.ID
	case n.Op == script.OpHost:
		name = dialect.OpName(n.Code)
	case n.Op == script.OpBlock && len(args) == 1:
		return args[0]
	case n.Op == script.OpAssign && n.Args[0].Op == script.OpLocal:
		return args[1]
	}
	if args = slices.DeleteFunc(args, func(arg string) bool { return arg == "this" }); len(args) == 0 {
		return name
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

var meanings = map[string]string{
	"let x = gold":                             "stock",
	"let x = gold == rifle":                    "==(stock, stock)",
	"let x = gold == favourite":                "==(good, var)",
	"let x = favourite != gold":                "!=(var, good)",
	"let x = rifle.attack":                     "field(good)",
	"favourite = if(ai, gold, none)":           "assign(var, choose(ai, good, none))",
	"let x = capital.has(if(ai, gold, rifle))": "has(var, choose(ai, good, good))",
	"stock[gold] = price[favourite]":           "assign(stock, price(var))",
	"stock[favourite] = writing.cost[gold]":    "assign(stock at(var), cost(crown:technology, good))",
	"let x = sun.taboo[gold]":                  "field at(crown:religion, good)",
	"let x = count(sun.taboo)":                 "length(field keys(crown:religion))",
	"let x = sun.has_tag('old')":               "tagged(crown:religion)",
	"let x = capital.terrain.sea":              "sea(terrain(var))",
	"let x = count(technologies)":              "length(holdings)",
	"let x = count(world.technologies)":        "length(defined(world))",
	"let x = count(religions)":                 "length(defined)",
	"let x = count(capital.buildings)":         "length(holdings(var))",
	"let x = count(vassals)":                   "length(inverse)",
	"let x = count(neighbors)":                 "length(country neighbors)",
	"opinion[liege] += count(opinion)":         "assign(var at(var), length(var keys))",
	"remove(government)":                       "remove(single)",
	"plan = ping":                              "assign(var, country event)",
	"fire(plan)":                               "fire(var)",
	"add_modifier(mood)":                       "add_modifier(var)",
	"fire(offer, from = liege)":                "fire(country event, number, var)",
	"log('paid {gold}!')":                      "log(text(stock), text)",
	"let x = knows(writing)":                   "has(crown:technology)",
	"let x = knows(none)":                      "boolean",
	"let x = liege.knows(writing)":             "let(var, and(!=(local, none), has(local, crown:technology)))",
	"hoard(gold)":                              "assign(stock, number)",
	"let x = round() + today":                  "+(number, var)",
}

func TestNamesMeanWhatFits(t *testing.T) {
	ctx := inCountry(t)
	for source, want := range meanings {
		if p, faults := dialect.Check(source, script.Statements, ctx); assert.Empty(t, faults, source) {
			assert.Equal(t, want, outline(p.Root()), source)
		}
	}
}

var faulty = []struct{ source, at, says string }{
	{"capital = this", "this", "expected a province, but this is a country"},
	{"opinion[capital] += 1", "capital", "expected a country, but this is a province"},
	{"opinion += 1", "opinion", "cannot be assigned"},
	{"gold += capital.faith.tihte", "tihte", `a religion has no field "tihte"; did you mean "tithe"?`},
	{"gold += sun.max_level", "max_level", "no field"},
	{"gold += price", "price", "price[g]"},
	{"gold += cost[gold]", "cost", "belongs to a building"},
	{"rifle.attack = 1", "rifle.attack", "cannot be assigned"},
	{"gold += count(buildings)", "buildings", "world.buildings"},
	{"gold += count(capital.technologies)", "technologies", "what a country has"},
	{"add(sun)", "sun", "crown:sun is a religion"},
	{"add(colossus)", "colossus", "this is a building, but this rule runs on a country"},
	{"capital.add(writing)", "writing", "which a country holds"},
	{"add(definition)", "definition", "only in the scripts of a definition"},
	{"fire(offer)", "fire(offer)", `needs the argument "from", which is a country`},
	{"fire(offer, form = this)", "form", "it takes from"},
	{"fire(offer, from = this, from = this)", "from", "twice"},
	{"fire(offer, from = capital)", "capital", "expected a country"},
	{"fire(plan, from = this)", "from", "computed"},
	{"gold = likse(this)", "likse", `did you mean "likes"?`},
	{"let x = likes()", "likes()", "likes(other: country)"},
	{"let x = capital.likes(this)", "likes", "write owner.likes(...)"},
	{"feel(boom, ping)", "feel", "a province modifier on a country"},
	{"feel(pride, offer)", "feel", "has parameters"},
	{"log('{insult(this, 1)}')", "insult", "only in statements"},
}

func TestFaultsSayWhatWasExpected(t *testing.T) {
	ctx := inCountry(t)
	for _, c := range faulty {
		if _, faults := dialect.Check(c.source, script.Statements, ctx); assert.Len(t, faults, 1, c.source) {
			assert.Equal(t, c.at, c.source[faults[0].Start:faults[0].End], c.source)
			assert.Contains(t, faults[0].Message, c.says, c.source)
		}
	}
}

func TestParametersAreRead(t *testing.T) {
	ctx := inCountry(t)
	ctx.Params = []dialect.Param{{Name: "gold", Type: dialect.CountryType}}
	for source, want := range map[string]defs.Type{
		" Amount : NUMBER ":                   {},
		"r:crown:religion":                    {Form: defs.TypeDefinition, Kind: "crown:religion"},
		"p in gold.provinces where p.tax > 1": {Form: defs.TypeHolder, Scope: defs.ScopeProvince},
		"m in modifiers":                      {Form: defs.TypeDefinition, Kind: defs.KindModifier},
	} {
		p, faults := dialect.CheckParam(source, ctx)
		assert.Empty(t, faults, source)
		assert.Equal(t, want, p.Type, source)
		assert.Equal(t, strings.Contains(source, " in "), p.List != nil, source)
	}
	for source, says := range map[string]string{
		"": "NAME: TYPE", "x country": "NAME: TYPE", "this: country": "reserved", "GOLD: number": "already",
		"x: religoin": `did you mean "religion"?`, "x: world": "no type", "x in liege": "expected a list",
	} {
		if _, faults := dialect.CheckParam(source, ctx); assert.Len(t, faults, 1, source) {
			assert.Contains(t, faults[0].Message, says)
		}
	}
}

func TestFunctionsLoadInAnyOrderWithinLimits(t *testing.T) {
	chain := func(n int, last string) error {
		var text strings.Builder
		for i := range n - 1 {
			fmt.Fprintf(&text, "[function.f%d]\nvalue = 'f%d() + year'\n", i, i+1)
		}
		fmt.Fprintf(&text, "[function.f%d]\nvalue = '%s'\n[stat.s]\nbase = 'f0()'", n-1, last)
		_, _, err := mods.Load(testgames.Game("crown"), testgames.Mod("chain", text.String()))
		return err
	}
	require.NoError(t, chain(script.MaxCallDepth, "1"))
	require.ErrorContains(t, chain(script.MaxCallDepth+1, "1"), "limit of 100")
	require.ErrorContains(t, chain(1000, "1"), "limit of 100")
	require.ErrorContains(t, chain(3, "f1()"), "chain:f1 -> chain:f2 -> chain:f1")
}

// Content hashes tell operations apart by these.
func TestEveryOperationHasItsOwnName(t *testing.T) {
	seen := map[string]bool{"": true}
	for op := dialect.Year; op <= dialect.Log; op++ {
		assert.False(t, seen[dialect.OpName(op)], op)
		seen[dialect.OpName(op)] = true
	}
	seen = map[string]bool{"": true}
	for op := script.OpConst; op <= script.OpBreak; op++ {
		assert.False(t, seen[op.String()], op)
		seen[op.String()] = true
	}
}

func FuzzCheck(f *testing.F) {
	ctx := inCountry(f)
	for source := range meanings {
		f.Add(source)
	}
	for _, c := range faulty {
		f.Add(c.source)
	}
	f.Add("c in neighbors where likes(c)")
	f.Fuzz(func(t *testing.T, source string) {
		p, faults := dialect.Check(source, script.Statements, ctx)
		_, inText := dialect.CheckText(source, ctx)
		_, inParam := dialect.CheckParam(source, ctx)
		for _, fault := range slices.Concat(faults, inText, inParam) {
			require.True(t, 0 <= fault.Start && fault.Start <= fault.End && fault.End <= len(source), fault)
		}
		if p != nil {
			for n := range p.Root().All() {
				require.NotEqual(t, "invalid", n.Type.ID)
			}
		}
	})
}
