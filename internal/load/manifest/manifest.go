// Package manifest reads each mod's mod.toml, and puts the mods in load order.
package manifest

import (
	"fmt"
	"io/fs"

	"github.com/Masterminds/semver/v3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/source"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Mod is a mod whose manifest has been read.
type Mod struct {
	defs.Mod
	requires, after, conflicts []relation
	description                string
	yields                     []yielded

	Files source.Mod
	Table *tree.Value
}

// relation is another mod that a manifest names.
type relation struct {
	id string
	at tree.Span
	// versions is nil where any will do.
	versions *semver.Constraints
}

// Fields is the field table of a manifest.
var Fields = decode.NewRecord("a manifest",
	decode.Key("id", decode.Identifier, func(m *Mod) *string { return &m.ID }).Must(),
	decode.Key("name", decode.Text, func(m *Mod) *string { return &m.Name }),
	decode.Key("description", decode.Text, func(m *Mod) *string { return &m.description }),
	decode.Key("version", Version, func(m *Mod) *string { return &m.Version }).Must(),
	decode.Key("requires", Requirements, func(m *Mod) *[]relation { return &m.requires }),
	decode.Key("after", decode.ListOf(otherMod), func(m *Mod) *[]relation { return &m.after }),
	decode.Key("conflicts", decode.ListOf(otherMod), func(m *Mod) *[]relation { return &m.conflicts }),
	decode.Key("yields", decode.ListOf(ownName), func(m *Mod) *[]yielded { return &m.yields }),
)

var otherMod = decode.Codec[relation]{
	Shape: decode.Identifier.Shape,
	Read: func(l *decode.Load, v *tree.Value) (relation, bool) {
		id, ok := decode.Identifier.Read(l, v)
		return relation{id: id, at: v.Span}, ok
	},
}

// Requirements reads a list of mods, or a table of their versions.
var Requirements = decode.Codec[[]relation]{
	Shape: &shape.Shape{Form: shape.Free},
	Read: func(l *decode.Load, v *tree.Value) ([]relation, bool) {
		if !l.Expect(v, "a list of mods, or a table of their versions", tree.List, tree.Table) {
			return nil, false
		}
		if v.Kind == tree.List {
			return decode.ListOf(otherMod).Read(l, v)
		}
		var list []relation
		for _, item := range v.Items {
			if l.ValidName(item.KeySpan, item.Key) {
				list = append(list, relation{ident.Fold(item.Key), item.KeySpan, versionRange(l, item)})
			}
		}
		return list, true
	},
}

// ReadAll returns the mods in load order, and fills in the set's Mods. It
// returns nil unless each mod has an ID of its own.
func ReadAll(l *decode.Load, folders []fs.FS) []*Mod {
	var mods []*Mod
	byID := map[string]*Mod{}
	for i, fsys := range folders {
		m := Read(l, fsys, i)
		if m.ID == "" {
			continue
		}
		if first := byID[m.ID]; first != nil {
			l.Errorf(m.Table.Get("id").Span, "a mod with the ID %q is already loaded%s; load it once, or change this ID", m.ID, first.origin())
			continue
		}
		byID[m.ID] = m
		mods = append(mods, m)
	}
	if len(mods) < len(folders) {
		return nil
	}
	for _, m := range mods {
		checkRelations(l, m, byID)
	}
	mods = order(l, mods, byID)
	for _, m := range mods {
		seen := map[*Mod]bool{}
		m.reach(byID, seen)
		for _, other := range mods {
			if seen[other] && other != m {
				m.Sees = append(m.Sees, other.ID)
			}
		}
		l.Set.Mods = append(l.Set.Mods, m.Mod)
	}
	return mods
}

func (m *Mod) origin() string {
	if m.Files.Label == "" {
		return ""
	}
	return " from " + m.Files.Label
}

// reach marks m and the loaded mods that it requires or comes after.
func (m *Mod) reach(byID map[string]*Mod, seen map[*Mod]bool) {
	if m == nil || seen[m] {
		return
	}
	seen[m] = true
	for _, r := range m.requires {
		byID[r.id].reach(byID, seen)
	}
	for _, r := range m.after {
		byID[r.id].reach(byID, seen)
	}
}

// Read reads one manifest. Messages call a mod with no ID or path by its position, from 0.
func Read(l *decode.Load, fsys fs.FS, position int) *Mod {
	fsys, err := source.Unzip(fsys)
	m := &Mod{Files: source.Mod{FS: fsys, Label: source.PathOf(fsys)}}
	file := m.Files.File(l.Report, source.ManifestName)
	defer func() {
		if file.Mod, m.Files.ID = m.ID, m.ID; m.ID == "" && m.Files.Label == "" {
			file.Folder = fmt.Sprintf("(mod %d)", position+1)
		}
	}()
	var data []byte
	if err == nil {
		m.Files.Manifest, err = source.FindManifest(fsys)
	}
	if err == nil {
		file.Path = m.Files.Manifest
		data, err = source.ReadFile(fsys, m.Files.Manifest)
	}
	if err != nil {
		source.Unreadable(l.Report, file, err)
		return m
	}
	errorsBefore := l.Errors
	document := tree.Parse(file, data)
	l.AddSyntax(document.Problems)
	m.Table = document.Root
	l.Normalize(Fields.Shape, m.Table)
	Fields.Decode(l, m.Table, m)
	for _, y := range m.yields {
		m.Yields = append(m.Yields, y.name)
	}
	// A dependency may be lost, and with it the names that it gives.
	l.Blind = l.Blind || document.Lost || m.Table.Incomplete ||
		l.Errors > errorsBefore && (m.Table.Get("requires") != nil || m.Table.Get("after") != nil)
	if m.Name == "" {
		m.Name = m.ID
	}
	return m
}
