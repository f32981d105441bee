// Package stream tells clients what changed in a world, as server-sent events or in pages.
//
// The world's goroutine encodes each event once and adds it to a ring. A client is
// only a position in that ring, read by its own request's goroutine, so the world
// never waits for one and the cost of a tick does not depend on how many there are.
// A client whose position has left the ring gets a resync event and goes on from the
// newest.
package stream

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	// ringBytes is how much of the recent past a client can catch up on.
	ringBytes = 16 << 20
	// maxChanges bounds one event, to about half the ring at 120 bytes a change.
	maxChanges = 1 << 16
	// heartbeat is well under the minute after which proxies tend to cut a quiet connection.
	heartbeat = 15 * time.Second
	// patience is how long a client may take over one chunk before it is dropped.
	patience = 10 * time.Second
)

// The reasons for a resync event that the hub finds by itself.
const (
	reasonSlow      = "slow"
	reasonExpired   = "expired"
	reasonUnknownID = "unknown_id"
	reasonOverflow  = "overflow"
	reasonLate      = "late"
)

// Reasons lists those of the resync events that a hub sends by itself.
func Reasons() []string {
	return []string{reasonSlow, reasonExpired, reasonUnknownID, reasonOverflow, reasonLate}
}

// Hub is the stream of one served game. Only the goroutine that owns the world may
// call Observe, Flush, Resync and Notify, none of which waits for a client.
type Hub struct {
	// run starts every event ID, which tells this hub's IDs from any other's.
	run string
	// origin, if not "", is the ID after which a poll with none starts.
	origin              string
	ring                ring
	languages           languages
	heartbeat, patience time.Duration
	open                context.Context
	close               context.CancelFunc

	// These belong to the world's goroutine. The changes since the last event are encoded
	// if anyone listened at the first of them, and otherwise unheard.
	count        int
	listened     bool
	encoded      []byte
	translations []translation
	unheard      []sim.Change
	scratch      []byte
}

// NewHub returns a hub that serves at most maxClients of each caller at once.
func NewHub(maxClients int) *Hub {
	h := &Hub{
		run:       rand.Text()[:10],
		ring:      ring{budget: ringBytes, maxClients: maxClients, clients: map[string]int{}},
		languages: languages{clients: map[string]int{}},
		heartbeat: heartbeat,
		patience:  patience,
	}
	h.open, h.close = context.WithCancel(context.Background())
	return h
}

// Observe keeps a change of w for the next Flush. It is encoded at once, so that news
// reads as things stood and an entity still has its ID. With no client it is only kept,
// since one may arrive in the middle of the tick.
func (h *Hub) Observe(w *sim.World, c sim.Change) {
	if h.count++; h.count == 1 {
		h.listened = h.ring.wanted()
	}
	switch {
	case h.count > maxChanges:
	case h.listened:
		h.encode(w, &c, h.count-1)
	default:
		h.unheard = append(h.unheard, c)
	}
}

// encode adds the change at an index of its event.
func (h *Hub) encode(w *sim.World, c *sim.Change, index int) {
	h.encoded = appendChange(h.encoded, w, c)
	if c.Kind == sim.News || c.Kind == sim.Spawned || c.Kind == sim.NameChanged {
		h.translate(w, *c, index)
	}
}

func (h *Hub) translate(w *sim.World, c sim.Change, index int) {
	for language, set := range h.languages.of(w.Set()) {
		// This fails only for another world's set.
		_ = private.Of(w).ReadIn(set, func() error {
			h.translations = append(h.translations, translation{index, language, string(appendChange(nil, w, &c))})
			return nil
		})
	}
}

func (h *Hub) forget() {
	h.count, h.encoded, h.unheard, h.translations = 0, h.encoded[:0], h.unheard[:0], nil
}

// Flush sends the changes observed in w since the last Flush or Resync as one tick
// event, or sends resync if they are too many. While no client could receive or
// resume the event, it encodes and allocates nothing.
func (h *Hub) Flush(w *sim.World) {
	if h.count > maxChanges {
		h.Resync(reasonOverflow)
		return
	}
	if len(h.unheard) > 0 && w.Set().Entities.Len() > 0 {
		h.Resync(reasonLate) // The entities in them may be gone, and with them their IDs.
		return
	}
	if seq, wanted := h.ring.reserve(); wanted {
		for i := range h.unheard {
			h.encode(w, &h.unheard[i], i)
		}
		h.publish(appendTick(h.begin(seq, "tick"), w, h.encoded), h.translations...)
	}
	h.forget()
}

// Resync tells clients to read the state afresh, and forgets unflushed changes.
func (h *Hub) Resync(reason string) {
	h.forget()
	if seq, wanted := h.ring.reserve(); wanted {
		h.publish(appendReason(h.begin(seq, "resync"), reason))
	}
}

// Notify tells clients that the speed, the pause or the diagnostics changed.
func (h *Hub) Notify() {
	if seq, wanted := h.ring.reserve(); wanted {
		h.publish(append(h.begin(seq, "status"), "{}"...))
	}
}

// Close ends every stream, even one stuck in a write, and refuses new ones. It may be
// called from any goroutine, and more than once.
func (h *Hub) Close() { h.close() }

func (h *Hub) begin(seq uint64, name string) []byte {
	return appendHead(h.scratch[:0], h.run, seq, name)
}

func (h *Hub) publish(event []byte, translations ...translation) {
	h.scratch = append(event, endOfEvent...) //nolint:gocritic // event is the scratch buffer, perhaps grown
	h.ring.add(entry{string(h.scratch), translations})
}
