package layout

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"github.com/cadastre-sim/cadastre/sim"
)

// In a graph, a place is a complex number, and a link is about 1 long.
const (
	// clearance is the least distance between two nodes.
	clearance = 0.62
	// labelled is the most nodes that are kept small, to leave room for names.
	labelled = 150
	// extent bounds the finished map.
	extent = 1 << 24
)

// piece is a connected part of the graph.
type piece struct {
	// members are positions in the world, from 0, and links are indexes into members.
	members []int
	links   [][]int
	places  []complex128
	// corner and size are those of its box on the map.
	corner, size complex128
}

// graph makes every province a node, and sets the pieces in rows, the largest first.
func (m *Map) graph(w *sim.World) {
	radius := 0.29
	if len(m.IDs) <= labelled {
		radius = 0.15
	}
	pieces := split(w)
	var area, widest float64
	for _, p := range pieces {
		p.embed()
		p.separate()
		p.frame()
		area, widest = area+real(p.size)*imag(p.size), max(widest, real(p.size))
	}
	slices.SortStableFunc(pieces, func(a, b *piece) int { return cmp.Compare(len(b.members), len(a.members)) })
	limit := max(widest, math.Sqrt(2*area))
	var x, y, width, height float64
	for _, p := range pieces {
		if x > 0 && x+real(p.size) > limit {
			x, y = 0, height
		}
		p.corner = complex(x, y)
		x += real(p.size)
		width, height = max(width, x), max(height, y+imag(p.size))
	}
	grain := extent / max(width, height, 1)
	for _, p := range pieces {
		for j, i := range p.members {
			m.node(i, times(p.corner+p.places[j], grain), radius*grain)
		}
	}
	m.Width, m.Height = int32(width*grain)+1, int32(height*grain)+1
}

func split(w *sim.World) (pieces []*piece) {
	index := slices.Repeat([]int{-1}, w.ProvinceCount())
	for first := range index {
		if index[first] >= 0 {
			continue
		}
		p := &piece{members: []int{first}}
		index[first] = 0
		for next := 0; next < len(p.members); next++ {
			var links []int
			for _, neighbor := range w.Province(sim.ProvinceID(p.members[next] + 1)).Neighbors {
				if index[neighbor-1] < 0 {
					index[neighbor-1] = len(p.members)
					p.members = append(p.members, int(neighbor-1))
				}
				links = append(links, index[neighbor-1])
			}
			p.links = append(p.links, links)
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// separate moves each node that is too near an earlier one along a spiral, to the
// first free place. Nodes that start together share a spiral, so a crowd is cheap.
func (p *piece) separate() {
	const goldenAngle = 2.399963229728653
	type cell struct{ x, y int }
	cellOf := func(z complex128) cell {
		return cell{int(math.Floor(real(z) / clearance)), int(math.Floor(imag(z) / clearance))}
	}
	taken, turns := map[cell][]complex128{}, map[cell]float64{}
	crowded := func(z complex128) bool {
		c := cellOf(z)
		for i := range 9 {
			for _, other := range taken[cell{c.x + i%3 - 1, c.y + i/3 - 1}] {
				if length(z-other) < clearance {
					return true
				}
			}
		}
		return false
	}
	for i, wanted := range p.places {
		z, home := wanted, cellOf(wanted)
		for crowded(z) {
			turns[home]++
			z = wanted + cmplx.Rect(clearance/5*math.Sqrt(turns[home]), goldenAngle*turns[home])
		}
		p.places[i], taken[cellOf(z)] = z, append(taken[cellOf(z)], z)
	}
}

// frame moves the piece into a box at the origin, with a margin of half a link.
func (p *piece) frame() {
	low, high := p.places[0], p.places[0]
	for _, z := range p.places {
		low = complex(min(real(low), real(z)), min(imag(low), imag(z)))
		high = complex(max(real(high), real(z)), max(imag(high), imag(z)))
	}
	for i := range p.places {
		p.places[i] += 0.5 + 0.5i - low
	}
	p.size = high - low + 1 + 1i
}

func length(z complex128) float64 { return math.Sqrt(real(z)*real(z) + imag(z)*imag(z)) }
