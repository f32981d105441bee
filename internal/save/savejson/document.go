package savejson

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

func keyOf[T any](r *reader, name string, required bool, into *T, parse func(json.Token) (T, error)) key {
	return key{name, required, func() error { return scalar(r, into, parse) }}
}

func (r *reader) document() error {
	w := r.world
	return r.record(append([]key{
		keyOf(r, "format", true, new(string), parseText),
		keyOf(r, "version", true, new(uint32), parseWhole[uint32]),
		keyOf(r, "seed", true, &w.Seed, fromString(parseSeed)),
		keyOf(r, "date", true, &w.Date, fromString(parseDate)),
		keyOf(r, "tick", true, &w.Tick, parseWhole[int64]),
		keyOf(r, "halted", false, &w.Halted, parseText),
		{"mods", true, func() error { return r.list(r.mod) }},
		{"countries", true, func() error { return r.holders(w.Countries()) }},
		{"provinces", true, func() error { return r.holders(w.Provinces()) }},
		{"entities", false, func() error { return r.byID(r.entities) }},
	}, r.keys(w.Scopes[defs.ScopeWorld].Columns, 1)...)...)
}

func (r *reader) mod() error {
	var m snapshot.Mod
	err := r.record(keyOf(r, "id", true, &m.ID, parseText), keyOf(r, "version", true, &m.Version, parseText))
	r.world.Mods = append(r.world.Mods, m)
	return err
}

func (r *reader) entities(kind string) error {
	if len(r.world.Scopes) == snapshot.MaxScopes {
		return r.fault(errors.New("there are too many kinds of entity"))
	}
	return r.holders(r.world.AddScope(kind))
}

func (r *reader) holders(s *snapshot.Scope) error {
	return r.list(func() error {
		s.Rows++
		return r.row(s.Columns, s.Rows)
	})
}

// row reads an object or, if there is only one column, that cell.
func (r *reader) row(columns []snapshot.Column, row int) error {
	if len(columns) == 1 {
		return r.cell(&columns[0], row)
	}
	return r.record(r.keys(columns, row)...)
}

func (r *reader) keys(columns []snapshot.Column, row int) []key {
	keys := make([]key, 0, len(columns)+1)
	for i := range columns {
		c := &columns[i]
		if c.Form != snapshot.Anyone {
			keys = append(keys, key{c.Name, c.Required, func() error { return r.cell(c, row) }})
			continue
		}
		n := len(r.links)
		r.links = append(r.links, link{column: c, row: row})
		keys = append(keys,
			key{"scope", true, func() error { return r.reference(&r.links[n].scope) }},
			key{"holder", false, func() error { return r.reference(&r.links[n].holder) }})
	}
	return keys
}

func (r *reader) reference(into *reference) error {
	if into.at = r.at; r.token == nil {
		return nil
	}
	return scalar(r, &into.id, parseText)
}

func (r *reader) cell(c *snapshot.Column, row int) error {
	switch c.Form {
	case snapshot.List:
		return r.items(c, row)
	case snapshot.Any:
		return r.typed(c, row)
	case snapshot.Holder:
		r.links = append(r.links, link{column: c, row: row})
		return r.reference(&r.links[len(r.links)-1].holder)
	case snapshot.Text, snapshot.Definition:
		text, err := parseText(r.token)
		if c.Form == snapshot.Text {
			c.SetText(row, text)
		} else {
			c.Set(row, r.world.Name(text))
		}
		return r.fault(err)
	}
	n, err := parsers[c.Form](r.token)
	c.Set(row, n)
	return r.fault(err)
}

func (r *reader) items(c *snapshot.Column, row int) error {
	if c.ByDefinition() {
		return r.byID(func(id string) error { return r.row(c.Columns[1:], c.Add(row, r.world.Name(id))) })
	}
	seen := map[string]bool{}
	return r.list(func() error {
		if id, ok := r.token.(string); ok && c.Field == snapshot.Neighbors {
			if seen[ident.Fold(id)] {
				return r.errorAt(r.at, fmt.Errorf("the neighbor %q is listed twice", id))
			}
			seen[ident.Fold(id)] = true
		}
		return r.row(c.Columns, c.Add(row))
	})
}

// typed reads a value whose JSON says what type it has.
func (r *reader) typed(c *snapshot.Column, row int) error {
	if r.token != json.Delim('{') {
		v := snapshot.Value{Form: snapshot.Number}
		if _, ok := r.token.(bool); ok {
			v.Form = snapshot.Flag
		}
		err := scalar(r, &v.N, parsers[v.Form])
		c.SetValue(row, v)
		return err
	}
	var kind, id string
	l, start := link{column: c, row: row}, r.at
	err := r.record(keyOf(r, "kind", false, &kind, parseText), keyOf(r, "id", false, &id, parseText),
		key{"scope", false, func() error { return r.reference(&l.scope) }},
		key{"holder", false, func() error { return r.reference(&l.holder) }})
	switch {
	case err != nil:
	case l.scope.id != "" && kind+id == "":
		r.links = append(r.links, l)
	case kind != "" && l.scope.id+l.holder.id == "":
		c.SetValue(row, snapshot.Value{Form: snapshot.Definition, Of: uint32(r.world.Name(kind)), N: r.world.Name(id)})
	default:
		r.at = start
		return r.fault(errors.New(`expected either "scope" and "holder", or "kind" and "id"`))
	}
	return err
}
