package dialect

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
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
	// on says what may stand before its dot. With none it is written bare, in any scope.
	on       class
	writable bool
	// key is set for a name that takes brackets.
	key *script.Type

	// usage is set for a function.
	usage string
	// kinds makes the first argument a definition, and text makes it text.
	kinds []defs.Kind
	text  textForm
	// values are the remaining arguments, of which the last optional may be left out.
	values   []*script.Type
	optional int
}

type textForm uint8

const (
	// textID is an ID or a tag, whose case does not count.
	textID textForm = iota + 1
	// textName is for display.
	textName
	// textEntity is the bare name of a kind of entity.
	textEntity
	// textTemplate has values in braces.
	textTemplate
)

var (
	provinces = listOf(ProvinceType)
	countries = listOf(CountryType)
	number    = script.Number
	boolean   = script.Bool
	effect    = script.Statements

	holdings  = []defs.Kind{defs.KindBuilding, defs.KindModifier, defs.KindGood, AnyHeld}
	buildable = []defs.Kind{defs.KindBuilding, AnyHeld}
	buildings = []defs.Kind{defs.KindBuilding}
	modifiers = []defs.Kind{defs.KindModifier}
	events    = []defs.Kind{defs.KindEvent}
)

func of(types ...*script.Type) []*script.Type { return types }

