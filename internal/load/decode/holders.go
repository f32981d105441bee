package decode

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// hintBudget bounds the IDs compared for suggestions in one load.
const hintBudget = 2_000_000

// Holders is the provinces, the countries or one kind of entity of the starting world.
type Holders struct {
	noun  string
	limit int
	// Declared holds each one's merged table, under its ID as first spelled.
	Declared tree.Value
	// generatedID names the generated ones, from 1 to generated.
	generatedID func(int) string
	generated   int
	// Unsure is set when a fault leaves it open how many are generated.
	Unsure   bool
	compared int
}

// generatedSpelling returns the ID of the generated holder that id names.
func (h *Holders) generatedSpelling(id string) (string, bool) {
	if h.generated == 0 {
		return "", false
	}
	id = ident.Fold(id)
	n, err := strconv.Atoi(strings.TrimLeftFunc(id, func(r rune) bool { return r < '0' || r > '9' }))
	if err != nil || n < 1 || n > h.generated {
		return "", false
	}
	spelling := h.generatedID(n)
	return spelling, spelling == id
}

// find returns id as it was first spelled. A generated ID comes before any file.
func (h *Holders) find(id string) (string, error) {
	if spelling, ok := h.generatedSpelling(id); ok {
		return spelling, nil
	}
	if table := h.Declared.Get(id); table != nil {
		return table.Key, nil
	}
	hint := ""
	if h.compared < hintBudget {
		h.compared += len(h.Declared.Items)
		hint = suggest.Hint(id, func(yield func(string) bool) {
			for _, table := range h.Declared.Items {
				if !yield(table.Key) {
					return
				}
			}
		})
	}
	if hint == "" && h.generated > 0 && !h.Unsure {
		hint = fmt.Sprintf("; the generated ones are %q to %q", h.generatedID(1), h.generatedID(h.generated))
	}
	return "", fmt.Errorf("no %s with the ID %q%s", h.noun, id, hint)
}

// Exists returns the error for an ID that names none.
func (h *Holders) Exists(id string) error {
	_, err := h.find(id)
	return err
}

// count returns how many there are, and reports the first that is one too many.
func (h *Holders) count(l *Load) int {
	count := h.generated
	for _, table := range h.Declared.Items {
		if _, generated := h.generatedSpelling(table.Key); generated {
			continue
		}
		if count++; count > h.limit {
			l.Errorf(table.KeySpan, "this %s is over the limit of %d", h.noun, h.limit)
			return h.limit
		}
	}
	return count
}

// add merges the tables of one file's [province] or [country].
func (h *Holders) add(l *Load, s *shape.Shape, section *tree.Value) {
	for _, table := range section.Items {
		if table.Key == "" {
			l.Errorf(table.KeySpan, "the ID of %s must not be empty", article(h.noun))
			continue
		}
		if !l.NamedTable(h.noun, table) {
			table = &tree.Value{Span: table.Span, Key: table.Key, KeySpan: table.KeySpan}
		}
		first := h.Declared.Get(table.Key)
		if merge(l, s, first, table); first == nil {
			table.Key = strings.Clone(table.Key)
			h.Declared.Add(table)
		}
	}
}

// holderID reads the ID of a province or country. A number stands for its digits.
func holderID(of func(*Load) *Holders, allowEmpty bool) Codec[string] {
	return Codec[string]{
		Shape: &shape.Shape{Form: shape.Text},
		Read: func(l *Load, v *tree.Value) (string, bool) {
			if !l.Expect(v, "an ID in quotes", tree.String, tree.Number) {
				return "", false
			}
			if v.Text == "" && allowEmpty {
				return "", true
			}
			id, err := of(l).find(v.Text)
			if err != nil {
				l.Unresolved(v.Within(0, len(v.Text)), err)
			}
			return id, err == nil
		},
	}
}

func (l *Load) holders(scope defs.Scope) *Holders {
	switch {
	case isEntity(scope):
		return l.entities[scope-defs.ScopeWorld-1]
	case scope == defs.ScopeCountry:
		return &l.Countries
	}
	return &l.Provinces
}

// HoldersOf returns the starting holders that a top table declares, or nil.
func (l *Load) HoldersOf(table defs.Kind) *Holders {
	switch table {
	case "province":
		return &l.Provinces
	case "country":
		return &l.Countries
	}
	for i, d := range l.Kind(defs.KindEntity).Definitions {
		if d.ID() == string(table) {
			return l.entities[i]
		}
	}
	return nil
}
