package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/text/term"
)

const (
	exitBadInput = 1
	exitUsage    = 2
	// exitSignalled plus a signal's number is how shells report death by it.
	exitSignalled = 128
)

// usageError is a fault in the command line itself, rather than in what it names.
type usageError struct{ error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// locatedError has lines that start with "file:line:column". It is printed with
// nothing in front, so that editors can follow them.
type locatedError struct{ error }

// fail prints the error that ended cmd, and returns the exit status.
func fail(cmd *cobra.Command, err error) int {
	status, message := exitBadInput, err.Error()
	if errors.As(err, new(usageError)) {
		status = exitUsage
	}
	stderr := cmd.ErrOrStderr()
	if wantsJSON(cmd) && !isTerminal(stderr) {
		newLog(cmd).Error().Str("error", message).Msg("the command failed")
		return status
	}
	if !errors.As(err, new(locatedError)) {
		message = "cadastre: " + message
	}
	for line := range strings.SplitSeq(strings.TrimSuffix(message, "\n"), "\n") {
		fmt.Fprintln(stderr, term.Printable(line))
	}
	if status == exitUsage {
		fmt.Fprintf(stderr, "See \"%s --help\".\n", cmd.CommandPath())
	}
	return status
}
