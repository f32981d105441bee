package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/tools/modtest"
	"github.com/cadastre-sim/cadastre/mods"
)

// testReport is the result of the test command.
type testReport struct {
	Mod    string           `json:"mod"`
	Passed int              `json:"passed"`
	Failed int              `json:"failed"`
	Tests  []modtest.Result `json:"tests"`
}

func newTestCommand() *cobra.Command {
	var flags gameFlags
	cmd := &cobra.Command{
		Use:   "test",
		Short: "Run the tests of a mod",
		Long: `Run the tests in the tests folder of the last --mod, or else of the last expansion or the base.
Each test starts a new world. The status is 1 if any fails, or if there are none.`,
		Example: "  cadastre test --mod mymod\n  cadastre test --base mygame",
		Args:    takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			log := newLog(cmd)
			set, err := flags.loadSet(log)
			if err != nil {
				return err
			}
			tests, err := flags.readTests(log)
			if err != nil {
				return err
			}
			runner, result := modtest.NewRunner(set), testReport{Mod: tests[0].Mod}
			tests = runner.Applicable(tests)
			done := log.busy("Running " + counted(len(tests), "test", "tests"))
			for _, test := range tests {
				result.add(runner.Run(test))
			}
			done()
			if err := answer(cmd, result, result.write); err != nil || result.Failed == 0 {
				return err
			}
			return fmt.Errorf("%s of %s failed", counted(result.Failed, "test", "tests"), result.Mod)
		},
	}
	flags.addTo(cmd)
	return cmd
}

// readTests returns the tests of the last mod named, of which there is at least one.
func (f *gameFlags) readTests(log *log) ([]mods.Test, error) {
	tested, label := mods.Base(), "the built-in base game"
	expansions, err := mods.Expansion(f.with...)
	if err != nil {
		return nil, err
	}
	if len(expansions) > 0 {
		tested, label = expansions[len(expansions)-1], "the last expansion"
	}
	if named := f.named(); len(named) > 0 && (len(expansions) == 0 || named[len(named)-1] != string(f.base)) {
		path := named[len(named)-1]
		if tested, err = mods.Open(path); err != nil {
			return nil, err
		}
		label = "the mod " + path
	}
	tests, warnings, err := mods.ReadTests(tested)
	if err != nil {
		return nil, locatedError{err}
	}
	for _, d := range warnings {
		log.Warn().Str("mod", d.Mod).Str("file", d.File).Int("line", d.Line).Int("column", d.Column).
			Str("problem", d.Message).Msg("a file of tests loaded with a warning")
	}
	if len(tests) == 0 {
		return nil, fmt.Errorf("%s has %w", label, modtest.ErrNoTests)
	}
	return tests, nil
}

func (r *testReport) add(result modtest.Result) {
	r.Tests = append(r.Tests, result)
	if result.Passed {
		r.Passed++
	} else {
		r.Failed++
	}
}

func (r *testReport) write(out *page) {
	for _, test := range r.Tests {
		if test.Passed {
			out.line("ok    " + test.Name)
		} else {
			out.line("FAIL  " + test.Name)
		}
		if test.Dropped > 0 {
			out.line("      (" + counted(test.Dropped, "earlier line", "earlier lines") + " left out)")
		}
		for _, line := range test.Log {
			out.line("      " + line.Rule + ": " + line.Text)
		}
		for _, d := range test.Diagnostics {
			for line := range strings.SplitSeq(d.String(), "\n") {
				out.line(line)
			}
		}
	}
	out.linef("%s: %s passed, %s failed", r.Mod, grouped(r.Passed), grouped(r.Failed))
}
