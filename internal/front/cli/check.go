package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/mods"
)

func newCheckCommand() *cobra.Command {
	var flags gameFlags
	var strict bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Find every error and warning in a game's mods",
		Long: `Load the base and the mods, read their tests, and print every problem.
The status is 1 if there is an error, or with --strict a warning.`,
		Example: "  cadastre check --mod mymod\n  cadastre check --strict --json --base mygame",
		Args:    takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			found := flags.check(newLog(cmd))
			faults := 0
			for _, d := range found.Diagnostics {
				if d.Severity == mods.SeverityError {
					faults++
				}
			}
			warnings := len(found.Diagnostics) - faults
			tally := counted(faults, "error", "errors") + ", " + counted(warnings, "warning", "warnings")
			switch err := answer(cmd, found, func(out *page) { writeFindings(out, found, tally) }); {
			case err != nil:
				return err
			case faults > 0:
				return fmt.Errorf("the check found %s", counted(faults, "error", "errors"))
			case strict && warnings > 0:
				return fmt.Errorf("the check found %s, and --strict allows none", counted(warnings, "warning", "warnings"))
			}
			return nil
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on a warning too")
	return cmd
}

// check gives a mod that cannot be opened as a diagnostic, so that a tool has one format to read.
func (f *gameFlags) check(log *log) mods.Findings {
	defer log.busy("Checking mods")()
	base, more, err := f.openMods()
	if err == nil {
		return mods.Check(base, more...)
	}
	found := mods.Findings{Order: []string{}}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		found.Diagnostics = append(found.Diagnostics, mods.Diagnostic{Severity: mods.SeverityError, Message: line})
	}
	return found
}

func writeFindings(out *page, found mods.Findings, tally string) {
	for _, d := range found.Diagnostics {
		for line := range strings.SplitSeq(d.String(), "\n") {
			out.line(line)
		}
	}
	if len(found.Order) > 0 {
		tally = strings.Join(found.Order, " + ") + ": " + tally
	}
	out.line(tally)
}
