package cli

import (
	"bytes"
	"fmt"
	"runtime/pprof"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/save/atomicfile"
)

const rulesShown = 15

// startCPUProfile samples the process until stop is called, which writes the file.
// With no path it does nothing.
func startCPUProfile(path string) (stop func() error, err error) {
	if path == "" {
		return func() error { return nil }, nil
	}
	var samples bytes.Buffer
	if err := pprof.StartCPUProfile(&samples); err != nil {
		return nil, fmt.Errorf("cannot start the CPU profile: %w", err)
	}
	return func() error {
		pprof.StopCPUProfile()
		if err := atomicfile.Write(path, samples.Bytes()); err != nil {
			return fmt.Errorf("cannot write the CPU profile %s: %w", path, err)
		}
		return nil
	}, nil
}

func writeProfile(out *page, p *report.Profile) {
	if p == nil || p.Seconds == 0 {
		return
	}
	row := func(s report.Spent) []string {
		return []string{s.ID, fmt.Sprintf("%.1f", s.Seconds*1e3), fmt.Sprintf("%.1f%%", 100*s.Seconds/p.Seconds)}
	}
	table := func(title string, list ...report.Spent) {
		rows := [][]string{{title, "ms", "Share"}}
		for _, s := range list {
			rows = append(rows, row(s))
		}
		out.line("")
		out.table("lrr", rows)
	}
	table("Time by phase", p.Phases...)
	table("Time by mod", append(p.Mods[:len(p.Mods):len(p.Mods)], report.Spent{ID: "(the engine)", Seconds: p.Engine})...)
	if len(p.Rules) == 0 {
		return
	}
	rows := [][]string{{"Slowest rules", "ms", "Share", "Kind", "Runs", "Mostly in"}}
	for _, rule := range p.Rules[:min(len(p.Rules), rulesShown)] {
		rows = append(rows, append(row(rule.Spent), string(rule.Kind), grouped(rule.Runs), rule.Phases[0].ID))
	}
	out.line("")
	out.table("lrrlrl", rows)
	if more := len(p.Rules) - rulesShown; more > 0 {
		out.linef("and %s more, which --json lists", grouped(more))
	}
	rows = [][]string{{"Events that scan", "Why"}}
	for _, rule := range p.Rules {
		if rule.Scans != "" && len(rows) <= rulesShown {
			rows = append(rows, []string{rule.ID, rule.Scans})
		}
	}
	if len(rows) > 1 {
		out.line("")
		out.table("ll", rows)
	}
}
