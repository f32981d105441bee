package state

import (
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"
)

// directory finds the rows of a table that never die by their IDs. It is a hash table with linear
// probing, at most two thirds full. It keeps no keys, since the table has their hashes.
type directory struct {
	rows []Row
	used int
}

// Enter has [Table.Named] find a row, whose ID and Hash are set. It is for rows that never die.
func (t *Table) Enter(h Row) {
	d := &t.directory
	if d.used++; 3*d.used > 2*len(d.rows) {
		old := d.rows
		d.rows = make([]Row, 1<<bits.Len(uint(max(d.used, len(t.ID))*3/2)))
		for _, entered := range old {
			if entered != 0 {
				*t.slotOf(t.Hash[entered], t.ID[entered]) = entered
			}
		}
	}
	*t.slotOf(t.Hash[h], t.ID[h]) = h
}

// Named returns the row that has been entered with a folded ID, or 0. It may not be in use yet.
func (t *Table) Named(key string) Row {
	if t.directory.used == 0 {
		return 0
	}
	return *t.slotOf(xxh3.HashString(key), key)
}

// slotOf returns where an ID is or belongs.
func (t *Table) slotOf(hash uint64, id string) *Row {
	rows := t.directory.rows
	for i := hash; ; i++ {
		slot := &rows[i&uint64(len(rows)-1)]
		if h := *slot; h == 0 || t.Hash[h] == hash && strings.EqualFold(t.ID[h], id) {
			return slot
		}
	}
}
