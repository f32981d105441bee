// Package tree reads TOML into values that each remember their mod, file and
// position, and that can be merged across files.
//
// A scanner goes first. It records the structure and the positions, which the
// TOML library does not give, and enforces the limits, without which the library
// can exhaust the stack or memory. The library then judges the text that passed,
// and decodes escapes.
package tree

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Kind is the TOML type of a value.
type Kind uint8

// The kinds.
const (
	Table Kind = iota
	List
	String
	Number
	Bool
	Date
)

// String completes "this is ...".
func (k Kind) String() string {
	return [...]string{"a table", "a list", "text", "a number", "true or false", "a date"}[k]
}

// Value is a TOML value. Its Span is the key that named it, for a table that is
// not inline.
type Value struct {
	Span
	// Key is its key in a table, as first spelled.
	Key     string
	KeySpan Span
	// Text is a string's content, or any other scalar's literal.
	Text string
	// Items are the values of a table or list, in the order written.
	Items []*Value
	Kind  Kind
	// Incomplete marks a table that has lost a key to a fault already reported.
	Incomplete bool
	// Prior, if not nil, is the value that a patch adds or appends this one to, or with
	// Multiply, multiplies by this one.
	Prior    *Value
	Multiply bool
	// Turn orders the values that patches wrote, from 1. It is 0 for any other.
	Turn int32

	inline  bool // closed to later headers and dotted keys
	defined bool // a table that no header may name again
	index   map[string]*Value
}

// indexAbove is the size beyond which a table is searched through a map.
const indexAbove = 12

// Get returns the value of a key in any ASCII case. It returns nil if there is
// none, or v is nil or not a table.
func (v *Value) Get(key string) *Value {
	if v == nil || v.Kind != Table {
		return nil
	}
	key = ident.Fold(key)
	if v.index != nil {
		return v.index[key]
	}
	for _, item := range v.Items {
		if len(item.Key) == len(key) && ident.Fold(item.Key) == key {
			return item
		}
	}
	return nil
}

// Add appends an item, whose key the table does not have yet.
func (v *Value) Add(item *Value) {
	v.Items = append(v.Items, item)
	if v.index != nil {
		v.index[ident.Fold(item.Key)] = item
	} else if len(v.Items) > indexAbove {
		v.index = make(map[string]*Value, 2*len(v.Items))
		for _, each := range v.Items {
			v.index[ident.Fold(each.Key)] = each
		}
	}
}

// Put adds an item, or puts it in the place of the one with its key, whose
// spelling stays. The item that it replaces is not changed.
func (v *Value) Put(item *Value) {
	old := v.Get(item.Key)
	if old == nil {
		v.Add(item)
		return
	}
	if item.Key != old.Key {
		respelt := *item
		respelt.Key, item = old.Key, &respelt
	}
	v.Items[slices.Index(v.Items, old)] = item
	if v.index != nil {
		v.index[ident.Fold(item.Key)] = item
	}
}

// Delete takes a key out of a table and returns its value, or nil.
func (v *Value) Delete(key string) *Value {
	old := v.Get(key)
	v.Items = slices.DeleteFunc(v.Items, func(item *Value) bool { return item == old })
	delete(v.index, ident.Fold(key))
	return old
}

// Clone copies the tables and lists of v, and shares its scalars.
func (v *Value) Clone() *Value {
	if v.Kind != Table && v.Kind != List {
		return v
	}
	clone := *v
	clone.Items, clone.index = make([]*Value, 0, len(v.Items)), nil
	for _, item := range v.Items {
		if v.Kind == Table {
			clone.Add(item.Clone())
		} else {
			clone.Items = append(clone.Items, item.Clone())
		}
	}
	return &clone
}

// Size counts v and the values within it.
func (v *Value) Size() int {
	size := 1
	for _, item := range v.Items {
		size += item.Size()
	}
	return size
}

// Inherit gives the table v a clone of item if it lacks that key. Where both are
// tables, it does so for each of item's own.
func (v *Value) Inherit(item *Value) {
	switch own := v.Get(item.Key); {
	case own == nil:
		v.Add(item.Clone())
	case own.Kind == Table && item.Kind == Table:
		for _, inner := range item.Items {
			own.Inherit(inner)
		}
	}
}

// Take empties a table and returns the items that it had, for [Value.Add] to put
// back under new keys.
func (v *Value) Take() []*Value {
	items := v.Items
	v.Items, v.index = items[:0], nil
	return items
}

// Merge writes the table over into the table v. Tables merge by key and anything
// else replaces, which replaced hears of first. It takes over's values for v.
func (v *Value) Merge(over *Value, replaced func(old, next *Value)) {
	v.Incomplete = v.Incomplete || over.Incomplete
	for _, next := range over.Items {
		switch old := v.Get(next.Key); {
		case old == nil:
			v.Add(next)
		case old.Kind == Table && next.Kind == Table:
			old.Merge(next, replaced)
		default:
			replaced(old, next)
			*old = *next
		}
	}
}
