package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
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

// FindKind returns the kind of definition that name means: a built-in one, or else a
// declared one by its bare name or its ID.
func FindKind(set *defs.Set, name string) (defs.Kind, error) {
	if kind := defs.Kind(ident.Fold(name)); slices.Contains(set.Kinds(), kind) {
		return kind, nil
	}
	var known []string
	for _, kind := range set.Kinds() {
		known = append(known, string(kind[strings.IndexByte(string(kind), ':')+1:]))
	}
	if !slices.Contains(known, ident.Fold(name)) && !strings.Contains(name, ":") {
		hint := cmp.Or(suggest.Hint(name, slices.Values(known)), "; the kinds are "+strings.Join(known, ", "))
		return "", fmt.Errorf("no kind named %q%s", name, hint)
	}
	e, err := dialect.NamesOf(set).Resolve("", name, defs.KindKind)
	return defs.Kind(e.ID()), err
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
