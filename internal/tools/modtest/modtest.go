// Package modtest runs the tests that a mod keeps in its tests folder.
//
// A Go test calls [Verify]. The command reads them with [mods.ReadTests], and
// gives each to a [Runner].
package modtest

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// ErrNoTests is an error so that a misnamed folder does not pass for ever.
var ErrNoTests = errors.New("no tests; write a [[test]] in a .toml file in its tests folder")

// Verify loads a game and runs the tests of its last mod, or of the base if there
// is none. It returns how many passed. The error lists every failure, or says that
// the game or the tests do not load, or is [ErrNoTests].
func Verify(base fs.FS, more ...fs.FS) (passed int, err error) {
	set, _, err := mods.Load(base, more...)
	if err != nil {
		return 0, err
	}
	tested := base
	if len(more) > 0 {
		tested = more[len(more)-1]
	}
	tests, _, err := mods.ReadTests(tested)
	if err != nil {
		return 0, err
	}
	if len(tests) == 0 {
		return 0, fmt.Errorf("the mod has %w", ErrNoTests)
	}
	runner := NewRunner(set)
	var failures []error
	for _, test := range runner.Applicable(tests) {
		result := runner.Run(test)
		if result.Passed {
			passed++
		}
		for _, d := range result.Diagnostics {
			failures = append(failures, errors.New(d.String()))
		}
	}
	return passed, errors.Join(failures...)
}

// Result is how one test went.
type Result struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	// Step is the step that failed, from 1, and Diagnostics says why.
	Step        int               `json:"step,omitempty"`
	Diagnostics []mods.Diagnostic `json:"diagnostics,omitempty"`
	// Log has the last lines that scripts logged, and Dropped counts those before them.
	Log     []Line `json:"log,omitempty"`
	Dropped int    `json:"log_dropped,omitempty"`
}

// maxLines is the most lines of log that a result keeps.
const maxLines = 1000

// Line is what a script wrote with log.
type Line struct {
	// Rule is "script" for a step of the test.
	Rule string `json:"rule"`
	Text string `json:"text"`
}

// Runner runs tests under one set of definitions. Goroutines may share it.
type Runner struct{ set *defs.Set }

// NewRunner returns a runner for the tests of any mod in set.
func NewRunner(set *defs.Set) Runner { return Runner{set} }

// Applicable leaves out the tests that are for a mod that is not loaded.
func (r Runner) Applicable(tests []mods.Test) []mods.Test {
	return slices.DeleteFunc(slices.Clone(tests), func(test mods.Test) bool {
		return test.IfMod != "" && !slices.ContainsFunc(r.set.Mods, func(m defs.Mod) bool { return m.ID == test.IfMod })
	})
}

// Run plays a test that [mods.ReadTests] gave in a new world, as far as the first
// step that fails.
func (r Runner) Run(test mods.Test) Result {
	var log []Line
	dropped := 0
	result := r.play(test, sim.Options{Seed: test.Seed, OnLog: func(rule, text string) {
		if rule == sim.ExecRule {
			rule = "script"
		}
		if log = append(log, Line{rule, text}); len(log) > maxLines {
			log, dropped = log[1:], dropped+1
		}
	}})
	result.Log, result.Dropped = log, dropped
	return result
}

func (r Runner) play(test mods.Test, options sim.Options) Result {
	world, err := sim.New(r.set, options)
	if err != nil {
		return failure(test, 0, fmt.Errorf("the world cannot start: %w", err))
	}
	t := trial{Runner: r, mod: test.Mod, world: world, options: options}
	defer func() { t.world.Close() }() // A reload replaces the world.
	for i, step := range test.Steps {
		if err := t.take(step); err != nil {
			return failure(test, i, err)
		}
	}
	return Result{Name: test.Name, Passed: true}
}

// failure locates each fault that err joins.
func failure(test mods.Test, index int, err error) Result {
	faults := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		faults = joined.Unwrap()
	}
	result := Result{Name: test.Name, Step: index + 1}
	for _, fault := range faults {
		start, end := -1, -1
		if inScript, ok := errors.AsType[*sim.ScriptError](fault); ok {
			start, end = inScript.Start, inScript.End
		}
		message := fmt.Sprintf("test %q, step %d: %v", test.Name, result.Step, fault)
		result.Diagnostics = append(result.Diagnostics, test.Steps[index].Diagnose(message, start, end))
	}
	return result
}
