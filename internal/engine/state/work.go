package state

// WorkKind says how the economy runs a building each month.
type WorkKind uint8

// The kinds of work. A building with constant outputs and no inputs has none: it
// is a term of the ledger's Income.
const (
	// Simple buildings are converting ones that fit a [Line].
	Simple WorkKind = iota
	// Converting buildings have inputs, and constant amounts.
	Converting
	// Scripted buildings have an amount that is an expression.
	Scripted
	NoWork
)

// Works has the buildings of one kind, by their owner.
type Works struct {
	Chunks
	// List is indexed by place.
	List []Work
}

// Work is a building that the economy visits.
type Work struct {
	Holder Row
	Level  int32
	Item   Item
}

// Line is all that the economy needs to run a building with up to two inputs and
// one output, whose amounts at its level fit 31 bits. With that fixed shape the
// monthly sweep has no branch and never looks at a definition.
type Line struct {
	// Doubled has twice the amounts. It and Slots have the two inputs and then the
	// output. A flow that is missing has the amount 0, and the slot of the first input.
	Doubled [3]uint32
	Slots   [3]uint16
}
