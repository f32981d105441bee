package stream

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// farewell is how long a write may still take once the hub is closed.
const farewell = 250 * time.Millisecond

// Handler streams events until the client leaves, stops reading or the hub closes.
// By the time that the client has the headers, it is sure to get every later event
// or a resync. With a Last-Event-ID header, or else a last_event_id parameter, it
// first gets those after that one.
//
// Its clients count against the limit of caller, and of no other. Middleware that
// wraps the writer must have an Unwrap method, for flushing and deadlines.
func (h *Hub) Handler(caller string, view View) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { h.serve(w, r, caller, view) })
}

func (h *Hub) serve(w http.ResponseWriter, r *http.Request, caller string, view View) {
	if h.open.Err() != nil {
		refuse(w, http.StatusServiceUnavailable, "the server is stopping")
		return
	}
	newest, ok := h.ring.join(caller)
	if !ok {
		w.Header().Set("Retry-After", "5")
		refuse(w, http.StatusTooManyRequests,
			fmt.Sprintf("at most %d streams may be open at once for one token; close one and try again", h.ring.maxClients))
		return
	}
	defer h.ring.leave(caller)
	if view.Language != "" {
		if !h.languages.join(view.Language) {
			refuse(w, http.StatusTooManyRequests, errLanguages.Error())
			return
		}
		defer h.languages.leave(view.Language)
	}

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return
	}
	c := client{hub: h, w: w, control: http.NewResponseController(w), seq: newest, sieve: view.sieve()}
	defer c.interruptOnClose()()
	if c.greet(cmp.Or(r.Header.Get("Last-Event-ID"), r.URL.Query().Get("last_event_id"))) == nil {
		c.follow(r.Context())
	}
}

// client is one open stream.
type client struct {
	hub     *Hub
	w       io.Writer
	control *http.ResponseController
	sieve   sieve
	seq     uint64 // the last event that it was sent
}

// greet moves the client back to where it left off, and sends the headers.
func (c *client) greet(lastID string) error {
	if lastID != "" {
		seq, known := c.hub.numberOf(lastID, c.seq)
		if !known {
			return c.resync(reasonUnknownID)
		}
		if c.hub.ring.after(seq, nil).lost {
			return c.resync(reasonExpired)
		}
		c.seq = seq
	}
	// An ID with no data is no event, but lets a client resume before it has had one.
	return c.send(string(appendID(nil, c.hub.run, c.seq)) + endOfEvent)
}

// numberOf reads an ID, and reports whether this hub has given it.
func (h *Hub) numberOf(id string, newest uint64) (seq uint64, known bool) {
	number, ours := strings.CutPrefix(id, h.run+"-")
	seq, err := strconv.ParseUint(number, 10, 64)
	return seq, ours && err == nil && seq <= newest
}

func (c *client) follow(ctx context.Context) {
	beat := time.NewTicker(c.hub.heartbeat)
	defer beat.Stop()
	buf, texts := make([]entry, batchEvents), make([]string, batchEvents)
	for closed := false; !closed; {
		// One more batch goes out after Close, so a client that keeps up misses nothing.
		closed = c.hub.open.Err() != nil
		b := c.hub.ring.after(c.seq, buf)
		c.seq = b.next
		var err error
		switch {
		case b.lost:
			err = c.resync(reasonSlow)
		case len(b.events) > 0:
			for i, event := range b.events {
				texts[i] = c.sieve.pass(event)
			}
			err = c.send(texts[:len(b.events)]...)
			clear(texts)
			clear(b.events)
		default:
			select {
			case <-b.grown:
			case <-c.hub.open.Done():
			case <-ctx.Done():
			case <-beat.C:
				err = c.send(": alive" + endOfEvent)
			}
		}
		if err != nil || ctx.Err() != nil {
			return
		}
	}
}

func (c *client) resync(reason string) error {
	return c.send(string(appendReason(appendHead(nil, c.hub.run, c.seq, "resync"), reason)) + endOfEvent)
}

// send writes and flushes. The deadline is renewed for each chunk, so that a large
// event does not drop a client that is reading steadily.
func (c *client) send(events ...string) error {
	allowed := 0
	for _, event := range events {
		for event != "" {
			if allowed == 0 {
				c.renewDeadline()
				allowed = batchBytes
			}
			n, err := io.WriteString(c.w, event[:min(len(event), allowed)])
			if err != nil {
				return err
			}
			event, allowed = event[n:], allowed-n
		}
	}
	if err := c.control.Flush(); err != nil {
		return err
	}
	c.setDeadline(time.Time{})
	return nil
}

func (c *client) renewDeadline() {
	c.setDeadline(time.Now().Add(c.hub.patience))
	// Checked afterwards, or this could undo the deadline of interruptOnClose.
	if c.hub.open.Err() != nil {
		c.setDeadline(time.Now().Add(farewell))
	}
}

// setDeadline can fail only on a writer that has no deadlines, or whose next write fails.
func (c *client) setDeadline(t time.Time) { _ = c.control.SetWriteDeadline(t) }

// interruptOnClose makes Close cut short a write in progress, until stop is called.
func (c *client) interruptOnClose() (stop func()) {
	done := make(chan struct{})
	cancel := context.AfterFunc(c.hub.open, func() {
		defer close(done)
		c.setDeadline(time.Now().Add(farewell))
	})
	return func() {
		if !cancel() {
			<-done
		}
		c.renewDeadline() // for the end of the response, which net/http writes
	}
}

func refuse(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(struct {
		Title  string `json:"title"`
		Status int    `json:"status"`
		Detail string `json:"detail"`
	}{http.StatusText(status), status, detail})
}
