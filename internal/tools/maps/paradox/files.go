package paradox

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// part is a kind of file in a map: its key in default.map, and its usual names, best first.
type part struct {
	key   string
	names []string
}

var (
	tablePart     = part{"definitions", []string{"definition.csv", "definitions.csv", "province_definitions.csv"}}
	picturePart   = part{"provinces", []string{"provinces.bmp", "provinces.png"}}
	crossingsPart = part{"adjacencies", []string{"adjacencies.csv"}}
	climatePart   = part{"climate", []string{"climate.txt"}}
)

const outside = "paths that lead outside the folder, not read"

// source is the folder that holds a map, and what has been learnt while reading it.
type source struct {
	root     *pdx.Folder
	dir      string // within root
	settings *script
	// usualOnly ignores the paths in default.map, and redirected says that one replaced a usual file.
	usualOnly, redirected bool
	// table is "" where the colours are the provinces.
	table, picture   string
	notes            pdx.Warnings
	read, passedOver []string
}

// findSource looks in root and in its map and map_data folders, first for a map with a table.
func findSource(root *pdx.Folder, usualOnly bool) (*source, error) {
	var found *source
	for _, name := range []string{".", "map", "map_data"} {
		dir, ok := root.Find(name)
		if !ok || !root.IsDir(dir) {
			continue
		}
		s := &source{root: root, dir: dir, usualOnly: usualOnly}
		if err := s.readSettings(); err != nil {
			return nil, err
		}
		refused := len(root.Refused())
		s.table = s.locate(tablePart)
		tableRefused := len(root.Refused()) > refused
		s.picture = s.locate(picturePart)
		if s.table != "" {
			found = s
			break
		}
		if found == nil && !tableRefused && s.needsNoTable() {
			found = s
		}
	}
	switch {
	case found != nil && found.picture != "":
		return found, nil
	case len(root.Refused()) > 0:
		return nil, fmt.Errorf("%s: %w; put a copy there in place of the link", root.Path(root.Refused()[0]), pdx.ErrOutside)
	case found != nil:
		return nil, fmt.Errorf("%s: no provinces.bmp or provinces.png; put the picture of the provinces beside %s (a mod that lacks one uses its game's)",
			root.Path(found.dir), path.Base(cmp.Or(found.table, settingsFile)))
	}
	return nil, fmt.Errorf("%s: no definition.csv, definitions.csv or province_definitions.csv here or in map or map_data; "+
		"give the folder that holds one (a mod that lacks one uses its game's), or that holds a Victoria 3 default.map", root.Path("."))
}

// needsNoTable tells a Victoria 3 map from another game's that has lost its table.
func (s *source) needsNoTable() bool {
	if s.root.IsDir(path.Join(s.dir, "state_regions")) {
		return true
	}
	numbered := false
	for _, n := range s.settings.nodes {
		if _, listed := mapLists[n.Key]; listed && len(n.Block) > 0 {
			if _, ok := parseHexID(n.Block[0].Text); ok {
				return true
			}
			numbered = true
		}
	}
	return len(s.settings.nodes) > 0 && !numbered && s.settings.value(tablePart.key).Key == "" && s.settings.value("max_provinces").Key == ""
}

// locate returns the file that default.map names for a part, or else the usual one, or "".
func (s *source) locate(p part) string {
	var usual []string
	for _, name := range p.names {
		if file, ok := s.root.Find(path.Join(s.dir, name)); ok {
			usual = append(usual, file)
		}
	}
	entry := s.settings.value(p.key)
	if entry.Text == "" || s.usualOnly {
		for _, file := range usual[min(1, len(usual)):] {
			s.notes.Add("files passed over for another of the same kind", s.root.Path(file))
		}
		return cmp.Or(usual...)
	}
	name, inside := ownName(entry.Text)
	file := s.file(name)
	switch {
	case !inside:
		s.notes.Add(outside, s.settings.cite(entry.Text, entry.Line))
	case file != "":
		s.redirected = s.redirected || file != cmp.Or(usual...)
		return file
	case !slices.Contains(p.names, strings.ToLower(path.Base(name))):
		s.notes.Add("paths that lead to no file, ignored", s.settings.cite(entry.Text, entry.Line))
	case len(usual) == 0 && p.key == crossingsPart.key:
		s.passedOver = append(s.passedOver, "the game's own adjacencies.csv, which the mod does not hold")
	}
	return cmp.Or(usual...)
}

// file returns the file of that name in the map's folder, or "".
func (s *source) file(name string) string {
	if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return ""
	}
	if file, ok := s.root.Find(path.Join(s.dir, name)); ok && !s.root.IsDir(file) {
		return file
	}
	return ""
}

// ownFolder matches the ways in which a path comes back to the map's folder. Victoria II
// reads a mod's table only through ../mod/NAME/map.
var ownFolder = regexp.MustCompile(`(?i)^(\.\./(mod/[^/]+/)?)?map(_data)?/`)

// ownName turns a path in default.map into a name in the map's folder, if it stays there.
func ownName(written string) (name string, inside bool) {
	name = ownFolder.ReplaceAllString(pdx.Join(".", written), "")
	if !filepath.IsLocal(name) || strings.Contains(name, ":") {
		return "", false
	}
	return name, true
}
