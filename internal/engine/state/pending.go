package state

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
)

// Expiring is a timed modifier. Every change of its stacks sets its timer again.
// There is room for one on every possible instance, so it is packed in a word.
type Expiring uint64

// These hold any row of a store, and any stacks.
const holderBits, stacksBits = 28, 20

// NewExpiring packs a timed modifier.
func NewExpiring(h Row, id defs.ModifierID, stacks int32) Expiring {
	const _ uint = 1<<stacksBits - 1 - defs.MaxLevel
	return (Expiring(id)<<stacksBits|Expiring(stacks))<<holderBits | Expiring(h)
}

// Holder returns who has it.
func (m Expiring) Holder() Row { return Row(m & (1<<holderBits - 1)) }

// Stacks returns how many stacks it has.
func (m Expiring) Stacks() int32 { return int32(m >> holderBits & (1<<stacksBits - 1)) }

// ID returns which modifier it is.
func (m Expiring) ID() defs.ModifierID { return defs.ModifierID(m >> (holderBits + stacksBits)) }

// Args are the values of a rule's parameters, as scripts hold them. The rest are 0.
type Args [8]int64

// ArgList stores Args by index, in as many cells as the widest rule needs.
type ArgList struct {
	Width int
	cells []int64
}

// Reserve makes room for the indexes below n.
func (l *ArgList) Reserve(n int) { l.cells = Lengthen(l.cells, n*l.Width) }

// Get returns the arguments at an index.
func (l *ArgList) Get(i int) (args Args) {
	copy(args[:], l.cells[i*l.Width:][:l.Width])
	return args
}

// Set stores the arguments at an index.
func (l *ArgList) Set(i int, args *Args) { copy(l.cells[i*l.Width:][:l.Width], args[:]) }

// Pending is an event that waits for its day, or for a player's choice.
type Pending struct {
	// Place is its place in the order in which events were fired.
	Place  uint64
	Holder Ref
	Event  defs.EventID
	// Next is the next choice for the same event and row.
	Next Timer
}

// DelayedEvents is a pool of pending events, with their arguments by timer.
type DelayedEvents struct {
	Pool
	Wheel[Pending]
	Args ArgList
}

// Reserve makes room for capacity events in all.
func (d *DelayedEvents) Reserve(capacity int) {
	d.Wheel.Reserve(capacity)
	d.Args.Reserve(cap(d.entries))
}

// Choices are the events that wait for a player.
type Choices struct {
	DelayedEvents
	// Table is keyed by event and row, and First has the oldest choice of each.
	Table *soa.Keyed[Key]
	First []Timer
	// Waiting has the saved choices that found the same one on offer, oldest first.
	// Each is offered as soon as that is made.
	Waiting map[Key][]WaitingChoice
}

// WaitingChoice is a choice that is not on offer.
type WaitingChoice struct {
	Days int32
	Args Args
}

// Oldest returns the first choice of an event for a row, or 0.
func (c *Choices) Oldest(id defs.EventID, h Row) Timer {
	if c.Table.Len() > 0 {
		if i, ok := c.Table.Index(NewKey(id, h)); ok {
			return c.First[i]
		}
	}
	return 0
}

// Push adds a choice after those of the same event and row. There must be room.
func (c *Choices) Push(due defs.Date, choice Pending, args *Args) {
	t := c.Add(due, choice)
	c.Args.Set(int(t), args)
	last := c.Oldest(choice.Event, choice.Holder.Row())
	if last == 0 {
		i, _ := c.Table.Add(NewKey(choice.Event, choice.Holder.Row()))
		c.First[i] = t
		return
	}
	for c.entries[last].value.Next != 0 {
		last = c.entries[last].value.Next
	}
	c.entries[last].value.Next = t
}

// Has reports whether a timer that was a choice's is one still.
func (c *Choices) Has(t Timer) bool { return c.entries[t].value.Event != 0 }

// Take removes a choice.
func (c *Choices) Take(t Timer) Pending {
	choice := c.Remove(t)
	c.entries[t].value.Event = 0
	key := NewKey(choice.Event, choice.Holder.Row())
	i, _ := c.Table.Index(key)
	link := &c.First[i]
	for *link != t {
		link = &c.entries[*link].value.Next
	}
	if *link = choice.Next; c.First[i] == 0 {
		c.Table.Remove(key)
	}
	return choice
}

// Rolls counts today's rolls, by a key of rule and holder.
type Rolls struct {
	Pool
	Table *soa.Keyed[Key]
	Count []uint32
	// Holder is whose count it is. One that has died since counts for nobody.
	Holder []Ref
}

// Lengthen returns a copy of list with that many items, or list if it has as many.
func Lengthen[T any](list []T, length int) []T {
	if len(list) >= length {
		return list
	}
	longer := make([]T, length)
	copy(longer, list)
	return longer
}
