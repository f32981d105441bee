// Package mods loads a base game and its mods into a [defs.Set].
//
// A mod is any [fs.FS] with a mod.toml at its top; docs/mod-format.md describes
// its files. Start with [Load].
package mods

import (
	"embed"
	"io/fs"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

//go:embed base
var embedded embed.FS

// Base returns the base game that comes with Cadastre.
func Base() fs.FS {
	folder, err := fs.Sub(embedded, "base")
	if err != nil {
		panic(err) // the name is a valid constant
	}
	return folder
}

// Load reads a base game, then mods in the order given. The diagnostics are every
// error and warning, in the order of the files and their lines. If any is an
// error, the set is nil, and the error's text lists them, safe for a terminal.
func Load(base fs.FS, more ...fs.FS) (*defs.Set, []Diagnostic, error) {
	l := newLoader()
	l.load(base, more)
	diagnostics, err := l.finish()
	if err != nil {
		return nil, diagnostics, err
	}
	l.set.Hash = hash(l.set)
	l.dropOutdated()
	dialect.Index(l.set)
	return l.set, diagnostics, nil
}

// load fills in the set. It returns the mods, or nil if a manifest stopped it.
func (l *loader) load(base fs.FS, more []fs.FS) []*mod {
	// Without every manifest, no name can be resolved.
	mods := l.readManifests(append([]fs.FS{base}, more...))
	if mods != nil {
		l.names = dialect.NewNames(l.set.Mods)
		for _, m := range mods {
			for _, root := range l.readContent(m) {
				l.declare(root)
			}
		}
		if len(l.declared) > manyNames {
			l.tighten()
		}
		l.compose()
		l.heldTags = l.collectHeldTags()
		l.mergeWorld()
		l.decodeDefinitions()
		l.checkCircles()
		l.decodeWorld()
		l.readLocales(mods)
	}
	return mods
}

// loader is the state of one load, which has four steps. Files are parsed into
// trees. Every name is declared, so that references may point forward. Each tree
// has its keys normalized as its own mod means them, and is merged with others
// for the same thing, extended and patched. Then the result is decoded, once, by
// the field tables.
type loader struct {
	report
	composition
	set   *defs.Set
	names *dialect.Names
	files int
	// blind is set when a fault may have hidden definitions. A name that then
	// means nothing is not reported.
	blind bool

	definitions map[defs.Kind][]*definition
	templates   map[defs.Kind][]*definition // the abstract ones
	unused      map[defs.Kind][]spare       // the values of edits that changed nothing
	declared    map[namespaced]*definition
	adopted     map[namespaced]string // old ID -> the ID that is renamed from it
	clashed     map[string]bool       // names reported for having two kinds

	// world holds the [game], [generate], [country] and [province] tables of each file.
	world                []*tree.Value
	game, generate       *tree.Value
	countries, provinces holders

	// outdated marks, by language and key, the English texts that a later name replaces.
	outdated map[[2]string]bool
	// heldTags has, by scope, the tags that has_tag can find. It is nil if a fault may hide one.
	heldTags map[defs.Scope]map[string]bool

	// rule describes the definition or holder being decoded.
	rule rule
}

func newLoader() *loader {
	return &loader{
		report:      report{limit: maxErrors},
		set:         &defs.Set{},
		definitions: map[defs.Kind][]*definition{},
		composition: newComposition(),
		templates:   map[defs.Kind][]*definition{},
		unused:      map[defs.Kind][]spare{},
		declared:    map[namespaced]*definition{},
		clashed:     map[string]bool{},
		adopted:     map[namespaced]string{},
	}
}

func (l *loader) newFile(m *mod, path string) *tree.File {
	l.files++
	return &tree.File{Mod: m.ID, Folder: m.label, Path: path, Order: l.files}
}

// unresolved reports a name that means nothing.
func (l *loader) unresolved(at tree.Span, err error) {
	if !l.blind {
		l.errorf(at, "%v", err)
	}
}
