package defs

import "github.com/cadastre-sim/cadastre/defs/fixed"

// TypeForm says what sort of thing a [Type] is.
type TypeForm uint8

// The forms of type.
const (
	TypeNumber TypeForm = iota
	TypeBoolean
	TypeHolder
	TypeDefinition
)

// Type is that of a variable, a field, a key or a parameter. The zero Type is number.
type Type struct {
	Form TypeForm
	// Scope is set for a TypeHolder, and Kind for a TypeDefinition.
	Scope Scope
	Kind  Kind
}

// Value is a constant, in the field that its [Type] calls for. The zero Value is 0,
// false or none.
type Value struct {
	Number     fixed.Num
	Bool       bool
	Definition DefID
	// Holder is an ID within the type's scope.
	Holder string
}

// Param is a parameter of a function, an event or an action. A rule has at most
// [MaxParams].
type Param struct {
	// Name is in lower case.
	Name string
	Type Type
	// List, unless it is nil, gives all that may be chosen. It may use earlier parameters.
	List *Script
}

// Text is text for a player, with values filled in.
type Text []TextPart

// TextPart is Literal, and then the name or number that Value gives unless that is nil.
type TextPart struct {
	Literal string
	Value   *Script
}
