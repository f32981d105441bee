package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/text/textfile"
	"github.com/cadastre-sim/cadastre/sim"
)

const maxCommandsBytes = 256 << 20

// readCommands checks a commands file whole, and keeps what falls within the run.
func (g *game) readCommands(path string) error {
	data, err := readLimited(path, maxCommandsBytes)
	if err != nil {
		return err
	}
	text, flaw := textfile.Read(data)
	if flaw != nil {
		g.log.Warn().Str("file", path).Msg(flaw.String())
	}
	// What is unknown now always will be, but for a country or an entity that play may bring.
	all, err := orders.Parse(path, text, func(o sim.Order) error {
		if refusal, ok := errors.AsType[*sim.Refusal](g.Check(o)); ok && refusal.Code == sim.Unknown && !report.IsAbsent(refusal) {
			return refusal
		}
		return nil
	})
	if err != nil {
		return locatedError{err}
	}
	first, last := g.Ticks(), g.Ticks()+int64(g.days)
	for _, timed := range all {
		if first <= timed.Tick && timed.Tick <= last {
			g.commands = append(g.commands, timed)
		}
	}
	if outside := len(all) - len(g.commands); outside > 0 {
		g.log.Warn().Str("file", path).Int("count", outside).Int64("first_tick", first).Int64("last_tick", last).
			Msg("some commands are for ticks outside this run, and do not apply")
	}
	return nil
}

func readLimited(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, limit>>20)
	}
	return data, err
}

// commandDue reports whether a command waits for the present tick.
func (g *game) commandDue() bool { return len(g.commands) > 0 && g.commands[0].Tick == g.Ticks() }

// applyCommands applies those that are due, and logs the refusals.
func (g *game) applyCommands() error {
	for ; g.commandDue(); g.commands = g.commands[1:] {
		timed := g.commands[0]
		err := g.Apply(timed.Order)
		if refusal, ok := errors.AsType[*sim.Refusal](err); ok {
			timed.LogRefusal(g.log.Logger, refusal)
			err = nil
		}
		if g.recorder != nil {
			err = errors.Join(err, g.recorder.NoteCommand(timed.Order))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
