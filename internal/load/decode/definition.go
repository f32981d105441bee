package decode

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// kindOf is the field table of one kind of definition.
type kindOf[T any] struct {
	Record[T]
	kind   defs.Kind
	header func(*T) *defs.Header
}

// withHeader adds the fields that every definition has to those of own.
func withHeader[T any](kind defs.Kind, own Record[T], closed bool, header func(*T) *defs.Header) kindOf[T] {
	fields := append(slices.Clip(own.fields),
		Key("name", Text, func(t *T) *string { return &header(t).Name }),
		Key("tags", tags, func(t *T) *[]string { return &header(t).Tags }),
		Key("data", Data, func(t *T) *json.RawMessage { return &header(t).Data }),
		Key("renamed_from", ListOf(formerID), func(t *T) *[]string { return &header(t).RenamedFrom }),
		Key("disabled", Flag, func(t *T) *bool { return &header(t).Disabled }),
		consumed[T]("abstract", Flag),
		consumed[T]("extends", Text),
		consumed[T]("if_mod", Identifier),
		prose("description", func(l *Load, _ *T) string { return string(kind) + "." + l.Rule.id }),
	)
	if !closed {
		fields = append(fields, Key("fields", fieldValues(kind), func(t *T) *[]defs.FieldValue { return &header(t).Values }))
	}
	return kindOf[T]{NewRecord(own.Shape.Title, fields...).From(own.defaults).Checked(own.check), kind, header}
}

// judgeSpare reports the faults of a value that is in no final table.
func (k kindOf[T]) judgeSpare(l *Load, s compose.Spare) {
	if s.Path == nil {
		anyAmount.Read(l, s.Value)
	} else {
		k.judge(l, s.Path, s.Value)
	}
}

// formerName is an ID that a definition of a kind is renamed from.
type formerName struct {
	kind defs.Kind
	id   string
}

func (k kindOf[T]) decodeAll(l *Load) []T {
	items := make([]T, len(l.Kind(k.kind).Definitions))
	for i, d := range l.Kind(k.kind).Definitions {
		items[i] = k.decodeOne(l, d)
		header := k.header(&items[i])
		header.ID = d.ID()
		if header.Name == "" {
			header.Name = strings.Clone(d.Name[strings.IndexByte(d.Name, '.')+1:])
		}
		adopt(l, d, header.RenamedFrom)
		if l.Errors == 0 {
			shown := k.show(l, &items[i])
			if d.Parent != nil {
				shown["extends"] = d.Parent.ID()
			}
			header.Fields, header.History = Marshal(shown), d.History
		}
	}
	for _, d := range l.Kind(k.kind).Templates {
		k.decodeOne(l, d)
	}
	entry := l.kinds[k.kind]
	if l.Rule = (Rule{Scope: entry.scope, broken: entry.scopes != nil || entry.ownScope, unused: true}); entry.levels {
		l.Rule.params = []dialect.Param{dialect.LevelParam}
	}
	l.Rule.of = &compose.Definition{Entry: dialect.Entry{Kind: k.kind, Scope: entry.scope}} // as for a template
	for _, s := range l.Kind(k.kind).Unused {
		k.judgeSpare(l, s)
	}
	return items
}

func (k kindOf[T]) decodeOne(l *Load, d *compose.Definition) T {
	l.Rule = ruleOf(l, d)
	item := k.defaults
	k.Decode(l, d.Table, &item)
	// What a patch replaced may have been written for another scope.
	l.Rule.broken, l.Rule.unused = l.Rule.broken || d.Moved, true
	for _, s := range d.Spares {
		k.judgeSpare(l, s)
	}
	return item
}

var tags = ListOf(word).Then(func(_ *Load, _ *tree.Value, list []string) ([]string, bool) {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(list, func(tag string) bool {
		repeat := seen[tag]
		seen[tag] = true
		return repeat
	}), true
})

// formerID reads an item of renamed_from, in which a bare name is the mod's own.
var formerID = Text.Then(func(l *Load, v *tree.Value, id string) (string, bool) {
	mod, name, qualified := strings.Cut(id, ":")
	return compose.Qualify(v), l.ValidName(v.Span, mod) && (!qualified || l.ValidName(v.Span, name))
})

// adopt keeps two definitions from claiming the same saved instances.
func adopt(l *Load, d *compose.Definition, former []string) {
	for _, id := range former {
		name := formerName{d.Kind, id}
		if first, taken := l.adopted[name]; taken && first != d.ID() {
			list := d.Table.Get("renamed_from")
			at := list.Span
			if i := slices.IndexFunc(list.Items, func(item *tree.Value) bool { return compose.Qualify(item) == id }); i > 0 {
				at = list.Items[i].Span
			}
			l.Errorf(at, "%s is already renamed to %s", id, first)
		}
		l.adopted[name] = d.ID()
	}
}

// Data reads a free table, as JSON.
var Data = Codec[json.RawMessage]{
	Shape: &shape.Shape{Form: shape.Free},
	Read: func(l *Load, v *tree.Value) (json.RawMessage, bool) {
		if !l.Expect(v, "a table", tree.Table) {
			return nil, false
		}
		return Marshal(plain(l, v)), true
	},
	show: func(_ *Load, value json.RawMessage) JSONValue {
		if value == nil {
			return nil
		}
		return value
	},
}

// plain converts a part of a data table. Its numbers are the game's own, so they
// are not held to five places.
func plain(l *Load, v *tree.Value) JSONValue {
	switch v.Kind {
	case tree.Table:
		table := make(map[string]JSONValue, len(v.Items))
		for _, item := range v.Items {
			table[item.Key] = plain(l, item)
		}
		return table
	case tree.List:
		list := make([]JSONValue, len(v.Items))
		for i, item := range v.Items {
			list[i] = plain(l, item)
		}
		return list
	case tree.Bool:
		return v.Text == "true"
	case tree.Number:
		if n, err := shape.ParseNumber(v); err == nil {
			return n
		}
		if n, err := strconv.ParseInt(v.Text, 0, 64); err == nil {
			return n
		}
		n, err := strconv.ParseFloat(v.Text, 64)
		if err != nil || strings.Contains(v.Text, "n") { // nan and inf
			l.Errorf(v.Span, "%q is not a number", v.Text)
			return nil
		}
		return n
	}
	return v.Text
}

// Marshal writes a value as JSON on one line.
func Marshal(value JSONValue) json.RawMessage {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // a script's < and > stay readable
	if err := encoder.Encode(value); err != nil {
		panic(fmt.Errorf("mods: a field cannot be written as JSON: %w", err))
	}
	return json.RawMessage(strings.TrimSuffix(out.String(), "\n"))
}
