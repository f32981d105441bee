package stores

// cache keeps a frame's filters for a rival of the store.
type cache struct {
	lists [][]uint32
	// frames has, by type, the frame in which its list was made.
	frames []int
	frame  int
}

func newCache(w *Workload) cache {
	return cache{make([][]uint32, w.Types+1), make([]int, w.Types+1), 1}
}

func (c *cache) NextFrame() { c.frame++ }

func (c *cache) filter(types []uint16, scan func([]uint32, uint16) []uint32) (sum int) {
	for _, typ := range types {
		if c.frames[typ] != c.frame {
			c.lists[typ], c.frames[typ] = scan(c.lists[typ][:0], typ), c.frame
		}
		sum += DigestOf(c.lists[typ])
	}
	return sum
}
