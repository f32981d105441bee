package layout

import (
	"math"
	"math/cmplx"
	"slices"
)

// These bound the work for each node, which keeps the layout linear.
const maxPivots, maxNear, rounds = 48, 24, 60

// spring wants a node at a distance from another.
type spring struct {
	to               int32
	distance, weight float32
}

// embed places nodes so that distances on the page follow those along links. Each
// node minds those near it and a few far pivots, which stand for all the rest.
func (p *piece) embed() {
	pivots, hops, shares := p.pivots()
	p.guess(hops)
	near := p.near()
	for range rounds {
		for i, z := range p.places {
			var sum complex128
			var total float64
			pull := func(to int, distance, weight float64) {
				away := z - p.places[to]
				sum += times(p.places[to]+times(away, distance/max(length(away), 1e-9)), weight)
				total += weight
			}
			for _, s := range near[i] {
				pull(int(s.to), float64(s.distance), float64(s.weight))
			}
			for k, pivot := range pivots {
				if d := float64(hops[k][i]); d > 2 {
					pull(pivot, d, min(shares[k], d)/(d*d))
				}
			}
			if total > 0 {
				p.places[i] = times(sum, 1/total)
			}
		}
	}
	p.level()
}

func times(z complex128, k float64) complex128 { return complex(real(z)*k, imag(z)*k) }

// near returns springs to each node's neighbours, and to some of theirs.
func (p *piece) near() [][]spring {
	springs, seen := make([][]spring, len(p.links)), make([]int, len(p.links))
	for i, links := range p.links {
		seen[i] = i + 1
		for _, j := range links {
			seen[j], springs[i] = i+1, append(springs[i], spring{int32(j), 1, 1})
		}
		for _, j := range links {
			for _, k := range p.links[j][:min(len(p.links[j]), maxNear)] {
				if seen[k] != i+1 && len(springs[i]) < maxNear {
					seen[k], springs[i] = i+1, append(springs[i], spring{int32(k), 2, 0.25})
				}
			}
		}
	}
	return springs
}

// pivots picks nodes far apart. It returns the hops from each to every node, and
// the number of nodes that each is nearest to.
func (p *piece) pivots() (pivots []int, hops [][]int32, shares []float64) {
	n := len(p.links)
	nearest, owner := slices.Repeat([]int32{math.MaxInt32}, n), make([]int, n)
	queue := make([]int, 0, n)
	for k := range min(n, maxPivots) {
		pivot := slices.Index(nearest, slices.Max(nearest))
		distance := slices.Repeat([]int32{-1}, n)
		distance[pivot], queue = 0, append(queue[:0], pivot)
		for next := 0; next < len(queue); next++ {
			i := queue[next]
			if distance[i] < nearest[i] {
				nearest[i], owner[i] = distance[i], k
			}
			for _, j := range p.links[i] {
				if distance[j] < 0 {
					distance[j], queue = distance[i]+1, append(queue, j)
				}
			}
		}
		pivots, hops = append(pivots, pivot), append(hops, distance)
	}
	shares = make([]float64, len(pivots))
	for _, k := range owner {
		shares[k]++
	}
	return pivots, hops, shares
}

// guess makes a first, untangled layout from the two directions in which the hops
// to the pivots vary most, found by power iteration.
func (p *piece) guess(hops [][]int32) {
	n := len(p.links)
	means := make([]float64, len(hops))
	for k, row := range hops {
		for _, d := range row {
			means[k] += float64(d) / float64(n)
		}
	}
	var axes [2][]float64
	for a := range axes {
		axis := make([]float64, n)
		for i := range axis {
			axis[i] = math.Sin(float64((i + 1) * (a + 1)))
		}
		for range 20 {
			next := make([]float64, n)
			for k, row := range hops {
				var along float64
				for i, d := range row {
					along += (float64(d) - means[k]) * axis[i]
				}
				for i, d := range row {
					next[i] += (float64(d) - means[k]) * along
				}
			}
			if a == 1 {
				along := dot(next, axes[0])
				for i := range next {
					next[i] -= along * axes[0][i]
				}
			}
			norm := max(math.Sqrt(dot(next, next)), 1e-9)
			for i := range next {
				axis[i] = next[i] / norm
			}
		}
		axes[a] = axis
	}
	reach := float64(slices.Max(hops[0])) * math.Sqrt(float64(n)) / 4
	p.places = make([]complex128, n)
	for i := range p.places {
		// The nudge parts nodes that the pivots cannot tell apart.
		p.places[i] = times(complex(axes[0][i], axes[1][i]), reach) + cmplx.Rect(0.05, float64(i))
	}
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// level turns the piece so that its long axis lies across the page.
func (p *piece) level() {
	var mean, moment complex128
	for _, z := range p.places {
		mean += times(z, 1/float64(len(p.places)))
	}
	for _, z := range p.places {
		moment += (z - mean) * (z - mean)
	}
	turn := cmplx.Rect(1, -cmplx.Phase(moment)/2)
	if real((p.places[0]-mean)*turn) > 0 {
		turn = -turn // the first province goes on the left
	}
	for i, z := range p.places {
		p.places[i] = (z - mean) * turn
	}
}
