package sim

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
)

// Survey is [World.EvalEach] for maps and charts. Its results keep their type, and a number or
// a boolean that is read through none, as "owner.gold" is on unowned land, is the zero Datum
// in place of 0 or false. [World.Show] gives that as none.
func (w *World) Survey(scope defs.Scope, expression string, opts ScriptOptions) ([]Datum, defs.Type, error) {
	if int(scope) >= len(w.engine.Tables) {
		return nil, defs.Type{}, fmt.Errorf("sim: there is no %s", scope)
	}
	program, err := w.check(expression, nil, scope, opts)
	if err != nil {
		return nil, defs.Type{}, err
	}
	typ := rules.TypeOf(program.Root().Type)
	data := make([]Datum, 0, len(w.engine.All(scope)))
	err = w.engine.Evaluate(program, scope, opts.MaxSteps, func(raw int64, _ func() string) {
		data = append(data, Datum{typ, raw, true})
	})
	if err != nil {
		return nil, typ, err
	}
	if typ.Form != defs.TypeNumber && typ.Form != defs.TypeBoolean {
		return data, typ, nil
	}
	for _, ground := range program.Grounds() {
		i := 0
		err := w.engine.Evaluate(ground, scope, opts.MaxSteps, func(raw int64, _ func() string) {
			if raw == 0 {
				data[i] = Datum{}
			}
			i++
		})
		if err != nil {
			return nil, typ, err
		}
	}
	return data, typ, nil
}
