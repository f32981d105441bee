package paradox

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
)

// budget bounds all outlines together, and with them the neighbours, so that a
// picture of noise is refused before it fills memory.
type budget struct{ rings, points int }

var maxOutlines = budget{rings: 1_000_000, points: 16_000_000}

// headings are east, south, west and north, so the next one is a right turn. Each
// has its step, and the offset from a corner to the pixel ahead on the right.
// The pixel ahead on the left is the one ahead on the right after a left turn.
var headings = [4]struct{ dx, dy, rightX, rightY int }{
	{1, 0, 0, 0}, {0, 1, -1, 0}, {-1, 0, -1, -1}, {0, -1, 0, -1},
}

const east = 0

// trace gives provinces their shapes, and their neighbours unsorted and with repeats.
// Every ring runs along the top of some pixel, so a scan of top edges finds them all.
func (g *grid) trace(provinces []atlas.Province, limit budget, progress atlas.Progress) error {
	var ring geometry.Ring
	room := limit
	for y := range g.height {
		for x := range g.width {
			cell := g.cell(x, y)
			if cell&traced != 0 || label(cell) == nowhere || label(cell) == g.at(x, y-1) {
				continue
			}
			p := &provinces[cell-1]
			if ring = g.walk(x, y, p, ring[:0], room.points); len(ring) > room.points || room.rings == 0 {
				return fmt.Errorf("the outlines pass the limit of %d rings or %d points at x=%d y=%d; the picture looks like noise or dithering, so paint each province in one flat colour", limit.rings, limit.points, x, y)
			}
			room.rings--
			room.points -= len(ring)
			p.Shape = append(p.Shape, slices.Clone(ring))
		}
		g.report(progress, "tracing outlines", y)
	}
	return nil
}

// walk follows the ring through the top edge of a pixel of p, with p on its right.
// It appends to ring each corner, and each point where the other side changes, and
// stops early once there are more than room. Pixels that meet only at a corner stay apart.
func (g *grid) walk(startX, startY int, p *atlas.Province, ring geometry.Ring, room int) geometry.Ring {
	x, y, heading := startX, startY, east
	inside, outside := g.at(x, y), g.at(x, y-1)
	noted := nowhere
	for {
		if outside != noted && outside != nowhere {
			noted = outside
			// Looking back a few places drops most repeats at a fixed cost.
			if n := int(outside - 1); !slices.Contains(p.Neighbors[max(0, len(p.Neighbors)-8):], n) {
				p.Neighbors = append(p.Neighbors, n)
			}
		}
		if heading == east {
			g.set(x, y, uint32(inside)|traced)
		}
		ahead, left := headings[heading], headings[(heading+3)%4]
		x, y = x+ahead.dx, y+ahead.dy
		onRight, onLeft := g.at(x+ahead.rightX, y+ahead.rightY), g.at(x+left.rightX, y+left.rightY)
		keep := true
		switch {
		case onRight != inside:
			heading, outside = (heading+1)%4, onRight
		case onLeft == inside:
			heading = (heading + 3) % 4
		default:
			keep, outside = onLeft != outside, onLeft
		}
		if keep {
			ring = append(ring, geometry.Point{X: int32(x), Y: int32(y)})
		}
		if len(ring) > room || x == startX && y == startY && heading == east {
			return ring
		}
	}
}
