package state

import "cmp"

// Chains sorts items into unordered lists, one for each target, so that a reference
// can be followed backward. Linking and unlinking take constant time. Items and targets
// count from 1, and an item is in one list at most. The zero Chains has empty lists.
type Chains struct {
	heads []chainHead
	links []chainLink
	items int
}

type chainHead struct{ first, count uint32 }

// The prev of a list's first item is its last, so that new items go at the end, and a
// list is mostly in the order in which they were made.
type chainLink struct{ next, prev uint32 }

// Reserve makes room for the items and the targets below those numbers.
func (c *Chains) Reserve(items, targets int) {
	c.links, c.heads = Lengthen(c.links, items), Lengthen(c.heads, targets)
}

// InUse reports whether Reserve has been called.
func (c *Chains) InUse() bool { return c.heads != nil }

// Link puts an item in a target's list, unless the target is 0.
func (c *Chains) Link(item, target uint32) {
	if target != 0 {
		c.link(item, target)
	}
}

func (c *Chains) link(item, target uint32) {
	head := &c.heads[target]
	c.items++
	if head.count++; head.first == 0 {
		head.first, c.links[item] = item, chainLink{0, item}
		return
	}
	last := c.links[head.first].prev
	c.links[item] = chainLink{0, last}
	c.links[last].next, c.links[head.first].prev = item, item
}

// Unlink takes an item out of the list of its target, unless that is 0.
func (c *Chains) Unlink(item, target uint32) {
	if target != 0 {
		c.unlink(item, target)
	}
}

func (c *Chains) unlink(item, target uint32) {
	head, link := &c.heads[target], c.links[item]
	c.items--
	if head.count--; head.first == item {
		head.first = link.next
	} else {
		c.links[link.prev].next = link.next
	}
	if after := cmp.Or(link.next, head.first); after != 0 {
		c.links[after].prev = link.prev
	}
}

// Clear empties a target's list.
func (c *Chains) Clear(target uint32) {
	c.items -= int(c.heads[target].count)
	c.heads[target] = chainHead{}
}

// Len returns the number of items in all the lists.
func (c *Chains) Len() int { return c.items }

// First returns the first item of a target's list, or 0.
func (c *Chains) First(target uint32) uint32 {
	if int(target) >= len(c.heads) {
		return 0
	}
	return c.heads[target].first
}

// Next returns the item after one, or 0.
func (c *Chains) Next(item uint32) uint32 { return c.links[item].next }

// Count returns the length of a target's list.
func (c *Chains) Count(target uint32) int {
	if int(target) >= len(c.heads) {
		return 0
	}
	return int(c.heads[target].count)
}

// Append appends a target's items, which are rows.
func (c *Chains) Append(rows []Row, target Row) []Row {
	for item := c.First(uint32(target)); item != 0; item = c.links[item].next {
		rows = append(rows, Row(item))
	}
	return rows
}
