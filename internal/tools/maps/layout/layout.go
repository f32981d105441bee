// Package layout finds a shape for every province of a world, for drawing.
//
// A shape comes from the mods' geometry files, or else from the generated map. A
// province with neither is a node: a disc, to be drawn with its links and its name.
// A few nodes go in a strip under the map. Where they are the majority, the whole
// world is laid out as a graph.
package layout

import (
	"io/fs"
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
	"github.com/cadastre-sim/cadastre/sim"
)

// Map has a shape for each province, in the world's order.
type Map struct {
	geometry.Map
	// Nodes marks the shapes that are discs, and so show no borders.
	Nodes []bool
}

// Of lays out w, which plays by mods. Of two geometry files that have a province,
// that of the mod which loads later wins. An error is a file that cannot be read.
func Of(w *sim.World, mods []fs.FS) (*Map, error) {
	n := w.ProvinceCount()
	m := &Map{geometry.Map{IDs: make([]string, n), Shapes: make([]geometry.Shape, n)}, make([]bool, n)}
	positions := make(map[string]int, n)
	for i := range n {
		m.IDs[i] = w.Province(sim.ProvinceID(i + 1)).ID
		positions[ident.Fold(m.IDs[i])] = i
	}
	listed := make([]bool, n)
	for _, mod := range slices.Backward(withGeometry(w.Set(), mods)) {
		file, err := mod.read()
		if err != nil {
			return nil, err
		}
		for j, id := range file.IDs {
			if i, ok := positions[ident.Fold(id)]; ok {
				m.offer(i, file.Shapes[j], file.Width, file.Height)
				listed[i] = true
			}
		}
	}
	for _, i := range m.shapeless() {
		if listed[i] && m.Width > 0 {
			m.speck(w, i)
		}
	}
	if len(m.shapeless()) > 0 {
		survey := generated(w)
		for i, outline := range survey.Outlines {
			ring := make(geometry.Ring, len(outline))
			for j, corner := range outline {
				ring[j] = geometry.Point(corner)
			}
			m.offer(i, geometry.Shape{ring}, survey.Width, survey.Height)
		}
	}
	switch rest := m.shapeless(); {
	case 2*len(rest) > n || n == 0:
		m.graph(w)
	case len(rest) > 0:
		m.strip(rest)
	}
	return m, nil
}

// offer gives a province a shape from a map of some size, unless it has one.
func (m *Map) offer(i int, shape geometry.Shape, width, height int32) {
	if len(m.Shapes[i]) == 0 && len(shape) > 0 {
		m.Shapes[i], m.Width, m.Height = shape, max(m.Width, width, 1), max(m.Height, height, 1)
	}
}

// speck gives a province that is on the map, but has no area, the smallest shape
// there is: where two of its neighbours meet, or else on the edge of one.
func (m *Map) speck(w *sim.World, i int) {
	var at geometry.Point
	seen := map[geometry.Point]sim.ProvinceID{}
search:
	for _, n := range w.Province(sim.ProvinceID(i + 1)).Neighbors {
		for _, at = range slices.Concat(m.Shapes[n-1]...) {
			if other, ok := seen[at]; ok && other != n {
				break search
			}
			seen[at] = n
		}
	}
	x, y := min(at.X, m.Width-1), min(at.Y, m.Height-1)
	m.Shapes[i] = geometry.Shape{{{X: x, Y: y}, {X: x + 1, Y: y}, {X: x, Y: y + 1}}}
}

func (m *Map) shapeless() (rest []int) {
	for i, shape := range m.Shapes {
		if len(shape) == 0 {
			rest = append(rest, i)
		}
	}
	return rest
}

// beyondChance is a number of provinces whose borders match a seed's only if it made them.
const beyondChance = 16

// generated returns the survey of the world's first provinces, if its seed made
// them. A save may be of another size than [generate] asks for, and mods may have
// added provinces and borders, so the borders decide.
func generated(w *sim.World) worldgen.Survey {
	numbered := 0
	for numbered < w.ProvinceCount() && w.Province(sim.ProvinceID(numbered+1)).ID == ident.GeneratedProvince(numbered+1) {
		numbered++
	}
	var counts []int
	if numbered >= beyondChance {
		counts = append(counts, numbered)
	}
	if g := w.Set().Generate; g != nil && g.Map && g.Provinces <= numbered {
		counts = append(counts, g.Provinces)
	}
	for _, count := range slices.Compact(counts) {
		if survey := worldgen.Outline(w.Seed(), count); hasBorders(w, survey.Neighbors) {
			return survey
		}
	}
	return worldgen.Survey{}
}

func hasBorders(w *sim.World, borders [][]uint32) bool {
	for i, wanted := range borders {
		neighbors := w.Province(sim.ProvinceID(i + 1)).Neighbors
		for _, other := range wanted {
			if _, found := slices.BinarySearch(neighbors, sim.ProvinceID(other)); !found {
				return false
			}
		}
	}
	return true
}

// strip puts provinces in rows under the map.
func (m *Map) strip(provinces []int) {
	columns := max(20, int(math.Sqrt(float64(8*len(provinces)))))
	m.fitForStrip()
	step := float64(max(m.Width, m.Height)) / float64(columns)
	top := float64(m.Height)
	for j, i := range provinces {
		x, y := float64(j%columns)+0.5, float64(j/columns)*0.7+0.3
		m.node(i, complex(x*step, top+y*step), step/6)
		m.Width, m.Height = max(m.Width, int32((x+0.5)*step)), int32(top+(y+0.5)*step)
	}
}

// fitForStrip rescales a map that is too coarse for round discs, or too large to grow.
func (m *Map) fitForStrip() {
	const coarsest, finest = 1 << 13, 1 << 28
	up, down := int32(1), int32(1)
	switch size := max(m.Width, m.Height); {
	case size < coarsest:
		up = coarsest/size + 1
	case size > finest:
		down = 8
	default:
		return
	}
	m.Width, m.Height = m.Width*up/down, m.Height*up/down
	for _, shape := range m.Shapes {
		for _, ring := range shape {
			for i, p := range ring {
				ring[i] = geometry.Point{X: p.X * up / down, Y: p.Y * up / down}
			}
		}
	}
}

// node makes a province a disc.
func (m *Map) node(i int, centre complex128, radius float64) {
	ring := make(geometry.Ring, 32)
	for j := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(j) / float64(len(ring)))
		ring[j] = geometry.Point{X: int32(math.Round(real(centre) + radius*cos)), Y: int32(math.Round(imag(centre) + radius*sin))}
	}
	m.Shapes[i], m.Nodes[i] = geometry.Shape{ring}, true
}
