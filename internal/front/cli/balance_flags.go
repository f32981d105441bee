package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/internal/tools/balance"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

type balanceFlags struct {
	gameFlags
	out, commands         pathFlag
	ranges                []string
	days, years, workers  wholeFlag
	against, merge, force bool
	// seeds are the ranges, once checkUsage has read them.
	seeds balance.Seeds
}

func (f *balanceFlags) addTo(cmd *cobra.Command) {
	f.gameFlags.addTo(cmd)
	f.days = wholeFlag{max: defs.MaxDays}
	f.years = wholeFlag{value: defaultYears, max: defs.MaxDays / defs.DaysPerYear}
	f.workers = wholeFlag{min: 1, max: maxWorkers}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.ranges, "seeds", nil, "play this `range` of seeds, such as 1-100 or 3,10-12")
	flags.Var(&f.out, "out", "write the report in this `folder`, which is made if need be")
	flags.Var(&f.days, "days", "play each seed for this `number` of days")
	flags.Var(&f.years, "years", "play each seed for this `number` of years, of 365 days each")
	flags.Var(&f.commands, "commands", "apply the commands in this `file` of JSON lines to every game")
	flags.Var(&f.workers, "workers", "play this `number` of games at once, in place of one a core; it never changes a result")
	flags.BoolVar(&f.against, "against", false, "also play each seed without the mod that loads last, and show the difference")
	flags.BoolVar(&f.merge, "merge", false, "play nothing, and join the runs in the folders that are named")
	flags.BoolVar(&f.force, "force", false, "replace the files of an earlier report in --out")
}

func (f *balanceFlags) checkUsage(cmd *cobra.Command, args []string) (err error) {
	switch {
	case f.out == "":
		return errors.New("balance needs --out, the folder for its report")
	case f.merge && len(args) == 0:
		return errors.New("--merge needs the folders of the runs to join")
	case f.merge:
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if !slices.Contains([]string{"merge", "out", "force", jsonFlag}, flag.Name) {
				err = fmt.Errorf("--%s cannot apply to --merge, which takes the game from its folders", flag.Name)
			}
		})
		return err
	case f.against && len(args) > 0:
		return fmt.Errorf("unexpected argument %q; --against takes none, and leaves out the last --mod", args[0])
	case len(f.ranges) == 0:
		return errors.New("balance needs --seeds, such as --seeds 1-100, or --merge")
	case len(f.ranges) > 1:
		return fmt.Errorf("give --seeds once; for both ranges, write --seeds %s,%s", f.ranges[0], f.ranges[1])
	case f.days.given && f.years.given:
		return errors.New("give --days or --years, not both")
	case f.against && !f.modded():
		return errors.New("--against needs a mod to leave out; add --mod or --with")
	}
	if f.seeds, err = balance.ParseSeeds(f.ranges[0]); err != nil {
		return fmt.Errorf("--seeds %w", err)
	}
	return takes()(cmd, args)
}

func (f *balanceFlags) plan(log *log) (plan balance.Plan, err error) {
	plan = balance.Plan{
		Seeds: f.seeds, Days: int(f.years.value) * defs.DaysPerYear, Language: f.language, Workers: int(f.workers.value),
	}
	if f.days.given {
		plan.Days = int(f.days.value)
	}
	if plan.Set, err = f.loadSet(log); err != nil {
		return plan, err
	}
	if f.against {
		if plan.Without, err = f.loadWithoutLast(plan.Set, log); err != nil {
			return plan, err
		}
	}
	if f.commands != "" {
		plan.Commands, err = f.readCommands(plan, log)
	}
	return plan, err
}

// loadWithoutLast loads set again without the mod that is last in its load order,
// which is one that no other requires or comes after.
func (f *balanceFlags) loadWithoutLast(set *defs.Set, log *log) (*defs.Set, error) {
	defer log.busy("Loading mods")()
	base, more, err := f.openMods()
	if err != nil {
		return nil, err
	}
	last := set.Mods[len(set.Mods)-1].ID
	for i, mod := range slices.Backward(more) {
		// Checked alone, a mod may have errors, but still gives its ID.
		if !slices.Equal(mods.Check(mod).Order, []string{last}) {
			continue
		}
		if i < len(more)-1 {
			log.Warn().Str("mod", last).Msg("--against leaves out the mod that loads last, which is not the one named last")
		}
		without, _, err := mods.Load(base, slices.Delete(more, i, i+1)...)
		if err != nil {
			return nil, fmt.Errorf("--against cannot load the game without %s:\n%w", last, err)
		}
		without, _ = without.In(f.language)
		return without, nil
	}
	return nil, errors.New("--against needs a mod to leave out, and none is loaded")
}

// readCommands checks the names of the commands in the world of the first seed.
func (f *balanceFlags) readCommands(plan balance.Plan, log *log) ([]orders.Timed, error) {
	w, err := sim.New(plan.Set, sim.Options{Seed: plan.Seeds[0]})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	g := game{World: w, log: log, days: plan.Days}
	err = g.readCommands(string(f.commands))
	return g.commands, err
}
