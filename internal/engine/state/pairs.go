package state

import "math/bits"

// Slot is the place of a pair's data, from 1. It stays the same while the pair exists.
type Slot = uint32

// Pairs is the sibling of sparse.Store for keys of 32 bits: it gives each pair of holder
// and key a slot, in columns that the caller keeps. Nothing in it grows with the number
// of possible keys. The zero Pairs is empty, and has no room.
//
// A holder's keys are a sorted block in one arena, after a cell that has the holder and
// the block's size. A block that outgrows its place moves to the top, and an arena that
// runs out is compacted in place. Three cells for each pair are enough for any
// arrangement, and leave so much free after compacting that adding takes amortised
// constant time, beside sliding the holder's later keys along.
type Pairs struct {
	blocks []block
	keys   []Row
	slots  []Slot
	top    uint32
	// Holder and Key are by slot. The Key of a free slot is the next free one.
	Holder, Key []Row
	free, made  Slot
	used        int
}

type block struct {
	start, length uint32
	// low has a bit for each of the keys below lowKeys, so that those need no search.
	low uint64
}

const lowKeys = 64

// Reserve makes room for the holders below a number, and for capacity pairs in all.
func (p *Pairs) Reserve(holders, capacity int) {
	const spare = 16
	p.blocks = Lengthen(p.blocks, holders)
	p.Holder, p.Key = Lengthen(p.Holder, capacity+1), Lengthen(p.Key, capacity+1)
	p.keys, p.slots = Lengthen(p.keys, 3*capacity+spare), Lengthen(p.slots, 3*capacity+spare)
}

// Len returns the number of pairs.
func (p *Pairs) Len() int { return p.used }

// Cap returns how many pairs fit. Slots are at most that.
func (p *Pairs) Cap() int { return max(0, len(p.Key)-1) }

// Keys returns a holder's keys in ascending order, and their slots. Both are good until
// the next Add or Remove.
func (p *Pairs) Keys(h Row) ([]Row, []Slot) {
	if int(h) >= len(p.blocks) {
		return nil, nil
	}
	b := p.blocks[h]
	end := b.start + b.length
	return p.keys[b.start:end:end], p.slots[b.start:end:end]
}

// Slots is the second half of Keys.
func (p *Pairs) Slots(h Row) []Slot {
	if int(h) >= len(p.blocks) {
		return nil
	}
	b := &p.blocks[h]
	return p.slots[b.start : b.start+b.length]
}

// Find returns the slot of a pair, or 0.
func (p *Pairs) Find(h, key Row) Slot {
	if int(h) >= len(p.blocks) {
		return 0
	}
	if key < lowKeys {
		return p.findLow(h, key)
	}
	keys, slots := p.Keys(h)
	if len(keys) == 0 {
		return 0
	}
	// Where a holder has a run of keys, such as all of a kind, no search is needed.
	if i := uint(key - keys[0]); i < uint(len(keys)) && keys[i] == key {
		return slots[i]
	}
	if i := position(keys, key); i < len(keys) && keys[i] == key {
		return slots[i]
	}
	return 0
}

func (p *Pairs) findLow(h, key Row) Slot {
	b := &p.blocks[h]
	if upTo := b.low << (^key % lowKeys); int64(upTo) < 0 {
		return p.slots[int(b.start)+bits.OnesCount64(upTo)-1]
	}
	return 0
}

// position returns the index of the first key that is not below key.
func position(keys []Row, key Row) int {
	const short = 8
	lo, hi := 0, len(keys)
	for hi-lo > short {
		if mid := (lo + hi) / 2; keys[mid] < key {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	for lo < hi && keys[lo] < key {
		lo++
	}
	return lo
}

// Add adds a pair that is absent, for a holder that is not 0. There must be room.
func (p *Pairs) Add(h, key Row) Slot {
	slot := p.free
	if p.free = Slot(p.Key[slot]); slot == 0 {
		p.made++
		slot = p.made
	}
	p.Holder[slot], p.Key[slot] = h, key
	p.used++
	b := &p.blocks[h]
	if b.length == 0 || b.length == p.slots[b.start-1] {
		p.move(h, b.length+b.length/2+1)
	}
	b.length++
	b.low |= 1 << key
	keys, slots := p.Keys(h)
	i := position(keys[:len(keys)-1], key)
	copy(keys[i+1:], keys[i:])
	copy(slots[i+1:], slots[i:])
	keys[i], slots[i] = key, slot
	return slot
}

// Remove removes the pair in a slot.
func (p *Pairs) Remove(slot Slot) {
	h := p.Holder[slot]
	keys, slots := p.Keys(h)
	i := position(keys, p.Key[slot])
	copy(keys[i:], keys[i+1:])
	copy(slots[i:], slots[i+1:])
	b := &p.blocks[h]
	b.low &^= 1 << p.Key[slot]
	if b.length--; b.length == 0 {
		p.keys[b.start-1] = 0
	}
	p.Holder[slot], p.Key[slot], p.free = 0, Row(p.free), slot
	p.used--
}

// move gives a holder a block of that size at the top.
func (p *Pairs) move(h Row, size uint32) {
	if int(p.top+1+size) > len(p.keys) {
		p.compact()
	}
	b := &p.blocks[h]
	if b.length > 0 {
		// One that is at the top already grows where it is.
		if p.keys[b.start-1] = 0; b.start+b.length == p.top {
			p.top = b.start - 1
		}
	}
	p.place(h, size)
}

// place copies a holder's block to the top.
func (p *Pairs) place(h Row, size uint32) {
	keys, slots := p.Keys(h)
	start := p.top + 1
	copy(p.keys[start:], keys)
	copy(p.slots[start:], slots)
	p.keys[p.top], p.slots[p.top] = h, size
	p.blocks[h].start, p.top = start, start+size
}

func (p *Pairs) compact() {
	end := p.top
	p.top = 0
	for at := uint32(0); at < end; {
		h, size := p.keys[at], p.slots[at]
		if at += 1 + size; h != 0 {
			p.place(h, p.blocks[h].length)
		}
	}
}
