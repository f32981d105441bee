// Package digest hashes what was loaded rather than its text. It walks the types by
// reflection, so that no field can be forgotten. A field or a kind that is not used
// counts for nothing, so that a new one leaves the hash of an old mod as it was.
package digest

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Digest is a hash in the making.
type Digest struct {
	hasher *xxh3.Hasher
	buffer [binary.MaxVarintLen64]byte
	// rulesOnly leaves out what no result depends on, for a fingerprint.
	rulesOnly bool
}

// New returns the digest of nothing.
func New() *Digest { return &Digest{hasher: xxh3.New()} }

// Sum returns the hash, in hexadecimal.
func (d *Digest) Sum() string { return fmt.Sprintf("%x", d.hasher.Sum128().Bytes()) }

// World digests the settings, the starting world and the texts.
func (d *Digest) World(set *defs.Set) {
	d.value(reflect.ValueOf(set.Game), false)
	d.value(reflect.ValueOf(set.Generate), false)
	d.value(reflect.ValueOf(set.Countries), false)
	d.value(reflect.ValueOf(set.Provinces), false)
	for _, language := range slices.Sorted(maps.Keys(set.Locales)) {
		texts := set.Locales[language]
		d.text(language)
		d.number(int64(len(texts)))
		for _, key := range slices.Sorted(maps.Keys(texts)) {
			d.text(key)
			d.text(texts[key])
		}
	}
	for _, language := range slices.Sorted(maps.Keys(set.Descriptions)) {
		for _, key := range slices.Sorted(maps.Keys(set.Descriptions[language])) {
			Add(d, language+" "+key, set.Descriptions[language][key])
		}
	}
}

// Add digests a definition of a kind.
func Add[T any](d *Digest, kind string, item T) {
	d.text(kind)
	d.value(reflect.ValueOf(item), false)
}

func (d *Digest) number(n int64) {
	_, _ = d.hasher.Write(binary.AppendVarint(d.buffer[:0], n)) // a hash cannot fail
}

func (d *Digest) text(s string) {
	d.number(int64(len(s)))
	_, _ = d.hasher.WriteString(s)
}

// flag digests b and returns it.
func (d *Digest) flag(b bool) bool {
	if b {
		d.number(1)
	} else {
		d.number(0)
	}
	return b
}

// value digests v. With isID, the case of its text does not count.
func (d *Digest) value(v reflect.Value, isID bool) {
	switch v.Kind() {
	case reflect.Bool:
		d.flag(v.Bool())
	case reflect.Int, reflect.Int32, reflect.Int64:
		d.number(v.Int())
	case reflect.Uint8, reflect.Uint16:
		d.number(int64(v.Uint()))
	case reflect.String:
		if isID {
			d.text(ident.Fold(v.String()))
		} else {
			d.text(v.String())
		}
	case reflect.Pointer:
		if d.flag(v.IsNil()) {
			return
		}
		if s, ok := reflect.TypeAssert[*defs.Script](v); ok {
			d.script((*script.Program)(s))
		} else {
			d.value(v.Elem(), isID)
		}
	case reflect.Slice:
		d.number(int64(v.Len()))
		for i := range v.Len() {
			d.value(v.Index(i), isID)
		}
	case reflect.Struct:
		d.fields(v)
	default:
		panic("mods: cannot hash a " + v.Type().String())
	}
}

func (d *Digest) fields(v reflect.Value) {
	// Only in the starting world does an empty list differ from none.
	holder := v.Type() == reflect.TypeFor[defs.Province]() || v.Type() == reflect.TypeFor[defs.Country]()
	for field, value := range v.Fields() {
		empty := value.Kind() == reflect.Slice && value.Len() == 0 && (!holder || field.Name != "Goods" && field.Name != "Buildings")
		// The definitions of a declared kind are digested as that kind.
		if empty || value.IsZero() || field.Name == "Fields" || field.Name == "History" || field.Name == "Definitions" {
			continue
		}
		if d.rulesOnly && slices.Contains(withoutEffect[v.Type()], field.Name) {
			continue
		}
		d.text(field.Name)
		if value.Type() == reflect.TypeFor[json.RawMessage]() {
			d.data(value.Bytes())
		} else {
			d.value(value, field.Name == "ID" || field.Name == "Owner" || field.Name == "Neighbors" || field.Name == "Holder" || field.Name == "Location")
		}
	}
	d.text("")
}

// data digests a free table, whatever the case of its keys.
func (d *Digest) data(raw json.RawMessage) {
	var table map[string]json.RawMessage
	var list []json.RawMessage
	switch {
	case bytes.HasPrefix(raw, []byte("{")) && json.Unmarshal(raw, &table) == nil:
		d.text("{")
		d.number(int64(len(table)))
		byFold := func(a, b string) int { return strings.Compare(ident.Fold(a), ident.Fold(b)) }
		for _, key := range slices.SortedFunc(maps.Keys(table), byFold) {
			d.text(ident.Fold(key))
			d.data(table[key])
		}
	case bytes.HasPrefix(raw, []byte("[")) && json.Unmarshal(raw, &list) == nil:
		d.text("[")
		d.number(int64(len(list)))
		for _, item := range list {
			d.data(item)
		}
	default:
		d.text(string(raw))
	}
}

// script digests what p means: operations and types by their lasting names.
func (d *Digest) script(p *script.Program) {
	d.node(p.Root())
}

func (d *Digest) node(n *script.Node) {
	if d.text(n.Op.String()); n.Op == script.OpHost {
		d.text(dialect.OpName(n.Code))
	}
	if d.rulesOnly && n.Op == script.OpHost && n.Code == dialect.Log {
		return
	}
	if n.Op == script.OpAssign {
		d.text(script.Op(n.Value).String())
	} else {
		d.number(n.Value)
	}
	d.number(int64(len(n.Args)))
	if !d.rulesOnly || !isWording(n) {
		d.text(n.Text)
	}
	d.text(n.Type.ID)
	for _, arg := range n.Args {
		d.node(arg)
	}
}
