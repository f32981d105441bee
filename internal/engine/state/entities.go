package state

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Entities is the part of a table whose rows are made and destroyed: a slot map. A row
// never moves, so every column and store can be indexed by it, and its generation tells
// a holder from those that had the row before.
type Entities struct {
	Pool
	// Generation has the bit vacant for a free row, so that it matches no reference.
	Generation []uint32
	// Made is the number of the latest that was spawned, which is its ID.
	Made uint64
	// Location is a province.
	Location []Row
	// Owned and Present lead from a country or a province to its entities.
	Owned, Present Chains
	Moves          Moves
	// Changes counts the rows that have been made or destroyed.
	Changes uint64

	// place is a row's index in Live. That of a free row is the next free one.
	place []uint32
	free  Row
	holes int
	// numbers runs parallel to Live. One that has its ID as text repeats the number before it.
	numbers numbers
	next    numeral
	// keys has the folded form of each ID that is text.
	keys []string
}

// vacant is the top bit of a generation. The rest wraps around.
const vacant = 1 << 31

// NewEntityTable is [NewTable] for entities, in the order in which they were made. The
// caller sets Made, and the owners and locations.
func NewEntityTable(n int, at func(i int) (id, name string)) Table {
	t := Table{Rows: map[string]Row{}}
	t.Generation = []uint32{}
	t.Resize(n + 1)
	var latest uint64
	for i := range n {
		id, name := at(i)
		number, _ := numberOf(id)
		h, key := t.add(max(number, latest)), id
		if number > latest {
			latest = number
		} else {
			key = ident.Fold(id)
			t.ID, t.keys, t.Rows[key] = appendAt(t.ID, h, id), appendAt(t.keys, h, key), h
		}
		if t.Hash[h] = xxh3.HashString(key); name != "" {
			t.Name = appendAt(t.Name, h, name)
		}
	}
	return t
}

// appendAt extends a column to end with a text in a row.
func appendAt(column []string, h Row, text string) []string {
	return append(append(column, make([]string, int(h)-len(column))...), text)
}

// textAt reads a column that may end before a row.
func textAt(column []string, h Row) string {
	if int(h) < len(column) {
		return column[h]
	}
	return ""
}

// numberOf reads an ID that Spawn could have given.
func numberOf(id string) (uint64, bool) {
	if id == "" || id[0] < '1' || id[0] > '9' || strings.Trim(id, "0123456789") != "" {
		return 0, false
	}
	number, err := strconv.ParseUint(id, 10, 64)
	if err != nil {
		return 0, false
	}
	return number, true
}

// Mortal reports whether the table is one of entities.
func (t *Table) Mortal() bool { return t.Generation != nil }

// Resize lengthens the table's own columns.
func (t *Table) Resize(size int) {
	old := max(1, len(t.Generation))
	t.Hash, t.Owner = Lengthen(t.Hash, size), Lengthen(t.Owner, size)
	if !t.Mortal() {
		t.ID, t.Name, t.Live = Lengthen(t.ID, size), Lengthen(t.Name, size), slices.Grow(t.Live, size-1-len(t.Live))
		return
	}
	t.Generation, t.Location, t.place = Lengthen(t.Generation, size), Lengthen(t.Location, size), Lengthen(t.place, size)
	// With room for half as many holes, closing them up takes amortised constant time.
	places := size + size/2
	t.Live = widen(t.Live, places)
	t.numbers.reserve(places)
	for h := size - 1; h >= old; h-- {
		t.Generation[h], t.place[h], t.free = vacant, uint32(t.free), Row(h)
	}
}

// widen returns a list with at least that capacity, and no more if it has to be copied.
func widen[T any](list []T, capacity int) []T {
	if cap(list) >= capacity {
		return list
	}
	return append(make([]T, 0, capacity), list...)
}

// Len returns the number of holders.
func (t *Table) Len() int { return len(t.Live) - t.holes }

// Cap returns how many holders fit.
func (t *Table) Cap() int { return t.Size() - 1 }

// All lists the holders in the order in which they were made. The list is good until one
// is made or destroyed. After that, the first call closes up the holes, and so writes.
func (t *Table) All() []Row {
	if t.holes > 0 {
		t.closeUp()
	}
	return t.Live
}

