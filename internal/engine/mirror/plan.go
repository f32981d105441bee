package mirror

import (
	"reflect"
	"slices"
	"sync"
)

// Policy names what is not copied deeply. A function or a channel that it does not
// name is a panic in the first copy, even if it is nil.
type Policy struct {
	// Own has, by struct, the fields that the destination keeps. Such a struct must be pinned,
	// or be part of one that is.
	Own map[reflect.Type][]string
	// Shared types never change, so the copy takes the same value.
	Shared []reflect.Type
	// Blank types are pointers or functions that are nil in the copy.
	Blank []reflect.Type

	planning sync.Mutex
	plans    map[reflect.Type]*plan
}

type form uint8

const (
	plain form = iota
	text
	shared
	blank
	pointer
	slice
	table
	boxed
)

// part is a piece of a value that is copied in one way.
type part struct {
	form         form
	offset, size uintptr
	typ          reflect.Type
	// target is for what a pointer or a slice leads to, or for a map itself. Entry is for the map's values.
	target, entry *plan
}

// plan is how to copy one type.
type plan struct {
	typ    reflect.Type
	size   uintptr
	number int
	parts  []part
	// flat says that it is only bytes, and reaches that it can lead to other blocks.
	flat, reaches bool
}

func (p *Policy) planOf(typ reflect.Type) *plan {
	p.planning.Lock()
	defer p.planning.Unlock()
	if p.plans == nil {
		p.plans = map[reflect.Type]*plan{}
	}
	return p.plan(typ)
}

func (p *Policy) plan(typ reflect.Type) *plan {
	if known := p.plans[typ]; known != nil {
		return known
	}
	made := &plan{typ: typ, size: typ.Size(), number: len(p.plans) + 1, flat: true}
	p.plans[typ] = made
	p.layOut(made, typ, 0)
	return made
}

// layOut adds the parts of a value that lies at an offset.
func (p *Policy) layOut(of *plan, typ reflect.Type, offset uintptr) {
	next := part{offset: offset, size: typ.Size(), typ: typ}
	switch kind := typ.Kind(); {
	case slices.Contains(p.Shared, typ):
		next.form = shared
	case slices.Contains(p.Blank, typ):
		next.form = blank
	case kind == reflect.Struct:
		for field := range typ.Fields() {
			if slices.Contains(p.Own[typ], field.Name) {
				of.flat = false
			} else {
				p.layOut(of, field.Type, offset+field.Offset)
			}
		}
		return
	case kind == reflect.Array:
		for i := range uintptr(typ.Len()) {
			p.layOut(of, typ.Elem(), offset+i*typ.Elem().Size())
		}
		return
	case kind == reflect.String:
		next.form = text
	case kind == reflect.Pointer:
		next.form, next.target = pointer, p.plan(typ.Elem())
	case kind == reflect.Slice:
		next.form, next.target = slice, p.plan(typ.Elem())
	case kind == reflect.Map && !p.plan(typ.Key()).reaches:
		next.form, next.target, next.entry = table, p.plan(typ), p.plan(typ.Elem())
	case kind == reflect.Interface:
		next.form = boxed
	case kind > reflect.Complex128:
		panic("mirror: the policy does not say how to copy the " + typ.String() + " in " + of.typ.String())
	}
	of.flat, of.reaches = of.flat && next.form == plain, of.reaches || next.form >= pointer
	if n := len(of.parts); n > 0 && next.form == plain && of.parts[n-1].form == plain && of.parts[n-1].offset+of.parts[n-1].size == offset {
		of.parts[n-1].size += next.size
	} else {
		of.parts = append(of.parts, next)
	}
}
