package history

import (
	"errors"
	"fmt"
	"iter"
	"path"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// script is a file of the mod, parsed.
type script struct {
	name  string
	nodes []pdx.Node
}

// at names a line of a file.
func at(file string, line int) string { return fmt.Sprintf("%s:%d", printable(file), line) }

const unreadable = "files that could not be read"

// text is Folder.Text, and refuses what is not text.
func (w *world) text(name string) (text, flaw string, err error) {
	text, flaw, err = w.root.Text(name)
	if before, _, found := strings.Cut(strings.TrimRight(text, "\x00"), "\x00"); found {
		return "", "", fmt.Errorf("%s: a zero byte, so this is not text, or is UTF-16 with no mark; save it as UTF-8", at(name, strings.Count(before, "\n")+1))
	}
	return text, flaw, err
}

// parse reads a file as far as it can be read. The games' own encoding is Windows-1252,
// so that is no cause for a warning.
func (w *world) parse(name string) script {
	text, _, err := w.text(name)
	if err != nil {
		w.warnings.Add(unreadable, printable(err.Error()))
		return script{name: name}
	}
	nodes, err := pdx.Parse(text)
	if mistake, ok := errors.AsType[*pdx.SyntaxError](err); ok {
		what := "files with a mistake, read up to it"
		if mistake.Whole {
			what = "files with a mistake, read in spite of it"
		}
		w.warnings.Add(what, at(name, mistake.Line)+": "+printable(mistake.Problem))
	}
	return script{name, nodes}
}

// file reads a file that the mod need not have.
func (w *world) file(name string) script {
	if found, ok := w.root.Find(name); ok {
		return w.parse(found)
	}
	return script{}
}

// folder reads the scripts in and under dir, one at a time, in the order of their names.
func (w *world) folder(dir string) iter.Seq[script] {
	return func(yield func(script) bool) {
		names := w.root.Files(dir, ".txt")
		for i, name := range names {
			if !yield(w.parse(name)) {
				return
			}
			w.progress("reading "+dir, i+1, len(names))
		}
	}
}

func (w *world) readMapFileNames() {
	if name, ok := w.root.Find(path.Join(w.mapDir, "default.map")); ok {
		// The map's reader has warned of any fault in this file.
		text, _, _ := w.root.Text(name)
		w.mapFiles, _ = pdx.Parse(text)
	}
}

// mapFile reads the file that default.map gives for key, or else the first of the usual
// names. Only the map's folder is searched: Victoria 2 mods write "../mod/NAME/map/region.txt".
func (w *world) mapFile(key string, usual ...string) script {
	named := pdx.Join(".", value(w.mapFiles, key))
	outside := leadsOut(named)
	if outside {
		named = path.Base(named)
	}
	for _, name := range append([]string{named}, usual...) {
		if found, ok := w.root.Find(path.Join(w.mapDir, name)); ok && !w.root.IsDir(found) {
			return w.parse(found)
		}
	}
	if outside {
		w.warnings.Add("files that default.map names outside the map's folder, not read", pdx.Quote(value(w.mapFiles, key)))
	}
	return script{}
}

// leadsOut tells whether a name from pdx.Join is absolute, or climbs out of its folder.
func leadsOut(name string) bool {
	return path.IsAbs(name) || strings.Contains(name, ":") || strings.HasPrefix(name+"/", "../")
}

// stem is a file's name without its folder and extension.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// numbered splits the name of a file such as "1 - First.txt". The number is "" if it has none.
func numbered(file string) (number, name string) {
	whole := strings.TrimSpace(stem(file))
	name = strings.TrimLeft(whole, "0123456789")
	return whole[:len(whole)-len(name)], printable(strings.TrimLeft(name, " -_–—"))
}

// blocks yields the blocks under key, in any case, or with "" those under any key.
func blocks(nodes []pdx.Node, key string) iter.Seq[pdx.Node] {
	return func(yield func(pdx.Node) bool) {
		for _, n := range nodes {
			if n.IsBlock && n.Key != "" && (key == "" || strings.EqualFold(n.Key, key)) && !yield(n) {
				return
			}
		}
	}
}

// inside joins the contents of the blocks under key.
func inside(nodes []pdx.Node, key string) []pdx.Node {
	var all []pdx.Node
	for n := range blocks(nodes, key) {
		all = append(all, n.Block...)
	}
	return all
}

// last finds the last entry under key, in any case.
func last(nodes []pdx.Node, key string) (pdx.Node, bool) {
	for i := len(nodes) - 1; i >= 0; i-- {
		if strings.EqualFold(nodes[i].Key, key) {
			return nodes[i], true
		}
	}
	return pdx.Node{}, false
}

// value is the last text under key, or "". It does not keep the file in memory.
func value(nodes []pdx.Node, key string) string {
	if n, _ := last(nodes, key); !n.IsBlock {
		return strings.Clone(strings.TrimSpace(n.Text))
	}
	return ""
}

func isWord(n pdx.Node) bool { return n.Key == "" && !n.IsBlock }

// words yields the bare values of a list.
func words(list []pdx.Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, n := range list {
			if isWord(n) && !yield(n.Text) {
				return
			}
		}
	}
}

// unscoped drops a prefix such as the c: of c:GBR, or REPLACE:.
func unscoped(key string) string { return key[strings.LastIndexByte(key, ':')+1:] }
