// Package cli is the cadastre command.
//
// Each command has a file, and a line in newRootCommand. A command takes its game
// from gameFlags or worldFlags, and gives its result to answer, which prints text
// or JSON. It returns an error rather than printing one: Main does that, and picks
// the exit status.
package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

func newRootCommand() *cobra.Command {
	root := newGroup("cadastre", "Play a grand-strategy game from its mods, and ask about it",
		newRunCommand(),
		newReplayCommand(),
		newQueryCommand(),
		newEvalCommand(),
		newExplainCommand(),
		newLedgerCommand(),
		newAdviseCommand(),
		newDefsCommand(),
		newNewCommand(),
		newCheckCommand(),
		newTestCommand(),
		newSaveCommand(),
		newMapCommand(),
		newServeCommand(),
		newBalanceCommand(),
		newBenchCommand(),
	)
	root.Example = `  cadastre run
  cadastre run --mod mymod --years 50 --save campaign.save
  cadastre query filter farm --not mill --load campaign.save --mod mymod`
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().Bool(jsonFlag, false, "print the result as one JSON value")
	root.SetFlagErrorFunc(explainFlag)
	return root
}

// Main runs the command line args, which leave out the program's name, and returns
// the exit status: 0 for success, 1 for bad input and 2 for wrong usage.
func Main(args []string, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetOut(stdout)
	root.SetErr(stderr)
	if cmd, _, err := root.Find(args); err == nil && cmd.Annotations[takesExpressions] != "" {
		args = shieldExpressions(cmd, args)
	}
	// Cobra would read os.Args in place of a nil slice.
	root.SetArgs(append([]string{}, args...))
	started := false
	onStart(root, func() { started = true })
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if !started {
		err = usageError{err}
	}
	return fail(cmd, err)
}

// onStart has every command call notify once its arguments and flags are accepted.
func onStart(cmd *cobra.Command, notify func()) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			notify()
			return run(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		onStart(child, notify)
	}
}

// newGroup returns a command that only holds others. Naming none of them is wrong
// usage, where cobra alone would print help and succeed.
func newGroup(name, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use: name, Short: short, Args: cobra.ArbitraryArgs,
		// The flags are those of the command that was meant, and not the fault.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			var names []string
			for _, child := range cmd.Commands() {
				if child.IsAvailableCommand() {
					names = append(names, child.Name())
				}
			}
			if len(args) == 0 {
				return usagef("name a command: %s", orList(names))
			}
			if hint := suggest.Hint(args[0], slices.Values(names)); hint != "" {
				return usagef("no command named %q%s", args[0], hint)
			}
			return usagef("no command named %q; there is %s", args[0], orList(names))
		},
	}
	group.AddCommand(commands...)
	return group
}
