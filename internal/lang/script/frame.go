package script

// maxLocals lets a byte index the variables with no bounds check.
const maxLocals = 256

// MaxParams is the most parameters that a script may have.
const MaxParams = 8

// Frame is what a running script works in. C is the host's own context, and I is
// the type of a list's items. One goroutine uses a frame at a time.
//
// A running script may evaluate another program's expression in the same frame,
// since a loop puts its variable back when it ends.
type Frame[C any, I ~uint32] struct {
	// This is the holder that the script runs on.
	This int64
	// Params are its arguments, by slot.
	Params [MaxParams]int64
	// Fuel goes down by one for each turn of a loop, and by the work done times Rate,
	// which is 1 or 0. Once it is negative, loops end early and results mean nothing.
	Fuel, Rate int64
	Host       C
	// Lists holds the copies that running "for" statements go through. Give it
	// capacity, and they will not allocate.
	Lists  []I
	locals [maxLocals]int64
}

// Local returns the variable of an OpLocal node, whose Value is the slot.
func (f *Frame[C, I]) Local(slot uint8) int64 { return f.locals[slot] }

// The compiled forms.
type (
	// Value computes anything but a list.
	Value[C any, I ~uint32] func(*Frame[C, I]) int64
	// Test computes a condition.
	Test[C any, I ~uint32] func(*Frame[C, I]) bool
	// List returns a list, which stays valid until the next effect.
	List[C any, I ~uint32] func(*Frame[C, I]) []I
	// Step runs statements.
	Step[C any, I ~uint32] func(*Frame[C, I])
)

// Place reads and writes an assignable node on a given holder.
type Place[C any, I ~uint32] struct {
	Get func(f *Frame[C, I], holder int64) int64
	Set func(f *Frame[C, I], holder, value int64)
}

// Backend compiles OpHost nodes. Which method is asked follows from the node's type.
type Backend[C any, I ~uint32] interface {
	Value(n *Node) Value[C, I]
	Test(n *Node) Test[C, I]
	List(n *Node) List[C, I]
	Step(n *Node) Step[C, I]
	Place(n *Node) Place[C, I]
	// Work returns the cost of reading or running n, or of writing it, apart from its Args.
	Work(n *Node, written bool) int64
	// Within returns a test of [Within] on n, or nil if it has nothing faster
	// than computing n.
	Within(n *Node, lo, hi int64) Test[C, I]
}

// Compiler turns checked nodes into closures, which any number of frames may run at once.
type Compiler[C any, I ~uint32] struct{ Backend Backend[C, I] }
