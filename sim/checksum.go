package sim

import (
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/engine/persist"
)

// Checksum is a hash of a world's live state, by string ID: the order of mods, the
// capacities and what is dormant have no part in it. Compare two with ==. Its
// value is promised only within one release.
type Checksum struct{ sums persist.Sums }

// Checksum hashes the world, in time that is linear in what exists.
func (w *World) Checksum() Checksum { return Checksum{w.kept.Checksum()} }

// Sum64 returns the whole as one number.
func (c Checksum) Sum64() uint64 { return c.sums.Total() }

// String returns Sum64 as 16 hexadecimal digits.
func (c Checksum) String() string { return fmt.Sprintf("%016x", c.Sum64()) }

// Parts yields the name and hash of each part of the state, such as "buildings" or
// "stocks", so that a difference can be located.
func (c Checksum) Parts() iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		for i, sum := range c.sums {
			if !yield(persist.PartNames[i], sum) {
				return
			}
		}
	}
}

// MarshalText returns String, and then a dot and the hash of each part. As JSON it is that string.
func (c Checksum) MarshalText() ([]byte, error) {
	text := []byte(c.String())
	for _, sum := range c.sums {
		text = fmt.Appendf(text, ".%016x", sum)
	}
	return text, nil
}

// UnmarshalText reads what MarshalText wrote, in the same release. An error leaves c as it was.
func (c *Checksum) UnmarshalText(text []byte) error {
	var read Checksum
	total, rest, _ := strings.Cut(string(text), ".")
	parts := strings.Split(rest, ".")
	if len(parts) != len(read.sums) {
		return fmt.Errorf("sim: %.40q is no checksum, which has a total and %d parts with dots between", text, len(read.sums))
	}
	for i, part := range parts {
		sum, err := strconv.ParseUint(part, 16, 64)
		if err != nil {
			return fmt.Errorf("sim: a checksum has %.40q for its %s, which is no 64-bit hexadecimal number", part, persist.PartNames[i])
		}
		read.sums[i] = sum
	}
	if !strings.EqualFold(total, read.String()) {
		return fmt.Errorf("sim: a checksum has the total %.40q, but its parts come to %s", total, read)
	}
	*c = read
	return nil
}

// UnmarshalJSON reads a string, as UnmarshalText does. The {} that earlier releases wrote
// gives the zero Checksum, which is that of no world.
func (c *Checksum) UnmarshalJSON(data []byte) error {
	var text *string
	var old map[string]json.RawMessage
	if err := json.Unmarshal(data, &text); err != nil {
		if json.Unmarshal(data, &old) != nil || len(old) > 0 {
			return fmt.Errorf("sim: a checksum is a JSON string, not %.40s", data)
		}
		*c = Checksum{}
		return nil
	}
	if text == nil {
		return nil
	}
	return c.UnmarshalText([]byte(*text))
}
