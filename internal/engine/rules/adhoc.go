package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// ErrSteps is the error of an expression that ran out of steps.
var ErrSteps = errors.New("the expression is over the limit of steps")

// Find returns the row of a holder. An entity's ID may have its kind before it, as in "army/1".
func (w *World) Find(scope defs.Scope, id string) (state.Row, error) {
	t, name := &w.Tables[scope], w.Rules.Scopes[scope].Name
	if h := t.Find(ident.Fold(id)); h != 0 {
		return h, nil
	}
	if t.Mortal() && strings.Contains(id, "/") {
		found, h, err := w.FindEntity(id)
		if err == nil && found != scope {
			return 0, fmt.Errorf("%q is no %s", id, name)
		}
		return h, err
	}
	if w.mayHave(scope, ident.Fold(id)) {
		return 0, fmt.Errorf("no %s has the ID %q %w", name, id, ErrAbsent)
	}
	ids := slices.DeleteFunc(slices.Clone(t.ID), func(id string) bool { return t.Find(ident.Fold(id)) == 0 })
	return 0, fmt.Errorf("no %s has the ID %q%s", name, id, suggest.Hint(id, slices.Values(ids)))
}

// ErrAbsent ends the error for an ID that names nothing now, but may at another time.
var ErrAbsent = errors.New("at present")

// mayHave reports whether play can bring or take away a holder with an ID.
func (w *World) mayHave(scope defs.Scope, id string) bool {
	isNumber := func(text string) bool {
		n, err := strconv.ParseUint(text, 10, 63)
		return err == nil && n > 0 && strconv.FormatUint(n, 10) == text
	}
	if scope > defs.ScopeWorld {
		start := w.Rules.Set.Entities.Get(defs.EntityID(scope - defs.ScopeWorld)).Start
		return isNumber(id) || slices.ContainsFunc(start, func(x defs.StartEntity) bool { return ident.Fold(x.ID) == id })
	}
	number, generated := strings.CutPrefix(id, "c")
	return scope == defs.ScopeCountry && w.Rules.Scopes[scope].Spawned && generated && isNumber(number)
}

// FindEntity returns the scope and the row of an entity such as "army/1" or "march:army/1".
func (w *World) FindEntity(text string) (defs.Scope, state.Row, error) {
	kind, id, ok := strings.Cut(text, "/")
	if !ok {
		return 0, 0, fmt.Errorf(`%q is no entity; write its kind and its ID, as in "army/1"`, text)
	}
	entry, err := dialect.NamesOf(w.Rules.Set).Resolve("", kind, defs.KindEntity)
	if err != nil {
		return 0, 0, err
	}
	scope := defs.ScopeWorld + defs.Scope(entry.Number)
	h, err := w.Find(scope, id)
	return scope, h, err
}

// Check checks a script that is given while a world runs. It sees names as mod
// does, or all names if mod is "".
func (w *World) Check(source string, want *script.Type, scope defs.Scope, mod string) (*script.Program, []script.Error) {
	exists := func(scope defs.Scope) func(string) error {
		return func(id string) error {
			if _, err := w.Find(scope, id); !errors.Is(err, ErrAbsent) {
				return err
			}
			return nil
		}
	}
	return dialect.Check(source, want, dialect.Context{
		Names: dialect.NamesOf(w.Rules.Set), Mod: mod, Scope: scope,
		Province: exists(defs.ScopeProvince), Country: exists(defs.ScopeCountry),
	})
}

// Evaluate computes a checked expression on each holder of a scope, within steps in
// all, or a tick's limit if that is 0. Each value goes to yield, with a function that
// says why a condition is false.
func (w *World) Evaluate(p *script.Program, scope defs.Scope, steps int64, yield func(raw int64, why func() string)) error {
	defer w.Return(w.Borrow())
	f, compute := w.Frame, w.Rules.Compiler().Value(p.Root())
	if steps > 0 {
		f.Fuel, f.Rate = steps, 0
	}
	steps = f.Fuel
	var at state.Row
	why := func() string {
		f.This = int64(w.Tables[scope].Ref(at))
		return WhyFalse(f, p)
	}
	w.AllowBatches(f)
	batched, raws := w.Rules.Compiler().Batch(p.Root(), ofThis), vector.Vector{}
	for holders := range slices.Chunk(w.All(scope), vector.Width) {
		if r := batched.Open(f); r != nil {
			copy(raws[:len(holders)], batched.Value(f, r, vector.Load(&r[0].Vector, holders))[:])
			f.Close(r)
		} else {
			for i, h := range holders {
				f.This = int64(w.Tables[scope].Ref(h))
				raws[i] = compute(f)
			}
		}
		for i, h := range holders {
			if at = h; f.Fuel < 0 {
				return fmt.Errorf("%w, which is %d", ErrSteps, steps)
			}
			yield(raws[i], why)
		}
	}
	return nil
}

// EvaluateAt computes a compiled expression on one holder, within steps as for Evaluate.
func (w *World) EvaluateAt(compute Value, scope defs.Scope, h state.Row, steps int64) (int64, error) {
	defer w.Return(w.Borrow())
	f := w.At(scope, h, 0)
	if steps > 0 {
		f.Fuel, f.Rate = steps, 0
	}
	steps = f.Fuel
	raw := compute(f)
	if f.Fuel < 0 {
		return 0, fmt.Errorf("%w, which is %d", ErrSteps, steps)
	}
	return raw, nil
}

// WhyFalse quotes the first clause of a condition that fails, with the values of
// both sides if it is a comparison.
func WhyFalse(f *Frame, p *script.Program) string {
	compiler := f.Host.Rules.Compiler()
	for _, clause := range p.Root().Clauses() {
		if compiler.Test(clause)(f) {
			continue
		}
		if !clause.IsComparison() {
			return p.Quote(clause)
		}
		side := func(n *script.Node) string { return f.Host.Show(TypeOf(n.Type), compiler.Value(n)(f)) }
		return fmt.Sprintf("%s (left is %s, right is %s)", p.Quote(clause), side(clause.Args[0]), side(clause.Args[1]))
	}
	return ""
}
