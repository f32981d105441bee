package state

// WorkKind says how the economy runs a building each month.
type WorkKind uint8

// The kinds of work. A building with constant outputs and no inputs has none: it
// is a term of the ledger's Income.
const (
	// Simple buildings are converting ones that fit a [Line] and a [Conversion].
	Simple WorkKind = iota
	// Converting buildings have inputs, and constant amounts.
	Converting
	// Scripted buildings have an amount that is an expression.
	Scripted
	NoWork
)

// Works has the buildings of one kind, by their owner.
type Works struct {
	Pool
	Chunks
	// List is indexed by place. The simple ones are among the world's Lines instead.
	List []Work
}

// Work is a building that the economy visits.
type Work struct {
	Holder Row
	Level  int32
	Item   Item
}

// Line is a simple building.
type Line struct {
	Holder Row
	Level  uint16
	// Conversion indexes the world's.
	Conversion uint16
}

// Conversion is all that the economy needs to run a type of item with up to two inputs and
// one output, at a level where its amounts fit 31 bits. With that fixed shape the
// monthly sweep has no branch and never looks at a definition.
type Conversion struct {
	// Doubled has twice the amounts of one level. It and Slots have the two inputs and then the
	// output. A flow that is missing has the amount 0, and the slot of the first input.
	Doubled [3]uint32
	Slots   [3]uint16
	Item    Item
}
