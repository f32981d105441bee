package load

import (
	"io/fs"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/lint"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/load/suite"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Check loads a game, reads its tests and lints it. It returns the mods' IDs in load
// order, and the hash, or "" if the game does not load.
func Check(folders []fs.FS) (order []string, hash string, problems []tree.Problem) {
	l := decode.New()
	mods, _ := read(l, folders)
	if order = []string{}; l.Errors == 0 {
		hash = l.Hash()
	}
	var last *manifest.Mod
	for _, m := range mods {
		order = append(order, m.ID)
		if last == nil || m.Table.File.Order > last.Table.File.Order {
			last = m
		}
	}
	var tested []*script.Program
	for _, m := range mods {
		tested = append(tested, checkSteps(l, suite.Read(l, m), m == last)...)
	}
	if mods != nil {
		lint.Run(l, tested)
	}
	return order, hash, l.Sorted()
}

// checkSteps returns the do scripts of tests. It reports faults only if strict.
func checkSteps(l *decode.Load, tests []suite.Test, strict bool) (scripts []*script.Program) {
	l.Rule = decode.Rule{Scope: defs.ScopeWorld}
	for _, test := range tests {
		if _, loaded := l.Position[test.IfMod]; test.IfMod != "" && !loaded {
			continue
		}
		for _, step := range test.Steps {
			if strict && step.Do != "" && step.Action.Key == "do" {
				l.Check(step.Action, script.Statements)
			} else if strict && step.Expect != "" && step.Action.Key == "expect" {
				l.Check(step.Action, script.Bool)
			}
			if step.Do != "" && l.Errors == 0 {
				program, _ := dialect.Check(step.Do, script.Statements, dialect.Context{Names: l.Names, Mod: test.Mod, Scope: defs.ScopeWorld})
				scripts = append(scripts, program)
			}
		}
	}
	return scripts
}
