package baseline

import (
	"math/bits"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

// Dense plays a year with a byte for every province and type.
func Dense(plan *standard.Plan) race.Contender {
	return contender("dense "+plan.Types.Name, plan, newDense, rescanning)
}

type dense struct{ buildings, modifiers, goods grid }

func newDense(plan *standard.Plan) (storage, error) {
	n, types := len(plan.Provinces), plan.Types
	d := &dense{newGrid(n, types.Buildings), newGrid(n, types.Modifiers), newGrid(n, types.Goods)}
	for i, p := range plan.Provinces {
		d.buildings.fill(i, p.Buildings)
		d.modifiers.fill(i, p.Modifiers)
		d.goods.fill(i, p.Goods)
	}
	return d, nil
}

func (d *dense) sweep(e *economy) {
	for p := range e.provinces {
		for _, c := range d.buildings.scan(p) {
			e.building(p, int(c.typ), c.level)
		}
		for _, c := range d.modifiers.scan(p) {
			e.modifier(p, int(c.typ), c.level)
		}
		for _, c := range d.goods.scan(p) {
			e.tradeGood(p, int(c.typ), c.level)
		}
	}
}

func (d *dense) removeModifier(province, typ int) { d.modifiers.set(province, typ, 0) }

func (d *dense) countModifiers(province int) int { return len(d.modifiers.scan(province)) }

// grid is a byte for each province and type. It keeps them eight to a word, so that
// a scan passes over empty cells eight at a time.
type grid struct {
	words []uint64
	width int
	// occupied and found are working space for scan.
	occupied []int32
	found    []cell
}

type cell struct {
	typ   uint16
	level uint8
}

func newGrid(provinces, types int) grid {
	width := (types + 7) / 8
	g := grid{make([]uint64, provinces*width), width, make([]int32, width), make([]cell, 0, types)}
	clear(g.words) // touches every page, so that the first sweep does not pay for it
	return g
}

func (g *grid) row(province int) []uint64 { return g.words[province*g.width:][:g.width] }

func (g *grid) set(province, typ int, level uint8) {
	word, shift := &g.row(province)[typ/8], typ%8*8
	*word = *word&^(0xff<<shift) | uint64(level)<<shift
}

func (g *grid) fill(province int, instances []standard.Instance) {
	for _, n := range instances {
		g.set(province, n.Type, n.Level)
	}
}

// scan returns a province's cells that are not 0. They are good until the next scan.
func (g *grid) scan(province int) []cell {
	row, occupied, n := g.row(province), g.occupied, 0
	for i, word := range row {
		occupied[n] = int32(i)
		n += int((word | -word) >> 63) // 1 unless the word is 0, with no branch to mispredict
	}
	found := g.found
	for _, i := range occupied[:n] {
		for word := row[i]; word != 0; {
			shift := bits.TrailingZeros64(word) & 56
			found = append(found, cell{uint16(int(i)*8 + shift/8), uint8(word >> shift)})
			word &^= 0xff << shift
		}
	}
	return found
}
