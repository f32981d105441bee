package defs

import "github.com/cadastre-sim/cadastre/defs/fixed"

// DeclaredKind is a kind of definition that a mod adds. Its ID is its [Kind].
type DeclaredKind struct {
	Header
	// List is the full ID of its list, such as "crown:religions".
	List string
	// Held says that holders of Scope have its definitions, as provinces have buildings.
	Held  bool
	Scope Scope
	// These are the commands that work on it.
	CanBuild, CanCancel, CanDemolish bool
	// Single lets a holder have at most one.
	Single bool
	// Expected is how many a holder has, for sizing the pool.
	Expected fixed.Num
	// In Definitions, Replaces is a number in the same kind. Unless the kind is
	// Held, only each Header is set.
	Definitions Registry[DefID, Building]
}

// Field is a constant that every definition of one kind has. Its ID is
// "mod:KIND.name", such as "crown:good.attack".
type Field struct {
	Header
	Of   Kind
	Type Type
	// Keyed gives it a value for each Key.
	Keyed   bool
	Key     Type
	Default Value
}

// FieldValue is what a definition gives for a field, or for one key of it.
type FieldValue struct {
	Field      FieldID
	Key, Value Value
}

// Function is a script that others call. A call is replaced by its body at load.
type Function struct {
	Header
	// A function of the world's Scope may be called from any.
	Scope  Scope
	Params []Param
	// Either may be nil. Value sees the variables of Do.
	Value, Do *Script
}
