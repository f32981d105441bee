package server

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

type evalRequest struct {
	Expression string `json:"expression" maxLength:"4096"`
	Scope      string `json:"scope,omitempty" default:"world" doc:"world, province, country, or a kind of entity."`
	Tick       *int64 `json:"tick,omitempty" doc:"Read the world as it was at the end of this tick."`
}

type evalResult struct {
	Value    *report.Value  `json:"value,omitempty" doc:"In the scope of the world."`
	Values   []report.Value `json:"values,omitzero" doc:"For each holder of the scope, in the world's order."`
	Entities []string       `json:"entities,omitzero" doc:"For a kind of entity, whose the values are."`
}

func (s *server) eval(ctx context.Context, in *posted[evalRequest]) (r evalResult, err error) {
	var at moment
	if in.Body.Tick != nil {
		at = moment{*in.Body.Tick, true}
	}
	var scope defs.Scope
	source := in.Body.Expression
	values, err := read(ctx, s, at, func(w *sim.World) (_ []sim.Value, err error) {
		if scope, err = report.FindScope(w.Set(), in.Body.Scope); err != nil {
			return nil, invalidf("body.scope: expected world, province, country or a kind of entity: %v", err)
		}
		if scope > defs.ScopeWorld {
			r.Entities = report.IDsOf(w, report.HoldersOf(w, scope))
		}
		values, err := w.EvalEach(scope, source, bounded(source))
		return values, scriptProblem(source, err)
	})
	switch {
	case err != nil:
	case scope == defs.ScopeWorld:
		r.Value = &report.Value{Value: values[0]}
	default:
		r.Values = make([]report.Value, len(values))
		for i, v := range values {
			r.Values[i].Value = v
		}
	}
	return r, err
}

// bounded gives an expression its steps, for all of its holders together.
func bounded(source string) sim.ScriptOptions {
	return sim.ScriptOptions{MaxSteps: maxSteps * plainExpression / int64(max(len(source), plainExpression))}
}

// scriptProblem blames an expression for err, if there is one, at its first fault.
func scriptProblem(source string, err error) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*sim.ScriptError](err)
	if !ok {
		return invalid(err)
	}
	before := source[:min(fault.Start, len(source))]
	line := 1 + strings.Count(before, "\n")
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	p := invalidf("line %d, column %d: %s", line, column, fault.Message)
	p.Line, p.Column = line, column
	return p
}
