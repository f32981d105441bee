// Package vector works on a batch of values at once. Each has a lane, and a list of lanes, the
// selection, says which count. What is in any other lane means nothing, and is never read.
//
// A result may go to the vector of an operand.
package vector

// Width is the most lanes. It lets a byte index them with no bounds check.
const Width = 256

type (
	// Vector has a value for each lane.
	Vector [Width]int64
	// Lanes is a selection, with no lane twice.
	Lanes = []uint8
)

// Register is room for a vector and for a selection.
type Register struct {
	Vector
	Selected [Width]uint8
}

var everyLane = func() (lanes [Width]uint8) {
	for i := range lanes {
		lanes[i] = uint8(i)
	}
	return lanes
}()

// First returns the first n lanes, which must not be written to.
func First(n int) Lanes { return everyLane[:n:n] }

// Load puts some items in the first lanes, and returns those.
func Load[T ~uint32](out *Vector, items []T) Lanes {
	values := out[:len(items)]
	for i, item := range items {
		values[i] = int64(item)
	}
	return First(len(items))
}

// Fill gives every lane one value.
func Fill(out *Vector, lanes Lanes, value int64) {
	_ = out[0]
	for _, i := range lanes {
		out[i] = value
	}
}

// Copy copies.
func Copy(out, a *Vector, lanes Lanes) {
	_, _ = out[0], a[0]
	for _, i := range lanes {
		out[i] = a[i]
	}
}

// Gather reads a column at the low halves of rows.
func Gather[T ~int64 | ~uint32 | ~uint16](out, rows *Vector, lanes Lanes, column []T) {
	_, _ = out[0], rows[0]
	for _, i := range lanes {
		out[i] = int64(column[uint32(rows[i])])
	}
}

// One returns 1 for true. It compiles to no branch.
func One(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Keep makes lanes the register's selection.
func (r *Register) Keep(lanes Lanes) Lanes { return r.Selected[:copy(r.Selected[:], lanes)] }

// Within selects the lanes whose value is reached by counting up from lo to hi, wrapping around.
func (r *Register) Within(a *Vector, lanes Lanes, lo, hi int64) Lanes {
	_, _ = r.Selected[0], a[0]
	kept, span := 0, uint64(hi-lo)
	for _, i := range lanes {
		r.Selected[uint8(kept)] = i
		kept += One(uint64(a[i]-lo) <= span)
	}
	return r.Selected[:kept]
}

// Less selects the lanes where a < b, or if not want, the others.
func (r *Register) Less(a, b *Vector, lanes Lanes, want bool) Lanes {
	_, _, _ = r.Selected[0], a[0], b[0]
	kept, flip := 0, One(!want)
	for _, i := range lanes {
		r.Selected[uint8(kept)] = i
		kept += One(a[i] < b[i]) ^ flip
	}
	return r.Selected[:kept]
}

// Equal selects the lanes where a = b, or if not want, the others.
func (r *Register) Equal(a, b *Vector, lanes Lanes, want bool) Lanes {
	_, _, _ = r.Selected[0], a[0], b[0]
	kept, flip := 0, One(!want)
	for _, i := range lanes {
		r.Selected[uint8(kept)] = i
		kept += One(a[i] == b[i]) ^ flip
	}
	return r.Selected[:kept]
}

// Mark gives the register's vector 1 in the lanes of some, and 0 in the rest of all.
func (r *Register) Mark(all, some Lanes) *Vector {
	Fill(&r.Vector, all, 0)
	Fill(&r.Vector, some, 1)
	return &r.Vector
}

// Except selects the lanes of all that are not in some, and leaves the vector as Mark does.
func (r *Register) Except(all, some Lanes) Lanes { return r.Within(r.Mark(all, some), all, 0, 0) }
