package geojson

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// The search for segments that lie together halves the plane again and again, and
// compares all pairs only in the small cells that are left. A grid would do for even
// maps, but no one cell size suits both a detailed coast and a border that crosses the
// map. Cuts follow the data instead, and may run parallel to a segment, which parts
// long slanting strips without slicing them.

const (
	// cellSize is the number of pieces that are compared pair by pair.
	cellSize = 24
	// sampleSize is the number of pieces by which a cut is chosen.
	sampleSize = 15
)

// piece is the part of a segment that lies in a cell.
type piece struct {
	from, to point
	segment  int32
}

// outside reports whether p lies wholly to one side of a box.
func (p *piece) outside(low, high point) bool {
	return p.from.x < low.x && p.to.x < low.x || p.from.x > high.x && p.to.x > high.x ||
		p.from.y < low.y && p.to.y < low.y || p.from.y > high.y && p.to.y > high.y
}

// cut is the line of the points p for which p·normal = offset.
type cut struct {
	normal point
	offset float64
}

// reach returns how far beyond the cut the ends of p are.
func (c cut) reach(p *piece) (from, to float64) {
	return p.from.dot(c.normal) - c.offset, p.to.dot(c.normal) - c.offset
}

func (c cut) reversed() cut { return cut{point{-c.normal.x, -c.normal.y}, -c.offset} }

// partition is the state of one search.
type partition struct {
	*survey
	// spare holds a buffer for each depth.
	spare    [][]piece
	dice     uint32
	done     float64
	progress atlas.Progress
}

const searchStep = "finding borders"

// search compares every two segments that come within the tolerance of each other.
func (s *survey) search(progress atlas.Progress) {
	pieces := make([]piece, len(s.segments))
	for i, g := range s.segments {
		pieces[i] = piece{g.from, g.to, int32(i)}
	}
	p := partition{survey: s, progress: progress}
	p.divide(pieces, 0, 1)
	progress(searchStep, len(s.segments), len(s.segments))
}

// divide searches a cell that is a share of the whole work. It overwrites pieces.
func (t *partition) divide(pieces []piece, depth int, share float64) {
	const attempts, reportedDepth = 6, 6
	if depth == reportedDepth {
		t.progress(searchStep, int(t.done*float64(len(t.segments))), len(t.segments))
	}
	province := func(p piece) int32 { return t.segments[p.segment].province }
	if !slices.ContainsFunc(pieces, func(p piece) bool { return province(p) != province(pieces[0]) }) {
		t.done += share
		return
	}
	for try := 0; try < attempts && len(pieces) > cellSize; try++ {
		c := t.choose(pieces)
		near, far := t.count(pieces, c)
		// A cut has to leave fewer pairs than it found, so the search is never worse
		// than comparing them all.
		if n := float64(len(pieces)); float64(near*near)+float64(far*far) > 0.9*n*n {
			continue
		}
		if depth == len(t.spare) {
			t.spare = append(t.spare, nil)
		}
		t.spare[depth] = t.clip(slices.Grow(t.spare[depth][:0], int(near)), pieces, c)
		t.divide(t.spare[depth], depth+1, share/2)
		t.divide(t.clip(pieces[:0], pieces, c.reversed()), depth+1, share/2)
		return
	}
	t.done += share
	for i, p := range pieces {
		low, high := p.from, p.from
		stretchTo(&low, &high, p.to)
		low, high = low.minus(point{t.tolerance, t.tolerance}), high.minus(point{-t.tolerance, -t.tolerance})
		for j := range pieces[:i] {
			if q := &pieces[j]; !q.outside(low, high) {
				t.compare(p.segment, q.segment)
			}
		}
	}
}

// choose returns the cut that parts a sample of the pieces best.
func (t *partition) choose(pieces []piece) (best cut) {
	var sample [sampleSize]piece
	for i := range sample {
		t.dice = t.dice*1664525 + 1013904223
		sample[i] = pieces[uint64(t.dice)*uint64(len(pieces))>>32]
	}
	along := t.segments[sample[0].segment].direction()
	lowest := float64(2*sampleSize*sampleSize + 1)
	for _, normal := range [...]point{{1, 0}, {0, 1}, along.turned(), along} {
		var middles [sampleSize]float64
		for i, p := range sample {
			middles[i] = p.from.toward(p.to, 0.5).dot(normal)
		}
		slices.Sort(middles[:])
		// Between two pieces, since a cut along a border would copy it to both sides.
		c := cut{normal, (middles[sampleSize/2] + middles[sampleSize/2+1]) / 2}
		near, far := t.count(sample[:], c)
		if pairs := near*near + far*far; pairs < lowest {
			best, lowest = c, pairs
		}
	}
	return best
}

// count returns how many pieces each side of a cut would get.
func (t *partition) count(pieces []piece, c cut) (near, far float64) {
	for i := range pieces {
		from, to := c.reach(&pieces[i])
		if from <= t.tolerance || to <= t.tolerance {
			near++
		}
		if from >= -t.tolerance || to >= -t.tolerance {
			far++
		}
	}
	return near, far
}

// clip appends to kept the parts of pieces that are at most the tolerance beyond c.
func (t *partition) clip(kept, pieces []piece, c cut) []piece {
	for _, p := range pieces {
		from, to := c.reach(&p)
		switch {
		case from > t.tolerance && to > t.tolerance:
			continue
		case from > t.tolerance:
			p.from = p.from.toward(p.to, (t.tolerance-from)/(to-from))
		case to > t.tolerance:
			p.to = p.from.toward(p.to, (t.tolerance-from)/(to-from))
		}
		kept = append(kept, p)
	}
	return kept
}
