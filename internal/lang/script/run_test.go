package script_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

const three = "hatch(); hatch(); hatch(); "

var outcomes = map[string]string{
	"out = sum(c in cells where c.n > 3, c.n)":                                     "9",
	"out = count(c in odds where c.n > 1) + 10 * count(odds)":                      "32",
	"out = count(c in cells where c.n > 1, c.n < 4)":                               "2",
	"out = if(any(c in odds where c.n == 2), 1, 2)":                                "2",
	"out = if(all(c in cells where c.n > 3, c.n >= 4), 1, 2)":                      "1",
	"out = best(c in cells, c.n % 2).n":                                            "1",
	"out = best(c in cells where c.n > 1, -c.n).n":                                 "2",
	"out = if(best(c in cells where false, 1) == none, 1, 2)":                      "1",
	"out = max(c in cells, -c.n) + 10 * min(c in odds where c.n > 1, c.n)":         "29",
	"out = 1 + min(c in cells where false, 5) + max(i in range(0), 5)":             "1",
	"out = pick(c in cells, if(c.n == 4, 0.00001, -1)).n":                          "4",
	"out = if(pick(c in cells, 0) == none, 1, 2)":                                  "1",
	"out = pick(c in cells where c.n == 2, 1).n":                                   "2",
	"out = sum(i in range(4), i) + 10 * count(range(2.5)) + count(range(-3))":      "36",
	"out = count(range(90000000000000))":                                           "90000000000000",
	"for i in range(90000000000000) { out = i; if i == 3 { break }; out = -1 }":    "3",
	"for a in odds { for b in odds { if b == a { break }; out += 1 }; out += 10 }": "33",
	"for c in cells where c.n > out { out += 2 }":                                  "6",
	"for c in odds { let kept = 1; out += stat + c.n + kept }":                     "192",
	"mark[next] = 2; mark[next] *= 4; out = mark[next] + mark[this]":               "8",
	"let where = 1; let break = 2; break += where; out = break":                    "3",

	"let top = none; for c in cells { if top == none or c.n > top.n { top = c } }; out = top.n":            "5",
	"let a = none; let b = none; for c in cells { out = b.n; b = a.next; a = c }":                          "4",
	"out = twice(tick()) + 10 * tick()":                                                                    "22",
	"out = seven(tick()) + tick()":                                                                         "9",
	"out = same(same(n + 1)) + upto(3) + upto(upto(4))":                                                    "11",
	"for c in cells { c.next.bump(1) }":                                                                    "4",
	"out = sum(c in cells, c.next.seven(0))":                                                               "28",
	"for c in cells { upto(9); out += 1 }":                                                                 "5",
	three + "for f in flies { out += f.serial; for g in flies where g.serial == 2 { g.swat(); hatch() } }": "4",
	three + "out = sum(f in flies, f.serial + cull())":                                                     "101",
	three + "out = best(f in flies, cull()).serial + 7":                                                    "7",
	"let old = hatch(); old.swat(); let young = hatch(); old.swat(); out = old.serial + young.serial":      "2",
	"let f = hatch(); f.perish(); f.perish()":                                                              "10",
	"out = hatch().plus(cull())":                                                                           "100",
	"let f = hatch(); f.out = cull()":                                                                      "0",

	"out = round(-2.5) + 10 * round(2.49999)": "17",
	"out = ceil(-0.9) + 10 * ceil(0.00001)":   "10",
	"out = ceil(92233720368547.1)":            "92233720368547.75807",
	"out = round(-92233720368547.6)":          "-92233720368547.75808",
	"out = sqrt(2) + sqrt(-4)":                "1.41421",
	"out = pow(1.1, 2.9) + pow(0, 0)":         "2.21",
	"out = pow(-2, -3) + pow(0, -1)":          "-0.125",
	"out = pow(0.5, -20)":                     "1048576",
	"out = pow(-2, 90000000000001)":           "-92233720368547.75808",
	"out = pow(0.99999, 90000000000000)":      "0",
}

func TestStatementsGiveTheirOutcome(t *testing.T) {
	l := stocked(t)
	for source, want := range outcomes {
		assert.Equal(t, want, l.run(t, source), source)
	}
}

