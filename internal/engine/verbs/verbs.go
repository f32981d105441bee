// Package verbs is the table of commands, and their fields.
package verbs

// Verb is a type of command.
type Verb uint8

var table = [...]struct {
	name  string
	needs []string
}{
	{"build", []string{"country", "province", "building"}},
	{"cancel", []string{"country", "province"}},
	{"demolish", []string{"country", "province", "building"}},
	{"choose", []string{"country", "event", "option"}},
	{"act", []string{"country", "action"}},
}
