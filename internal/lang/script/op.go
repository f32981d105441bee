package script

import "github.com/cadastre-sim/cadastre/defs/fixed"

// Op is what a [Node] does.
type Op uint8

// The operations. Unless a comment says otherwise, Args are the operands.
const (
	OpConst Op = iota // Value
	OpHost            // Code, Value and Text are the resolver's; Args[0] is the holder
	OpThis
	OpLocal // Value is the slot
	OpParam // Value is the slot in Frame.Params, and Text the name
	OpNot
	OpAnd
	OpOr
	OpEqual
	OpNotEqual
	OpLess
	OpLessEqual
	OpGreater
	OpGreaterEqual
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpRem
	OpMin
	OpMax
	OpNeg
	OpAbs
	OpFloor
	OpCeil
	OpRound
	OpSqrt
	OpPow
	OpChoose // condition, then, else
	OpLen    // list
	OpRange  // a number; it is a list

	// The loops have a list and a body, and Value is the slot of their variable. Those
	// from OpBest to OpMost may have a condition too; the others have it in their body.

	OpAny
	OpAll
	OpCount
	OpSum
	OpPick
	OpBest
	OpLeast
	OpMost
	OpWhere // a parameter's list, whose body is the condition
	OpFor

	OpLet   // a value, and a body of any type that sees it in the slot Value
	OpAfter // statements, and then a value
	OpText  // Text, and then perhaps a value to show
	OpBlock
	OpIf      // condition, then, else
	OpAssign  // target, value; Value is the arithmetic Op, or OpConst for "="
	OpDiscard // a value that is computed for its effects
	OpBreak
)

// operation describes an Op.
type operation struct {
	// name never changes, since content hashes cover it.
	name string
	// A pure function of numbers is called by its name, and has the rest too. If it
	// takes more than two arguments, compute joins them from the left.
	usage       string
	least, most int
	compute     func(a, b fixed.Num) fixed.Num
	// work is its cost beyond that of any node.
	work int64
}

func ofOne(name string, work int64, compute func(a, _ fixed.Num) fixed.Num) operation {
	return operation{name, name + "(x)", 1, 1, compute, work}
}

var operations = [...]operation{
	OpMin:   {"min", "min(a, b, ...) or min(x in LIST, NUMBER)", 2, maxTokens, func(a, b fixed.Num) fixed.Num { return min(a, b) }, 0},
	OpMax:   {"max", "max(a, b, ...) or max(x in LIST, NUMBER)", 2, maxTokens, func(a, b fixed.Num) fixed.Num { return max(a, b) }, 0},
	OpAbs:   ofOne("abs", 0, func(a, _ fixed.Num) fixed.Num { return a.Abs() }),
	OpFloor: ofOne("floor", 0, func(a, _ fixed.Num) fixed.Num { return a.Floor() }),
	OpCeil:  ofOne("ceil", 0, func(a, _ fixed.Num) fixed.Num { return ceil(a) }),
	OpRound: ofOne("round", 0, func(a, _ fixed.Num) fixed.Num { return round(a) }),
	OpSqrt:  ofOne("sqrt", 10, func(a, _ fixed.Num) fixed.Num { return sqrt(a) }),
	OpPow:   {"pow", "pow(x, n)", 2, 2, pow, 200},

	OpConst: {name: "const"}, OpHost: {name: "host"}, OpThis: {name: "this"}, OpLocal: {name: "local"}, OpParam: {name: "param"},
	OpNot: {name: "not"}, OpAnd: {name: "and"}, OpOr: {name: "or"},
	OpEqual: {name: "=="}, OpNotEqual: {name: "!="},
	OpLess: {name: "<"}, OpLessEqual: {name: "<="}, OpGreater: {name: ">"}, OpGreaterEqual: {name: ">="},
	OpAdd: {name: "+"}, OpSub: {name: "-"}, OpMul: {name: "*"}, OpDiv: {name: "/"}, OpRem: {name: "%"}, OpNeg: {name: "negate"},
	OpChoose: {name: "choose"}, OpLen: {name: "length"}, OpRange: {name: "range"},
	OpAny: {name: "any"}, OpAll: {name: "all"}, OpCount: {name: "count"}, OpSum: {name: "sum"},
	OpPick: {name: "pick"}, OpBest: {name: "best"}, OpLeast: {name: "least"}, OpMost: {name: "most"}, OpWhere: {name: "where"},
	OpFor: {name: "for"}, OpLet: {name: "let"}, OpAfter: {name: "after"}, OpText: {name: "text"},
	OpBlock: {name: "block"}, OpIf: {name: "if"}, OpAssign: {name: "assign"}, OpDiscard: {name: "discard"}, OpBreak: {name: "break"},
}

// String returns a name that stays the same from one release to the next.
func (op Op) String() string { return operations[op].name }

// IsLoop reports whether op goes through a list.
func (op Op) IsLoop() bool { return OpAny <= op && op <= OpFor }

// hasSlot reports whether a node's Value is the slot of a variable.
func (op Op) hasSlot() bool { return op == OpLocal || op == OpLet || op.IsLoop() }
