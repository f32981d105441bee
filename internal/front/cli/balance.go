package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/tools/balance"
)

func newBalanceCommand() *cobra.Command {
	var flags balanceFlags
	cmd := &cobra.Command{
		Use:   "balance {--seeds A-B | --merge FOLDER...} --out FOLDER",
		Short: "Play many seeds, and report what tends to happen",
		Long: `Play a game on many seeds at once, and write ` + balance.ReportFile + `, ` + balance.TableFile + ` and the data
that --merge reads. Ctrl-C keeps the seeds that are finished.`,
		Example: `  cadastre balance --seeds 1-100 --years 50 --out report
  cadastre balance --seeds 1-100 --mod mymod --against --out report
  cadastre balance --merge part1 part2 --out report`,
		Args: flags.checkUsage,
		RunE: func(cmd *cobra.Command, parts []string) error { return runBalance(cmd, &flags, parts) },
	}
	flags.addTo(cmd)
	return cmd
}

func runBalance(cmd *cobra.Command, flags *balanceFlags, parts []string) error {
	outliveReaders()
	log := newLog(cmd)
	out := balanceFolder{string(flags.out), flags.force}
	if err := out.checkFree(); err != nil {
		return err
	}
	var study *balance.Study
	var plan balance.Plan
	var err error
	if flags.merge {
		study, err = mergeStudies(parts, log)
	} else {
		plan, err = flags.plan(log)
	}
	if err != nil {
		return err
	}
	if err := out.prepare(); err != nil {
		return err
	}
	ctx, release := catchInterrupts(cmd.Context(), log, "the current day of each game to end, and the finished seeds to be written")
	defer release()
	if !flags.merge {
		if study, err = playStudy(ctx, plan, log); err != nil {
			return err
		}
	}
	return finishBalance(cmd, study, plan.Seeds, out)
}

// finishBalance writes and sums up a study, for which the seeds asked were to be played.
func finishBalance(cmd *cobra.Command, study *balance.Study, asked balance.Seeds, out balanceFolder) error {
	if len(study.Rows) == 0 {
		return errors.New("interrupted before any seed was finished, so nothing was written")
	}
	log := newLog(cmd)
	unplayed := asked.Without(study.Seeds())
	if len(unplayed) > 0 {
		log.Warn().Int("finished", len(study.Rows)).Stringer("unplayed", unplayed).Msg("interrupted")
	}
	done := log.busy("Writing the report")
	folder, err := out.write(study)
	done()
	if folder == "" {
		return err
	}
	result := balanceResultOf(study, unplayed, folder)
	if len(result.Halted) > 0 {
		first := result.Halted[0]
		err = errors.Join(err, fmt.Errorf("%s halted, first that of seed %d: %s",
			counted(len(result.Halted), "game", "games"), first.Seed, first.Error))
	}
	return errors.Join(err, answer(cmd, result, func(p *page) { writeBalance(p, study, result) }))
}

// playStudy plays a plan, with a progress bar.
func playStudy(ctx context.Context, plan balance.Plan, log *log) (*balance.Study, error) {
	const steps = 1000
	plan.Progress = new(balance.Progress)
	finished := make(chan struct{})
	var drawing sync.WaitGroup
	defer drawing.Wait()
	defer close(finished)
	drawing.Go(func() {
		bar, ticker := newProgress(log, steps), time.NewTicker(batchTime)
		defer ticker.Stop()
		defer bar.erase()
		for {
			select {
			case <-finished:
				return
			case <-ticker.C:
			}
			games, total := plan.Progress.Games.Load(), int64(plan.Games())
			done := (games + plan.Progress.Days.Load()) * steps / (total * int64(1+plan.Days))
			bar.show(int(done), fmt.Sprintf("%s of %s games", grouped(games), grouped(total)))
		}
	})
	return plan.Play(ctx)
}

func mergeStudies(paths []string, log *log) (*balance.Study, error) {
	defer log.busy("Merging")()
	parts := make([]balance.Part, len(paths))
	var faults []error
	for i, path := range paths {
		study, err := balance.Read(path)
		parts[i], faults = balance.Part{Name: path, Study: study}, append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	study, err := balance.Merge(parts)
	if err == nil && study.Seeds().HasGaps() {
		log.Warn().Stringer("seeds", study.Seeds()).Msg("the seeds have gaps, so a part may be missing")
	}
	return study, err
}
