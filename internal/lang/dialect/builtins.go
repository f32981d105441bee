package dialect

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Op is the Code of a host node. Args[0] is always the holder.
type Op = uint8

// The operations. A comment gives the node's Value or Text, and its further Args.
const (
	Year Op = iota + 1
	Month
	Day
	AllProvinces
	AllCountries
	ProvinceByID // Text is the folded ID
	CountryByID  // Text is the folded ID
	Owner
	Terrain
	Development
	Neighbors
	Owned
	Stat  // Value
	Var   // Value
	Stock // Value
	Has   // a definition
	Level // a definition
	HasTag
	Chance // the probability
	Random // lo, hi
	AddBuilding
	RemoveBuilding
	AddModifier // a modifier, and perhaps days
	RemoveModifier
	SetOwner // a country
	Fire     // an event, and perhaps days
)

// Flags say what running a built-in involves.
type Flags uint8

// The flags. Only statements may use a built-in that is not Pure.
const (
	// Pure ones only read the world.
	Pure Flags = 1 << iota
	// Rolls ones use up a roll of the dice.
	Rolls
	// Writes ones change the world.
	Writes
)

// builtin is a name or a function that the engine gives.
type builtin struct {
	// name is what a script writes. id is for hashes, where name does not tell it apart.
	name, id string
	flags    Flags
	result   *script.Type
	// on lists the holders that it works on. With none it is written bare, in any scope.
	on       []*script.Type
	writable bool

	// usage is set for a function.
	usage string
	// kinds makes the first argument a definition, and text makes it text.
	kinds []defs.Kind
	text  bool
	// values are the remaining arguments, of which the last optional may be left out.
	values   []*script.Type
	optional int
}

var (
	onProvince = []*script.Type{ProvinceType}
	onCountry  = []*script.Type{CountryType}
	onLand     = []*script.Type{ProvinceType, CountryType}
	onAll      = []*script.Type{ProvinceType, CountryType, WorldType}

	provinces = listOf(ProvinceType, "provinces")
	countries = listOf(CountryType, "countries")
	holdings  = []defs.Kind{defs.KindBuilding, defs.KindModifier, defs.KindGood}
	numbers   = []*script.Type{script.Number, script.Number}
	effect    = script.Statements
)

// builtins has an entry for each Op. Of two with one name, the first that fits is meant.
var builtins = [...]builtin{
	Year:         {name: "year", flags: Pure, result: script.Number},
	Month:        {name: "month", flags: Pure, result: script.Number},
	Day:          {name: "day", flags: Pure, result: script.Number},
	AllProvinces: {name: "provinces", flags: Pure, result: provinces},
	AllCountries: {name: "countries", flags: Pure, result: countries},
	Owner:        {name: "owner", flags: Pure, result: CountryType, on: onProvince},
	Terrain:      {name: "terrain", flags: Pure, result: TerrainType, on: onProvince},
	Development:  {name: "development", flags: Pure, result: script.Number, on: onProvince, writable: true},
	Neighbors:    {name: "neighbors", flags: Pure, result: provinces, on: onProvince},
	Owned:        {name: "provinces", id: "owned", flags: Pure, result: provinces, on: onCountry},
	Stat:         {id: "stat", flags: Pure},
	Var:          {id: "var", flags: Pure},
	Stock:        {id: "stock", flags: Pure},

	ProvinceByID:   {name: "province", flags: Pure, usage: `province("id")`, result: ProvinceType, text: true},
	CountryByID:    {name: "country", flags: Pure, usage: `country("id")`, result: CountryType, text: true},
	Has:            {name: "has", flags: Pure, usage: "has(x)", result: script.Bool, on: onLand, kinds: holdings},
	Level:          {name: "level", flags: Pure, usage: "level(x)", result: script.Number, on: onLand, kinds: holdings},
	HasTag:         {name: "has_tag", flags: Pure, usage: `has_tag("tag")`, result: script.Bool, on: onLand, text: true},
	Chance:         {name: "chance", flags: Rolls, usage: "chance(probability)", result: script.Bool, values: numbers[:1]},
	Random:         {name: "random", flags: Rolls, usage: "random(lo, hi)", result: script.Number, values: numbers},
	AddBuilding:    {name: "add_building", flags: Writes, usage: "add_building(building)", result: effect, on: onProvince, kinds: holdings[:1]},
	RemoveBuilding: {name: "remove_building", flags: Writes, usage: "remove_building(building)", result: effect, on: onProvince, kinds: holdings[:1]},
	RemoveModifier: {name: "remove_modifier", flags: Writes, usage: "remove_modifier(modifier)", result: effect, on: onLand, kinds: holdings[1:2]},
	SetOwner:       {name: "set_owner", flags: Writes, usage: "set_owner(country)", result: effect, on: onProvince, values: onCountry},
	AddModifier: {
		name: "add_modifier", flags: Writes, usage: "add_modifier(modifier) or add_modifier(modifier, days)", result: effect,
		on: onLand, kinds: holdings[1:2], values: numbers[:1], optional: 1,
	},
	Fire: {
		name: "fire", flags: Writes, usage: "fire(event) or fire(event, days)", result: effect,
		on: onAll, kinds: []defs.Kind{defs.KindEvent}, values: numbers[:1], optional: 1,
	},
}

// OpName returns a name for op that stays the same from one release to the next.
func OpName(op Op) string { return cmp.Or(builtins[op].id, builtins[op].name) }

// FlagsOf returns the flags of n itself, whatever its Args do.
func FlagsOf(n *script.Node) Flags {
	switch {
	case n.Op == script.OpHost:
		return builtins[n.Code].flags
	case n.Op == script.OpAssign && n.Args[0].Op == script.OpHost:
		return Writes
	}
	return Pure
}

// named returns the operations of the functions, or else of the names, that are written so.
func named(name string, function bool) (ops []Op) {
	for op := range builtins {
		if b := &builtins[op]; b.name == name && function == (b.usage != "") {
			ops = append(ops, Op(op))
		}
	}
	return ops
}

// appendNames appends what the functions, or else the names, are called.
func appendNames(list []string, function bool) []string {
	for op := range builtins {
		if b := &builtins[op]; b.name != "" && function == (b.usage != "") {
			list = append(list, b.name)
		}
	}
	return list
}
