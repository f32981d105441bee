package timeline

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/cadastre-sim/cadastre/sim"
)

// The package comment explains each of these.
const (
	interval     = 30
	restFactor   = 19
	maxSnapshots = 512
	maxChapters  = 64
	logShare     = 16
	maxReaders   = 2
)

// Timeline is the past of one game. Start and the Note methods belong to the
// goroutine that owns the world, and Start comes first. Any goroutine may call the rest.
type Timeline struct {
	budget   int64
	interval int64
	now      func() time.Time
	history  atomic.Pointer[history]
	cursors  cursors

	// These belong to the world's goroutine.
	live      *sim.World
	chapter   *chapter
	dueTick   int64
	restUntil time.Time

	// unpacked is the further snapshot that the keeper has yet to pack and file.
	unpacked atomic.Pointer[delivery]
	wake     chan struct{}
	closed   chan struct{}
	closing  sync.Once
	keeper   sync.WaitGroup
}

// New returns an empty timeline that keeps within budgetBytes. The caller closes it.
func New(budgetBytes int64) *Timeline {
	t := unkept(budgetBytes)
	t.keeper.Go(t.keep)
	return t
}

// unkept returns a timeline whose keeper is not running.
func unkept(budget int64) *Timeline {
	return &Timeline{
		budget: budget, interval: interval, now: time.Now,
		cursors: cursors{turns: make(chan struct{}, maxReaders)},
		wake:    make(chan struct{}, 1), closed: make(chan struct{}),
	}
}

// Start forgets the past, and begins a history at the present state of w.
func (t *Timeline) Start(w *sim.World) {
	h := &history{origin: w.Ticks()}
	h.first.Store(h.origin)
	t.openChapter(h, w)
	t.history.Store(h)
	t.wakeKeeper()
}

// NoteReload says that w, which has other rules, takes over from the world so far.
// The present tick reads as w has it, and earlier ones keep their own rules.
func (t *Timeline) NoteReload(w *sim.World) {
	t.openChapter(t.history.Load(), w)
	t.wakeKeeper()
}

// NoteTick follows each [sim.World.Tick], also one that failed, before any command.
func (t *Timeline) NoteTick(w *sim.World) {
	h, tick := t.history.Load(), w.Ticks()
	if h.last.Swap(tick) == tick || tick < t.dueTick {
		return
	}
	if t.unpacked.Load() == nil && !t.now().Before(t.restUntil) {
		t.unpacked.Store(&delivery{t.chapter, t.copyWorld(w)})
		t.wakeKeeper()
	}
}

// NoteCommand follows each [sim.World.Apply] that was not refused, also one that
// halted the world. Tick is the world's [sim.World.Ticks].
func (t *Timeline) NoteCommand(tick int64, o sim.Order) {
	if t.chapter.log(tick, o) > t.budget/logShare {
		t.openChapter(t.history.Load(), t.live)
	}
	t.wakeKeeper()
}

// Range returns the first and the last tick that can be read: 0 and -1 before Start.
func (t *Timeline) Range() (first, last int64) {
	h := t.history.Load()
	if h == nil {
		return 0, -1
	}
	return h.first.Load(), h.last.Load()
}

// Bytes returns the memory that counts against the budget.
func (t *Timeline) Bytes() (total int64) {
	if h := t.history.Load(); h != nil {
		for _, c := range h.chapters.All() {
			total += c.essentialBytes()
			for _, f := range c.frames.All() {
				total += f.bytes()
			}
		}
	}
	return total
}

// Close ends the timeline's goroutine and its worlds, and makes reads fail with [ErrClosed].
func (t *Timeline) Close() {
	t.closing.Do(func() { close(t.closed) })
	t.keeper.Wait()
	t.cursors.close()
}

// openChapter replaces a chapter that began on the same tick, since no tick reads
// from that one any more.
func (t *Timeline) openChapter(h *history, w *sim.World) {
	t.live, t.chapter = w, &chapter{set: w.Set(), first: t.copyWorld(w)}
	h.chapters.Store(h.key(w.Ticks()), t.chapter)
	h.last.Store(w.Ticks())
}

// copyWorld takes a snapshot, and sets the time of the next.
func (t *Timeline) copyWorld(w *sim.World) *frame {
	began := t.now()
	f := newFrame(w, w.Ticks())
	ended := t.now()
	t.dueTick, t.restUntil = w.Ticks()+t.interval, ended.Add(restFactor*ended.Sub(began))
	return f
}
