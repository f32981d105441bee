package snapshot

import (
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
)

// Form is the type of a field. Saves hold these numbers.
type Form uint8

// A cell of a form before Text is one int64.
const (
	Number     Form = iota + 1 // a fixed.Num
	Flag                       // 0 or 1
	Definition                 // an index into World.Names
	Holder                     // a row of the field's Scope
	Whole                      // from Min to Max, in 32 bits
	Count                      // from 0 to Max
	Days                       // the days that are left; 0 only if not Required, or in a halted world
	Color                      // 0xRRGGBB
	Text                       // a string
	Anyone                     // a Holder of any scope, never none
	Any                        // a Number, a Flag, a Definition or a Holder, with its type
	List                       // any number of items, each with the fields Items
)

// Scopes is a set of sorts of holder.
type Scopes uint8

// The sorts of holder.
const (
	InProvince Scopes = 1 << iota
	InCountry
	InWorld
	InEntity
)

// Field describes one piece of state, or one part of a list's items.
type Field struct {
	// Name is its string ID in the file, its key in JSON and its field in a diff.
	Name string
	Form Form
	// In says which holders have it.
	In Scopes
	// Required keeps it in JSON when it is zero, and forbids none.
	Required bool
	// Refers limits an Any to a holder or a definition that is not none.
	Refers   bool
	Min, Max int64
	Scope    defs.Scope
	// Kind is the kind of a Definition, if it has only one.
	Kind defs.Kind

	Items []*Field
	// Key is the number of Items, from the first, that tell one item of a holder from
	// another, as do the types of the rest. Repeats allows several with one key.
	Key     int
	Repeats bool
	// Subject marks the holder that an item of the world's is about.
	Subject bool

	// Check, if set, refuses a table that its forms allow and no world could hold.
	Check func(*World, *Scope) error

	// Noun names it, or one of its items, in an error. It defaults to Name.
	Noun string
	// Phrase words it among an item's other parts in a diff, and defaults to ", NAME %s".
	// Unset is the phrase for zero.
	Phrase, Unset string
}

func definition(name string, kind defs.Kind) *Field {
	return &Field{Name: name, Form: Definition, Kind: kind, Required: true}
}

// holdings is a list with an item for each definition that is held.
func holdings(name string, in Scopes, noun string, kind defs.Kind, items ...*Field) *Field {
	return &Field{Name: name, Form: List, In: in, Noun: noun, Key: 1, Items: append([]*Field{definition("id", kind)}, items...)}
}

func pending(name, noun string) *Field {
	return &Field{
		Name: name, Form: List, In: InWorld, Noun: noun, Key: 2, Repeats: true,
		Items: []*Field{Event, Subject, Due, Previous, Args},
	}
}

// Parts of items.
var (
	amount = &Field{Name: "value", Form: Number, Required: true, Phrase: " %s"}
	level  = &Field{Name: "level", Form: Whole, Required: true, Min: 1, Max: defs.MaxLevel, Phrase: " %s"}

	Event    = definition("event", defs.KindEvent)
	Subject  = &Field{Name: "holder", Form: Anyone, Required: true, Subject: true}
	Due      = &Field{Name: "days", Form: Days, Required: true, Phrase: " in %s"}
	Previous = &Field{Name: "previous_owner", Form: Holder, Scope: defs.ScopeCountry, Noun: "previous owner", Phrase: ", previous owner %s"}
	Site     = &Field{Name: "province", Form: Holder, Required: true, Subject: true}
	Ordered  = &Field{Name: "building", Form: Definition, Kind: defs.KindBuilding, Required: true, Phrase: " %s"}
	Paid     = holdings("paid", 0, "paid good", defs.KindGood, amount)
	// Declared is the kind of the item's definition.
	Declared = definition("kind", "")
	Key      = &Field{Name: "key", Form: Any, Refers: true}
	Typed    = &Field{Name: "value", Form: Any, Required: true, Phrase: " %s"}
	Lasts    = &Field{Name: "days", Form: Days, Phrase: ", %s left"}
	// Args are by the names of the event's parameters.
	Args = holdings("args", 0, "argument", "", Typed)
)

