package decode

import (
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Codec reads one sort of value from a normalized tree.
type Codec[V any] struct {
	Shape *shape.Shape
	// Read reports any fault, and then returns false.
	Read func(l *Load, v *tree.Value) (V, bool)
	// show returns the value for [defs.Header.Fields], or nil to leave it out.
	show func(l *Load, value V) JSONValue
	// within, if not nil, judges a value written for a part of this one.
	within judge
}

// JSONValue is anything that encoding/json can write.
type JSONValue = any

// Field ties a key to a part of T.
type Field[T any] struct {
	shape.Member
	Read  func(l *Load, v *tree.Value, into *T)
	show  func(l *Load, from *T) JSONValue
	judge judge
}

// Key returns the field that c reads into the part of a T that at points to.
func Key[T, V any](name string, c Codec[V], at func(*T) *V) Field[T] {
	return Field[T]{
		Member: shape.Member{Key: name, Shape: c.Shape},
		judge:  c.judge,
		Read: func(l *Load, v *tree.Value, into *T) {
			if value, ok := c.Read(l, v); ok {
				*at(into) = value
			}
		},
		show: func(l *Load, from *T) JSONValue { return c.show(l, *at(from)) },
	}
}

// consumed returns a field that does its work before decoding, and is only judged.
func consumed[T, V any](name string, c Codec[V]) Field[T] {
	return Field[T]{
		Member: shape.Member{Key: name, Shape: c.Shape},
		Read:   func(l *Load, v *tree.Value, _ *T) { c.Read(l, v) },
		show:   func(*Load, *T) JSONValue { return nil },
	}
}

// otherwise gives the number that f stands for when left out, for patches to work on.
func (f Field[T]) otherwise(literal string) Field[T] {
	f.Fallback = literal
	return f
}

// Must makes f required.
func (f Field[T]) Must() Field[T] {
	f.Required = true
	return f
}

// unless leaves f out of what is shown of a T that it does not apply to.
func (f Field[T]) unless(absent func(*T) bool) Field[T] {
	show := f.show
	f.show = func(l *Load, from *T) JSONValue {
		if absent(from) {
			return nil
		}
		return show(l, from)
	}
	return f
}

// Record is the field table of a T.
type Record[T any] struct {
	Shape  *shape.Shape
	fields []Field[T]
	// defaults is what a T holds before any field is read.
	defaults T
	// unsaid, if not nil, zeroes for the hash the parts of a T that are at a default
	// which is not zero, and which an earlier release lacked.
	unsaid func(*T)
	// check, if not nil, judges the fields together.
	check func(l *Load, v *tree.Value, decoded *T)
}

// NewRecord returns a field table. The title completes "unknown key in ...".
func NewRecord[T any](title string, fields ...Field[T]) Record[T] {
	s := &shape.Shape{Form: shape.Record, Title: title}
	for _, f := range fields {
		s.Members = append(s.Members, f.Member)
	}
	return Record[T]{Shape: s, fields: fields}
}

// From returns r with its defaults.
func (r Record[T]) From(defaults T) Record[T] {
	r.defaults = defaults
	return r
}

// Checked returns r with a check of its fields together.
func (r Record[T]) Checked(check func(*Load, *tree.Value, *T)) Record[T] {
	r.check = check
	return r
}

// Decode reads the table v over into. A faulty field leaves its part as it was.
func (r Record[T]) Decode(l *Load, v *tree.Value, into *T) {
	for _, f := range r.fields {
		if item := v.Get(f.Key); item != nil {
			f.Read(l, item, into)
		} else if f.Required && !v.Incomplete {
			l.Errorf(v.Span, "%s needs the key %q", r.Shape.Title, f.Key)
		}
	}
	if r.check != nil {
		r.check(l, v, into)
	}
}

func (r Record[T]) show(l *Load, from *T) map[string]JSONValue {
	shown := make(map[string]JSONValue, len(r.fields))
	for _, f := range r.fields {
		if value := f.show(l, from); value != nil {
			shown[f.Key] = value
		}
	}
	return shown
}

// Codec lets a record be the value of a field.
func (r Record[T]) Codec() Codec[T] {
	return Codec[T]{
		Shape: r.Shape,
		Read: func(l *Load, v *tree.Value) (T, bool) {
			value := r.defaults
			ok := l.Expect(v, "a table", tree.Table)
			if ok {
				r.Decode(l, v, &value)
			}
			return value, ok
		},
		show:   func(l *Load, value T) JSONValue { return r.show(l, &value) },
		within: r.judge,
	}
}

// ListOf reads a list, which is not nil even if it is empty.
func ListOf[V any](item Codec[V]) Codec[[]V] {
	return Codec[[]V]{
		Shape:  &shape.Shape{Form: shape.List, Item: item.Shape},
		within: func(l *Load, path []string, v *tree.Value) { item.judge(l, path[1:], v) },
		Read: func(l *Load, v *tree.Value) ([]V, bool) {
			if !l.Expect(v, "a list", tree.List) {
				return nil, false
			}
			list := make([]V, 0, len(v.Items))
			for _, each := range v.Items {
				if value, ok := item.Read(l, each); ok {
					list = append(list, value)
				}
			}
			return list, true
		},
		show: func(l *Load, list []V) JSONValue {
			if len(list) == 0 {
				return nil
			}
			shown := make([]JSONValue, len(list))
			for i, value := range list {
				shown[i] = item.show(l, value)
			}
			return shown
		},
	}
}

// optional reads a value that is nil when left out.
func optional[V any](c Codec[V]) Codec[*V] {
	return Codec[*V]{
		Shape: c.Shape,
		Read: func(l *Load, v *tree.Value) (*V, bool) {
			value, ok := c.Read(l, v)
			return &value, ok
		},
		show: func(l *Load, value *V) JSONValue {
			if value == nil {
				return nil
			}
			return c.show(l, *value)
		},
		within: c.within,
	}
}

// Then returns c with a further step, which may change or refuse what was read.
func (c Codec[V]) Then(step func(l *Load, v *tree.Value, value V) (V, bool)) Codec[V] {
	read := c.Read
	c.Read = func(l *Load, v *tree.Value) (V, bool) {
		value, ok := read(l, v)
		if !ok {
			return value, false
		}
		return step(l, v, value)
	}
	return c
}

// judge reports the faults of v, which is written for the part that path leads to.
type judge func(l *Load, path []string, v *tree.Value)

func (c Codec[V]) judge(l *Load, path []string, v *tree.Value) {
	if len(path) == 0 {
		c.Read(l, v)
	} else if c.within != nil {
		c.within(l, path, v)
	}
}

func (r Record[T]) judge(l *Load, path []string, v *tree.Value) {
	for _, f := range r.fields {
		if f.Key == path[0] && f.judge != nil {
			f.judge(l, path[1:], v)
		}
	}
}

// peek reads a value that names nothing, and reports no fault.
func (c Codec[V]) peek(v *tree.Value) (V, bool) {
	return c.Read(&Load{Catalog: &compose.Catalog{Report: diag.New()}}, v)
}

// dependent returns a field whose reading depends on the fields before it, or fills
// several parts of a T. A value that is in no final table is not judged.
func dependent[T any](name string, s *shape.Shape, read func(*Load, *tree.Value, *T), show func(*Load, *T) JSONValue) Field[T] {
	return Field[T]{Member: shape.Member{Key: name, Shape: s}, Read: read, show: show}
}

// judged lets c judge the values of f that are in no final table.
func judged[T, V any](f Field[T], c Codec[V]) Field[T] {
	f.judge = c.judge
	return f
}

// rare is [Key] for a field that is not shown at its zero value.
func rare[T any, V comparable](name string, c Codec[V], at func(*T) *V) Field[T] {
	var zero V
	return Key(name, c, at).unless(func(t *T) bool { return *at(t) == zero })
}
