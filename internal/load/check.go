package mods

import (
	"io/fs"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Findings are what [Check] learns of a game.
type Findings struct {
	// Order has the mods' IDs in load order. It is empty if the manifests give none.
	Order []string `json:"order"`
	// Hash is that of the loaded set, or "" if the game does not load.
	Hash        string       `json:"hash"`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// Check loads a game as [Load] does, reads every mod's tests, and warns of rules that
// can never take effect. It judges the scripts of the last mod's tests only, since the
// others were written for a game without that mod.
func Check(base fs.FS, more ...fs.FS) Findings {
	l := newLoader()
	mods := l.load(base, more)
	found := Findings{Order: []string{}, Diagnostics: []Diagnostic{}}
	if l.errors == 0 {
		found.Hash = hash(l.set)
	}
	var last *mod
	for _, m := range mods {
		found.Order = append(found.Order, m.ID)
		if last == nil || m.table.File.Order > last.table.File.Order {
			last = m
		}
	}
	var tested []*script.Program
	for _, m := range mods {
		tested = append(tested, l.checkSteps(l.readTests(m), m == last)...)
	}
	if mods != nil {
		l.lint(tested)
	}
	diagnostics, _ := l.finish() // the error only repeats them
	found.Diagnostics = append(found.Diagnostics, diagnostics...)
	return found
}

// checkSteps returns the do scripts of tests. It reports faults only if strict.
func (l *loader) checkSteps(tests []Test, strict bool) (scripts []*script.Program) {
	l.rule = rule{scope: defs.ScopeWorld}
	for _, test := range tests {
		for _, step := range test.Steps {
			if strict && step.Do != "" && step.action.Key == "do" {
				l.check(step.action, script.Statements)
			} else if strict && step.Expect != "" && step.action.Key == "expect" {
				l.check(step.action, script.Bool)
			}
			if step.Do != "" && l.errors == 0 {
				program, _ := dialect.Check(step.Do, script.Statements, dialect.Context{Names: l.names, Mod: test.Mod, Scope: defs.ScopeWorld})
				scripts = append(scripts, program)
			}
		}
	}
	return scripts
}
