package script

import "github.com/cadastre-sim/cadastre/defs/fixed"

// maxLocals lets a byte index the variables with no bounds check.
const maxLocals = 256

// MaxParams is the most parameters that a script may have.
const MaxParams = 8

// Frame is what a running script works in. C is the host's own context, and I is
// the type of a list's items. One goroutine uses a frame at a time.
//
// A running script may evaluate another program's expression in the same frame,
// since an expression puts its variables back when it ends. Whoever changes This or
// Params for that puts them back.
type Frame[C any, I ~uint32] struct {
	// This is the holder that the script runs on.
	This int64
	// Params are its arguments, by slot.
	Params [MaxParams]int64
	// Fuel goes down by one for each turn of a loop, and by the work done times Rate,
	// which is 1 or 0. Once it is negative, loops end early and results mean nothing.
	Fuel, Rate int64
	// Once adds up the fuel that went on work which is remembered, and would not be used again.
	Once int64
	Host C
	// Registers are those that are free for batches. With too few, the closures run.
	Registers Registers
	// Lists is a stack of the lists that running loops go through. With room for
	// [Node.ListDepth] of them, it does not allocate.
	Lists []I
	// breaking is set from a break to the end of its loop.
	breaking bool
	locals   [maxLocals]int64
}

// Local returns the variable of an OpLocal node, whose Value is the slot. If its type
// is Mortal, it may be dead.
func (f *Frame[C, I]) Local(slot uint8) int64 { return f.locals[slot] }

// SetLocal gives a variable a value, for one who runs a part of a script by itself.
func (f *Frame[C, I]) SetLocal(slot uint8, value int64) { f.locals[slot] = value }

// The compiled forms.
type (
	// Value computes anything but a list.
	Value[C any, I ~uint32] func(*Frame[C, I]) int64
	// Test computes a condition.
	Test[C any, I ~uint32] func(*Frame[C, I]) bool
	// List returns a list that stays valid until the next effect, or else one that it
	// has appended to [Frame.Lists], which the caller cuts back.
	List[C any, I ~uint32] func(*Frame[C, I]) []I
	// Step runs statements.
	Step[C any, I ~uint32] func(*Frame[C, I])
)

// Place reads and writes an assignable node on a given holder. The key is the value
// of its Args[1], or 0 if it has none.
type Place[C any, I ~uint32] struct {
	Get func(f *Frame[C, I], holder, key int64) int64
	Set func(f *Frame[C, I], holder, key, value int64)
	// Add, unless it is nil, is a quicker way to Set the sum of what Get gives and more.
	Add func(f *Frame[C, I], holder, key int64, more fixed.Num)
}

// Backend compiles OpHost nodes. Which method is asked follows from the node's type.
// The values of their Args are never dead.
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
	// Equal returns a test that n and then other are computed and are equal, or if not want,
	// that they differ. It is nil if it has nothing faster than computing both.
	Equal(n, other *Node, want bool) Test[C, I]
	// Len returns the length of a list as a fixed.Num, or nil if it has nothing
	// faster than making the list.
	Len(list *Node) Value[C, I]
	// Steady reports whether no effect can change a list, so that a loop needs no copy of it.
	Steady(list *Node) bool
	// Loop returns what to run in place of a loop that gives a value, or nil. It
	// charges for its own turns, as [Compiler.LoopOver] does.
	Loop(n *Node) Value[C, I]
	// Item returns what turns an item of a list into a value of a type, or nil if
	// they are the same.
	Item(typ *Type) func(f *Frame[C, I], item I) int64
	// Alive returns what turns a dead value of a Mortal type into 0, and leaves others.
	Alive(typ *Type) func(f *Frame[C, I], value int64) int64
	// Roll returns 64 random bits for the running script.
	Roll(f *Frame[C, I]) uint64
}

// Compiler turns checked nodes into closures, which any number of frames may run at once.
type Compiler[C any, I ~uint32] struct{ Backend Backend[C, I] }
