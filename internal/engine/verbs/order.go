package verbs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// Order is a command by name. It converts to and from sim.Order.
type Order struct {
	Type, Country, Province, Building, Event, Option, Action string
	Args                                                     Args
	Entity                                                   string
	AI                                                       Flag
}

// Field is a field of an [Order]. Whatever reads or writes orders goes through [Fields].
type Field struct {
	// Name is its key in JSON and TOML.
	Name string
	// Kind is the kind of definition that it names, if any.
	Kind defs.Kind
	// Anywhere lets a verb that has a place take it without needing it.
	Anywhere bool
	// Object says that it is [Args], and so an object in JSON and a table in TOML.
	Object bool
	// Flag says that it is a [Flag], and so true or false in JSON and TOML.
	Flag bool
	In   func(*Order) *string
}

// Fields lists every field of an [Order], in the order of the struct.
var Fields = []Field{
	{Name: "type", In: func(o *Order) *string { return &o.Type }},
	{Name: "country", In: func(o *Order) *string { return &o.Country }},
	{Name: "province", Anywhere: true, In: func(o *Order) *string { return &o.Province }},
	{Name: "building", Kind: defs.KindBuilding, In: func(o *Order) *string { return &o.Building }},
	{Name: "event", Kind: defs.KindEvent, In: func(o *Order) *string { return &o.Event }},
	{Name: "option", In: func(o *Order) *string { return &o.Option }},
	{Name: "action", Kind: defs.KindAction, In: func(o *Order) *string { return &o.Action }},
	{Name: "args", Object: true, In: func(o *Order) *string { return (*string)(&o.Args) }},
	{Name: "entity", Anywhere: true, In: func(o *Order) *string { return &o.Entity }},
	{Name: "ai", Flag: true, In: func(o *Order) *string { return (*string)(&o.AI) }},
}

// accepts reports whether a verb takes a field that it does not need.
func (v *verb) accepts(field Field) bool {
	return field.Name == "type" || field.Anywhere && !v.placeless || slices.Contains(v.takes, field.Name)
}

// Names lists the types of order.
func Names() []string {
	names := make([]string, len(table))
	for i := range table {
		names[i] = table[i].name
	}
	return names
}

// Validate checks what needs no world: the type, and that the order has the fields
// of that type and no others.
func (o *Order) Validate() (Verb, error) {
	names := Names()
	i := slices.Index(names, ident.Fold(o.Type))
	if i < 0 {
		last := len(names) - 1
		return 0, fmt.Errorf("the type of a command is %s or %s, not %q%s",
			strings.Join(names[:last], ", "), names[last], o.Type, suggest.Hint(o.Type, slices.Values(names)))
	}
	for _, field := range Fields {
		switch given, needed := *field.In(o) != "", slices.Contains(table[i].needs, field.Name); {
		case needed && !given:
			return 0, fmt.Errorf("the command %q needs %q", o.Type, field.Name)
		case given && !needed && !table[i].accepts(field):
			return 0, fmt.Errorf("the command %q takes no %q", o.Type, field.Name)
		case given && field.Flag && !Flag(*field.In(o)).valid():
			return 0, fmt.Errorf("%q takes true or false, not %q", field.Name, *field.In(o))
		}
	}
	if Verb(i) == Cancel && *o == (Order{Type: o.Type, Country: o.Country}) {
		return 0, fmt.Errorf(`the command %q needs "province", or "building" for a country's own work`, o.Type)
	}
	return Verb(i), nil
}
