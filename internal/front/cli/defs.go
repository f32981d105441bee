package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
)

func newDefsCommand() *cobra.Command {
	var flags gameFlags
	var kinds []string
	for _, kind := range new(defs.Set).Kinds() {
		kinds = append(kinds, string(kind))
	}
	cmd := &cobra.Command{
		Use:   "defs KIND [ID]",
		Short: "List the definitions of a kind, or show one and who wrote each field",
		Long: "List the definitions of a kind, or show one and who wrote each field.\n" +
			"KIND is one that a mod declares, or " + orList(kinds) + ".",
		Example:   "  cadastre defs building\n  cadastre defs building farm --mod mymod",
		ValidArgs: kinds,
		Args: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return fmt.Errorf("defs needs a kind: %s", orList(kinds))
			case len(args) > 2:
				return takes("a kind", "an ID")(cmd, args)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			set, err := flags.loadSet(newLog(cmd))
			if err != nil {
				return err
			}
			kind, err := report.FindKind(set, args[0])
			if err != nil {
				return usagef("%v", err)
			}
			if len(args) == 1 {
				listings := report.Listings(set, kind)
				return answer(cmd, listings, func(out *page) { writeListings(out, listings) })
			}
			d, err := report.FindDefinition(set, kind, args[1])
			if err != nil {
				return err
			}
			return answer(cmd, d, func(out *page) { writeDefinition(out, kind, d) })
		},
	}
	flags.addTo(cmd)
	return cmd
}

func writeListings(out *page, listings []report.Listing) {
	rows := make([][]string, len(listings))
	for i, l := range listings {
		rows[i] = []string{strconv.Itoa(l.Number), l.ID, l.Name}
	}
	out.table("rll", rows)
}

// writeDefinition gives each field a row, and one more for each further write to it.
func writeDefinition(out *page, kind defs.Kind, d report.Definition) {
	out.linef("%s, %s number %d", titled(d.Name, d.ID), kind, d.Number)
	values := map[string]string{}
	flatten(values, "", d.Fields)
	holdsOthers := map[string]bool{}
	for field := range values {
		for i, c := range field {
			if c == '.' {
				holdsOthers[field[:i]] = true
			}
		}
	}
	writes := map[string][]string{}
	for _, w := range d.History {
		writes[w.Field] = append(writes[w.Field], fmt.Sprintf("%s/%s:%d (%s)", w.Mod, w.File, w.Line, w.Op))
		if _, present := values[w.Field]; !present {
			values[w.Field] = "(gone)"
			if holdsOthers[w.Field] {
				values[w.Field] = ""
			}
		}
	}
	rows := [][]string{{"Field", "Written by", "Value"}}
	for _, field := range slices.Sorted(maps.Keys(values)) {
		writers := writes[field]
		if len(writers) == 0 {
			writers = []string{"default"}
		}
		for _, writer := range writers[:len(writers)-1] {
			rows = append(rows, []string{field, writer})
		}
		rows = append(rows, []string{field, writers[len(writers)-1], values[field]})
	}
	if len(rows) > 1 {
		out.line("")
		out.table("lll", rows)
	}
}

// flatten puts each value within nested JSON under the dotted path that a history
// has for it. A bonus or an option goes by its ID, or else by its place.
func flatten(values map[string]string, path string, value json.RawMessage) {
	var children map[string]json.RawMessage
	var tables []struct{ ID string }
	var items []json.RawMessage
	if json.Unmarshal(value, &children) != nil && !strings.HasPrefix(path, "data.") && json.Unmarshal(value, &tables) == nil && json.Unmarshal(value, &items) == nil {
		children = map[string]json.RawMessage{}
		for i, table := range tables {
			children[cmp.Or(table.ID, strconv.Itoa(i+1))] = items[i]
		}
	}
	if len(children) == 0 && path != "" {
		values[path] = string(value)
	}
	for key, child := range children {
		flatten(values, strings.TrimPrefix(path+"."+key, "."), child)
	}
}
