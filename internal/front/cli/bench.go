package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/bench"
)

type benchFlags struct {
	gameFlags
	provinces, types wholeFlag
	all              bool
}

func newBenchCommand() *cobra.Command {
	flags := benchFlags{provinces: wholeFlag{value: 10_000, min: 1, max: 1_000_000}, types: wholeFlag{value: 500, min: 30, max: 65_000}}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure what types, provinces and threads cost, or measure your own game",
		Long: `Play a standard world with 30, 500 and 5,000 building types, at up to a million
provinces, with scripted and with constant rules, and the same rules written by
hand. Print ratios of time and memory beside their targets. This takes a minute
and 2 GB of memory; with --provinces 1000000, over a quarter of an hour and 8 GB.
--all adds the slowest measurements: up to a million entities, and all expansions at ten times the size.

With --base, --mod or --mods, measure that game instead, and compare it with its
base alone.

It fails if the contenders' results differ, but not if a target is missed.`,
		Example: `  cadastre bench
  cadastre bench --provinces 2000 --types 1500 --json
  cadastre bench --mod mymod`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	flags.addTo(cmd)
	cmd.Flags().Var(&flags.provinces, "provinces", "the `number` of provinces, up to 1000000")
	cmd.Flags().Var(&flags.types, "types", "the `number` of building types in the modded world, from 30 to 65000")
	cmd.Flags().BoolVar(&flags.all, "all", false, "add the slowest measurements, of entities and the expansions")
	return cmd
}

func (f *benchFlags) options(log *log) (opts bench.Options, err error) {
	if f.base == "" && !f.modded() {
		return bench.Options{Provinces: int(f.provinces.value), Types: int(f.types.value), All: f.all}, nil
	}
	if f.provinces.given || f.types.given {
		return opts, usagef("--provinces and --types size the standard world; your own game takes its size from its mods")
	}
	if f.all {
		return opts, usagef("--all adds to the standard benchmark, and not to that of your own game")
	}
	if opts.Game, err = f.loadSet(log); err == nil && f.modded() {
		alone := gameFlags{base: f.base, language: "en"}
		opts.Base, err = alone.loadSet(log)
	}
	return opts, err
}

func (f *benchFlags) run(cmd *cobra.Command) error {
	log := newLog(cmd)
	opts, err := f.options(log)
	if err != nil {
		return err
	}
	// The bar draws only between steps, so it disturbs no measurement.
	var bar *progress
	opts.Progress = func(done, total int) {
		if bar == nil {
			bar = newProgress(log, total)
		}
		bar.show(done, "Measuring")
	}
	result, err := bench.Run(cmd.Context(), opts)
	if bar != nil {
		bar.erase()
	}
	if err != nil {
		return err
	}
	return answer(cmd, result, func(out *page) {
		for line := range strings.Lines(result.String()) {
			out.line(strings.TrimSuffix(line, "\n"))
		}
	})
}
