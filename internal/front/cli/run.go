package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	defaultYears = 10
	leadersShown = 10
	stocksShown  = 2
)

// runResult is what run prints as JSON.
type runResult struct {
	report.World
	TickSeconds     float64         `json:"tick_seconds"`
	TickAllocations uint64          `json:"tick_allocations"`
	Interrupted     bool            `json:"interrupted"`
	Profile         *report.Profile `json:"profile,omitempty"`
}

func newRunCommand() *cobra.Command {
	var flags worldFlags
	var files runFiles
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Play a game, and sum it up",
		Long: `Play a game, and print its leading countries, its pools and its speed.
Ctrl-C ends the run after the current day, and --save and --record are still written.
A second Ctrl-C exits at once.`,
		Example: `  cadastre run --seed 7 --years 50 --save campaign.save
  cadastre run --load campaign.save --days 30 --json`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error { return run(cmd, &flags, &files) },
	}
	flags.addTo(cmd, defaultYears)
	files.addTo(cmd)
	cmd.Flags().StringArrayVar(&flags.trace, "trace", nil, "log each firing of this `rule` and what it changed; repeat it for more")
	cmd.Flags().BoolVar(&flags.profile, "profile", false, "show the time by phase, by mod and by rule; ticks are slower, and use one thread")
	return cmd
}

func run(cmd *cobra.Command, flags *worldFlags, files *runFiles) error {
	outliveReaders()
	if err := files.check(flags); err != nil {
		return err
	}
	save, record := string(files.save), string(files.record)
	g, err := flags.open(cmd)
	if err != nil {
		return err
	}
	defer g.Close()
	if err := files.attach(g); err != nil {
		return err
	}
	ctx, release := catchInterrupts(cmd.Context(), g.log, "the current day to end, and any files to be written")
	defer release()
	stopProfile, err := startCPUProfile(string(files.cpuProfile))
	if err != nil {
		return err
	}
	p, playErr := g.play(ctx)
	playErr = errors.Join(playErr, stopProfile())
	if p.interrupted {
		g.log.Warn().Int("days", p.days).Int("asked", g.days).Msg("interrupted")
	}
	var saveErr, recordErr error
	if save != "" {
		done := g.log.busy("Saving")
		saveErr = saves.WriteFile(save, g.World)
		done()
	}
	if record != "" {
		done := g.log.busy("Writing the recording")
		recordErr = g.recorder.WriteFile(record)
		done()
	}
	result := runResult{report.WorldOf(g.World), p.elapsed.Seconds(), p.allocations, p.interrupted, nil}
	if flags.profile {
		result.Profile = new(report.ProfileOf(g.World))
	}
	return errors.Join(playErr, saveErr, recordErr, g.autosaves.failure(), answer(cmd, result, func(out *page) {
		writeHeadline(out, result.World)
		writeLeaders(out, g)
		if rows := entityRows(result.Entities); len(rows) > 0 {
			out.line("")
			out.table("llr", rows)
		}
		writePools(out, g)
		writeDormant(out, result.World)
		writeProfile(out, result.Profile)
		out.line("")
		writeSpeed(out, p)
		out.line("Checksum " + result.Checksum)
		if save != "" && saveErr == nil {
			out.line("Saved to " + save)
		}
		if record != "" && recordErr == nil {
			out.line("Recorded in " + record)
		}
	}))
}

func writeHeadline(out *page, w report.World) {
	mods := make([]string, len(w.Mods))
	for i, mod := range w.Mods {
		mods[i] = mod.ID + " " + mod.Version
	}
	out.linef("%s, day %s of %s, seed %d", w.Date, grouped(w.Tick), strings.Join(mods, " + "), w.Seed)
	out.linef("%s, %s, %s", counted(w.Provinces, "province", "provinces"), counted(w.Countries, "country", "countries"),
		counted(w.Types[defs.KindBuilding], "building type", "building types"))
}

func writeLeaders(out *page, g *game) {
	rows := [][]string{{"Leading countries", "Development", "Provinces", "Building levels", "Richest in"}}
	for _, c := range report.Leaders(g.World, leadersShown) {
		rows = append(rows, []string{
			titled(c.Name, c.ID), grouped(c.Development.Int()), grouped(len(c.Provinces)),
			grouped(c.BuildingLevels), richestIn(g.World, c),
		})
	}
	if len(rows) > 1 {
		out.line("")
		out.table("lrrrl", rows)
	}
}

// richestIn lists the stocks that are worth the most, in whole units.
func richestIn(w *sim.World, c report.Country) string {
	set, stocks := w.Set(), c.Goods
	country, _ := w.FindCountry(c.ID) // The report is of w.
	good := func(id string) defs.GoodID {
		number, _ := set.Goods.Lookup(id)
		return number
	}
	worth := func(id string) fixed.Num { return stocks[id].Mul(w.Price(country, good(id))) }
	ids := slices.SortedFunc(maps.Keys(stocks), func(a, b string) int {
		return cmp.Or(cmp.Compare(worth(b), worth(a)), cmp.Compare(a, b))
	})
	var parts []string
	for _, id := range ids {
		if stocks[id] >= fixed.One && len(parts) < stocksShown {
			parts = append(parts, grouped(stocks[id].Int())+" "+set.Text("good."+id, set.Goods.Get(good(id)).Name))
		}
	}
	return strings.Join(parts, ", ")
}

func writePools(out *page, g *game) {
	rows := [][]string{{"Pools in use", "Used", "Capacity", "Full", "Grown"}}
	for _, p := range g.Pools() {
		if p.Used > 0 || p.Grown > 0 {
			full := fmt.Sprintf("%d%%", 100*int64(p.Used)/int64(max(1, p.Capacity)))
			rows = append(rows, []string{p.Name, grouped(p.Used), grouped(p.Capacity), full, grouped(p.Grown)})
		}
	}
	if len(rows) > 1 {
		out.line("")
		out.table("lrrrr", rows)
	}
}

func writeDormant(out *page, w report.World) {
	rows := [][]string{{"Dormant", "Kind", "Count"}}
	for _, d := range w.Dormant {
		rows = append(rows, []string{d.ID, string(d.Kind), grouped(d.Count)})
	}
	if len(rows) > 1 {
		out.line("")
		out.table("llr", rows)
	}
}

func writeSpeed(out *page, p played) {
	if p.days == 0 {
		return
	}
	unit := time.Microsecond
	if p.elapsed >= 10*time.Millisecond {
		unit = time.Millisecond
	}
	rate := ""
	if p.elapsed > 0 {
		rate = fmt.Sprintf(" (%s days a second)", grouped(int64(float64(p.days)/p.elapsed.Seconds())))
	}
	out.linef("Played %s in %s%s, with %s", counted(p.days, "day", "days"), p.elapsed.Round(unit), rate,
		counted(int64(p.allocations), "allocation", "allocations"))
}