func TestRunningAllocatesNothing(t *testing.T) {
	l := stocked(t)
	for source := range outcomes {
		root := l.check(t, source, script.Statements).Root()
		f, step := frameFor(root), l.compiler().Body(root)
		assert.Zero(t, testing.AllocsPerRun(1, func() { *f.Host = toy{}; step(f) }), source)
	}
}

func TestEveryLoopEndsWithItsFuel(t *testing.T) {
	l := newLanguage()
	for _, loop := range []string{"for i in %s {}", "out = sum(i in %s, 1)", "out = pick(i in %s, 1)", "out = best(i in %s, i)", "if any(i in %s, false) {}"} {
		root := l.check(t, fmt.Sprintf(loop, "range(90000000000000)"), script.Statements).Root()
		f := frameFor(root)
		l.compiler().Body(root)(f)
		assert.Negative(t, f.Fuel, loop)
	}
}

func TestTextCostsNoWork(t *testing.T) {
	l := newLanguage()
	work := func(source string) int64 { return l.compiler().Work(l.check(t, source, script.Statements).Root()) }
	assert.Equal(t, work(`say("")`), work(`say("{n + n} and {next}")`))
}

func TestABackendMayTakeOverALoop(t *testing.T) {
	l := newLanguage()
	l.shortcut = func(*frame) int64 { return 40 * one }
	assert.Equal(t, "81", l.run(t, "out = count(cells) + sum(c in cells, 1) + if(any(c in cells, false), 1, 0)"))

	root := l.check(t, "sum(c in cells, c.n)", script.Number).Root()
	narrowed := l.compiler().LoopOver(root, func(*frame) []uint32 { return cells[3:] })
	assert.Equal(t, 9*one, narrowed(frameFor(root)))
}

func TestPickFollowsTheWeights(t *testing.T) {
	const draws = 30_000
	l := newLanguage()
	for _, weight := range []string{"c.n", "c.n * 0.00001", "c.n * 18000000000000"} {
		root := l.check(t, "out = pick(c in cells, "+weight+").n", script.Statements).Root()
		f, step, picked := frameFor(root), l.compiler().Body(root), [6]float64{}
		for range draws {
			f.Fuel = 1000
			step(f)
			picked[f.Host.out/one]++
		}
		for n, times := range picked {
			assert.InDelta(t, float64(n)/15, times/draws, 0.01, weight)
		}
		assert.EqualValues(t, draws, f.Host.rolls)
	}
}

func TestChoicesAreListedAndTested(t *testing.T) {
	l := newLanguage()
	for source, want := range map[string][]int64{
		"c in odds":                        {1, 3, 5},
		"c in cells where c.n > least":     {3, 4, 5},
		"i in range(4) where i != least":   {0, one, 3 * one},
		"i in range(least) where stat > 0": {0, one},
	} {
		p, faults := script.CheckChoices(source, script.Env{Resolver: l, Params: []script.Param{{Name: "least", Type: script.Number}}})
		require.Empty(t, faults)
		f, choices := frameFor(p.Root()), l.compiler().Choices(p.Root())
		f.Params[0] = 2 * one
		listed, accepted := make([]int64, 0, 5), []int64(nil)
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			listed = listed[:0]
			choices.Each(f, func(v int64) bool { listed = append(listed, v); return true })
		}))
		for _, v := range []int64{-one, 0, 1, 2, 3, 4, 5, one, 2 * one, 3 * one, 4 * one} {
			if choices.Has(f, v) {
				accepted = append(accepted, v)
			}
		}
		assert.Equal(t, want, listed, source)
		assert.Equal(t, want, accepted, source)
		assert.Empty(t, f.Lists)
	}
}

func TestRootsAndPowersAgreeWithExactArithmetic(t *testing.T) {
	l, scale := newLanguage(), big.NewInt(one)
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Int64Min(0).Draw(t, "x")
		root := new(big.Int).Sqrt(new(big.Int).Mul(big.NewInt(x), scale))
		assert.Equal(t, fixed.Num(root.Int64()).String(), l.run(t, fmt.Sprintf("out = sqrt(%s)", fixed.Num(x))))

		base, n := rapid.Int64Range(one/2, 2*one).Draw(t, "base"), rapid.Int64Range(-20, 20).Draw(t, "n")
		power := big.NewInt(max(n, -n))
		above, below := new(big.Int).Exp(big.NewInt(base), power, nil), new(big.Int).Exp(scale, power, nil)
		if n < 0 {
			above, below = below, above
		}
		want := above.Quo(above.Mul(above, scale), below)
		assert.Equal(t, fixed.Num(want.Int64()).String(), l.run(t, fmt.Sprintf("out = pow(%s, %d)", fixed.Num(base), n)))
	})
}

