package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

var faulty = []struct{ source, at, says string }{
	{"break", "break", "only inside a for"},
	{"out = n[1]", "n[1]", "takes no brackets"},
	{"out = mark[1]", "1", "expected a cell"},
	{"out = mark[next", "", `expected "]"`},
	{"out = sum(c in cells where 1, 1)", "1", "expected true or false"},
	{"out = best(cells, 1).n", "cells", "best(x in LIST, SCORE)"},
	{"out = range(3)", "range(3)", "a list of numbers"},
	{"out = pow(2)", "pow(2)", "pow(x, n)"},
	{"out = if(n = 1, 1, 2)", "=", `write "=="`},
	{"let x = none; x = 1", "1", "began as none"},
	{"let x = none; x = next; x = hatch()", "hatch()", "expected a cell"},
	{"let x = 1; same(x) = 2", "same(x)", "cannot be assigned"},
	{"twice(1)", "twice(1)", "does nothing"},
	{"out = twice()", "twice()", "wrong number"},
	{"out = twice(next)", "next", "expected a number"},
	{`say("\"a\" {nowhere}")`, "nowhere", "no nowhere"},
	{`say("{tick()}")`, "tick", "no tick"},
	{`say("{pick(c in cells, 1)}")`, "pick", "luck"},
	{`say("{cells}")`, "cells", "one value"},
	{`say("{n n}")`, "n", `write "{{"`},
}

func TestFaultsSayWhereAndWhat(t *testing.T) {
	l := stocked(t)
	for _, c := range faulty {
		_, faults := script.Check(c.source, script.Statements, script.Env{Resolver: l})
		if assert.Len(t, faults, 1, c.source) {
			assert.Equal(t, c.at, c.source[faults[0].Start:faults[0].End], c.source)
			assert.Contains(t, faults[0].Message, c.says, c.source)
		}
	}
}

func TestACallLeavesItsClausesInSight(t *testing.T) {
	l := stocked(t)
	p := l.check(t, "above(next, 1)", script.Bool)
	var ops []string
	for _, clause := range p.Root().Clauses() {
		ops = append(ops, clause.Op.String())
		assert.Equal(t, "above(next, 1)", p.Quote(clause))
	}
	assert.Equal(t, []string{">", "let", "<"}, ops)
	assert.Equal(t, script.OpConst, l.check(t, "twice(twice(2))", script.Number).Root().Op)
}

func TestCallsHaveLimits(t *testing.T) {
	for body, says := range map[string]string{
		"f() + f()": "expand to more than the limit of 50000", "f() + n": "deeper than the limit of 100",
		"sum(a in cells, sum(b in cells, sum(c in cells, f())))": "limit of 256 variables",
	} {
		l := newLanguage()
		l.define(t, "f", "", "n")
		var faults []script.Error
		for i := 0; faults == nil && i <= script.MaxCallDepth; i++ {
			_, faults = script.Check(body, nil, script.Env{Resolver: l})
			l.define(nil, "f", "", body)
		}
		require.Len(t, faults, 1, body)
		assert.Contains(t, faults[0].Message, says)
	}
}

func TestVariablesThatAreNeverReadAreFound(t *testing.T) {
	for source, want := range map[[2]string]string{
		{"let g = out; g += 5"}:                       "g",
		{"let g = out; g += 5; out = g"}:              "",
		{"let a = 1; for c in cells { let b = 2 }"}:   "a b",
		{"let made = hatch()"}:                        "",
		{"let made = hatch(); made = none"}:           "made",
		{`let shown = 1; say("{shown}")`}:             "",
		{"let a = 1; let b = 2", "b"}:                 "a",
		{"let f = none; f = hatch(); f.out = 1", "1"}: "",
	} {
		l := newLanguage()
		l.define(t, "f", source[0], source[1])
		var names []string
		for _, warning := range script.Unread(l.functions["f"].Do, l.functions["f"].Value) {
			names = append(names, source[0][warning.Start:warning.End])
		}
		assert.Equal(t, want, strings.Join(names, " "), source)
	}
}

func TestTextIsCutAtItsValues(t *testing.T) {
	parts, faults := script.CheckText(`{{a}} {n + 1}{next}’s # "end"}`, script.Env{Resolver: newLanguage()})
	require.Empty(t, faults)
	var shown string
	for _, part := range parts {
		if shown += part.Literal; part.Value != nil {
			shown += fmt.Sprintf("<%s>", part.Value.Quote(part.Value.Root()))
		}
	}
	assert.Equal(t, `{a} <n + 1><next>’s # "end"}`, shown)
}

func FuzzCheckAndRun(f *testing.F) {
	l := stocked(f)
	for source := range outcomes {
		f.Add(source)
	}
	for _, c := range faulty {
		f.Add(c.source)
	}
	f.Add("c in cells where c.n > {1}")
	f.Fuzz(func(t *testing.T, source string) {
		env := script.Env{Resolver: l}
		p, faults := script.Check(source, script.Statements, env)
		_, inText := script.CheckText(source, env)
		_, inChoices := script.CheckChoices(source, env)
		for _, fault := range append(append(inText, inChoices...), faults...) {
			require.True(t, 0 <= fault.Start && fault.Start <= fault.End && fault.End <= len(source), fault)
		}
		if p != nil {
			l.run(t, source)
		}
	})
}
