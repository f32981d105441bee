package timeline

import "slices"

// delivery is a further snapshot on its way to a chapter.
type delivery struct {
	chapter *chapter
	frame   *frame
}

func (t *Timeline) wakeKeeper() {
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// keep is the keeper: the one goroutine that deletes from a history.
func (t *Timeline) keep() {
	for {
		select {
		case <-t.wake:
			t.tidy()
		case <-t.closed:
			return
		}
	}
}

// tidy packs what waits, and then restores the budget.
func (t *Timeline) tidy() {
	if d := t.unpacked.Load(); d != nil {
		d.chapter.file(d.frame)
		t.unpacked.Store(nil)
	}
	h := t.history.Load()
	if h == nil {
		return
	}
	var chapters []*chapter
	for _, c := range h.chapters.All() {
		chapters = append(chapters, c)
	}
	chapters, essential := t.forget(h, chapters)
	t.thin(chapters, h.last.Load(), t.budget-essential)
	t.cursors.keepOnly(chapters)
}

// forget packs the newest chapters that fit, and drops the rest. It returns those
// that are left, and their essential bytes.
func (t *Timeline) forget(h *history, chapters []*chapter) (kept []*chapter, essential int64) {
	for i, c := range slices.Backward(chapters) {
		c.first.pack()
		size := c.essentialBytes()
		if len(kept) > 0 && (len(kept) == maxChapters || essential+size > t.budget/2) {
			h.first.Store(kept[0].first.tick)
			for _, old := range chapters[:i+1] {
				h.chapters.LoadAndDelete(h.key(old.first.tick))
			}
			break
		}
		kept, essential = chapters[i:], essential+size
	}
	return kept, essential
}

// thin deletes further snapshots until they fit in room.
func (t *Timeline) thin(chapters []*chapter, last, room int64) {
	var row []delivery
	for _, c := range chapters {
		row = append(row, delivery{c, c.first})
		for _, f := range c.frames.All() {
			row = append(row, delivery{c, f})
			room -= f.bytes()
		}
	}
	for further := len(row) - len(chapters); further > maxSnapshots || room < 0 && further > 0; further-- {
		i := t.leastMissed(row, last)
		c, f := row[i].chapter, row[i].frame
		c.frames.LoadAndDelete(c.key(f.tick))
		room += f.bytes()
		row = slices.Delete(row, i, i+1)
	}
}

// leastMissed returns the further snapshot whose loss leaves the smallest gap for its age.
func (t *Timeline) leastMissed(row []delivery, last int64) int {
	best, bestGap, bestAge := -1, int64(0), int64(0)
	for i, d := range row {
		if d.frame == d.chapter.first {
			continue
		}
		next := max(last, d.frame.tick)
		if i+1 < len(row) {
			next = row[i+1].frame.tick
		}
		gap, age := next-row[i-1].frame.tick, max(last-d.frame.made, 0)+t.interval
		if best < 0 || gap*bestAge < bestGap*age {
			best, bestGap, bestAge = i, gap, age
		}
	}
	return best
}
