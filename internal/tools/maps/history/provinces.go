package history

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

const provinceHistory = "history/provinces"

// readProvinceHistory reads a file for each province, or in Crusader Kings III a block for each.
func (w *world) readProvinceHistory() {
	seen := make([]bool, len(w.atlas.Provinces))
	for s := range w.folder(provinceHistory) {
		if slices.ContainsFunc(s.nodes, isProvinceBlock) && !hasOwnEntries(s.nodes) {
			w.readProvinceBlocks(provinceHistory, s)
			continue
		}
		number, name := numbered(s.name)
		if number == "" {
			if len(s.nodes) > 0 {
				w.warnings.Add("province histories whose names do not start with a province's number, left out", printable(s.name))
			}
			continue
		}
		i, ok := w.province(number)
		if !ok {
			continue
		}
		if seen[i] {
			w.warnings.Add("second histories of one province, applied over the first", printable(s.name))
		}
		seen[i] = true
		if stray := slices.IndexFunc(s.nodes, isWord); stray >= 0 {
			n := s.nodes[stray]
			w.warnings.Add("province histories with words outside any KEY = VALUE, which are left out", at(s.name, n.Line)+": "+pdx.Quote(n.Text))
		}
		if p := &w.atlas.Provinces[i]; p.Name == "" {
			p.Name = name
		}
		w.applyHistory(provinceHistory, s.name, i, s.nodes)
	}
}

func isProvinceBlock(n pdx.Node) bool {
	return n.IsBlock && n.Key != "" && strings.Trim(n.Key, "0123456789") == ""
}

// hasOwnEntries tells a province's file with a bare year in it from a file of provinces.
func hasOwnEntries(nodes []pdx.Node) bool {
	return value(nodes, "owner") != "" || value(nodes, "title") != ""
}

func (w *world) readProvinceBlocks(source string, s script) {
	for _, n := range s.nodes {
		if !isProvinceBlock(n) {
			continue
		}
		if i, ok := w.province(n.Key); ok {
			w.applyHistory(source, s.name, i, n.Block)
		}
	}
}

func (w *world) applyHistory(source, file string, i int, nodes []pdx.Node) {
	w.readOwner(source, file, nodes, i)
	if terrain, ok := w.asOf(file, nodes, "terrain"); ok {
		w.setTerrain(source, terrain, i)
	}
	if county := value(nodes, "title"); county != "" {
		t := w.title(county)
		t.provinces = append(t.provinces, i)
	}
	w.noteUnread(nodes)
}
