// Package shape describes what may be written for a field, apart from any Go type.
// Patches, histories and schemas go by shapes alone.
package shape

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Form is the sort of value that a field takes.
type Form uint8

// The forms.
const (
	Free Form = iota // the codec alone knows
	Text
	Flag
	Number
	Whole
	Choice
	Amount
	Script
	Constant // a number, true or false, or a name, as a declared type requires
	Reference
	List
	Keyed // a table whose keys name definitions
	Record
)

// Shape describes what may be written for a field, apart from any Go type.
type Shape struct {
	Form Form
	// Min and max bound a number, or an amount that is constant.
	Min, Max fixed.Num
	Choices  []string
	// Open lets a choice be a name that a mod declares, too.
	Open bool
	// Caseless marks text whose ASCII case does not count.
	Caseless bool
	// Written lists the TOML types that a script may have.
	Written []tree.Kind
	// Scripted lets a whole number be an expression too.
	Scripted bool
	// Kind is what a reference, or each key of a keyed table, names. Keys of no kind are
	// the IDs of holders. Of is the kind whose fields they name.
	Kind, Of defs.Kind
	// Item is the shape of the values in a list or keyed table. It is nil where the var
	// or field that each key names decides.
	Item *Shape
	// Title completes "unknown key in ..." for a record.
	Title   string
	Members []Member
}

// Member is a key of a record.
type Member struct {
	Key      string
	Shape    *Shape
	Required bool
	// Fallback is the literal of a number's default, or "" if it has none.
	Fallback string
}

// ListsRecords reports whether s is a list of bonuses or options.
func (s *Shape) ListsRecords() bool { return s.Form == List && s.Item.Form == Record }

// HasParts reports whether a dotted path can go on into a value of shape s.
func (s *Shape) HasParts() bool {
	return s.Form == Record || s.Form == Keyed || s.Form == Free || s.ListsRecords()
}

// Part returns the shape of an item, with the given key if any, of a value of shape s.
func (s *Shape) Part(key string) *Shape { return cmp.Or(s.Member(key), s.Item, s) }

// Bounds completes "it must be ...".
func (s *Shape) Bounds() string {
	if s.Max == fixed.Max {
		return "at least " + s.Min.String()
	}
	return "from " + s.Min.String() + " to " + s.Max.String()
}

// Member returns the shape of a key of a record, or nil.
func (s *Shape) Member(key string) *Shape {
	for _, m := range s.Members {
		if m.Key == key {
			return m.Shape
		}
	}
	return nil
}

// Keys lists the keys of a record.
func (s *Shape) Keys() []string {
	keys := make([]string, len(s.Members))
	for i, m := range s.Members {
		keys[i] = m.Key
	}
	return keys
}
