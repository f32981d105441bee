package cli

import (
	"bytes"
	"errors"
	"io"
	"os"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
	tty "golang.org/x/term"

	"github.com/cadastre-sim/cadastre/internal/text/term"
)

// heldBytes is room for far more lines than the pools' warnings come to in a batch.
const heldBytes = 64 << 10

// log is a command's standard error. One goroutine uses it at a time.
type log struct {
	zerolog.Logger
	// terminal is nil unless a person is watching.
	terminal io.Writer
	// out is stderr, or what formats lines for it.
	stderr, out io.Writer
	holding     bool
	held        []byte
	// onClosed is called for each line that meets a closed pipe.
	onClosed func()
}

func newLog(cmd *cobra.Command) *log {
	return logTo(cmd.ErrOrStderr(), isTerminal(cmd.ErrOrStderr()))
}

func logTo(stderr io.Writer, terminal bool) *log {
	l := &log{stderr: stderr, out: stderr, held: make([]byte, 0, heldBytes), onClosed: func() {}}
	l.Logger = zerolog.New(l)
	if terminal {
		l.terminal = stderr
		l.out = zerolog.NewConsoleWriter(func(w *zerolog.ConsoleWriter) {
			w.Out, w.PartsExclude = stderr, []string{zerolog.TimestampFieldName}
		})
	}
	return l
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && tty.IsTerminal(int(f.Fd()))
}

// Write takes one line of JSON from the Logger.
func (l *log) Write(line []byte) (int, error) {
	l.held = append(l.held, line...)
	if !l.holding {
		l.release()
	}
	return len(line), nil
}

// hold keeps lines back until release. Formatting one for a terminal allocates,
// which must not count as the cost of a tick, and would tear a progress bar.
func (l *log) hold() { l.holding = true }

func (l *log) waiting() bool { return len(l.held) > 0 }

func (l *log) release() {
	for line := range bytes.Lines(l.held) {
		// Of any other failure there is nobody left to tell, and the work goes on.
		if _, err := l.out.Write(term.JSON(line)); errors.Is(err, syscall.EPIPE) {
			l.onClosed()
		}
	}
	l.holding, l.held = false, l.held[:0]
}