// model is an expression, and what it means if each call has variables of its own.
type model struct {
	source string
	eval   func(w *toy, this int64, vars map[string]int64) int64
}

type modeller struct {
	t         *rapid.T
	functions []model
	// pure counts the functions, from the first, that have no do.
	pure int
}

func with(vars map[string]int64, name string, v int64) map[string]int64 {
	return map[string]int64{"a": vars["a"], "b": vars["b"], "x": vars["x"], "y": vars["y"], name: v}
}

func (m *modeller) draw(depth int, names []string, acting bool) model {
	sub := func(more ...string) model { return m.draw(depth-1, append(more, names...), acting) }
	callable := m.pure
	if acting {
		callable = len(m.functions)
	}
	switch form := rapid.IntRange(0, min(depth*7+2, 8)).Draw(m.t, "form"); {
	case form == 0 && acting:
		return model{"tick()", func(w *toy, _ int64, _ map[string]int64) int64 { w.ticks++; return w.ticks }}
	case form == 1 && len(names) > 0:
		name := rapid.SampledFrom(names).Draw(m.t, "name")
		return model{name, func(_ *toy, _ int64, vars map[string]int64) int64 { return vars[name] }}
	case form <= 2:
		return model{"n", func(_ *toy, this int64, _ map[string]int64) int64 { return this }}
	case form == 3:
		name := rapid.SampledFrom([]string{"x", "y"}).Draw(m.t, "variable")
		body := sub(name)
		return model{"sum(" + name + " in range(2), " + body.source + ")", func(w *toy, this int64, vars map[string]int64) int64 {
			return body.eval(w, this, with(vars, name, 0)) + body.eval(w, this, with(vars, name, 1))
		}}
	case form == 4 || callable == 0:
		a, b := sub(), sub()
		return model{"(" + a.source + " - " + b.source + ")", func(w *toy, this int64, vars map[string]int64) int64 {
			return a.eval(w, this, vars) - b.eval(w, this, vars)
		}}
	}
	i, steps, a, b := rapid.IntRange(0, callable-1).Draw(m.t, "function"), rapid.IntRange(0, 3).Draw(m.t, "steps"), sub(), sub()
	return model{fmt.Sprintf("%sf%d(%s, %s)", strings.Repeat("next.", steps), i, a.source, b.source), func(w *toy, this int64, vars map[string]int64) int64 {
		args := map[string]int64{"a": a.eval(w, this, vars), "b": b.eval(w, this, vars)}
		if this += int64(steps); this > 5 {
			return 0
		}
		return m.functions[i].eval(w, this, args)
	}}
}

func TestInliningMeansWhatACallWould(t *testing.T) {
	params := []script.Param{{Name: "a", Type: script.Number}, {Name: "b", Type: script.Number}}
	rapid.Check(t, func(t *rapid.T) {
		l, m := newLanguage(), &modeller{t: t}
		for i := range 2 {
			body := m.draw(2, []string{"a", "b"}, false)
			l.define(t, fmt.Sprint("f", i), "", body.source, params...)
			m.functions, m.pure = append(m.functions, body), i+1
		}
		first, second := m.draw(1, []string{"a", "b"}, true), m.draw(2, []string{"a", "b", "x"}, true)
		l.define(t, "f2", "let x = "+first.source, second.source, params...)
		m.functions = append(m.functions, model{eval: func(w *toy, this int64, vars map[string]int64) int64 {
			return second.eval(w, this, with(vars, "x", first.eval(w, this, vars)))
		}})
		call := m.draw(3, []string{"y"}, true)
		p, faults := script.Check("let y = 7; out = "+call.source+" + y", script.Statements, script.Env{Resolver: l})
		if len(faults) > 0 {
			require.Contains(t, faults[0].Message, "limit")
			return
		}
		f := frameFor(p.Root())
		f.Fuel = 1 << 40
		l.compiler().Body(p.Root())(f)
		assert.Equal(t, call.eval(&toy{}, 1, map[string]int64{"y": 7})+7, f.Host.out/one, call.source)
	})
}
