package mods

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Test is one [[test]] of a mod. docs/testing.md describes the files.
type Test struct {
	// Mod is the ID of the mod whose names it uses.
	Mod   string
	Name  string
	Seed  uint64
	Steps []Step
}

// ReadTests returns the tests in a mod's tests folder, in the order of the files
// and their lines. The diagnostics and the error are as those of [Load]. It needs
// no other mod, so it leaves names and scripts for a world to judge.
func ReadTests(mod fs.FS) ([]Test, []Diagnostic, error) {
	l := newLoader()
	m := l.readManifest(mod, 0)
	var tests []Test
	if l.errors == 0 {
		l.problems = nil // The manifest's warnings are Load's to give.
		tests = l.readTests(m)
	}
	diagnostics, err := l.finish()
	if err != nil {
		return nil, diagnostics, err
	}
	return tests, diagnostics, nil
}

var testFileFields = newRecord("a file of tests",
	key("test", listOf(testFields.codec()), func(tests *[]Test) *[]Test { return tests }),
)

var testFields = newRecord("a test",
	key("name", phrase, func(t *Test) *string { return &t.Name }).must(),
	key("seed", testSeed, func(t *Test) *uint64 { return &t.Seed }),
	key("steps", listOf(stepFields.codec()), func(t *Test) *[]Step { return &t.Steps }).must(),
).from(Test{Seed: 1}).checked(func(l *loader, v *tree.Value, t *Test) {
	t.Mod = v.File.Mod
	steps := v.Get("steps")
	if steps == nil || steps.Kind != tree.List || steps.Incomplete || v.Incomplete {
		return
	}
	if !slices.ContainsFunc(steps.Items, func(step *tree.Value) bool {
		return step.Incomplete || step.Get("expect") != nil || step.Get("refused") != nil
	}) {
		l.errorf(steps.KeySpan, "the test %q asserts nothing; give it a step with expect or refused", t.Name)
	}
})

// phrase is text that is not blank.
var phrase = text.then(func(l *loader, v *tree.Value, value string) (string, bool) {
	blank := strings.TrimSpace(value) == ""
	if blank {
		l.errorf(v.Span, "%s must not be empty", subject(v))
	}
	return value, !blank
})

// testSeed takes every seed that --seed does, though most are too large for a number.
var testSeed = func() codec[uint64] {
	s := whole(0, 1<<46).shape
	return codec[uint64]{
		shape: s,
		read: func(l *loader, v *tree.Value) (uint64, bool) {
			if seed, err := strconv.ParseUint(v.Text, 10, 64); err == nil {
				return seed, true
			}
			n, ok := l.number(v, s)
			return uint64(n.Int()), ok
		},
	}
}()

func (l *loader) readTests(m *mod) (all []Test) {
	for _, root := range l.readFiles(m, l.listFolder(m, "tests")) {
		var tests []Test
		l.normalize(testFileFields.shape, root)
		if written := root.Get("test"); written != nil && written.Kind == tree.Table {
			l.errorf(written.Span, "a test starts with [[test]], in two pairs of brackets")
			continue
		}
		testFileFields.decode(l, root, &tests)
		all = append(all, tests...)
	}
	return all
}
