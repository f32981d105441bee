package report

import (
	"encoding/json"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
)

// Listing is a definition as a list shows it.
type Listing struct {
	ID     string `json:"id"`
	Number int    `json:"number"`
	Name   string `json:"name"`
}

// Definition is a definition in full.
type Definition struct {
	Listing
	// Fields is an object, with the keys of a mod's files.
	Fields json.RawMessage `json:"fields"`
	// History has every write to a field, oldest first.
	History []defs.Write `json:"history"`
}

// Listings lists the definitions of one kind, by number.
func Listings(set *defs.Set, kind defs.Kind) []Listing {
	headers := set.Headers(kind)
	listings := make([]Listing, len(headers))
	for i, h := range headers {
		listings[i] = Listing{h.ID, i + 1, set.Text(string(kind)+"."+h.ID, h.Name)}
	}
	return listings
}

// FindDefinition describes the definition of one kind that name means.
func FindDefinition(set *defs.Set, kind defs.Kind, name string) (Definition, error) {
	e, err := dialect.NamesOf(set).Resolve("", name, kind)
	if err != nil {
		return Definition{}, err
	}
	h := set.Headers(kind)[e.Number-1]
	listing := Listing{h.ID, int(e.Number), set.Text(string(kind)+"."+h.ID, h.Name)}
	return Definition{listing, h.Fields, append([]defs.Write{}, h.History...)}, nil
}
