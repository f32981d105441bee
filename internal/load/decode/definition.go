package mods

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/roster"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// kindOf is the field table of one kind of definition.
type kindOf[T any] struct {
	record[T]
	kind   defs.Kind
	header func(*T) *defs.Header
}

// newKind adds the fields that every definition has to those of own.
func newKind[T any](kind defs.Kind, header func(*T) *defs.Header, own record[T]) kindOf[T] {
	all := newRecord(own.shape.title, append(own.fields,
		key("name", text, func(t *T) *string { return &header(t).Name }),
		key("tags", tags, func(t *T) *[]string { return &header(t).Tags }),
		key("data", data, func(t *T) *json.RawMessage { return &header(t).Data }),
		key("renamed_from", listOf(formerID), func(t *T) *[]string { return &header(t).RenamedFrom }),
		key("disabled", flag, func(t *T) *bool { return &header(t).Disabled }),
		consumed[T]("abstract", flag),
		consumed[T]("extends", text),
	)...)
	return kindOf[T]{all.from(own.defaults).checked(own.check), kind, header}
}

func (l *loader) decodeDefinitions() {
	s := l.set
	s.Terrains = register[defs.TerrainID](l, terrainKind)
	s.Goods = register[defs.GoodID](l, goodKind)
	s.Stats = register[defs.StatID](l, statKind)
	s.Vars = register[defs.VarID](l, varKind)
	s.Buildings = register[defs.BuildingID](l, buildingKind)
	s.Modifiers = register[defs.ModifierID](l, modifierKind)
	s.Events = register[defs.EventID](l, eventKind)
	s.Actions = register[defs.ActionID](l, actionKind)
}

// register relies on declare, which rules out a repeated ID and too many.
func register[ID ~uint16, T any](l *loader, k kindOf[T]) defs.Registry[ID, T] {
	return defs.Registry[ID, T](roster.New[ID](k.decodeAll(l), func(item *T) string { return k.header(item).ID }))
}

func (k kindOf[T]) decodeAll(l *loader) []T {
	items := make([]T, len(l.definitions[k.kind]))
	for i, d := range l.definitions[k.kind] {
		items[i] = k.decodeOne(l, d)
		header := k.header(&items[i])
		header.ID = d.ID()
		if header.Name == "" {
			header.Name = strings.Clone(d.Name)
		}
		l.adopt(d, header.RenamedFrom)
		if l.errors == 0 {
			shown := k.show(l, &items[i])
			if d.parent != nil {
				shown["extends"] = d.parent.ID()
			}
			header.Fields, header.History = marshal(shown), d.history
		}
	}
	for _, d := range l.templates[k.kind] {
		k.decodeOne(l, d)
	}
	_, scoped := scopesOf[k.kind]
	l.rule = rule{kind: k.kind, broken: scoped, unused: true}
	for _, s := range l.unused[k.kind] {
		s.judge(l, s.value)
	}
	return items
}

func (k kindOf[T]) decodeOne(l *loader, d *definition) T {
	l.rule = ruleOf(d)
	item := k.defaults
	k.decode(l, d.table, &item)
	// What a patch replaced may have been written for another scope.
	l.rule.broken, l.rule.unused = l.rule.broken || d.moved, true
	for _, s := range d.spares {
		s.judge(l, s.value)
	}
	return item
}

var tags = listOf(word).then(func(_ *loader, _ *tree.Value, list []string) ([]string, bool) {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(list, func(tag string) bool {
		repeat := seen[tag]
		seen[tag] = true
		return repeat
	}), true
})

// formerID reads an item of renamed_from, in which a bare name is the mod's own.
var formerID = text.then(func(l *loader, v *tree.Value, id string) (string, bool) {
	mod, name, qualified := strings.Cut(id, ":")
	return qualify(v), l.validName(v.Span, mod) && (!qualified || l.validName(v.Span, name))
})

// qualify returns the string ID that an item of renamed_from stands for.
func qualify(v *tree.Value) string {
	if strings.Contains(v.Text, ":") {
		return ident.Fold(v.Text)
	}
	return ident.Fold(v.File.Mod + ":" + v.Text)
}

// adopt keeps two definitions from claiming the same saved instances.
func (l *loader) adopt(d *definition, former []string) {
	for _, id := range former {
		name := namespaced{d.Kind, id}
		if first, taken := l.adopted[name]; taken && first != d.ID() {
			list := d.table.Get("renamed_from")
			at := list.Span
			if i := slices.IndexFunc(list.Items, func(item *tree.Value) bool { return qualify(item) == id }); i > 0 {
				at = list.Items[i].Span
			}
			l.errorf(at, "%s is already renamed to %s", id, first)
		}
		l.adopted[name] = d.ID()
	}
}

var data = codec[json.RawMessage]{
	shape: &shape{form: formFree},
	read: func(l *loader, v *tree.Value) (json.RawMessage, bool) {
		if !l.expect(v, "a table", tree.Table) {
			return nil, false
		}
		return marshal(l.plain(v)), true
	},
	show: func(_ *loader, value json.RawMessage) jsonValue {
		if value == nil {
			return nil
		}
		return value
	},
}

// plain converts a part of a data table. Its numbers are the game's own, so they
// are not held to five places.
func (l *loader) plain(v *tree.Value) jsonValue {
	switch v.Kind {
	case tree.Table:
		table := make(map[string]jsonValue, len(v.Items))
		for _, item := range v.Items {
			table[item.Key] = l.plain(item)
		}
		return table
	case tree.List:
		list := make([]jsonValue, len(v.Items))
		for i, item := range v.Items {
			list[i] = l.plain(item)
		}
		return list
	case tree.Bool:
		return v.Text == "true"
	case tree.Number:
		if n, err := parseNumber(v); err == nil {
			return n
		}
		if n, err := strconv.ParseInt(v.Text, 0, 64); err == nil {
			return n
		}
		n, err := strconv.ParseFloat(v.Text, 64)
		if err != nil || strings.Contains(v.Text, "n") { // nan and inf
			l.errorf(v.Span, "%q is not a number", v.Text)
			return nil
		}
		return n
	}
	return v.Text
}

func marshal(value jsonValue) json.RawMessage {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // a script's < and > stay readable
	if err := encoder.Encode(value); err != nil {
		panic(fmt.Errorf("mods: a field cannot be written as JSON: %w", err))
	}
	return json.RawMessage(strings.TrimSuffix(out.String(), "\n"))
}
