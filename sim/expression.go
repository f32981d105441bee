package sim

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
)

// Expression is one that has been compiled for a world and a scope. It reads that
// world as it is at each call, and so belongs to the world's goroutine.
type Expression struct {
	world   *World
	scope   defs.Scope
	steps   int64
	typ     defs.Type
	compute rules.Value
}

// Compile reads an expression once, for any holder of a scope. MaxSteps bounds each
// evaluation. If the text has faults, the error joins a *[ScriptError] for each.
func (w *World) Compile(scope defs.Scope, expression string, opts ScriptOptions) (*Expression, error) {
	if int(scope) >= len(w.engine.Tables) {
		return nil, fmt.Errorf("sim: there is no %s", scope)
	}
	program, err := w.check(expression, nil, scope, opts)
	if err != nil {
		return nil, err
	}
	root := program.Root()
	return &Expression{w, scope, opts.MaxSteps, rules.TypeOf(root.Type), w.engine.Rules.Compiler().Value(root)}, nil
}

// Eval computes the expression for one holder, which is the zero Holder for the world. It allocates
// nothing, and a [Rule] may call it. The error is [ErrSteps], or that the scope has no such holder.
func (x *Expression) Eval(h Holder) (Datum, error) {
	e := x.world.engine
	row := x.world.row(x.scope, h)
	if row == 0 {
		return Datum{}, fmt.Errorf("sim: the expression needs a %s that exists", e.Rules.Scopes[x.scope].Name)
	}
	raw, err := e.EvaluateAt(x.compute, x.scope, row, x.steps)
	if err != nil {
		return Datum{}, err
	}
	return datumOf(x.typ, raw), nil
}
