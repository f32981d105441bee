package sim

import (
	"errors"
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// ScriptOptions adjust how a script is read and run. The zero value works.
type ScriptOptions struct {
	// Mod makes bare names mean what they do in that mod. Without it, a bare name
	// works if only one loaded mod defines it.
	Mod string
	// MaxSteps bounds an expression's loop turns and stat reads; more is
	// [ErrSteps]. If it is 0, a tick's limit of work applies.
	MaxSteps int64
}

// ErrSteps is the error of an expression that took too many steps.
var ErrSteps = rules.ErrSteps

// ScriptError is a fault in the text of a script.
type ScriptError struct {
	// Start and End are offsets in bytes.
	Start, End int
	Message    string
}

func (e *ScriptError) Error() string { return e.Message }

// ValueKind is the type of a [Value].
type ValueKind uint8

// The kinds of value.
const (
	NumberValue ValueKind = iota
	BoolValue
	// IDValue is a province, a country or a definition.
	IDValue
	NoneValue
)

// Value is the result of an expression.
type Value struct {
	Kind ValueKind
	// Number is set for a NumberValue, Bool for a BoolValue and ID for an IDValue.
	Number fixed.Num
	Bool   bool
	ID     string
}

// String returns the number, "true" or "false", the ID, or "none".
func (v Value) String() string {
	switch v.Kind {
	case NumberValue:
		return v.Number.String()
	case BoolValue:
		return fmt.Sprint(v.Bool)
	case IDValue:
		return v.ID
	}
	return "none"
}

// check joins a *ScriptError for each fault.
func (w *World) check(source string, want *script.Type, scope defs.Scope, opts ScriptOptions) (*script.Program, error) {
	program, faults := w.engine.Check(source, want, scope, opts.Mod)
	return program, errors.Join(convert(faults, func(f script.Error) error { return &ScriptError{f.Start, f.End, f.Message} })...)
}

// Eval computes an expression in the scope of the world. If its text has faults,
// the error joins a *[ScriptError] for each.
func (w *World) Eval(expression string, opts ScriptOptions) (Value, error) {
	values, err := w.EvalEach(defs.ScopeWorld, expression, opts)
	if err != nil {
		return Value{}, err
	}
	return values[0], nil
}

// EvalEach computes an expression for every holder of a scope, in the order in which they
// were made. So the value at index i is that of the province or country with the number i+1.
func (w *World) EvalEach(scope defs.Scope, expression string, opts ScriptOptions) ([]Value, error) {
	if int(scope) >= len(w.engine.Tables) {
		return nil, fmt.Errorf("sim: there is no %s", scope)
	}
	program, err := w.check(expression, nil, scope, opts)
	if err != nil {
		return nil, err
	}
	holders, typ := w.engine.All(scope), rules.TypeOf(program.Root().Type)
	values := make([]Value, 0, len(holders))
	err = w.engine.Evaluate(program, scope, opts.MaxSteps, func(raw int64, _ func() string) {
		values = append(values, w.Show(datumOf(typ, raw)))
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

// Expect returns nil if a condition of the world's scope holds. If it does not,
// the error quotes the clause that failed, with both sides of a comparison.
func (w *World) Expect(condition string, opts ScriptOptions) error {
	program, err := w.check(condition, script.Bool, defs.ScopeWorld, opts)
	if err != nil {
		return err
	}
	var failure error
	err = w.engine.Evaluate(program, defs.ScopeWorld, opts.MaxSteps, func(raw int64, why func() string) {
		if raw == 0 {
			failure = errors.New("expected " + why())
		}
	})
	return errors.Join(err, failure)
}

// ExecRule is the Rule of the changes and the lines of log that [World.Exec] makes. No mod's rule can have it.
const ExecRule = rules.ScriptName

// Exec runs statements in the scope of the world, between ticks, with all that
// they set off. It is for consoles, scenarios and tests: it answers to no country.
func (w *World) Exec(statements string, opts ScriptOptions) error {
	program, err := w.check(statements, script.Statements, defs.ScopeWorld, opts)
	if err != nil {
		return err
	}
	if err := w.begin(); err != nil {
		return err
	}
	defer w.release()
	systems.Execute(w.engine, program)
	return w.end()
}
