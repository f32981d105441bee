package savefile

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// coder writes the values that it is shown or, if reading, fills them in. So one
// description of the layout serves both ways. It never stores while writing.
// After an error it reads nothing more.
type coder struct {
	reading bool
	// data is what has been written, or what is left to read.
	data  []byte
	world *snapshot.World
	// names is the string table. While reading, indexes leads from it to the world's
	// names; while writing, from those to it, counting from 1.
	names   []string
	indexes []int64
	// memory is the number of bytes that further records may take up.
	memory uint64
	err    error
}

var (
	errNumber   = errors.New("a number is cut short or too large for its field")
	errTooLarge = fmt.Errorf("the world needs more than a save's limit of %d MiB of memory", maxMemory>>20)
)

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.data = nil
}

func unsigned[N ~uint8 | ~uint32 | ~uint64](c *coder, n *N) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.data)
	if size <= 0 || uint64(N(value)) != value {
		c.fail(errNumber)
		return
	}
	*n, c.data = N(value), c.data[size:]
}

func signed[N ~int32 | ~int64](c *coder, n *N) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	value, size := binary.Varint(c.data)
	if size <= 0 || int64(N(value)) != value {
		c.fail(errNumber)
		return
	}
	*n, c.data = N(value), c.data[size:]
}

// count codes the length of a list or a string. It returns 0 for one whose
// elements the remaining bytes, or the remaining memory, could not hold.
func (c *coder) count(length int, size footprint) int {
	n := uint64(length)
	unsigned(c, &n)
	if c.reading && n > uint64(len(c.data))/size.wire {
		c.fail(fmt.Errorf("a length of %d does not fit in the %d bytes that are left", n, len(c.data)))
		return 0
	}
	if !c.spend(n * size.memory) {
		return 0
	}
	return int(n)
}

// spend reports whether that many bytes of memory were left.
func (c *coder) spend(memory uint64) bool {
	if memory > c.memory {
		c.fail(errTooLarge)
		return false
	}
	c.memory -= memory
	return true
}

// footprint is the fewest bytes that an element takes in a file, and the bytes
// that it counts for in memory. Both are the same on every CPU.
type footprint struct{ wire, memory uint64 }

// text codes a string in place.
func (c *coder) text(s *string) {
	n := c.count(len(*s), footprint{1, 1})
	if c.reading {
		*s, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

// name codes an index into the world's names as one into the string table.
func (c *coder) name(n int64) int64 {
	if !c.reading {
		if c.indexes[n] == 0 {
			c.names = append(c.names, c.world.Names[n])
			c.indexes[n] = int64(len(c.names))
		}
		c.data = binary.AppendUvarint(c.data, uint64(c.indexes[n]-1))
		return n
	}
	var index uint64
	if unsigned(c, &index); index >= uint64(len(c.indexes)) {
		c.fail(fmt.Errorf("there is no name %d in a table of %d", index, len(c.indexes)))
		return 0
	}
	return c.indexes[index]
}

// list codes a count and then the elements. An empty list is read as nil.
func list[T any](c *coder, items *[]T, size footprint, element func(*coder, *T)) {
	n := c.count(len(*items), size)
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := 0; i < n && c.err == nil; i++ {
		element(c, &(*items)[i])
	}
}
