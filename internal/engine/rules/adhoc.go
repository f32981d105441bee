package systems

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// Quantity is an amount of a good.
type Quantity = defs.Held[defs.GoodID, fixed.Num]

// ErrSteps is the error of an expression that ran out of steps.
var ErrSteps = errors.New("the expression is over the limit of steps")

// Find returns the row of a province or country.
func Find(e *Engine, scope defs.Scope, id string) (state.Holder, error) {
	holders := &e.Holders[scope]
	if h := holders.Row[ident.Fold(id)]; h != 0 {
		return h, nil
	}
	return 0, fmt.Errorf("no %s has the ID %q%s", scope, id, suggest.Hint(id, slices.Values(holders.ID[1:])))
}

// Check checks a script that is given while a world runs. It sees names as mod
// does, or all names if mod is "".
func Check(e *Engine, source string, want *script.Type, scope defs.Scope, mod string) (*script.Program, []script.Error) {
	exists := func(scope defs.Scope) func(string) error {
		return func(id string) error {
			_, err := Find(e, scope, id)
			return err
		}
	}
	return dialect.Check(source, want, dialect.Context{
		Names: e.Rules.Names(), Mod: mod, Scope: scope,
		Province: exists(defs.ScopeProvince), Country: exists(defs.ScopeCountry),
	})
}

// borrowFrame gives the engine a frame for reading, with a tick's fuel, until the
// result is called. So an observer may read while a script is running.
func borrowFrame(e *Engine) (restore func()) {
	running := e.frame
	e.frame = &frame{Fuel: tickFuel(e), Rate: 1, Host: context{Engine: e}}
	return func() { e.frame = running }
}

// Evaluate computes a checked expression on each holder, within steps in all, or
// a tick's limit if that is 0. Each value goes to yield, with a function that
// says why a condition is false.
func Evaluate(e *Engine, p *script.Program, holders []state.Holder, steps int64, yield func(raw int64, why func() string)) error {
	defer borrowFrame(e)()
	f, compute := e.frame, backend{e.Rules}.compiler().Value(p.Root())
	if steps > 0 {
		f.Fuel, f.Rate = steps, 0
	}
	steps = f.Fuel
	why := func() string { return whyFalse(f, p) }
	for _, h := range holders {
		f.This = int64(h)
		raw := compute(f)
		if f.Fuel < 0 {
			return fmt.Errorf("%w, which is %d", ErrSteps, steps)
		}
		yield(raw, why)
	}
	return nil
}

// Execute runs checked statements of the world scope, and what they set off.
func Execute(e *Engine, p *script.Program) {
	run(e, scriptRule, backend{e.Rules}.compiler().Body(p.Root()), state.TheWorld, 0)
	Drain(e)
}

// Format returns a script's value as text.
func Format(e *Engine, typ *script.Type, raw int64) string {
	r := e.Rules
	scope, isHolder := dialect.ScopeOf(typ)
	kind, _ := dialect.Describe(typ)
	switch {
	case typ == script.Number:
		return fixed.Num(raw).String()
	case typ == script.Bool:
		return fmt.Sprint(raw != 0)
	case raw == 0:
		return "none"
	case isHolder:
		return e.Holders[scope].ID[raw]
	case typ == dialect.TerrainType:
		return r.terrains[raw].id
	case kind == defs.KindEvent:
		return r.events[raw].id
	}
	return r.needed(need{kind, uint16(raw)}).id
}

// whyFalse quotes the first clause of a condition that fails, with the values of
// both sides if it is a comparison.
func whyFalse(f *frame, p *script.Program) string {
	compiler := backend{f.Host.Rules}.compiler()
	for _, clause := range p.Root().Clauses() {
		if compiler.Test(clause)(f) {
			continue
		}
		if !clause.IsComparison() {
			return p.Quote(clause)
		}
		side := func(n *script.Node) string { return Format(f.Host.Engine, n.Type, compiler.Value(n)(f)) }
		return fmt.Sprintf("%s (left is %s, right is %s)", p.Quote(clause), side(clause.Args[0]), side(clause.Args[1]))
	}
	return ""
}
