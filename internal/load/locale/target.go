package locale

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// errUnsure is for a key whose target may be hidden by a fault already reported.
var errUnsure = errors.New("unsure")

// target is what a locale key stands for.
type target struct {
	// part is "name", "hint" or some prose, and key that of [defs.Set.Text] for the name.
	part, key string
	// of is nil for a holder, and table for a generated one.
	of    *compose.Definition
	table *tree.Value
}

func (t target) id() string {
	if t.part == "name" {
		return t.key
	}
	return t.part + "." + t.key
}

// target returns what the mod from means by written.
func (r *reader) target(from, written string) (target, error) {
	table, name, _ := strings.Cut(ident.Fold(written), ".")
	kind, known := r.Table(from, table)
	switch holders := r.HoldersOf(kind); {
	case name == "":
		return target{}, errors.New("a key is a kind and a name, as in building.farm")
	case table == "option":
		event, option, _ := strings.Cut(name, ".")
		return r.option(from, event, option)
	case holders != nil:
		return holder(holders, string(kind), name)
	case !known || r.Kind(kind) == nil:
		kinds := append([]string{"option", "province", "country"}, slices.Concat(r.KindNames(), r.EntityNames())...)
		return target{}, fmt.Errorf("no kind named %q%s", table, suggest.Hint(table, slices.Values(kinds)))
	}
	if event, option, ok := strings.Cut(name, ".option."); ok && kind == defs.KindEvent {
		return r.option(from, event, option)
	}
	// A field's own name has a dot.
	part := "name"
	if kind != defs.KindField || strings.Count(name, ".") > 1 {
		name, part = cutPart(name)
	}
	d, err := r.definition(from, name, kind)
	if err != nil {
		return target{}, err
	}
	if r.Kind(kind).Shape.Member(part) == nil {
		return target{}, fmt.Errorf("%s has no %s", r.Kind(kind).Shape.Title, part)
	}
	return target{part, string(kind) + "." + d.ID(), d, d.Table}, nil
}

func cutPart(written string) (name, part string) {
	for _, part := range []string{"name", "hint", "description", "title", "outcome"} {
		if name, ok := strings.CutSuffix(written, "."+part); ok {
			return name, part
		}
	}
	return written, "name"
}

func (r *reader) definition(from, name string, kind defs.Kind) (*compose.Definition, error) {
	entry, err := r.Names.Resolve(from, name, kind)
	if err != nil {
		return nil, err
	}
	if entry.Number == 0 {
		return nil, errUnsure
	}
	return r.Definition(kind, entry.Number), nil
}

func holder(h *decode.Holders, kind, id string) (target, error) {
	if h.Declared.Get(id) == nil {
		id = strings.TrimSuffix(id, ".name")
	}
	err := h.Exists(id)
	if err != nil && h.Unsure {
		err = errUnsure
	}
	return target{part: "name", key: kind + "." + id, table: h.Declared.Get(id)}, err
}

func (r *reader) option(from, event, written string) (target, error) {
	d, err := r.definition(from, event, defs.KindEvent)
	if err != nil {
		return target{}, err
	}
	option, part := cutPart(written)
	if part == "title" {
		return target{}, errors.New("an option has no title")
	}
	var ids []string
	if options := d.Table.Get("option"); options != nil {
		for _, each := range options.Items {
			if ids = append(ids, compose.ItemID(each)); compose.ItemID(each) == option {
				return target{part, "option." + d.ID() + "." + option, d, each}, nil
			}
		}
	}
	if r.Errors > 0 {
		return target{}, errUnsure
	}
	return target{}, fmt.Errorf("%s has no option %q%s", d.ID(), option, suggest.Hint(option, slices.Values(ids)))
}

// rewordedAfter reports whether a mod that loads after from wrote the text that t is
// for. A definition's own mod rewords nothing, so it may be translated from anywhere.
func (r *reader) rewordedAfter(from string, t target) bool {
	turn := r.Position[from]
	if t.of != nil {
		turn = max(turn, r.Position[t.of.Mod])
	}
	written := t.table.Get(t.part)
	return written != nil && written.Text != "" && r.Position[written.File.Mod] > turn
}
