package stream

import "sync"

const (
	// eventOverhead is charged for each event's place in the queue, with its slack.
	eventOverhead = 64
	// batchEvents and batchBytes bound what a client takes at once, and so the time
	// that it holds the lock and the memory that it can pin.
	batchEvents = 256
	batchBytes  = 64 << 10
)

// entry is an event as a client with no [View] gets it.
type entry struct {
	text string
	// translations are in the order of their changes.
	translations []translation
}

func (e entry) size() int {
	size := len(e.text)
	for _, t := range e.translations {
		size += len(t.text) + eventOverhead
	}
	return size
}

// ring holds the newest events, numbered from 1, within a budget of bytes. It has one
// writer. Its lock is never held across I/O or encoding.
type ring struct {
	budget, maxClients int

	mu     sync.Mutex
	events []entry
	last   uint64 // the number of the newest event, kept or not
	bytes  int
	// grown, if a client has asked for it, is closed by the next add.
	grown chan struct{}
	// clients counts the open streams of each caller that has any.
	clients map[string]int
	// linger is how many more bytes to record after the last client has left. Once
	// the ring has turned over, no ID that a client holds could be resumed.
	linger int
	// always says that events are recorded with no client at all.
	always bool
}

// wanted reports whether an event would be kept now.
func (r *ring) wanted() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.recording()
}

// recording needs the lock.
func (r *ring) recording() bool { return r.always || len(r.clients) > 0 || r.linger > 0 }

// visit is a client that joins and leaves at once. It returns the newest event's number.
func (r *ring) visit() (last uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.linger = r.budget
	return r.last
}

// recordAlways returns the newest event's number.
func (r *ring) recordAlways() (last uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.always = true
	return r.last
}

// reserve returns the next event's number. If the event is wanted, add must follow.
// If not, it is counted as lost, so that no client resumes across the gap.
func (r *ring) reserve() (seq uint64, wanted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.recording() {
		return r.last + 1, true
	}
	r.last++
	r.events, r.bytes = nil, 0
	return r.last, false
}

// add appends an event and drops the oldest over the budget, but never the new one.
func (r *ring) add(event entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.last++
	r.events = append(r.events, event)
	r.bytes += event.size() + eventOverhead
	r.linger = max(0, r.linger-event.size()-eventOverhead)
	for r.bytes > r.budget && len(r.events) > 1 {
		r.bytes -= r.events[0].size() + eventOverhead
		r.events[0] = entry{}
		r.events = r.events[1:]
	}
	if r.grown != nil {
		close(r.grown)
		r.grown = nil
	}
}

// join admits a client if its caller has room, and returns the newest event's number.
func (r *ring) join(caller string) (last uint64, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.clients[caller] >= r.maxClients {
		return 0, false
	}
	r.clients[caller]++
	return r.last, true
}

func (r *ring) leave(caller string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.clients[caller]--; r.clients[caller] == 0 {
		delete(r.clients, caller)
	}
	r.linger = r.budget
}

// batch is what a client has yet to read.
type batch struct {
	events []entry
	// next is the client's position after it.
	next uint64
	// lost says that events were dropped unread; next is then the newest.
	lost bool
	// grown is set if there is nothing to read, and is closed when there is.
	grown <-chan struct{}
}

// after returns the first events after seq, which must not be in the future, as far as buf has room.
func (r *ring) after(seq uint64, buf []entry) batch {
	r.mu.Lock()
	defer r.mu.Unlock()
	behind := r.last - seq
	if behind > uint64(len(r.events)) {
		return batch{next: r.last, lost: true}
	}
	if behind == 0 {
		if r.grown == nil {
			r.grown = make(chan struct{})
		}
		return batch{next: seq, grown: r.grown}
	}
	buf, size := buf[:0], 0
	for _, event := range r.events[len(r.events)-int(behind):] {
		buf = append(buf, event)
		if size += len(event.text); size >= batchBytes || len(buf) == cap(buf) {
			break
		}
	}
	return batch{events: buf, next: seq + uint64(len(buf))}
}