// The fields that more than one package names. Holdings may be in any order.
var (
	ID       = &Field{Name: "id", Form: Text, In: ^InWorld, Required: true}
	Name     = &Field{Name: "name", Form: Text, In: ^InWorld}
	Colors   = &Field{Name: "color", Form: Color, In: InCountry, Required: true}
	AI       = &Field{Name: "ai", Form: Flag, In: InCountry, Required: true}
	Stocks   = holdings("goods", InCountry, "good", defs.KindGood, amount)
	Owner    = &Field{Name: "owner", Form: Holder, In: InProvince | InEntity, Scope: defs.ScopeCountry}
	Location = &Field{Name: "location", Form: Holder, In: InEntity}
	Terrain  = &Field{Name: "terrain", Form: Definition, In: InProvince, Kind: defs.KindTerrain}

	Development = &Field{Name: "development", Form: Number, In: InProvince, Required: true}
	// Neighbors ascend, and each border is listed from both sides.
	Neighbors = &Field{Name: "neighbors", Form: List, In: InProvince, Noun: "neighbor", Key: 1, Items: []*Field{
		{Name: "province", Form: Holder, Required: true, Noun: "a neighbor"},
	}}
	Buildings = holdings("buildings", InProvince, "building", defs.KindBuilding, level)
	Modifiers = holdings("modifiers", ^InWorld, "modifier", defs.KindModifier,
		&Field{Name: "stacks", Form: Whole, Required: true, Min: 1, Max: defs.MaxLevel, Phrase: "x%s"},
		&Field{Name: "days", Form: Days, Phrase: ", %s left", Unset: ", permanent"})
	TradeGoods = holdings("goods", InProvince, "good", defs.KindGood, amount)
	Vars       = holdings("vars", ^Scopes(0), "variable", defs.KindVar, amount)
	// VarDays has the timers of Vars.
	VarDays = holdings("var_days", ^Scopes(0), "timer of", "", &Field{Name: "days", Form: Days, Required: true, Phrase: "%s left"})
	// Values are the variables that have a key, or are no numbers. One may be there again with another type.
	Values = &Field{Name: "values", Form: List, In: ^Scopes(0), Noun: "value of", Key: 2, Items: []*Field{definition("var", defs.KindVar), Key, Typed, Lasts}}
	// Has is what is held of declared kinds.
	Has = holdings("has", ^InWorld, "holding", "", level, Declared)

	// Terrains says what must be known of a terrain when its definition is missing. A save may lack any of them.
	Terrains = holdings("sea", InWorld, "terrain", defs.KindTerrain, &Field{Name: "sea", Form: Flag, Required: true})
	// Spawned has, by scope, the number of holders that have been made in play.
	Spawned = holdings("spawned", InWorld, "count of", "", &Field{Name: "count", Form: Count, Required: true, Max: 1 << 53, Phrase: " %s"})
	// A province may have several Constructions, and a holder several Choices for one event, since all but one may be dormant.
	Constructions = &Field{
		Name: "constructions", Form: List, In: InWorld, Noun: "construction of", Key: 1, Repeats: true,
		Items: []*Field{Site, Ordered, Due, Paid},
	}
	// Orders are to Has as Constructions are to Buildings.
	Orders = &Field{Name: "orders", Form: List, In: InWorld, Noun: "order of", Key: 2, Repeats: true, Items: []*Field{Subject, Declared, Ordered, Due, Paid}}
	// Delayed events are in the order in which they were fired.
	Delayed = pending("delayed", "delayed event")
	Choices = pending("choices", "choice for")
	// Rolls says how often a rule, as in "event base:plague", has rolled for a holder on the current day.
	Rolls = &Field{Name: "rolls", Form: List, In: InWorld, Noun: "rolls of", Key: 2, Items: []*Field{
		definition("rule", ""), Subject, {Name: "count", Form: Count, Required: true, Max: math.MaxUint32, Phrase: " %s"},
	}}
)

// fields are in the order of JSON.
var fields = []*Field{
	ID, Name, Colors, AI, Stocks, Owner, Location, Terrain, Development, Neighbors, Buildings, Modifiers, TradeGoods, Has, Vars, VarDays, Values,
	Terrains, Spawned, Constructions, Orders, Delayed, Choices, Rolls,
}

// Declare adds a field to every snapshot. Call it only to initialize a package's variable.
func Declare(f *Field) *Field {
	fields = append(fields, f)
	return f
}

// FieldsIn lists the fields that any of some sorts of holder has.
func FieldsIn(scopes Scopes) []*Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f *Field) bool { return f.In&scopes == 0 })
}

// ByDefinition reports whether a List has at most one item for each definition.
func (f *Field) ByDefinition() bool { return f.Key == 1 && !f.Repeats && f.Items[0].Form == Definition }
