// Package savejson turns a snapshot into JSON that a person can read and edit, and
// back. docs/saves.md describes the format.
package savejson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

const (
	formatName = "cadastre-save"
	version    = 1
)

// Export returns w, which must be valid, as indented JSON. It refuses text that is
// not UTF-8, which JSON would alter.
func Export(w *snapshot.World) ([]byte, error) {
	e := &exporter{world: w}
	e.strings = json.NewEncoder(&e.out)
	e.strings.SetEscapeHTML(false)
	// The seed is a string, since a float64 cannot hold every one.
	fmt.Fprintf(&e.out, `{"format":%q,"version":%d,"seed":"%d","date":"%s","tick":%d`, formatName, version, w.Seed, w.Date, w.Tick)
	e.optional("halted", w.Halted)
	e.key("mods")
	array(e, slices.Values(w.Mods), func(m snapshot.Mod) {
		e.out.WriteByte('{')
		e.key("id").text(m.ID)
		e.key("version").text(m.Version)
		e.out.WriteByte('}')
	})
	own := w.Scopes[defs.ScopeWorld].Columns
	records := slices.IndexFunc(own, func(c snapshot.Column) bool { return c.Field == snapshot.Constructions })
	e.members(own[:records], 1)
	e.key("countries").holders(w.Countries())
	e.key("provinces").holders(w.Provinces())
	if kinds := w.Scopes[defs.ScopeWorld+1:]; len(kinds) > 0 {
		e.key("entities").out.WriteByte('{')
		for _, s := range kinds {
			e.key(s.ID).holders(s)
		}
		e.out.WriteByte('}')
	}
	e.members(own[records:], 1)
	e.out.WriteString("}\n")
	if e.err != nil {
		return nil, e.err
	}
	var indented bytes.Buffer
	err := json.Indent(&indented, e.out.Bytes(), "", "  ")
	return indented.Bytes(), err
}

type exporter struct {
	world   *snapshot.World
	out     bytes.Buffer
	strings *json.Encoder
	err     error
}

func (e *exporter) text(s string) {
	if e.err == nil && !utf8.ValidString(s) {
		e.err = fmt.Errorf("the text %.80q is not UTF-8, so JSON cannot hold it", s)
	}
	e.err = cmp.Or(e.err, e.strings.Encode(s))
}

func (e *exporter) comma() {
	if last := e.out.Bytes()[e.out.Len()-1]; last != '{' && last != '[' {
		e.out.WriteByte(',')
	}
}

func (e *exporter) key(name string) *exporter {
	e.comma()
	e.text(name)
	e.out.WriteByte(':')
	return e
}

func (e *exporter) optional(key, text string) {
	if text != "" {
		e.key(key).text(text)
	}
}

func array[T any](e *exporter, items iter.Seq[T], write func(T)) {
	e.out.WriteByte('[')
	for item := range items {
		e.comma()
		write(item)
	}
	e.out.WriteByte(']')
}

func (e *exporter) holders(s *snapshot.Scope) {
	array(e, s.All(), func(row int) { e.record(s.Columns, row) })
}

// record writes a row as an object or, if there is only one column, as that cell.
func (e *exporter) record(columns []snapshot.Column, row int) {
	if len(columns) == 1 {
		e.cell(&columns[0], row)
		return
	}
	e.out.WriteByte('{')
	e.members(columns, row)
	e.out.WriteByte('}')
}

func (e *exporter) members(columns []snapshot.Column, row int) {
	for i := range columns {
		if c := &columns[i]; c.Form == snapshot.Anyone {
			e.holder(c.Value(row))
		} else if c.Required || !c.Blank(row) {
			e.key(c.Name).cell(c, row)
		}
	}
}

func (e *exporter) holder(v snapshot.Value) {
	e.key("scope").text(e.world.Scopes[v.Of].ID)
	e.optional("holder", e.world.HolderID(v))
}

func (e *exporter) cell(c *snapshot.Column, row int) {
	switch v := c.Value(row); {
	case c.Form == snapshot.Text:
		e.text(c.Text(row))
	case c.ByDefinition():
		e.out.WriteByte('{')
		for item := range c.Of(row) {
			e.key(e.world.Names[c.Cell(item, 0)]).record(c.Columns[1:], item)
		}
		e.out.WriteByte('}')
	case c.Form == snapshot.List:
		array(e, c.Of(row), func(item int) { e.record(c.Columns, item) })
	case c.Form == snapshot.Any && v.Form == snapshot.Holder:
		e.out.WriteByte('{')
		e.holder(v)
		e.out.WriteByte('}')
	case c.Form == snapshot.Any && v.Form == snapshot.Definition:
		e.out.WriteByte('{')
		e.key("kind").text(e.world.Names[v.Of])
		e.optional("id", e.world.Names[v.N])
		e.out.WriteByte('}')
	default:
		e.scalar(v)
	}
}

// scalar writes a number as a string if a float64 would not keep its digits.
func (e *exporter) scalar(v snapshot.Value) {
	const safeDigits = 15
	switch text := e.world.Format(v); {
	case v.Form == snapshot.Definition || v.Form == snapshot.Holder || v.Form == snapshot.Color:
		e.text(text)
	case v.Form == snapshot.Number && len(strings.TrimPrefix(text, "-"))-strings.Count(text, ".") > safeDigits:
		e.out.WriteString(strconv.Quote(text))
	default:
		e.out.WriteString(text)
	}
}
