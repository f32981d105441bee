package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/bench"
)

func newBenchCommand() *cobra.Command {
	var opts bench.Options
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure what more types cost, and the engine against hand-written code",
		Long: `Play a standard world with 30, 500 and 5,000 building types, and the same rules
written by hand, and print ratios of time and memory beside their targets.
It fails if the contenders' results differ, but not if a target is missed.`,
		Example: `  cadastre bench
  cadastre bench --provinces 2000 --json`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error { return measure(cmd, opts) },
	}
	cmd.Flags().IntVar(&opts.Provinces, "provinces", 10_000, "the `number` of provinces, up to 100000")
	return cmd
}

func measure(cmd *cobra.Command, opts bench.Options) error {
	if opts.Provinces < 1 {
		return usagef("--provinces must be at least 1, not %d", opts.Provinces)
	}
	// The bar draws only between steps, so it disturbs no measurement.
	var bar *progress
	opts.Progress = func(done, total int) {
		if bar == nil {
			bar = newProgress(newLog(cmd), total)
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
