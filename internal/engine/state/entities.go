package state

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
)

// Entities is the part of a table whose rows are made and destroyed: a slot map. A row
// never moves, so every column and store can be indexed by it, and its generation tells
// a holder from those that had the row before.
type Entities struct {
	Pool
	Generation []uint32
	// Number is the ID of a spawned one, and Made the latest.
	Number []uint64
	Made   uint64
	// Location is a province.
	Location []Row
	// Owned and Present lead from a country or a province to its entities.
	Owned, Present Chains
	Moves          Moves
	// Changes counts the rows that have been made or destroyed.
	Changes uint64

	// place is a row's index in Live plus one, or 0 for a free row.
	place    []uint32
	holes    int
	free     []Row
	byNumber *numbers
	// keys has the folded IDs of those that the world started with, by row.
	keys []string
}

type numbers struct {
	*soa.Keyed[uint64]
	row []Row
}

// NewEntityTable is [NewTable] for entities, in the order in which they were made. An ID
// of digits alone is a Number. The caller sets Made, and the owners and locations.
func NewEntityTable(n int, at func(i int) (id, name string)) Table {
	t := Table{Rows: map[string]Row{}}
	t.Generation, t.byNumber = []uint32{}, &numbers{}
	t.byNumber.Keyed = soa.NewKeyed[uint64](0, soa.Col(&t.byNumber.row))
	t.Resize(n + 1)
	t.keys = make([]string, n+1)
	for i := range n {
		h := t.add()
		id, name := at(i)
		if number, ok := numberOf(id); ok {
			t.number(h, number, xxh3.HashString(id))
		} else {
			key := ident.Fold(id)
			t.ID[h], t.Hash[h], t.Rows[key], t.keys[h] = id, xxh3.HashString(key), h, key
		}
		t.Name[h] = name
	}
	return t
}

// numberOf reads an ID that Spawn could have given.
func numberOf(id string) (uint64, bool) {
	if id == "" || id[0] < '1' || id[0] > '9' || strings.Trim(id, "0123456789") != "" {
		return 0, false
	}
	number, err := strconv.ParseUint(id, 10, 64)
	return number, err == nil
}

// Mortal reports whether the table is one of entities.
func (t *Table) Mortal() bool { return t.Generation != nil }

// Resize lengthens the table's own columns.
func (t *Table) Resize(size int) {
	old := max(1, t.Size())
	t.ID, t.Name, t.Hash, t.Owner = Lengthen(t.ID, size), Lengthen(t.Name, size), Lengthen(t.Hash, size), Lengthen(t.Owner, size)
	if !t.Mortal() {
		t.Live = slices.Grow(t.Live, size-1-len(t.Live))
		return
	}
	t.Generation, t.Number, t.Location, t.place = Lengthen(t.Generation, size), Lengthen(t.Number, size), Lengthen(t.Location, size), Lengthen(t.place, size)
	// With room for half as many holes, closing them up takes amortised constant time.
	t.Live = slices.Grow(t.Live, size+size/2-len(t.Live))
	t.byNumber.Reserve(size - 1)
	t.free = slices.Grow(t.free, size-len(t.free))
	for h := size - 1; h >= old; h-- {
		t.free = append(t.free, Row(h))
	}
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
	kept := slices.Index(t.Live, 0)
	for _, h := range t.Live[kept:] {
		if h != 0 {
			t.Live[kept] = h
			kept++
			t.place[h] = uint32(kept)
		}
	}
	t.Live, t.holes = t.Live[:kept], 0
}

// Alive reports whether a reference names a holder that exists.
func (t *Table) Alive(r Ref) bool {
	h := r.Row()
	if !t.Mortal() {
		return r > 0 && r <= Ref(len(t.Live))
	}
	return uint64(h) < uint64(len(t.place)) && t.place[h] != 0 && t.Generation[h] == uint32(r>>32)
}

// Find returns the row of a folded ID, or 0.
func (t *Table) Find(key string) Row {
	if !t.Mortal() {
		if h := t.Rows[key]; int(h) <= len(t.Live) {
			return h
		}
		return 0
	}
	number, ok := numberOf(key)
	if !ok {
		return t.Rows[key]
	}
	if i, ok := t.byNumber.Index(number); ok {
		return t.byNumber.row[i]
	}
	return 0
}

// IDOf returns a holder's ID. For a spawned entity it may allocate.
func (t *Table) IDOf(h Row) string {
	if t.Mortal() && t.Number[h] != 0 {
		return strconv.FormatUint(t.Number[h], 10)
	}
	return t.ID[h]
}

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
		rows[i] = t.Live[place-1]
	}
}

// Spawn makes an entity with the next number. There must be room. The buffer is for its digits.
func (t *Table) Spawn(buffer []byte) Row {
	h := t.add()
	t.Made++
	t.number(h, t.Made, xxh3.Hash(strconv.AppendUint(buffer[:0], t.Made, 10)))
	return h
}

func (t *Table) add() Row {
	if len(t.Live) == cap(t.Live) {
		t.closeUp()
	}
	h := t.free[len(t.free)-1]
	t.free, t.Live = t.free[:len(t.free)-1], append(t.Live, h)
	t.place[h] = uint32(len(t.Live))
	t.Changes++
	return h
}

func (t *Table) number(h Row, number, hash uint64) {
	i, _ := t.byNumber.Add(number)
	t.Number[h], t.Hash[h], t.byNumber.row[i] = number, hash, h
}

// Free ends an entity that has nothing left, and that nothing refers to.
func (t *Table) Free(h Row) {
	if t.Number[h] != 0 {
		t.byNumber.Remove(t.Number[h])
	} else {
		delete(t.Rows, t.keys[h])
	}
	t.Live[t.place[h]-1] = 0
	t.ID[h], t.Name[h], t.Number[h], t.place[h] = "", "", 0, 0
	t.free = append(t.free, h)
	t.Generation[h]++
	t.holes++
	t.Changes++
}
