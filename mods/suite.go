package mods

import (
	"io/fs"

	"github.com/cadastre-sim/cadastre/internal/load"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Test is one [[test]] of a mod. docs/testing.md describes the files.
type Test struct {
	// Mod is the ID of the mod whose names it uses.
	Mod   string
	Name  string
	Seed  uint64
	Steps []Step
	// IfMod, unless it is "", is a mod without which the test is skipped.
	IfMod string
}

// Step is one step of a [Test]. Exactly one of its fields is set, except that
// Refused may go with Command, and that a wait of no time sets none.
type Step struct {
	// Command has the keys of a command that are written, in lower case. Its "args"
	// is the text of a JSON object.
	Command      map[string]string
	Refused      string
	Days, Months int
	Reload       bool
	Do, Expect   string

	// action is the value of the key that says what the step does.
	action *tree.Value
}

// Diagnose returns an error located at a step that [ReadTests] gave. If the step
// has a script and start is not negative, it is at the script's bytes start to end.
func (s Step) Diagnose(message string, start, end int) Diagnostic {
	at := s.action.Span
	if start >= 0 {
		at = s.action.Within(start, end)
	}
	return newDiagnostic(tree.Problem{Span: at, Message: diag.Abridge(message)})
}

// ReadTests returns the tests in a mod's tests folder, in the order of the files
// and their lines. The diagnostics and the error are as those of [Load]. It needs
// no other mod, so it leaves names and scripts for a world to judge.
func ReadTests(mod fs.FS) ([]Test, []Diagnostic, error) {
	read, problems := load.Tests(mod)
	diagnostics, err := diagnose(problems)
	if err != nil {
		return nil, diagnostics, err
	}
	var tests []Test
	for _, t := range read {
		steps := make([]Step, len(t.Steps))
		for i, s := range t.Steps {
			steps[i] = Step{s.Command, s.Refused, s.Days, s.Months, s.Reload, s.Do, s.Expect, s.Action}
		}
		tests = append(tests, Test{t.Mod, t.Name, t.Seed, steps, t.IfMod})
	}
	return tests, diagnostics, nil
}
