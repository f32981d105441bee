package mods

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

const manifestName = "mod.toml"

// mod is a mod whose manifest has been read.
type mod struct {
	defs.Mod
	requires, after, conflicts []relation

	fsys fs.FS
	// label is its path, or "" if it has none. manifest is mod.toml as it is spelled.
	label, manifest string
	table           *tree.Value
}

// relation is another mod that a manifest names.
type relation struct {
	id string
	at tree.Span
	// versions is nil where any will do.
	versions *semver.Constraints
}

var manifestFields = newRecord("a manifest",
	key("id", identifier, func(m *mod) *string { return &m.ID }).must(),
	key("name", text, func(m *mod) *string { return &m.Name }),
	key("version", version, func(m *mod) *string { return &m.Version }).must(),
	key("requires", requirements, func(m *mod) *[]relation { return &m.requires }),
	key("after", listOf(otherMod), func(m *mod) *[]relation { return &m.after }),
	key("conflicts", listOf(otherMod), func(m *mod) *[]relation { return &m.conflicts }),
)

var otherMod = codec[relation]{
	shape: identifier.shape,
	read: func(l *loader, v *tree.Value) (relation, bool) {
		id, ok := identifier.read(l, v)
		return relation{id: id, at: v.Span}, ok
	},
}

var requirements = codec[[]relation]{
	shape: &shape{form: formFree},
	read: func(l *loader, v *tree.Value) ([]relation, bool) {
		if !l.expect(v, "a list of mods, or a table of their versions", tree.List, tree.Table) {
			return nil, false
		}
		if v.Kind == tree.List {
			return listOf(otherMod).read(l, v)
		}
		var list []relation
		for _, item := range v.Items {
			if l.validName(item.KeySpan, item.Key) {
				list = append(list, relation{ident.Fold(item.Key), item.KeySpan, l.versionRange(item)})
			}
		}
		return list, true
	},
}

// readManifests returns the mods in load order, and fills in the set's Mods. It
// returns nil unless each mod has an ID of its own.
func (l *loader) readManifests(folders []fs.FS) []*mod {
	var mods []*mod
	byID := map[string]*mod{}
	for i, fsys := range folders {
		m := l.readManifest(fsys, i)
		if m.ID == "" {
			continue
		}
		if first := byID[m.ID]; first != nil {
			l.errorf(m.table.Get("id").Span, "a mod with the ID %q is already loaded%s; load it once, or change this ID", m.ID, first.origin())
			continue
		}
		byID[m.ID] = m
		mods = append(mods, m)
	}
	if len(mods) < len(folders) {
		return nil
	}
	for _, m := range mods {
		l.checkRelations(m, byID)
	}
	mods = l.order(mods, byID)
	for _, m := range mods {
		seen := map[*mod]bool{}
		m.reach(byID, seen)
		for _, other := range mods {
			if seen[other] && other != m {
				m.Sees = append(m.Sees, other.ID)
			}
		}
		l.set.Mods = append(l.set.Mods, m.Mod)
	}
	return mods
}

func (m *mod) origin() string {
	if m.label == "" {
		return ""
	}
	return " from " + m.label
}

// reach marks m and the loaded mods that it requires or comes after.
func (m *mod) reach(byID map[string]*mod, seen map[*mod]bool) {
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

func (l *loader) readManifest(fsys fs.FS, position int) *mod {
	fsys, err := unzip(fsys)
	m := &mod{fsys: fsys, label: pathOf(fsys)}
	file := l.newFile(m, manifestName)
	defer func() {
		if file.Mod = m.ID; m.ID == "" && m.label == "" {
			file.Folder = fmt.Sprintf("(mod %d)", position+1)
		}
	}()
	var data []byte
	if err == nil {
		m.manifest, err = findManifest(fsys)
	}
	if err == nil {
		file.Path = m.manifest
		data, err = readFile(fsys, m.manifest)
	}
	if err != nil {
		l.unreadable(file, err)
		return m
	}
	errorsBefore := l.errors
	document := tree.Parse(file, data)
	l.addSyntax(document.Problems)
	m.table = document.Root
	l.normalize(manifestFields.shape, m.table)
	manifestFields.decode(l, m.table, m)
	// A dependency may be lost, and with it the names that it gives.
	l.blind = l.blind || document.Lost || m.table.Incomplete ||
		l.errors > errorsBefore && (m.table.Get("requires") != nil || m.table.Get("after") != nil)
	if m.Name == "" {
		m.Name = m.ID
	}
	return m
}

// findManifest returns the name of the manifest, in whatever case it has.
func findManifest(fsys fs.FS) (string, error) {
	if fsys == nil {
		return "", errors.New("the mod's file system is nil")
	}
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return "", err
	}
	var found []string
	advice := "a mod needs one, with an id and a version"
	for _, entry := range entries {
		switch name := entry.Name(); {
		case ident.Fold(name) == manifestName:
			found = append(found, name)
		case strings.HasPrefix(ident.Fold(name), manifestName+"."):
			advice = fmt.Sprintf("rename %q", name)
		case entry.IsDir() && !hidden(name):
			if _, err := fs.Stat(fsys, name+"/"+manifestName); err == nil {
				advice = fmt.Sprintf("there is one a level down, in %q", name)
			}
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("the folder has no %s; %s", manifestName, advice)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("the folder has both %s and %s; keep one", found[0], found[1])
}
