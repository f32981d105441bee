package state

import (
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/sparse"
)

// Row is a holder's place in the table of its scope, from 1.
type Row uint32

// TheWorld is the one row of the world's scope.
const TheWorld Row = 1

// Ref is a row with its generation in the high half, which is how scripts and
// timers hold one. Rows that never die have the generation 0.
type Ref int64

// Row returns the row, whether or not the holder is still there.
func (r Ref) Row() Row { return Row(r) }

// Table is the holders of one scope, and what a holder of any scope can have.
type Table struct {
	// For entities, ID and Name may end after the last row that has one, and a spawned
	// one's ID is "": see IDOf and NameOf.
	ID, Name []string
	// Hash is of the folded ID. Luck and checksums use it in place of the row.
	Hash []uint64
	// Rows has the entities that have no Number, by folded ID, and directory the rows that
	// never die. Look one up with Find.
	Rows      map[string]Row
	directory directory
	// Live lists the rows in the order in which they were made. In a table of entities
	// it has holes, so read it through All.
	Live []Row
	// Entities is zero if rows never die.
	Entities
	// Owner is the country that controls each row. A country controls itself.
	Owner []Row

	// Kinds lists the kinds of item that are open, in ascending order.
	Kinds []uint16
	// OpenVars lists its keyed or dense variables that are open, and Referrers those of any scope whose
	// keys or values are its entities.
	OpenVars, Referrers []defs.VarID
	// Dense lists its dense variables that have columns of their own.
	Dense []defs.VarID

	Modifiers Store[defs.ModifierID, Modifier]
	Expiry    Wheel[Expiring]
	// Vars lacks a variable that is at its default.
	Vars Store[defs.VarID, fixed.Num]
	// Links has the first link of which each row is the source, if any can be.
	Links []int32
}

// NewTable returns a table of n unowned rows that never die, without its stores.
func NewTable(n int, at func(i int) (id, name string)) Table {
	t := Table{
		ID: make([]string, n+1), Name: make([]string, n+1), Hash: make([]uint64, n+1),
		Live: make([]Row, n), Owner: make([]Row, n+1),
	}
	for i := 1; i <= n; i++ {
		t.ID[i], t.Name[i] = at(i - 1)
		t.Hash[i], t.Live[i-1] = xxh3.HashString(ident.Fold(t.ID[i])), Row(i)
		t.Enter(Row(i))
	}
	return t
}

// Size returns the length of the table's columns, which may have room for more holders.
func (t *Table) Size() int { return len(t.Owner) }

// Ref returns a reference to the holder that is in a row now.
func (t *Table) Ref(h Row) Ref {
	if t.Generation == nil {
		return Ref(h)
	}
	return Ref(t.Generation[h])<<32 | Ref(h)
}

// Modifier is a modifier on a holder.
type Modifier struct {
	Stacks int32
	// Timer is 0 for a permanent one.
	Timer Timer
}

// Pool names something that is pre-allocated, and counts the times that it has grown.
type Pool struct {
	Name   string
	Grown  int
	warned bool
}

// Nearly reports whether the pool has just reached 80% of its capacity. It does not again
// until it has been seen below 70%.
func (p *Pool) Nearly(used, capacity int) bool {
	was := p.warned
	p.warned = 10*used >= 8*capacity || was && 10*used >= 7*capacity
	return p.warned && !was
}

// Store is a sparse store that is a pool.
type Store[T ~uint16, V any] struct {
	*sparse.Store[Row, T, V]
	Pool
	// Config is what it was made with.
	Config sparse.Config
}

// Cast returns the same memory as another type of row. It copies nothing.
func Cast[To, From ~uint32](rows []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows))
}

// CastIDs is Cast for the numbers of definitions.
func CastIDs[To, From ~uint16](ids []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(ids))), len(ids))
}
