package mirror

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// block is a run of values of one type, or a map.
type block struct {
	start unsafe.Pointer
	// twin is the start of its copy.
	twin unsafe.Pointer
	plan *plan
	// count is -1 for a map. Room is the count, or the length of a map.
	count, room int
}

// end takes a map for one byte, since its inside is the runtime's.
func (b *block) end() uintptr {
	if b.count < 0 {
		return uintptr(b.start) + 1
	}
	return uintptr(b.start) + b.plan.size*uintptr(b.count)
}

// class is the same for blocks that can stand in for each other.
func (b *block) class() int {
	if b.count < 0 {
		return -b.plan.number
	}
	return b.plan.number
}

type visit struct {
	start unsafe.Pointer
	plan  *plan
	count int
}

// graph lists the blocks that some values reach.
type graph struct {
	policy *Policy
	blocks []block
	seen   map[visit]bool
}

func (g *graph) reset() {
	clear(g.blocks[:cap(g.blocks)])
	clear(g.seen)
	g.blocks = g.blocks[:0]
}

// first reports whether a visit is the first of its kind.
func (g *graph) first(v visit) bool {
	if g.seen == nil {
		g.seen = map[visit]bool{}
	}
	before := len(g.seen)
	g.seen[v] = true
	return len(g.seen) > before
}

// add lists a run of values, and all that it reaches.
func (g *graph) add(start unsafe.Pointer, p *plan, count int) {
	if start == nil || count == 0 || p.size == 0 || p.reaches && !g.first(visit{start, p, count}) {
		return
	}
	g.blocks = append(g.blocks, block{start: start, plan: p, count: count, room: count})
	for i := 0; p.reaches && i < count; i++ {
		g.follow(unsafe.Add(start, uintptr(i)*p.size), p)
	}
}

// follow lists all that one value reaches.
func (g *graph) follow(value unsafe.Pointer, p *plan) {
	for i := range p.parts {
		part := &p.parts[i]
		switch at := unsafe.Add(value, part.offset); part.form {
		case pointer:
			g.add(*(*unsafe.Pointer)(at), part.target, 1)
		case slice:
			g.add((*header)(at).data, part.target, (*header)(at).capacity)
		case table:
			g.addMap(valueAt(part.typ, at), part)
		case boxed:
			if held := valueAt(part.typ, at).Elem(); held.IsValid() {
				g.follow(addressable(held).Addr().UnsafePointer(), g.policy.planOf(held.Type()))
			}
		}
	}
}

func (g *graph) addMap(m reflect.Value, part *part) {
	if m.IsNil() || !g.first(visit{m.UnsafePointer(), part.target, -1}) {
		return
	}
	g.blocks = append(g.blocks, block{start: m.UnsafePointer(), plan: part.target, count: -1, room: m.Len()})
	if !part.entry.reaches || m.Len() == 0 {
		return
	}
	value := reflect.New(part.entry.typ)
	for each := m.MapRange(); each.Next(); {
		value.Elem().SetIterValue(each)
		g.follow(value.UnsafePointer(), part.entry)
	}
}

// sortByAddress puts a block before those that it contains.
func (g *graph) sortByAddress() {
	slices.SortFunc(g.blocks, func(a, b block) int {
		return cmp.Or(cmp.Compare(uintptr(a.start), uintptr(b.start)), cmp.Compare(b.end(), a.end()),
			cmp.Compare(b.plan.size, a.plan.size), cmp.Compare(a.plan.number, b.plan.number))
	})
}

// merge leaves blocks that do not overlap, in the order of their addresses.
func (g *graph) merge() {
	g.sortByAddress()
	apart := g.blocks[:0]
	for _, b := range g.blocks {
		if len(apart) == 0 || uintptr(b.start) >= apart[len(apart)-1].end() {
			apart = append(apart, b)
		} else if last := &apart[len(apart)-1]; b.end() > last.end() {
			if b.plan != last.plan {
				panic("mirror: a " + b.plan.typ.String() + " overlaps a " + last.plan.typ.String())
			}
			last.count += int((b.end() - last.end()) / b.plan.size)
			last.room = last.count
		}
	}
	g.blocks = apart
}

// find returns the block that has a place. The blocks must be in the order of their addresses.
func (g *graph) find(p unsafe.Pointer) *block {
	return &g.blocks[sort.Search(len(g.blocks), func(i int) bool { return uintptr(g.blocks[i].start) > uintptr(p) })-1]
}

// whole returns the block that is one pinned value.
func (g *graph) whole(p unsafe.Pointer, typ reflect.Type) *block {
	b := g.find(p)
	if b.start != p || b.count != 1 || b.plan.typ != typ {
		panic("mirror: a pinned " + typ.String() + " is part of a " + b.plan.typ.String())
	}
	return b
}

// Overlap returns the type of some memory that both values reach, or nil. A copy into either
// would then write to what the other reads.
func Overlap[T any](policy *Policy, a, b *T) reflect.Type {
	graphs := [2]graph{{policy: policy}, {policy: policy}}
	for i, root := range [...]*T{a, b} {
		graphs[i].add(unsafe.Pointer(root), policy.planOf(reflect.TypeFor[T]()), 1)
		graphs[i].merge()
	}
	both := graph{blocks: append(graphs[0].blocks, graphs[1].blocks...)}
	both.sortByAddress()
	for i := 1; i < len(both.blocks); i++ {
		if uintptr(both.blocks[i].start) < both.blocks[i-1].end() {
			return both.blocks[i].plan.typ
		}
	}
	return nil
}
