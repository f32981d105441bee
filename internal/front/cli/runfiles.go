package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/tools/release"
	"github.com/cadastre-sim/cadastre/saves"
)

// runFiles are the flags for what run writes.
type runFiles struct {
	save, record, cpuProfile pathFlag
	autosave                 wholeFlag
}

func (f *runFiles) addTo(cmd *cobra.Command) {
	f.autosave = autosaveFlag()
	flags := cmd.Flags()
	flags.Var(&f.save, "save", "save the world in this `file` at the end")
	flags.Var(&f.record, "record", "record the run in this `file`, for replay")
	flags.Var(&f.cpuProfile, "cpuprofile", "write a CPU profile of the ticks to this `file`, for go tool pprof")
	flags.Var(&f.autosave, "autosave", "also save beside --save after each `number` of years, and keep the last three")
}

// check refuses, before any day is played, what could not be written after the last.
func (f *runFiles) check(world *worldFlags) error {
	if f.autosave.given && f.save == "" {
		return usagef("--autosave needs --save, beside which its files go")
	}
	if f.save != "" {
		if err := checkWritable(string(f.save)); err != nil {
			return fmt.Errorf("cannot save to %s: %w", f.save, err)
		}
	}
	type file struct {
		flag string
		path pathFlag
	}
	others := []file{{"save", f.save}, {"load", world.load}, {"commands", world.commands}}
	for _, out := range []struct {
		file
		verb string
	}{{file{"record", f.record}, "record in"}, {file{"cpuprofile", f.cpuProfile}, "write the CPU profile"}} {
		if out.path == "" {
			continue
		}
		for _, other := range others {
			if other.path != "" && oneFile(string(out.path), string(other.path)) {
				return usagef("--%s would overwrite %s, the file of --%s; name another", out.flag, other.path, other.flag)
			}
		}
		if err := checkWritable(string(out.path)); err != nil {
			return fmt.Errorf("cannot %s %s: %w", out.verb, out.path, err)
		}
		others = append(others, out.file)
	}
	return nil
}

// oneFile reports whether two paths lead to the same file, which need not exist yet.
func oneFile(a, b string) bool {
	same := func(a, b string) bool {
		infoA, errA := os.Stat(a)
		infoB, errB := os.Stat(b)
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	return same(a, b) || filepath.Base(a) == filepath.Base(b) && same(filepath.Dir(a), filepath.Dir(b))
}

// attach gives g its recorder and its autosaves.
func (f *runFiles) attach(g *game) (err error) {
	if f.autosave.given {
		if g.autosaves, err = findAutosaves(string(f.save), int64(f.autosave.value)); err != nil {
			return err
		}
	}
	if f.record == "" {
		return nil
	}
	name, err := release.Name()
	if err == nil {
		g.recorder, err = saves.NewRecorder(g.World, name)
	}
	if err != nil {
		return fmt.Errorf("cannot record in %s: %w", f.record, err)
	}
	return nil
}
