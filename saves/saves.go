// Package saves writes a world to a file and reads it back.
//
// A save names everything by string ID, so it loads with mods reordered, added or
// missing. A file that is damaged, or that holds what no world could, is refused
// with the cause. docs/saves.md gives the format and its limits.
package saves

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/atomicfile"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/sim"
)

// WriteFile saves w at path, between ticks; within one, the error is [sim.ErrBusy].
// If it fails, or the program is killed meanwhile, a save that was already there stays intact.
func WriteFile(path string, w *sim.World) error {
	data, err := encode(w)
	if err == nil {
		err = atomicfile.Write(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w", path, err)
	}
	return nil
}

// Write writes the bytes that [WriteFile] would put in a file.
func Write(out io.Writer, w *sim.World) error {
	data, err := encode(w)
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}

func encode(w *sim.World) ([]byte, error) {
	copied, err := convert.FromWorld(w)
	if err != nil {
		return nil, err
	}
	return savefile.Encode(copied)
}

// ReadFile loads the save at path, to be played under set, as [sim.Restore] does.
// The report says what in the save set does not define. The caller closes the world.
func ReadFile(path string, set *defs.Set, opts sim.Options) (*sim.World, sim.Report, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, sim.Report{}, cannotLoad(path, err)
	}
	defer f.Close() //nolint:errcheck // Nothing was written, so nothing can be lost.
	w, report, err := Read(f, set, opts)
	if err != nil {
		return nil, sim.Report{}, cannotLoad(path, err)
	}
	return w, report, nil
}

func cannotLoad(path string, err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return fmt.Errorf("cannot load %s: %w", path, err)
}

// Read is [ReadFile] for a reader, which must hold one save and nothing after it.
func Read(in io.Reader, set *defs.Set, opts sim.Options) (*sim.World, sim.Report, error) {
	saved, err := savefile.Decode(in)
	if err != nil {
		return nil, sim.Report{}, err
	}
	return sim.Restore(set, convert.ToSim(saved), opts)
}
