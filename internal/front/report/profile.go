package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// Profile is the time of a world's ticks, divided three ways.
type Profile struct {
	Seconds float64 `json:"seconds"`
	// Engine is the part that belongs to no rule, and so to no mod.
	Engine float64 `json:"engine_seconds"`
	// Phases is in the order of a tick. Mods and Rules have the slowest first.
	Phases []Spent     `json:"phases"`
	Mods   []Spent     `json:"mods"`
	Rules  []RuleSpent `json:"rules"`
}

// Spent is the time of a phase or a mod.
type Spent struct {
	ID      string  `json:"id"`
	Seconds float64 `json:"seconds"`
}

// RuleSpent is the time of one definition's scripts.
type RuleSpent struct {
	Spent
	Kind defs.Kind `json:"kind"`
	Runs int64     `json:"runs"`
	// Scans says why an event goes through every holder of its scope.
	Scans string `json:"scans,omitempty"`
	// Phases has the slowest first.
	Phases []Spent `json:"phases"`
}

// ProfileOf sums up the timings of w. A rule counts for the mod that defines it.
func ProfileOf(w *sim.World) Profile {
	p := Profile{Phases: []Spent{}, Mods: []Spent{}, Rules: []RuleSpent{}}
	rules := map[[2]string]int{}
	for _, t := range w.Profile() {
		seconds := t.Time.Seconds()
		p.Seconds += seconds
		p.Phases = spend(p.Phases, t.Phase, seconds)
		if t.Rule == "" {
			p.Engine += seconds
			continue
		}
		if mod, _, _ := strings.Cut(t.Rule, ":"); t.Kind != "" {
			p.Mods = spend(p.Mods, mod, seconds)
		}
		key := [2]string{string(t.Kind), t.Rule}
		if _, ok := rules[key]; !ok {
			rules[key] = len(p.Rules)
			p.Rules = append(p.Rules, RuleSpent{Spent: Spent{ID: t.Rule}, Kind: t.Kind, Scans: t.Scans})
		}
		rule := &p.Rules[rules[key]]
		rule.Seconds, rule.Runs, rule.Phases = rule.Seconds+seconds, rule.Runs+t.Runs, spend(rule.Phases, t.Phase, seconds)
		slices.SortStableFunc(rule.Phases, slowestFirst)
	}
	slices.SortStableFunc(p.Mods, slowestFirst)
	slices.SortStableFunc(p.Rules, func(a, b RuleSpent) int { return slowestFirst(a.Spent, b.Spent) })
	return p
}

func slowestFirst(a, b Spent) int { return cmp.Compare(b.Seconds, a.Seconds) }

func spend(list []Spent, id string, seconds float64) []Spent {
	i := slices.IndexFunc(list, func(s Spent) bool { return s.ID == id })
	if i < 0 {
		return append(list, Spent{id, seconds})
	}
	list[i].Seconds += seconds
	return list
}
