// Package mirror makes one graph of values a deep copy of another, in the memory that
// it already has. It goes by the types, so that no field can be forgotten.
//
// A graph is a set of blocks: the arrays and structs that its pointers and slices reach, those
// that overlap being one. Each block of the source is given one of the destination's of the same
// type, or a new one, and every pointer keeps its place within its block. So what is aliased
// in the source is aliased in the copy, and capacities are copied with what lies beyond a length.
//
// The destination must own all that it reaches, but for what the [Policy] leaves out.
package mirror

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// Pin is a value of the source, and the one that is to be its copy.
type Pin struct {
	to, from unsafe.Pointer
	typ      reflect.Type
}

// Pair pins two values. Neither may be part of a larger one that its graph reaches.
func Pair[T any](to, from *T) Pin {
	return Pin{unsafe.Pointer(to), unsafe.Pointer(from), reflect.TypeFor[T]()}
}

// Field returns the address of a struct's field, even one that is not exported.
func Field[F, T any](of *T, name string) *F {
	field, ok := reflect.TypeFor[T]().FieldByName(name)
	if !ok || len(field.Index) != 1 || field.Type != reflect.TypeFor[F]() {
		panic("mirror: " + reflect.TypeFor[T]().String() + " has no such field as " + name)
	}
	return (*F)(unsafe.Add(unsafe.Pointer(of), field.Offset))
}

// Copier is the working space of a copy. The zero value is ready.
type Copier struct {
	source, spare graph
	free          []int
}

// Copy copies all that the pins reach, and only reads the source. Any other pointer into the
// destination is void afterwards.
func (c *Copier) Copy(policy *Policy, pins ...Pin) {
	defer c.source.reset()
	defer c.spare.reset()
	c.source.policy, c.spare.policy = policy, policy
	for _, pin := range pins {
		c.source.add(pin.from, policy.planOf(pin.typ), 1)
		c.spare.add(pin.to, policy.planOf(pin.typ), 1)
	}
	c.source.merge()
	c.spare.merge()
	for _, pin := range pins {
		c.source.whole(pin.from, pin.typ).twin, c.spare.whole(pin.to, pin.typ).twin = pin.to, pin.from
	}
	c.match()
	c.source.sortByAddress()
	for i := range c.source.blocks {
		if b := &c.source.blocks[i]; b.count < 0 {
			c.copyMap(b)
		} else {
			c.copyValues(b.twin, b.start, b.plan, b.count)
		}
	}
}

// match gives each block of the source, from the largest down, the smallest spare one that holds it.
func (c *Copier) match() {
	order := func(a, b block) int { return cmp.Or(cmp.Compare(a.class(), b.class()), cmp.Compare(b.room, a.room)) }
	slices.SortFunc(c.source.blocks, order)
	slices.SortFunc(c.spare.blocks, order)
	spare, next := c.spare.blocks, 0
	for i := range c.source.blocks {
		b := &c.source.blocks[i]
		if i == 0 || b.class() != c.source.blocks[i-1].class() {
			c.free = c.free[:0]
		}
		// A map can grow, so it takes the next spare one even if that is smaller.
		for ; next < len(spare) && (order(spare[next], *b) <= 0 || b.count < 0 && len(c.free) == 0 && spare[next].class() == b.class()); next++ {
			if spare[next].class() == b.class() && spare[next].twin == nil {
				c.free = append(c.free, next)
			}
		}
		switch last := len(c.free) - 1; {
		case b.twin != nil:
		case last >= 0:
			b.twin, c.free = spare[c.free[last]].start, c.free[:last]
		case b.count < 0:
			b.twin = reflect.MakeMapWithSize(b.plan.typ, b.room).UnsafePointer()
		default:
			b.twin = reflect.MakeSlice(reflect.SliceOf(b.plan.typ), b.count, b.count).UnsafePointer()
		}
	}
}

// translate returns the place in the copy of a place in the source.
func (c *Copier) translate(p unsafe.Pointer) unsafe.Pointer {
	b := c.source.find(p)
	return unsafe.Add(b.twin, uintptr(p)-uintptr(b.start))
}

func copyBytes(to, from unsafe.Pointer, size uintptr) {
	copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
}

// copyValues stores whatever holds a pointer as a typed value, as the collector requires.
func (c *Copier) copyValues(to, from unsafe.Pointer, p *plan, count int) {
	if p.flat {
		copyBytes(to, from, p.size*uintptr(count))
		return
	}
	for i := range uintptr(count) {
		for j := range p.parts {
			part := &p.parts[j]
			c.copyPart(unsafe.Add(to, i*p.size+part.offset), unsafe.Add(from, i*p.size+part.offset), part)
		}
	}
}

func (c *Copier) copyPart(to, from unsafe.Pointer, part *part) {
	switch part.form {
	case plain:
		copyBytes(to, from, part.size)
	case text:
		*(*string)(to) = *(*string)(from)
	case shared:
		valueAt(part.typ, to).Set(valueAt(part.typ, from))
	case blank:
		*(*unsafe.Pointer)(to) = nil
	case pointer, table:
		target := *(*unsafe.Pointer)(from)
		if target != nil && part.target.size > 0 {
			target = c.translate(target)
		}
		*(*unsafe.Pointer)(to) = target
	case slice:
		s := *(*header)(from)
		if s.capacity > 0 && part.target.size > 0 {
			s.data = c.translate(s.data)
		} else if s.data != nil {
			s.data = unsafe.Pointer(&nothing)
		}
		*(*header)(to) = s
	case boxed:
		if held := valueAt(part.typ, from).Elem(); held.IsValid() {
			valueAt(part.typ, to).Set(c.translated(addressable(held)))
		} else {
			valueAt(part.typ, to).SetZero()
		}
	}
}

// translated turns a variable that points into the source into one that points into the copy.
func (c *Copier) translated(v reflect.Value) reflect.Value {
	at := v.Addr().UnsafePointer()
	c.copyValues(at, at, c.source.policy.planOf(v.Type()), 1)
	return v
}

func (c *Copier) copyMap(b *block) {
	typ := b.plan.typ
	to, from := valueAt(typ, unsafe.Pointer(&b.twin)), valueAt(typ, unsafe.Pointer(&b.start))
	if to.Clear(); from.Len() == 0 {
		return
	}
	key, value, entry := reflect.New(typ.Key()).Elem(), reflect.New(typ.Elem()).Elem(), b.plan.parts[0].entry
	at := value.Addr().UnsafePointer()
	for each := from.MapRange(); each.Next(); {
		key.SetIterKey(each)
		value.SetIterValue(each)
		c.copyValues(at, at, entry, 1)
		to.SetMapIndex(key, value)
	}
}

// header is the layout of a slice.
type header struct {
	data             unsafe.Pointer
	length, capacity int
}

// nothing is what a slice with no room points at, so that it keeps nothing of the source alive.
var nothing uint64

func valueAt(typ reflect.Type, at unsafe.Pointer) reflect.Value { return reflect.NewAt(typ, at).Elem() }

func addressable(v reflect.Value) reflect.Value {
	variable := reflect.New(v.Type()).Elem()
	variable.Set(v)
	return variable
}
