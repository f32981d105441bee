package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// field is the values that the definitions of a kind have for one defs.Field.
type field struct {
	defs.Field
	// plain is by definition, as scripts hold it, if the field has no key and is no holder.
	plain []int64
	// table is likewise by definition and then by key, in rows of that width, if its keys are definitions and it is small.
	table   []int64
	width   int64
	written map[fieldKey]defs.Value
	// keys has, by definition, those that are not at the default.
	keys map[int64][]defs.Value
}

// fieldKey has a holder by the hash of its ID, since worlds share the rules.
type fieldKey struct {
	definition int64
	key        uint64
}

// constant returns a value that is no holder, as scripts hold it.
func constant(v defs.Value) int64 {
	if v.Bool {
		return 1
	}
	return int64(v.Number) + int64(v.Definition)
}

func (r *Rules) compileField(d defs.Field, id defs.FieldID) *field {
	headers := r.Headers(d.Of)
	x := &field{Field: d, written: map[fieldKey]defs.Value{}, keys: map[int64][]defs.Value{}}
	x.Default.Holder = ident.Fold(x.Default.Holder)
	for i := range headers {
		for _, v := range headers[i].Values {
			if v.Field != id {
				continue
			}
			key := uint64(constant(v.Key))
			if v.Key.Holder = ident.Fold(v.Key.Holder); v.Key.Holder != "" {
				key = Identify(v.Key.Holder).Hash
			}
			if v.Value.Holder = ident.Fold(v.Value.Holder); v.Value != x.Default {
				x.keys[int64(i+1)] = append(x.keys[int64(i+1)], v.Key)
			}
			x.written[fieldKey{int64(i + 1), key}] = v.Value
		}
	}
	if !d.Keyed && d.Type.Form != defs.TypeHolder {
		x.plain = make([]int64, len(headers)+1)
		for i := range headers {
			x.plain[i+1] = x.read(nil, int64(i+1), 0)
		}
	}
	if d.Keyed && d.Type.Form != defs.TypeHolder && d.Key.Form == defs.TypeDefinition {
		x.tabulate(int64(len(headers)+1), int64(len(r.Headers(d.Key.Kind))+1))
	}
	return x
}

func (x *field) tabulate(rows, width int64) {
	const mostCells = 4096
	if rows*width > mostCells {
		return
	}
	x.table, x.width = make([]int64, rows*width), width
	for i := range rows * width {
		x.table[i] = x.read(nil, i/width, i%width)
	}
}

// read returns the field of a definition. That of none is 0.
func (x *field) read(w *World, definition, key int64) int64 {
	if definition == 0 {
		return 0
	}
	if x.Keyed && x.Key.Form == defs.TypeHolder && key != 0 {
		key = int64(w.Tables[x.Key.Scope].Hash[state.Row(key)])
	}
	v, ok := x.written[fieldKey{definition, uint64(key)}]
	if !ok {
		v = x.Default
	}
	if x.Type.Form == defs.TypeHolder {
		t := &w.Tables[x.Type.Scope]
		return int64(t.Ref(t.Find(v.Holder)))
	}
	return constant(v)
}

// keysOf puts the keys that a definition has on the frame's stack of lists.
func (x *field) keysOf(f *Frame, definition int64) []state.Row {
	start := len(f.Lists)
	for _, key := range x.keys[definition] {
		if x.Key.Form == defs.TypeHolder {
			pushOne(f, f.Host.Tables[x.Key.Scope].Find(key.Holder))
		} else {
			pushOne(f, state.Row(key.Definition))
		}
	}
	f.Host.Tables[x.Key.Scope].Sort(f.Lists[start:]) // definitions sort as provinces do, by number
	return f.Lists[start:]
}

// Field returns a field of a definition of its kind, as scripts hold it.
func (w *World) Field(id defs.FieldID, definition, key int64) int64 {
	return w.Rules.fields[id]().read(w, definition, key)
}
