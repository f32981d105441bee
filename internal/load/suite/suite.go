// Package suite reads the tests of a mod.
package suite

import (
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/load/source"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Test is one [[test]] of a mod. docs/testing.md describes the files.
type Test struct {
	// Mod is the ID of the mod whose names it uses.
	Mod   string
	Name  string
	Seed  uint64
	Steps []Step
	// IfMod, unless it is "", is a mod without which the test is skipped.
	IfMod string
}

// TestFileFields is the field table of a file of tests.
var TestFileFields = decode.NewRecord("a file of tests",
	decode.Key("test", decode.ListOf(testFields.Codec()), func(tests *[]Test) *[]Test { return tests }),
)

var testFields = decode.NewRecord("a test",
	decode.Key("name", decode.Phrase, func(t *Test) *string { return &t.Name }).Must(),
	decode.Key("seed", TestSeed, func(t *Test) *uint64 { return &t.Seed }),
	decode.Key("if_mod", decode.Identifier, func(t *Test) *string { return &t.IfMod }),
	decode.Key("steps", decode.ListOf(stepFields.Codec()), func(t *Test) *[]Step { return &t.Steps }).Must(),
).From(Test{Seed: 1}).Checked(func(l *decode.Load, v *tree.Value, t *Test) {
	t.Mod = v.File.Mod
	steps := v.Get("steps")
	if steps == nil || steps.Kind != tree.List || steps.Incomplete || v.Incomplete {
		return
	}
	if !slices.ContainsFunc(steps.Items, func(step *tree.Value) bool {
		return step.Incomplete || step.Get("expect") != nil || step.Get("refused") != nil
	}) {
		l.Errorf(steps.KeySpan, "the test %q asserts nothing; give it a step with expect or refused", t.Name)
	}
})

// TestSeed takes every seed that --seed does, though most are too large for a number.
var TestSeed = func() decode.Codec[uint64] {
	s := decode.Whole(0, 1<<46).Shape
	return decode.Codec[uint64]{
		Shape: s,
		Read: func(l *decode.Load, v *tree.Value) (uint64, bool) {
			if seed, err := strconv.ParseUint(v.Text, 10, 64); err == nil {
				return seed, true
			}
			n, ok := l.Number(v, s)
			return uint64(n.Int()), ok
		},
	}
}()

// Read returns the tests of a mod, in the order of the files and their lines.
func Read(l *decode.Load, m *manifest.Mod) (all []Test) {
	for _, root := range source.ReadFiles(l.Report, &m.Files, source.ListFolder(l.Report, &m.Files, "tests")) {
		var tests []Test
		l.Normalize(TestFileFields.Shape, root)
		if written := root.Get("test"); written != nil && written.Kind == tree.Table {
			l.Errorf(written.Span, "a test starts with [[test]], in two pairs of brackets")
			continue
		}
		TestFileFields.Decode(l, root, &tests)
		all = append(all, tests...)
	}
	return all
}