func (t *Table) closeUp() {
	live, place := t.Live, t.place
	kept := slices.Index(live, 0)
	for i := kept + 1; i < len(live); i++ {
		// A hole is copied too, and then overwritten, which spares a branch.
		h := live[i]
		live[kept], place[h] = h, uint32(kept)
		t.numbers.move(kept, i)
		kept += int(min(h, 1))
	}
	t.Live, t.holes, place[0] = live[:kept], 0, 0
}

// Alive reports whether a reference names a holder that exists.
func (t *Table) Alive(r Ref) bool {
	if h := r.Row(); uint(h) < uint(len(t.Generation)) {
		return r > 0 && t.Generation[h] == uint32(r>>32)
	}
	return r > 0 && r <= Ref(len(t.Live)) && !t.Mortal()
}

// Survives reports whether a row still has the holder that it had when Made was made.
func (t *Table) Survives(h Row, made uint64) bool {
	return !t.Mortal() || t.Generation[h] < vacant && (t.Made == made || t.numbers.at(int(t.place[h])) <= made)
}

// Find returns the row of a folded ID, or 0.
func (t *Table) Find(key string) Row {
	if !t.Mortal() {
		if h := t.Named(key); int(h) <= len(t.Live) {
			return h
		}
		return 0
	}
	if number, ok := numberOf(key); ok {
		if i, found := t.numbers.search(number, len(t.Live)); found && t.Live[i] != 0 && textAt(t.ID, t.Live[i]) == "" {
			return t.Live[i]
		}
	}
	return t.Rows[key]
}

// IDOf returns a holder's ID, or "" for none. For a spawned entity it may allocate.
func (t *Table) IDOf(h Row) string {
	id := textAt(t.ID, h)
	if id == "" && t.Mortal() && t.Alive(t.Ref(h)) {
		return strconv.FormatUint(t.numbers.at(int(t.place[h])), 10)
	}
	return id
}

// NameOf returns a holder's name, or "".
func (t *Table) NameOf(h Row) string { return textAt(t.Name, h) }

// ReserveNames makes room for every row to have a name.
func (t *Table) ReserveNames() { t.Name = Lengthen(t.Name, t.Size()) }

// Compare orders two holders as they were made.
func (t *Table) Compare(a, b Row) int {
	if t.Mortal() {
		return cmp.Compare(t.place[a], t.place[b])
	}
	return cmp.Compare(a, b)
}

// Sort puts holders in the order in which they were made.
func (t *Table) Sort(rows []Row) {
	if !t.Mortal() || len(rows) < 2 {
		slices.Sort(rows)
		return
	}
	ordered := 1
	for ordered < len(rows) && t.place[rows[ordered-1]] < t.place[rows[ordered]] {
		ordered++
	}
	if ordered == len(rows) {
		return // as most lists are
	}
	for i, h := range rows {
		rows[i] = Row(t.place[h])
	}
	slices.Sort(rows)
	for i, place := range rows {
		rows[i] = t.Live[place]
	}
}

// Spawn makes an entity with the next number. There must be room.
func (t *Table) Spawn() Row {
	t.Made++
	h := t.add(t.Made)
	t.Hash[h] = t.next.hash(t.Made)
	return h
}

func (t *Table) add(number uint64) Row {
	if len(t.Live) == len(t.numbers.low) {
		t.closeUp()
	}
	h, i := t.free, len(t.Live)
	t.free, t.place[h], t.Live = Row(t.place[h]), uint32(i), append(t.Live, h)
	t.numbers.set(i, number)
	t.Generation[h] &^= vacant
	t.Changes++
	return h
}

// Free ends an entity that has nothing left, and that nothing refers to.
func (t *Table) Free(h Row) {
	if textAt(t.ID, h) != "" {
		delete(t.Rows, t.keys[h])
		t.ID[h] = ""
	}
	if int(h) < len(t.Name) {
		t.Name[h] = ""
	}
	t.Live[t.place[h]] = 0
	t.Generation[h], t.place[h], t.free = (t.Generation[h]+1)|vacant, uint32(t.free), h
	t.holes++
	t.Changes++
}
