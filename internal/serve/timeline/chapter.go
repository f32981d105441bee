package timeline

import (
	"sync/atomic"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/sim"
	"github.com/cadastre-sim/cadastre/sparse/mapper"
)

// Upper estimates for 64 bits, of an order's field with the slack of its slice, and
// of a key that has a leaf of the map to itself.
const (
	fieldBytes = 2 * 16
	keyBytes   = 512
)

// history is all since one Start. Keys count from its origin, as a save may begin at
// any tick, while the calendar ends long before a key would overflow.
type history struct {
	origin      int64
	first, last atomic.Int64
	chapters    mapper.Map[*chapter]
}

func (h *history) key(tick int64) int32 { return int32(tick - h.origin) }

// chapter can replay its ticks by itself, and loses nothing that this needs. So a
// reader may finish with one that the history has dropped.
type chapter struct {
	set   *defs.Set
	first *frame
	// frames are the further snapshots, each from before the commands of its tick.
	frames   mapper.Map[*frame]
	commands mapper.Map[[]sim.Order]
	logBytes atomic.Int64
}

func (c *chapter) key(tick int64) int32 { return int32(tick - c.first.tick) }

// log adds a command, and returns the size of them all. Appending in place is safe,
// as there is one writer and a reader stays within the length that it loaded.
func (c *chapter) log(tick int64, o sim.Order) int64 {
	orders := c.ordersAt(tick)
	c.commands.Store(c.key(tick), append(orders, o))
	size := 0
	for _, field := range verbs.Fields {
		size += fieldBytes + len(*field.In((*verbs.Order)(&o)))
	}
	if len(orders) == 0 {
		size += keyBytes
	}
	return c.logBytes.Add(int64(size))
}

func (c *chapter) ordersAt(tick int64) []sim.Order {
	orders, _ := c.commands.Load(c.key(tick))
	return orders
}

// nearest returns the latest snapshot that is not after tick.
func (c *chapter) nearest(tick int64) *frame {
	if _, f, ok := c.frames.Floor(c.key(tick)); ok {
		return f
	}
	return c.first
}

// file packs a further snapshot and keeps it. One that cannot be packed is let go,
// which costs only speed.
func (c *chapter) file(f *frame) {
	if f.pack() {
		c.frames.LoadOrStore(c.key(f.tick), f)
	}
}

// essentialBytes is the size of what cannot be thinned.
func (c *chapter) essentialBytes() int64 { return c.first.bytes() + c.logBytes.Load() }
