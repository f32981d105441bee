package mods

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// hintBudget bounds the IDs compared for suggestions in one load.
const hintBudget = 2_000_000

// holders is the provinces or the countries of the starting world.
type holders struct {
	noun  string
	limit int
	// declared holds each one's merged table, under its ID as first spelled.
	declared tree.Value
	// generatedID names the generated ones, from 1 to generated.
	generatedID func(int) string
	generated   int
	// unsure is set when a fault leaves it open how many are generated.
	unsure   bool
	compared int
}

// generatedSpelling returns the ID of the generated holder that id names.
func (h *holders) generatedSpelling(id string) (string, bool) {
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
func (h *holders) find(id string) (string, error) {
	if spelling, ok := h.generatedSpelling(id); ok {
		return spelling, nil
	}
	if table := h.declared.Get(id); table != nil {
		return table.Key, nil
	}
	hint := ""
	if h.compared < hintBudget {
		h.compared += len(h.declared.Items)
		hint = suggest.Hint(id, func(yield func(string) bool) {
			for _, table := range h.declared.Items {
				if !yield(table.Key) {
					return
				}
			}
		})
	}
	if hint == "" && h.generated > 0 && !h.unsure {
		hint = fmt.Sprintf("; the generated ones are %q to %q", h.generatedID(1), h.generatedID(h.generated))
	}
	return "", fmt.Errorf("no %s with the ID %q%s", h.noun, id, hint)
}

func (h *holders) exists(id string) error {
	_, err := h.find(id)
	return err
}

// count returns how many there are, and reports the first that is one too many.
func (h *holders) count(l *loader) int {
	count := h.generated
	for _, table := range h.declared.Items {
		if _, generated := h.generatedSpelling(table.Key); generated {
			continue
		}
		if count++; count > h.limit {
			l.errorf(table.KeySpan, "this %s is over the limit of %d", h.noun, h.limit)
			return h.limit
		}
	}
	return count
}

// add merges the tables of one file's [province] or [country].
func (h *holders) add(l *loader, s *shape, section *tree.Value) {
	for _, table := range section.Items {
		if table.Key == "" {
			l.errorf(table.KeySpan, "the ID of a %s must not be empty", h.noun)
			continue
		}
		if !l.namedTable(h.noun, table) {
			table = &tree.Value{Span: table.Span, Key: table.Key, KeySpan: table.KeySpan}
		}
		first := h.declared.Get(table.Key)
		if l.merge(s, first, table); first == nil {
			table.Key = strings.Clone(table.Key)
			h.declared.Add(table)
		}
	}
}

// holderID reads the ID of a province or country. A number stands for its digits.
func holderID(of func(*loader) *holders, allowEmpty bool) codec[string] {
	return codec[string]{
		shape: &shape{form: formText},
		read: func(l *loader, v *tree.Value) (string, bool) {
			if !l.expect(v, "an ID in quotes", tree.String, tree.Number) {
				return "", false
			}
			if v.Text == "" && allowEmpty {
				return "", true
			}
			id, err := of(l).find(v.Text)
			if err != nil {
				l.unresolved(v.Within(0, len(v.Text)), err)
			}
			return id, err == nil
		},
	}
}
