package script

import "errors"

// Resolver gives meaning to the names that the language does not know.
type Resolver interface {
	// This returns the type of the holder that the script runs on.
	This() *Type
	// Name returns a new node for a name. It may be asked more than once.
	Name(use Use) (*Node, error)
	// Own returns a new node for a call that hides the language's own function of
	// that name, if any. It returns nil and nil for any other call.
	Own(use Use, args *Args) (*Node, error)
	// Call returns a new node for a call that neither Own nor the language took.
	Call(use Use, args *Args) (*Node, error)
	// Inlined looks again at a host node from a function's body, now that the
	// caller's arguments are in it. It may change n, or return another node.
	Inlined(n *Node) (*Node, error)
}

// Use is one occurrence of a name.
type Use struct {
	// Name is in lower case, and may have a "mod:" prefix.
	Name string
	// Holder is what stands before the dot, or an OpThis if the name is Bare.
	Holder *Node
	Bare   bool
	// Want, unless it is nil, is the type that would fit here. Dotted says that a
	// dot follows. A name with two meanings may go by them.
	Want   *Type
	Dotted bool
	// Key is set if brackets follow the name. It checks what is in them.
	Key func(want *Type) *Node
	// Acting allows luck and effects.
	Acting bool
	// Others are the names that the language itself would have taken here, for
	// suggestions.
	Others []string
}

// ErrReported is what a Resolver returns for a fault that needs no new message.
// If Check did not report it either, the program is good for inspection only.
var ErrReported = errors.New("already reported")

// Param is a parameter. The one at index i of a list has slot i.
type Param struct {
	// Name is "" for one that the Resolver names itself.
	Name string
	Type *Type
}

// Env is what a script can see.
type Env struct {
	Resolver Resolver
	Params   []Param
	// After, unless it is nil, has the statements that run just before. The script
	// sees their outermost variables, and may use luck and effects.
	After *Program
}
