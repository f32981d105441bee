package defs

import "github.com/cadastre-sim/cadastre/defs/fixed"

// Terrain is what a province is made of.
type Terrain struct {
	Header
	// Sea provinces have no owner and no buildings.
	Sea bool
	// Weight is its share of a generated map.
	Weight  fixed.Num
	Bonuses []Bonus
	// Impassable provinces have no owner and no buildings, and no route enters them.
	// A mod writes it as passable = false.
	Impassable bool
}

// Good is something that countries stockpile and provinces yield.
type Good struct {
	Header
	// Price is its worth to the AI.
	Price fixed.Num
	// PriceAmount, unless it is nil, gives the price in a country.
	PriceAmount *Script
	// Weight is its share of the trade goods on a generated map.
	Weight fixed.Num
	// Bonuses are those of a trade good, for each unit of its yield.
	Bonuses []Bonus
}

// Stat is a number that is worked out from a base and bonuses.
type Stat struct {
	Header
	Scope Scope
	Base  *Script
	// Min and Max are fixed.Min and fixed.Max where a mod sets no bound.
	Min, Max fixed.Num
	// Pays is the good in which the stat is paid out monthly, if any.
	Pays GoodID
}

// Var is a value that scripts write.
type Var struct {
	Header
	Scope Scope
	// Default lies within Min and Max, which are fixed.Min and fixed.Max where a
	// mod sets no bound.
	Default, Min, Max fixed.Num
	// Dense stores it as a column rather than by instance.
	Dense bool

	Type Type
	// Keyed gives it a value for each Key.
	Keyed bool
	Key   Type
	// Initial is the default of a variable that is no number. A holder's is none.
	Initial Value
	// Inverse is the full ID of the list at the other end of its key, or else of its value.
	Inverse string
	// Symmetric makes a.x[b] and b.x[a] one entry.
	Symmetric bool
	// Needed destroys an entity when the one that it refers to is destroyed.
	Needed bool
	// Days is how long a write lasts, or 0 for ever.
	Days int
	// Expected is how many entries a holder has, for sizing the pool.
	Expected fixed.Num
}

// Plain reports whether v is a number with no key.
func (v Var) Plain() bool { return !v.Keyed && v.Type.Form == TypeNumber }

// Amount is a quantity of one good.
type Amount struct {
	Good  GoodID
	Value *Script
}

// Reach says whom a bonus applies to, seen from the holder of its source.
type Reach uint8

// The reaches. A bonus from a province to a country stat always has OnOwner, and
// one that reaches a holder of another scope than its stat passes on from there.
const (
	OnSelf Reach = iota
	// OnNeighbors reaches a province's neighbours, or a country's.
	OnNeighbors
	OnOwner
	// OnList reaches the source's list of the holders of [Bonus.List].
	OnList
	// OnVar reaches the keys of [Bonus.Var] if it is keyed, and otherwise its value.
	OnVar
	// OnInverse reaches those whose [Bonus.Var] refers to the source.
	OnInverse
	// OnLocation reaches the province that an entity is in.
	OnLocation
)

// Bonus changes a stat by Value for each level or stack of its source.
type Bonus struct {
	ID   string
	Stat StatID
	// Percent makes Value a percentage rather than an addend.
	Percent bool
	Value   *Script
	On      Reach
	When    *Script
	// Group is in lower case. Of a group's bonuses only the largest counts.
	Group string
	// List and Var complete On.
	List Scope
	Var  VarID
	// Where is a condition in the holder that receives it, as When is in the source.
	Where *Script
}

// Building is something built in a province, in levels.
type Building struct {
	Header
	Cost     []Amount
	Days     int
	MaxLevel int
	When     *Script
	Replaces BuildingID
	// Consumes and Produces are per level per month.
	Consumes, Produces []Amount
	Bonuses            []Bonus
	OnBuilt, OnRemoved *Script
	// AIWeight is nil where the AI values the building by what it yields.
	AIWeight *Script
	Limit    Limit
	// DaysAmount, unless it is nil, gives the days when it is ordered.
	DaysAmount *Script
	// Weight is its share of a generated world's buildings.
	Weight fixed.Num
	// Hint is what a player is told when When fails. [Set.Text] translates it, under
	// "hint." and the key of what has it.
	Hint string
}

// Limit is the most holders that may have something or have it on order. 0 is no limit.
type Limit struct{ World, Country int }

// Modifier is a state of a province or country, in stacks.
type Modifier struct {
	Header
	Scope Scope
	// Days is 0 for a permanent modifier.
	Days      int
	MaxStacks int
	Bonuses   []Bonus
	OnExpire  *Script
}

// Pulse says when an event starts by itself.
type Pulse uint8

// The pulses. An event with OnFire starts only when a script fires it.
const (
	OnFire Pulse = iota
	OnStart
	OnDay
	OnMonth
	OnYear
	OnOwnerChanged
	// OnSpawned follows spawn, and OnArrived each step of a move.
	OnSpawned
	OnArrived
	// OnJoin comes once for a mod: in a new world, or at the first load that has it.
	OnJoin
)

// Event is a rule that runs on a holder and may then offer a choice.
type Event struct {
	Header
	Scope Scope
	On    Pulse
	// A nil When is true, and a nil Chance is 1.
	When, Chance, Do *Script
	// Timeout is the number of days that a player has to choose.
	Timeout int
	Options []Option
	// Params are for an event that only scripts start.
	Params []Param
	// Spread gives each holder its own day in the month or year.
	Spread bool
	Hint   string
}

// Option is one answer to an event.
type Option struct {
	// ID is in lower case. Name is the text to display, and is never empty.
	ID, Name string
	// A nil When is true, and a nil AIWeight is 1.
	When, AIWeight, Do *Script
	Hint               string
}

// Action is a command that a mod gives to players and the AI.
type Action struct {
	Header
	Scope Scope
	Cost  []Amount
	// A nil When is true, and a nil AIWeight is 1.
	When, AIWeight, Do *Script
	Params             []Param
	Hint               string
}
