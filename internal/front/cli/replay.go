package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/replay"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/tools/release"
	"github.com/cadastre-sim/cadastre/sim"
)

// replayResult is what replay prints as JSON.
type replayResult struct {
	Release   string `json:"release"`
	FirstTick int64  `json:"first_tick"`
	LastTick  int64  `json:"last_tick"`
	Checksum  string `json:"checksum"`
	replay.Outcome
}

func newReplayCommand() *cobra.Command {
	var flags gameFlags
	workers := wholeFlag{min: 1, max: maxWorkers}
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Play a recording again, and find where it differs",
		Long: `Play what "run --record" wrote, under the mods that are named. If the game goes
another way, name the first tick and the parts of the state that differ, and exit 1.`,
		Example: `  cadastre run --years 5 --record game.replay
  cadastre replay game.replay --mod mymod`,
		Args: takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return replayFile(cmd, &flags, args[0], int(workers.value))
		},
	}
	flags.addTo(cmd)
	cmd.Flags().Var(&workers, "workers", "the largest `number` of threads in a tick; it never changes a result")
	return cmd
}

func replayFile(cmd *cobra.Command, flags *gameFlags, path string, workers int) error {
	failed := func(err error) error {
		if onPath, ok := errors.AsType[*fs.PathError](err); ok {
			err = onPath.Err
		}
		return fmt.Errorf("cannot replay %s: %w", path, err)
	}
	log := newLog(cmd)
	recording, err := readRecording(path, log)
	if err != nil {
		return failed(err)
	}
	set, err := flags.loadSet(log)
	if err != nil {
		return err
	}
	if err := warnOfOrigin(recording.Origin, set, log); err != nil {
		return err
	}
	w, differences, err := replay.Start(recording, set, sim.Options{Workers: workers, Logger: log.Logger})
	if err != nil {
		return failed(err)
	}
	defer w.Close()
	logDifferences(differences, log)
	result := replayResult{Release: recording.Release, FirstTick: w.Ticks(), LastTick: recording.Last.Tick}
	if result.Outcome, err = playRecording(recording, w, log); err != nil {
		return failed(err)
	}
	result.Checksum = w.Checksum().String()
	if result.Difference != nil {
		err = fmt.Errorf("%s, %s: %w", path, w.Date(), result.Difference)
	}
	return errors.Join(err, answer(cmd, result, func(out *page) {
		if result.Difference != nil {
			return
		}
		out.linef("Replayed %s and %s to %s, all as recorded", counted(result.LastTick-result.FirstTick, "day", "days"),
			counted(result.Commands, "command", "commands"), w.Date())
		if result.Halted != "" {
			out.line("The game stopped, as it did then: " + result.Halted)
		}
		out.line("Checksum " + result.Checksum)
	}))
}

func readRecording(path string, log *log) (*savefile.Recording, error) {
	defer log.busy("Loading the recording")()
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return savefile.DecodeRecording(file)
}

func playRecording(recording *savefile.Recording, w *sim.World, log *log) (replay.Outcome, error) {
	first, shown := w.Ticks(), time.Now()
	bar := newProgress(log, int(recording.Last.Tick-first))
	log.hold()
	defer log.release()
	defer bar.erase()
	return replay.Play(recording, w, func() {
		if time.Since(shown) >= batchTime {
			bar.show(int(w.Ticks()-first), w.Date().String())
			shown = time.Now()
		}
	})
}

// warnOfOrigin logs if the release or the mods are not those of the recording.
func warnOfOrigin(origin savefile.Origin, set *defs.Set, log *log) error {
	running, err := release.Name()
	if err != nil {
		return err
	}
	if !release.Same(origin.Release, running) {
		log.Warn().Str("recorded", origin.Release).Str("running", running).
			Msg("another release made the recording, so its checksums may differ even where the game does not")
	}
	var recorded, loaded []string
	for _, mod := range origin.Mods {
		recorded = append(recorded, mod.ID+" "+mod.Version)
	}
	for _, mod := range set.Mods {
		loaded = append(loaded, mod.ID+" "+mod.Version)
	}
	if origin.Hash != set.Hash || !slices.Equal(recorded, loaded) {
		log.Warn().Strs("recorded", recorded).Strs("loaded", loaded).Str("recorded_hash", origin.Hash).Str("loaded_hash", set.Hash).
			Msg("the mods or their content differ from those of the recording")
	}
	return nil
}
