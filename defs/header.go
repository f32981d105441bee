package defs

import "encoding/json"

// Header is what every definition has.
type Header struct {
	// ID is "mod:name", in lower case.
	ID string
	// Name is the text to display. It is never empty.
	Name string
	// Tags are in lower case.
	Tags []string
	// Data is the definition's free table as a JSON object, or nil.
	Data json.RawMessage
	// RenamedFrom lists the full string IDs whose saved instances it adopts.
	RenamedFrom []string
	// Disabled keeps it from being built, fired or offered.
	Disabled bool
	// Fields is a JSON object of its fields, named as in a mod's files.
	Fields json.RawMessage
	// History lists every write to those fields, oldest first.
	History []Write
	// Values are those written for the [Field]s of its kind, sorted by field.
	Values []FieldValue
}

func (h Header) header() Header { return h }

// Write says who gave a field its value.
type Write struct {
	// Field is a dotted path, such as "cost.base:gold".
	Field string `json:"field"`
	// Op is "define", "extends", or the operation of a patch.
	Op   string `json:"op"`
	Mod  string `json:"mod"`
	File string `json:"file"`
	Line int    `json:"line"`
}
