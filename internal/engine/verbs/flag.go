package verbs

import (
	"fmt"
	"strconv"
)

// Flag is "true", "false", or "" if it was left out. It reads and writes as a JSON boolean.
type Flag string

// FlagOf returns the flag that says on.
func FlagOf(on bool) Flag { return Flag(strconv.FormatBool(on)) }

func (f Flag) valid() bool { return f == FlagOf(true) || f == FlagOf(false) }

// MarshalJSON writes true or false, or null for anything else.
func (f Flag) MarshalJSON() ([]byte, error) {
	if !f.valid() {
		return []byte("null"), nil
	}
	return []byte(f), nil
}

// UnmarshalJSON reads true or false. Null leaves the flag as it is.
func (f *Flag) UnmarshalJSON(data []byte) error {
	switch read := Flag(data); {
	case read.valid():
		*f = read
	case read != "null":
		return fmt.Errorf("expected true or false, with no quotes, not %.40s", data)
	}
	return nil
}
