package sim

import (
	"errors"
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/ai"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/lang/annex"
)

// private is a World with the methods that only this module may call.
// Package internal/front/private has their contracts.
type private World

// privateAnnex holds the world as a *private.
type privateAnnex = annex.Annex //nolint:unused // package annex reaches it

// Busy reports whether a tick or a command is under way, for the recorder.
func (w *private) Busy() bool { return w.busy }

func (w *private) Advise(c CountryID) ([]ai.Opinion, error) {
	row := (*World)(w).country(c)
	if row == 0 {
		return nil, fmt.Errorf("no country has the number %d", c)
	}
	return ai.Advise(w.engine, row)
}

func (w *private) Given(c Command) (with Arguments, err error) {
	command, err := (*World)(w).draft(c)
	if err != nil {
		return with, err
	}
	for i, p := range verbs.Params(&w.engine.World, command) {
		if command.Given>>i&1 != 0 {
			with[i] = datumOf(p.Type, command.Args[i])
		}
	}
	return with, nil
}

func (w *private) ReadIn(set *defs.Set, read func() error) error {
	rules := w.engine.Rules
	own := rules.Set
	if set == nil || set.Hash != own.Hash {
		return errors.New("sim: the set is not the world's own in another language")
	}
	rules.Set = set
	defer func() { rules.Set = own }()
	return read()
}

func (w *private) Survey(scope defs.Scope, expression string, opts ScriptOptions) ([]Datum, defs.Type, error) {
	if int(scope) >= len(w.engine.Tables) {
		return nil, defs.Type{}, fmt.Errorf("sim: there is no %s", scope)
	}
	program, err := (*World)(w).check(expression, nil, scope, opts)
	if err != nil {
		return nil, defs.Type{}, err
	}
	typ := rules.TypeOf(program.Root().Type)
	data := make([]Datum, 0, len(w.engine.All(scope)))
	err = w.engine.Evaluate(program, scope, opts.MaxSteps, func(raw int64, _ func() string) {
		data = append(data, datumOf(typ, raw))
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
