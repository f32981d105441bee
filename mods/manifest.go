package mods

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/ident"
	"github.com/cadastre-sim/cadastre/mods/internal/tree"
)

const manifestName = "mod.toml"

// mod is a mod whose manifest has been read.
type mod struct {
	defs.Mod
	requires         []requirement
	after, conflicts []string

	fsys fs.FS
	// label is its path, or "" if it has none. manifest is mod.toml as it is spelled.
	label, manifest string
	table           *tree.Value
}

type requirement struct {
	id string
	// versions is nil where any will do.
	versions *semver.Constraints
}

var manifestFields = newRecord("a manifest",
	key("id", identifier, func(m *mod) *string { return &m.ID }).must(),
	key("name", text, func(m *mod) *string { return &m.Name }),
	key("version", version, func(m *mod) *string { return &m.Version }).must(),
	key("requires", requirements, func(m *mod) *[]requirement { return &m.requires }),
	key("after", listOf(identifier), func(m *mod) *[]string { return &m.after }),
	key("conflicts", listOf(identifier), func(m *mod) *[]string { return &m.conflicts }),
)

var version = codec[string]{
	shape: &shape{form: formText},
	read: func(l *loader, v *tree.Value) (string, bool) {
		if !l.expect(v, `a version such as "1.2.0"`, tree.String, tree.Number) {
			return "", false
		}
		parsed, err := semver.NewVersion(v.Text)
		if err != nil {
			l.errorf(v.Span, `%q is not a version; write one such as "1.2.0"`, v.Text)
			return "", false
		}
		return parsed.String(), true
	},
}

var requirements = codec[[]requirement]{
	shape: &shape{form: formFree},
	read: func(l *loader, v *tree.Value) ([]requirement, bool) {
		if !l.expect(v, "a list of mods, or a table of their versions", tree.List, tree.Table) {
			return nil, false
		}
		var list []requirement
		for _, item := range v.Items {
			if v.Kind == tree.List {
				id, _ := identifier.read(l, item)
				list = append(list, requirement{id: id})
			} else if l.validName(item.KeySpan, item.Key) && l.expect(item, `versions such as ">=1.0"`, tree.String, tree.Number) {
				versions, err := semver.NewConstraint(item.Text)
				if err != nil {
					l.errorf(item.Span, `%q is not a range of versions; write one such as ">=1.0"`, item.Text)
				}
				list = append(list, requirement{ident.Fold(item.Key), versions})
			}
		}
		return list, true
	},
}

// readManifests fills in the set's Mods. It returns nil unless each mod has an ID
// of its own.
func (l *loader) readManifests(folders []fs.FS) []*mod {
	var mods []*mod
	byID := map[string]*mod{}
	for i, fsys := range folders {
		m := l.readManifest(fsys, i)
		if m.ID == "" {
			continue
		}
		if first := byID[m.ID]; first != nil {
			l.errorf(m.table.Get("id").Span, "a mod with the ID %q is already loaded; load it once, or change this ID", m.ID)
			continue
		}
		byID[m.ID] = m
		mods = append(mods, m)
	}
	if len(mods) < len(folders) {
		return nil
	}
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

// reach marks m and the loaded mods that it requires or comes after.
func (m *mod) reach(byID map[string]*mod, seen map[*mod]bool) {
	if m == nil || seen[m] {
		return
	}
	seen[m] = true
	for _, r := range m.requires {
		byID[r.id].reach(byID, seen)
	}
	for _, id := range m.after {
		byID[id].reach(byID, seen)
	}
}

func (l *loader) readManifest(fsys fs.FS, position int) *mod {
	m := &mod{fsys: fsys, label: pathOf(fsys)}
	file := l.newFile(m, manifestName)
	defer func() {
		if file.Mod = m.ID; m.ID == "" && m.label == "" {
			file.Folder = fmt.Sprintf("(mod %d)", position+1)
		}
	}()
	var data []byte
	var err error
	if m.manifest, err = findManifest(fsys); err == nil {
		file.Path = m.manifest
		data, err = readFile(fsys, m.manifest)
	}
	if err != nil {
		l.unreadable(file, err)
		return m
	}
	document := tree.Parse(file, data)
	l.addSyntax(document.Problems)
	m.table = document.Root
	l.normalize(manifestFields.shape, m.table)
	manifestFields.decode(l, m.table, m)
	// A dependency may be lost, and with it the names that it gives.
	l.blind = l.blind || document.Lost || m.table.Incomplete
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
	i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return ident.Fold(e.Name()) == manifestName })
	if i < 0 {
		return "", fmt.Errorf("the folder has no %s; a mod needs one, with an id and a version", manifestName)
	}
	return entries[i].Name(), nil
}
