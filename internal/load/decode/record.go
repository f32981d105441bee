package mods

import (
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// codec reads one sort of value from a normalized tree.
type codec[V any] struct {
	shape *shape
	// read reports any fault, and then returns false.
	read func(l *loader, v *tree.Value) (V, bool)
	// show returns the value for [defs.Header.Fields], or nil to leave it out.
	show func(l *loader, value V) jsonValue
}

// jsonValue is anything that encoding/json can write.
type jsonValue = any

// field ties a key to a part of T.
type field[T any] struct {
	member
	read func(l *loader, v *tree.Value, into *T)
	show func(l *loader, from *T) jsonValue
}

// key returns the field that c reads into the part of a T that at points to.
func key[T, V any](name string, c codec[V], at func(*T) *V) field[T] {
	return field[T]{
		member: member{key: name, shape: c.shape, judge: func(l *loader, v *tree.Value) { c.read(l, v) }},
		read: func(l *loader, v *tree.Value, into *T) {
			if value, ok := c.read(l, v); ok {
				*at(into) = value
			}
		},
		show: func(l *loader, from *T) jsonValue { return c.show(l, *at(from)) },
	}
}

// consumed returns a field that does its work before decoding, and is only judged.
func consumed[T, V any](name string, c codec[V]) field[T] {
	return field[T]{
		member: member{key: name, shape: c.shape},
		read:   func(l *loader, v *tree.Value, _ *T) { c.read(l, v) },
		show:   func(*loader, *T) jsonValue { return nil },
	}
}

// otherwise gives the number that f stands for when left out, for patches to work on.
func (f field[T]) otherwise(literal string) field[T] {
	f.fallback = literal
	return f
}

// must makes f required.
func (f field[T]) must() field[T] {
	f.required = true
	return f
}

// unless leaves f out of what is shown of a T that it does not apply to.
func (f field[T]) unless(absent func(*T) bool) field[T] {
	show := f.show
	f.show = func(l *loader, from *T) jsonValue {
		if absent(from) {
			return nil
		}
		return show(l, from)
	}
	return f
}

// record is the field table of a T.
type record[T any] struct {
	shape  *shape
	fields []field[T]
	// defaults is what a T holds before any field is read.
	defaults T
	// check, if not nil, judges the fields together.
	check func(l *loader, v *tree.Value, decoded *T)
}

func newRecord[T any](title string, fields ...field[T]) record[T] {
	s := &shape{form: formRecord, title: title}
	for _, f := range fields {
		s.members = append(s.members, f.member)
	}
	return record[T]{shape: s, fields: fields}
}

func (r record[T]) from(defaults T) record[T] {
	r.defaults = defaults
	return r
}

func (r record[T]) checked(check func(*loader, *tree.Value, *T)) record[T] {
	r.check = check
	return r
}

// decode reads the table v over into. A faulty field leaves its part as it was.
func (r record[T]) decode(l *loader, v *tree.Value, into *T) {
	for _, f := range r.fields {
		if item := v.Get(f.key); item != nil {
			f.read(l, item, into)
		} else if f.required && !v.Incomplete {
			l.errorf(v.Span, "%s needs the key %q", r.shape.title, f.key)
		}
	}
	if r.check != nil {
		r.check(l, v, into)
	}
}

func (r record[T]) show(l *loader, from *T) map[string]jsonValue {
	shown := make(map[string]jsonValue, len(r.fields))
	for _, f := range r.fields {
		if value := f.show(l, from); value != nil {
			shown[f.key] = value
		}
	}
	return shown
}

// codec lets a record be the value of a field.
func (r record[T]) codec() codec[T] {
	return codec[T]{
		shape: r.shape,
		read: func(l *loader, v *tree.Value) (T, bool) {
			value := r.defaults
			ok := l.expect(v, "a table", tree.Table)
			if ok {
				r.decode(l, v, &value)
			}
			return value, ok
		},
		show: func(l *loader, value T) jsonValue { return r.show(l, &value) },
	}
}

// listOf reads a list, which is not nil even if it is empty.
func listOf[V any](item codec[V]) codec[[]V] {
	return codec[[]V]{
		shape: &shape{form: formList, item: item.shape},
		read: func(l *loader, v *tree.Value) ([]V, bool) {
			if !l.expect(v, "a list", tree.List) {
				return nil, false
			}
			list := make([]V, 0, len(v.Items))
			for _, each := range v.Items {
				if value, ok := item.read(l, each); ok {
					list = append(list, value)
				}
			}
			return list, true
		},
		show: func(l *loader, list []V) jsonValue {
			if len(list) == 0 {
				return nil
			}
			shown := make([]jsonValue, len(list))
			for i, value := range list {
				shown[i] = item.show(l, value)
			}
			return shown
		},
	}
}

// optional reads a value that is nil when left out.
func optional[V any](c codec[V]) codec[*V] {
	return codec[*V]{
		shape: c.shape,
		read: func(l *loader, v *tree.Value) (*V, bool) {
			value, ok := c.read(l, v)
			return &value, ok
		},
	}
}

// then returns c with a further step, which may change or refuse what was read.
func (c codec[V]) then(step func(l *loader, v *tree.Value, value V) (V, bool)) codec[V] {
	read := c.read
	c.read = func(l *loader, v *tree.Value) (V, bool) {
		value, ok := read(l, v)
		if !ok {
			return value, false
		}
		return step(l, v, value)
	}
	return c
}