// builtins has an entry for each Op. Those with no name are reached through a definition's.
var builtins = [...]builtin{
	Year:         {name: "year", flags: Pure, result: number},
	Month:        {name: "month", flags: Pure, result: number},
	Day:          {name: "day", flags: Pure, result: number},
	Today:        {name: "today", flags: Pure, result: number},
	AllProvinces: {name: "provinces", flags: Pure, result: provinces},
	AllCountries: {name: "countries", flags: Pure, result: countries},
	ProvinceByID: {name: "province", flags: Pure, usage: `province("id")`, result: ProvinceType, text: textID},
	CountryByID:  {name: "country", flags: Pure, usage: `country("id")`, result: CountryType, text: textID},
	EntityByID:   {id: "entity", flags: Pure},
	Defined:      {id: "defined", flags: Pure},
	Distance:     {name: "distance", flags: Pure, usage: "distance(province, province)", result: number, values: of(ProvinceType, ProvinceType)},
	Chance:       {name: "chance", flags: Rolls, usage: "chance(probability)", result: boolean, values: of(number)},
	Random:       {name: "random", flags: Rolls, usage: "random(lo, hi)", result: number, values: of(number, number)},

	Owner:            {name: "owner", flags: Pure, result: CountryType, on: onProvince | onEntity},
	Location:         {name: "location", flags: Pure, result: ProvinceType, on: onEntity},
	Moving:           {name: "moving", flags: Pure, result: boolean, on: onMover},
	Destination:      {name: "destination", flags: Pure, result: ProvinceType, on: onMover},
	TravelDays:       {name: "travel_days", flags: Pure, usage: "travel_days(province)", result: number, on: onMover, values: of(ProvinceType)},
	Entities:         {id: "entities", flags: Pure},
	Terrain:          {name: "terrain", flags: Pure, result: TerrainType, on: onProvince},
	Development:      {name: "development", flags: Pure, result: number, on: onProvince, writable: true},
	Neighbors:        {name: "neighbors", flags: Pure, result: provinces, on: onProvince},
	Nearby:           {name: "within", flags: Pure, usage: "within(borders)", result: provinces, on: onProvince, values: of(number)},
	Owned:            {name: "provinces", id: "owned", flags: Pure, result: provinces, on: onCountry},
	CountryNeighbors: {name: "neighbors", id: "country neighbors", flags: Pure, result: countries, on: onCountry},
	AI:               {name: "ai", flags: Pure, result: boolean, on: onCountry},
	Stat:             {id: "stat", flags: Pure},
	Var:              {id: "var", flags: Pure, writable: true},
	VarAt:            {id: "var at", flags: Pure, writable: true},
	VarKeys:          {id: "var keys", flags: Pure},
	Inverse:          {id: "inverse", flags: Pure},
	Stock:            {id: "stock", flags: Pure, writable: true},
	StockAt:          {name: "stock", id: "stock at", flags: Pure, result: number, on: onCountry, key: GoodType, writable: true},
	Price:            {name: "price", flags: Pure, result: number, on: onCountry, key: GoodType},
	Holdings:         {id: "holdings", flags: Pure},
	Single:           {id: "single", flags: Pure},
	Has:              {name: "has", flags: Pure, usage: "has(x)", result: boolean, on: onKeeper, kinds: holdings},
	Level:            {name: "level", flags: Pure, usage: "level(x)", result: number, on: onKeeper, kinds: holdings},
	HasTag:           {name: "has_tag", flags: Pure, usage: `has_tag("tag")`, result: boolean, on: onKeeper, text: textID},
	DaysLeft:         {name: "days_left", flags: Pure, usage: "days_left(modifier)", result: number, on: onKeeper, kinds: modifiers},
	Ordered:          {name: "ordered", flags: Pure, usage: "ordered(x)", result: boolean, on: onKeeper, kinds: buildable},

	Field:     {id: "field", flags: Pure},
	FieldAt:   {id: "field at", flags: Pure},
	FieldKeys: {id: "field keys", flags: Pure},
	Tagged:    {name: "has_tag", id: "tagged", flags: Pure, usage: `has_tag("tag")`, result: boolean, on: onDefinition, text: textID},
	Sea:       {name: "sea", flags: Pure, result: boolean, on: onTerrain},
	Passable:  {name: "passable", flags: Pure, result: boolean, on: onTerrain},
	MaxLevel:  {name: "max_level", flags: Pure, result: number, on: onBuildable},
	Cost:      {name: "cost", flags: Pure, result: number, on: onBuildable, key: GoodType},
	Produces:  {name: "produces", flags: Pure, result: number, on: onBuildable, key: GoodType},
	Consumes:  {name: "consumes", flags: Pure, result: number, on: onBuildable, key: GoodType},

	AddBuilding:    {name: "add_building", flags: Writes, usage: "add_building(building)", result: effect, on: onProvince, kinds: buildings},
	RemoveBuilding: {name: "remove_building", flags: Writes, usage: "remove_building(building)", result: effect, on: onProvince, kinds: buildings},
	RemoveModifier: {name: "remove_modifier", flags: Writes, usage: "remove_modifier(modifier)", result: effect, on: onKeeper, kinds: modifiers},
	SetOwner:       {name: "set_owner", flags: Writes, usage: "set_owner(country)", result: effect, on: onProvince | onEntity, values: of(CountryType)},
	SetLocation:    {name: "set_location", flags: Writes, usage: "set_location(province)", result: effect, on: onEntity, values: of(ProvinceType)},
	SetName:        {name: "set_name", flags: Writes, usage: `set_name("text")`, result: effect, on: onHolder, text: textName},
	Spawn:          {name: "spawn", flags: Writes, usage: "spawn(entity) or spawn(country)", on: onHolder, text: textEntity},
	Destroy:        {name: "destroy", flags: Writes, usage: "destroy()", result: effect, on: onEntity},
	MoveTo:         {name: "move_to", flags: Writes, usage: "move_to(province)", result: effect, on: onMover, values: of(ProvinceType)},
	Stop:           {name: "stop", flags: Writes, usage: "stop()", result: effect, on: onMover},
	Log:            {name: "log", flags: Writes, usage: `log("text")`, result: effect, text: textTemplate},
	Add: {
		name: "add", flags: Writes, usage: "add(x) or add(x, levels)", result: effect,
		on: onKeeper, kinds: buildable, values: of(number), optional: 1,
	},
	Remove: {
		name: "remove", flags: Writes, usage: "remove(x) or remove(x, levels)", result: effect,
		on: onKeeper, kinds: buildable, values: of(number), optional: 1,
	},
	AddModifier: {
		name: "add_modifier", flags: Writes, usage: "add_modifier(modifier) or add_modifier(modifier, days)", result: effect,
		on: onKeeper, kinds: modifiers, values: of(number), optional: 1,
	},
	Fire: {
		name: "fire", flags: Writes, usage: "fire(event) or fire(event, days)", result: effect,
		on: onHolder, kinds: events, values: of(number), optional: 1,
	},
}

// OpName returns a name for op that stays the same from one release to the next.
func OpName(op Op) string { return cmp.Or(builtins[op].id, builtins[op].name) }

// FlagsOf returns the flags of n itself, whatever its Args do.
func FlagsOf(n *script.Node) (flags Flags) {
	if n.Rolls {
		flags |= Rolls
	}
	if n.Writes {
		flags |= Writes
	}
	return cmp.Or(flags, Pure)
}

func host(op Op, typ *script.Type, value uint16, args ...*script.Node) *script.Node {
	b := &builtins[op]
	return &script.Node{
		Op: script.OpHost, Code: op, Type: typ, Value: int64(value), Args: args,
		Writable: b.writable, Rolls: b.flags&Rolls != 0, Writes: b.flags&Writes != 0,
	}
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

// appendNames appends what the functions, or else the names, are called that work on a class.
func appendNames(list []string, function bool, on class) []string {
	for op := range builtins {
		if b := &builtins[op]; b.name != "" && function == (b.usage != "") && cmp.Or(b.on, onHolder)&on != 0 {
			list = append(list, b.name)
		}
	}
	return list
}
