package cli

import (
	"path/filepath"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/tools/balance"
)

const (
	effectsShown = 8
	neverShown   = 6
)

// balanceResult is what balance prints as JSON.
type balanceResult struct {
	Seeds       string       `json:"seeds"`
	Rows        int          `json:"rows"`
	Days        int          `json:"days"`
	Mods        []report.Mod `json:"mods"`
	Against     string       `json:"against,omitempty"`
	Interrupted bool         `json:"interrupted"`
	Unplayed    string       `json:"unplayed,omitempty"`
	// Refused counts commands, in the games that have every mod.
	Refused int                       `json:"refused"`
	Halted  []balance.Halt            `json:"halted"`
	Never   map[balance.Kind][]string `json:"never"`
	Changes []balanceChange           `json:"changes"`
	Added   []balanceAddition         `json:"added"`
	Report  string                    `json:"report"`
	CSV     string                    `json:"csv"`
	Data    string                    `json:"data"`
}

type balanceChange struct {
	Kind    balance.Kind `json:"kind"`
	ID      string       `json:"id"`
	With    float64      `json:"with"`
	Without float64      `json:"without"`
	Margin  float64      `json:"margin"`
}

type balanceAddition struct {
	Kind balance.Kind `json:"kind"`
	ID   string       `json:"id"`
	Mean float64      `json:"mean"`
}

func balanceResultOf(study *balance.Study, unplayed balance.Seeds, folder string) balanceResult {
	r := balanceResult{
		Seeds: study.Seeds().String(), Rows: len(study.Rows), Days: study.Days, Against: study.LeftOut().ID,
		Interrupted: len(unplayed) > 0, Unplayed: unplayed.String(), Halted: study.Halts(),
		Never: map[balance.Kind][]string{}, Changes: []balanceChange{}, Added: []balanceAddition{},
		Report: filepath.Join(folder, balance.ReportFile), CSV: filepath.Join(folder, balance.TableFile),
		Data: filepath.Join(folder, balance.DataFile),
	}
	for _, mod := range study.Games[0].Mods {
		r.Mods = append(r.Mods, report.Mod{ID: mod.ID, Version: mod.Version})
	}
	for _, row := range study.Rows {
		r.Refused += row.Outcomes[0].Refused
	}
	for _, kind := range balance.CountedKinds {
		r.Never[kind] = []string{}
	}
	for _, subject := range study.Never() {
		r.Never[subject.Kind] = append(r.Never[subject.Kind], subject.ID)
	}
	effects, _ := study.Effects()
	for _, e := range effects {
		r.Changes = append(r.Changes, balanceChange{e.Kind, e.ID, e.With, e.Without, e.Margin})
	}
	for _, a := range study.Additions() {
		r.Added = append(r.Added, balanceAddition{a.Kind, a.ID, a.Mean})
	}
	return r
}

func writeBalance(out *page, study *balance.Study, r balanceResult) {
	out.linef("%s (%s) of %s, %s each", counted(r.Rows, "seed", "seeds"), r.Seeds, study.Games[0], study.Duration())
	if r.Interrupted {
		out.linef("Interrupted. Play the rest into another folder with --seeds %s, and join the two with --merge", r.Unplayed)
	}
	if r.Refused > 0 {
		out.linef("Refused %s in all; run --seed says why", counted(r.Refused, "command", "commands"))
	}
	if r.Against != "" {
		writeEffects(out, study)
		writeAdditions(out, study.Additions())
	}
	var rows [][]string
	for _, kind := range balance.CountedKinds {
		if ids := r.Never[kind]; len(ids) > 0 {
			list := strings.Join(ids[:min(len(ids), neverShown)], ", ")
			if len(ids) > neverShown {
				list += " and " + grouped(len(ids)-neverShown) + " more"
			}
			rows = append(rows, []string{kind.Never(), list})
		}
	}
	if len(rows) > 0 {
		out.line("")
		out.table("ll", rows)
	}
	out.line("")
	out.linef("Wrote %s, %s and %s", r.Report, r.CSV, r.Data)
}

func writeEffects(out *page, study *balance.Study) {
	effects, compared := study.Effects()
	out.line("")
	if seeds := study.WholeSeeds(); seeds < balance.LeastSeeds {
		out.linef("%s cannot tell what %s changes from luck; play at least %d", counted(seeds, "seed", "seeds"), study.LeftOut().ID, balance.LeastSeeds)
		return
	}
	out.linef("Against the same seeds without %s, %d of %d figures clearly differ", study.LeftOut().ID, len(effects), compared)
	rows := [][]string{{"Largest changes", "", "Mean without", "Mean with", "Change"}}
	for _, e := range effects[:min(len(effects), effectsShown)] {
		rows = append(rows, []string{e.ID, e.Unit(), balance.Brief(e.Without), balance.Brief(e.With), e.Relative()})
	}
	if len(effects) > 0 {
		out.table("llrrr", rows)
	}
}

func writeAdditions(out *page, added []balance.Addition) {
	if len(added) == 0 {
		return
	}
	rows := [][]string{{"What it adds", "", "Mean"}}
	for _, a := range added[:min(len(added), effectsShown)] {
		rows = append(rows, []string{a.ID, a.Unit(), balance.Brief(a.Mean)})
	}
	out.line("")
	out.table("llr", rows)
	if len(added) > effectsShown {
		out.linef("and %s more, in the report", grouped(len(added)-effectsShown))
	}
}
