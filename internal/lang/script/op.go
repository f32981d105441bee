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
	OpChoose // condition, then, else
	OpLen    // list
	OpAny    // list, body; Value is the slot, as in the next four
	OpAll
	OpCount
	OpSum
	OpFor
	OpBlock
	OpIf     // condition, then, else
	OpAssign // target, value; Value is the arithmetic Op, or OpConst for "="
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
}

func ofOne(name string, compute func(a, _ fixed.Num) fixed.Num) operation {
	return operation{name, name + "(x)", 1, 1, compute}
}

var operations = [...]operation{
	OpMin:   {"min", "min(a, b, ...)", 2, maxTokens, func(a, b fixed.Num) fixed.Num { return min(a, b) }},
	OpMax:   {"max", "max(a, b, ...)", 2, maxTokens, func(a, b fixed.Num) fixed.Num { return max(a, b) }},
	OpAbs:   ofOne("abs", func(a, _ fixed.Num) fixed.Num { return a.Abs() }),
	OpFloor: ofOne("floor", func(a, _ fixed.Num) fixed.Num { return a.Floor() }),

	OpConst: {name: "const"}, OpHost: {name: "host"}, OpThis: {name: "this"}, OpLocal: {name: "local"}, OpParam: {name: "param"},
	OpNot: {name: "not"}, OpAnd: {name: "and"}, OpOr: {name: "or"},
	OpEqual: {name: "=="}, OpNotEqual: {name: "!="},
	OpLess: {name: "<"}, OpLessEqual: {name: "<="}, OpGreater: {name: ">"}, OpGreaterEqual: {name: ">="},
	OpAdd: {name: "+"}, OpSub: {name: "-"}, OpMul: {name: "*"}, OpDiv: {name: "/"}, OpRem: {name: "%"}, OpNeg: {name: "negate"},
	OpChoose: {name: "choose"}, OpLen: {name: "length"},
	OpAny: {name: "any"}, OpAll: {name: "all"}, OpCount: {name: "count"}, OpSum: {name: "sum"},
	OpFor: {name: "for"}, OpBlock: {name: "block"}, OpIf: {name: "if"}, OpAssign: {name: "assign"},
}

// String returns a name that stays the same from one release to the next.
func (op Op) String() string { return operations[op].name }
