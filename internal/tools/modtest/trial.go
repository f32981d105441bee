package modtest

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

// trial is one test in progress.
type trial struct {
	Runner
	mod     string
	world   *sim.World
	options sim.Options
}

func (t *trial) take(step mods.Step) error {
	switch {
	case step.Command != nil:
		return t.command(step.Command, step.Refused)
	case step.Reload:
		return t.reload()
	case step.Do != "":
		return t.world.Exec(step.Do, sim.ScriptOptions{Mod: t.mod})
	case step.Expect != "":
		return t.world.Expect(step.Expect, sim.ScriptOptions{Mod: t.mod})
	}
	return t.wait(step.Days, step.Months)
}

// wait ticks until days have passed and months have begun.
func (t *trial) wait(days, months int) error {
	for ; days > 0 || months > 0; days-- {
		if err := t.world.Tick(); err != nil {
			return err
		}
		if t.world.Date().Day() == 1 {
			months--
		}
	}
	return nil
}

// reload goes through the bytes of a save, as a player's game would.
func (t *trial) reload() error {
	var save bytes.Buffer
	if err := saves.Write(&save, t.world); err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	loaded, _, err := saves.Read(&save, t.set, t.options)
	if err != nil {
		return fmt.Errorf("cannot load the save: %w", err)
	}
	saved := t.world.Checksum()
	t.world.Close()
	t.world = loaded
	if got := loaded.Checksum(); got != saved {
		return fmt.Errorf("the world was saved with the checksum %s, but loaded with %s", saved, got)
	}
	return nil
}

// command applies a command, which must be refused if and only if refused is given.
func (t *trial) command(keys map[string]string, refused string) error {
	keys, err := qualify(t.set, t.mod, keys)
	var order verbs.Order
	for _, field := range verbs.Fields {
		*field.In(&order) = keys[field.Name]
	}
	// A malformed command is a slip in the test, and no refusal to be expected.
	if _, err := order.Validate(); err != nil {
		return err
	}
	if err == nil {
		err = t.world.Apply(sim.Order(order))
	}
	refusal, isRefusal := errors.AsType[*sim.Refusal](err)
	switch {
	case err == nil && refused != "":
		return fmt.Errorf("expected the refusal %q, but the command was carried out", refused)
	case !isRefusal:
		return err
	case refused == "":
		return fmt.Errorf("the command was refused (%s): %w", refusal.Code, refusal)
	case strings.EqualFold(refused, string(refusal.Code)) || strings.Contains(refusal.Message, refused):
		return nil
	}
	return fmt.Errorf("expected the refusal %q, but got another (%s): %w", refused, refusal.Code, refusal)
}
