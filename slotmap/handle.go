package slotmap

// Handle names one value of one [Map]: the generation is in the upper 32 bits
// and the slot in the lower 32. The zero Handle names nothing.
type Handle uint64

func newHandle(slot, generation uint32) Handle {
	return Handle(generation)<<32 | Handle(slot)
}

func (h Handle) slot() uint32       { return uint32(h) }
func (h Handle) generation() uint32 { return uint32(h >> 32) }
