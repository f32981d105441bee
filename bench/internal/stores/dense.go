package stores

import (
	"encoding/binary"
	"math/bits"
)

// dense is a byte for each holder and type, which stands for the payload. Get and
// Sweep pass over empty cells eight at a time.
type dense struct {
	cells          []byte
	holders, width int
	cache
}

// NewDense returns an array of holders × types bytes.
func NewDense(w *Workload) Store {
	width := (w.Types + 7) &^ 7
	return &dense{make([]byte, w.Holders*width), w.Holders, width, newCache(w)}
}

func (d *dense) cell(k Key) *byte { return &d.cells[int(k.Holder)*d.width+int(k.Type)-1] }

func (d *dense) Add(k Key) { *d.cell(k) = 1 }

func (d *dense) Has(keys []Key) (hits int) {
	for _, k := range keys {
		hits += One(*d.cell(k) != 0)
	}
	return hits
}

func (d *dense) Get(holders []uint32) (sum int) {
	for _, h := range holders {
		for at, row := 0, d.cells[int(h)*d.width:][:d.width]; len(row) >= 8; at, row = at+8, row[8:] {
			for word := binary.LittleEndian.Uint64(row); word != 0; {
				shift := bits.TrailingZeros64(word) & 56
				sum += at + shift/8 + 1
				word &^= 0xff << shift
			}
		}
	}
	return sum
}

func (d *dense) Filter(types []uint16) int {
	return d.filter(types, func(list []uint32, typ uint16) []uint32 {
		for h, at := 0, int(typ)-1; h < d.holders; h, at = h+1, at+d.width {
			if d.cells[at] != 0 {
				list = append(list, uint32(h))
			}
		}
		return list
	})
}

func (d *dense) Sweep() (sum int) {
	const evenBytes, lanes = 0x00ff_00ff_00ff_00ff, 0x0001_0001_0001_0001
	for cells := d.cells; len(cells) >= 8; cells = cells[8:] {
		word := binary.LittleEndian.Uint64(cells)
		sum += int((word&evenBytes + word>>8&evenBytes) * lanes >> 48)
	}
	return sum
}

func (d *dense) Change(changes []Change) {
	for _, c := range changes {
		from := d.cell(c.Key)
		*d.cell(Key{c.Holder, c.To}), *from = *from, 0
	}
	d.NextFrame()
}
