package cli

import (
	"errors"
	"io/fs"
	"maps"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

const maxWorkers = 1024

// gameFlags choose the definitions.
type gameFlags struct {
	base pathFlag
	with withFlag
	// sources are the --mod and --mods flags, in the order of the command line.
	sources  []modSource
	language string
}

// modSource is one mod, or with all, a folder of them.
type modSource struct {
	path string
	all  bool
}

// sourceFlag adds to a list that --mod and --mods share.
type sourceFlag struct {
	pathsFlag
	sources *[]modSource
	all     bool
}

func (f *sourceFlag) Set(text string) error {
	if err := f.pathsFlag.Set(text); err != nil {
		return err
	}
	*f.sources = append(*f.sources, modSource{text, f.all})
	return nil
}

func (f *gameFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(&f.base, "base", "play the mod at this `path`, a folder or zip, in place of the built-in base game")
	flags.Var(&f.with, "with", "add the expansions with these `names`, such as warfare,science, or all")
	flags.Var(&sourceFlag{sources: &f.sources}, "mod", "add the mod at this `path`, a folder or zip; repeat it for more")
	flags.Var(&sourceFlag{sources: &f.sources, all: true}, "mods", "add every mod in this `folder`")
	flags.StringVar(&f.language, "language", "en", "show names in this `language`, from the mods' locale files")
}

// named returns the paths of --base, if it is given, and of each --mod.
func (f *gameFlags) named() (paths []string) {
	if f.base != "" {
		paths = append(paths, string(f.base))
	}
	for _, source := range f.sources {
		if !source.all {
			paths = append(paths, source.path)
		}
	}
	return paths
}

// modded reports whether anything is added to the base.
func (f *gameFlags) modded() bool { return len(f.sources) > 0 || len(f.with) > 0 }

// openMods opens the base, the expansions, and the mods in the order of the command line. A mod
// that is named, and also lies in a --mods folder, comes once, where it is named.
func (f *gameFlags) openMods() (base fs.FS, more []fs.FS, err error) {
	if base = mods.Base(); f.base != "" {
		base, err = mods.Open(string(f.base))
	}
	more, withErr := mods.Expansion(f.with...)
	faults := []error{err, withErr}
	for _, source := range f.sources {
		opened := make([]fs.FS, 1)
		if source.all {
			opened, err = mods.OpenAll(source.path, f.named()...)
		} else {
			opened[0], err = mods.Open(source.path)
		}
		more, faults = append(more, opened...), append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, nil, err
	}
	return base, more, nil
}

// loadSet loads the base and the mods, and logs their warnings.
func (f *gameFlags) loadSet(log *log) (*defs.Set, error) {
	defer log.busy("Loading mods")()
	base, more, err := f.openMods()
	if err != nil {
		return nil, err
	}
	set, warnings, err := mods.Load(base, more...)
	if err != nil {
		return nil, locatedError{err}
	}
	for _, d := range warnings {
		log.Warn().Str("mod", d.Mod).Str("file", d.File).Int("line", d.Line).Int("column", d.Column).
			Str("problem", d.Message).Msg("a mod loaded with a warning")
	}
	set, known := set.In(f.language)
	if !known {
		log.Warn().Str("language", f.language).Strs("available", slices.Sorted(maps.Keys(set.Locales))).
			Msg("no loaded mod has text in this language, so names are in English")
	}
	return set, nil
}

// worldFlags choose a world, and how long it plays before a command looks at it.
type worldFlags struct {
	gameFlags
	load, commands pathFlag
	players        []string
	// trace names the rules to log, and profile times them. Only run has their flags.
	trace                      []string
	profile                    bool
	seed, days, years, workers wholeFlag
	// differences are those of the save, once it is loaded.
	differences sim.Report
}

// addTo gives cmd the flags. Without --days or --years, the world plays for years.
func (f *worldFlags) addTo(cmd *cobra.Command, years uint64) {
	f.gameFlags.addTo(cmd)
	f.seed = wholeFlag{value: 1, max: math.MaxUint64}
	f.days = wholeFlag{max: defs.MaxDays}
	f.years = wholeFlag{value: years, max: defs.MaxDays / defs.DaysPerYear}
	f.workers = wholeFlag{min: 1, max: maxWorkers}
	flags := cmd.Flags()
	flags.Var(&f.load, "load", "continue the save in this `file`, under the mods that are named")
	flags.StringArrayVar(&f.players, "player", nil, "take the country with this `ID` from the AI; repeat it for more")
	flags.Var(&f.commands, "commands", "apply the commands in this `file` of JSON lines, each at its tick")
	flags.Var(&f.seed, "seed", "the `number` that decides a new world's map and luck")
	flags.Var(&f.days, "days", "play this `number` of days")
	flags.Var(&f.years, "years", "play this `number` of years, of 365 days each")
	flags.Var(&f.workers, "workers", "the largest `number` of threads in a tick, by default one for each core; it never changes a result")
}

// game is a world, and the days that the command line asks it to play.
type game struct {
	*sim.World
	log  *log
	days int
	// commands are those that have yet to apply, in order.
	commands []orders.Timed
	// recorder and autosaves are nil unless run was asked for them.
	recorder  *saves.Recorder
	autosaves *autosaves
}

// open makes or loads the world, without playing it yet, so that a command can
// refuse a bad argument before a long run. The caller closes it.
func (f *worldFlags) open(cmd *cobra.Command) (*game, error) {
	g := &game{log: newLog(cmd), days: int(f.years.value) * defs.DaysPerYear}
	if f.days.given && f.years.given {
		return nil, usagef("give --days or --years, not both; for their sum, write --days %d", g.days+int(f.days.value))
	}
	if f.days.given {
		g.days = int(f.days.value)
	}
	set, err := f.loadSet(g.log)
	if err != nil {
		return nil, err
	}
	opts := sim.Options{Seed: f.seed.value, Workers: int(f.workers.value), Logger: g.log.Logger}
	if !f.workers.given {
		opts.Workers = runtime.GOMAXPROCS(0)
	}
	if f.profile {
		opts.Clock = time.Now
	}
	trace, err := newTracer(g, set, f.trace)
	if err != nil {
		return nil, err
	}
	if len(f.trace) > 0 {
		opts.OnChange, opts.OnLog = trace.observe, trace.log
	}
	if g.World, err = f.start(set, opts, g.log); err != nil {
		return nil, err
	}
	trace.catchUp()
	if f.commands != "" {
		if err := g.readCommands(string(f.commands)); err != nil {
			g.Close()
			return nil, err
		}
	}
	return g, nil
}

func (f *worldFlags) start(set *defs.Set, opts sim.Options, log *log) (*sim.World, error) {
	opts.Players = slices.Concat(opts.Players, f.players)
	if f.load != "" {
		return f.restore(set, opts, log)
	}
	defer log.busy("Making the world")()
	return sim.New(set, opts)
}

// restore loads the save, and logs how it differs from set.
func (f *worldFlags) restore(set *defs.Set, opts sim.Options, log *log) (*sim.World, error) {
	defer log.busy("Loading the save")()
	w, differences, err := saves.ReadFile(string(f.load), set, opts)
	if err != nil {
		return nil, err
	}
	if f.seed.given && f.seed.value != w.Seed() {
		defer w.Close()
		return nil, usagef("--seed %d cannot apply to %s, which keeps its own seed, %d; leave out --seed or --load",
			f.seed.value, f.load, w.Seed())
	}
	f.differences = differences
	logDifferences(differences, log)
	return w, nil
}

func logDifferences(differences sim.Report, log *log) {
	for _, d := range differences.Dormant {
		log.Warn().Str("kind", string(d.Kind)).Str("id", d.ID).Int("count", d.Count).
			Msg("no loaded mod defines this, so it stays dormant until one does")
	}
	for _, n := range differences.Notes {
		log.Warn().Str("id", n.ID).Str("change", n.Message).Int("count", n.Count).
			Msg("the game differs from the one that was saved")
	}
}
