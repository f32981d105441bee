package geojson

import (
	"cmp"
	"slices"
)

// stacked returns pairs of which one lies on top of the other. No sides need cross for
// that, so it tests a point of each lone ring, and of each group of linked provinces.
func (s *survey) stacked(outlines []outline, shores []shore) (found []pair) {
	// stepsPerSide keeps the work linear where a great many long islands lie abreast.
	const stepsPerSide, leastSteps = 100, 10_000_000
	probes := s.probes(len(outlines), shores)
	slices.SortStableFunc(probes, func(p, q *shore) int { return cmp.Compare(p.open.y, q.open.y) })
	steps := leastSteps + stepsPerSide*len(s.segments)
	var boxed []*shore
	for i, o := range outlines {
		if steps < 0 {
			break
		}
		inside := map[*shore]bool{}
		for _, r := range o {
			low, high := r.bounds()
			boxed = boxed[:0]
			for _, p := range abreast(probes, low.y, high.y) {
				steps--
				if int(p.province) != i && low.x < p.open.x && p.open.x < high.x {
					boxed = append(boxed, p)
				}
			}
			for from, to := range r.edges() {
				for _, p := range abreast(boxed, min(from.y, to.y), max(from.y, to.y)) {
					steps -= 10
					if p.open.x < from.toward(to, (p.open.y-from.y)/(to.y-from.y)).x {
						inside[p] = !inside[p]
					}
				}
				if len(boxed) == 0 || steps < 0 {
					break
				}
			}
		}
		for p, odd := range inside {
			if odd && steps >= 0 {
				found = append(found, pairOf(p.province, int32(i)))
			}
		}
	}
	return found
}

// abreast returns the probes, which are sorted by y, from south up to but not at north.
func abreast(probes []*shore, south, north float64) []*shore {
	index := func(y float64) int {
		i, _ := slices.BinarySearchFunc(probes, y, func(p *shore, y float64) int { return cmp.Compare(p.open.y, y) })
		return i
	}
	return probes[index(south):index(north)]
}

// probes chooses the shores whose open points are tested.
func (s *survey) probes(provinces int, shores []shore) (chosen []*shore) {
	leaders := make([]int32, provinces)
	for i := range leaders {
		leaders[i] = int32(i)
	}
	leader := func(i int32) int32 {
		for leaders[i] != i {
			leaders[i] = leaders[leaders[i]]
			i = leaders[i]
		}
		return i
	}
	for p := range s.shared {
		if s.borders(p) {
			leaders[leader(p[0])] = leader(p[1])
		}
	}
	tested := make([]bool, provinces)
	for i := range shores {
		p := &shores[i]
		if group := leader(p.province); p.clearance > s.tolerance && (!tested[group] || p.lone && p.flanked < p.length/2) {
			chosen, tested[group] = append(chosen, p), true
		}
	}
	return chosen
}
