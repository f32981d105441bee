package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// SIGHUP and SIGPIPE have these numbers on every system. WebAssembly has no names for them.
const (
	hangUp     = syscall.Signal(1)
	brokenPipe = syscall.Signal(13)
)

// echo is how soon a signal may repeat and still be the same request. A wrapper such
// as timeout sends one to its child, and again to the whole process group.
const echo = 100 * time.Millisecond

// outliveReaders makes a write to a closed pipe an error. For standard output and
// error it would otherwise kill the process, with whatever is not yet saved.
func outliveReaders() { signal.Ignore(brokenPipe) }

// catchInterrupts returns a context that ends at Ctrl-C, SIGTERM or SIGHUP, or when
// log finds its pipe closed. The first signal logs what the command is waitingFor,
// and a second Ctrl-C or SIGTERM ends the process. Until a signal or release,
// nothing of this runs, so it adds nothing to the cost of ticks.
func catchInterrupts(parent context.Context, log *log, waitingFor string) (ctx context.Context, release func()) {
	ctx, stop := context.WithCancel(parent)
	log.onClosed = stop
	caught := make(chan os.Signal, 4)
	signal.Notify(caught, os.Interrupt, syscall.SIGTERM)
	// Catching it would undo nohup. In WebAssembly, even asking panics.
	if runtime.GOARCH != "wasm" && !signal.Ignored(hangUp) {
		signal.Notify(caught, hangUp)
	}
	var running sync.WaitGroup
	// Standard error may block, which must hold up neither the stop nor the next signal.
	announce := sync.OnceFunc(func() { running.Go(func() { log.announceStop(waitingFor) }) })
	running.Go(func() {
		var asked requests
		for s := range caught {
			if asked.insists(s, time.Now()) {
				os.Exit(exitSignalled + int(s.(syscall.Signal)))
			}
			stop()
			announce()
		}
	})
	return ctx, func() {
		signal.Stop(caught)
		close(caught)
		running.Wait()
		stop()
	}
}

// requests tells a first request to stop from a second.
type requests struct{ first time.Time }

// insists notes a signal, and reports whether it is a second request. SIGHUP is none:
// a closing terminal sends it more than once, and a service manager after SIGTERM.
func (r *requests) insists(s os.Signal, now time.Time) bool {
	if s == hangUp {
		return false
	}
	if r.first.IsZero() {
		r.first = now
	}
	return now.Sub(r.first) >= echo
}

// announceStop may run beside other uses of l, and is not held back with its lines.
func (l *log) announceStop(waitingFor string) {
	if l.terminal != nil {
		fmt.Fprintln(l.terminal) // The cursor is behind a progress bar or "^C".
	}
	logTo(l.stderr, l.terminal != nil).Warn().
		Msg("stopping; waiting for " + waitingFor + "; a second Ctrl-C or SIGTERM exits at once, and writes nothing more")
}
