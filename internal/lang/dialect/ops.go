package dialect

// Op is the Code of a host node.
//
// Args[0] is what stands before the dot, or this: a holder, unless a comment says that
// it is a definition. A comment gives the node's Value or Text, and then its further Args.
//
// A holder, a key or a definition may be none. Reading then gives 0, false or an empty
// list, and an effect does nothing. So it is with a computed modifier or event of
// another scope than the holder's, and with a computed event that has parameters.
// [KindOf] an argument's type says which kind it is. Holders are listed in the order
// made, and definitions by number.
type Op = uint8

// The operations that ignore Args[0].
const (
	Year Op = iota + 1
	Month
	Day
	Today // days since 1 January of the year 0
	AllProvinces
	AllCountries
	ProvinceByID // Text is the folded ID
	CountryByID  // Text is the folded ID
	EntityByID   // Text is the folded ID, and ScopeOf(Type) the kind; none if there is no such one
	Defined      // lists every definition of KindOf(Type.Item)
	Distance     // two provinces; -1 if no borders join them or one is none
	Chance       // the probability
	Random       // lo, hi

	// Those that read a holder.

	Owner    // of a province or an entity
	Location // of an entity, as are the next three
	Moving
	Destination
	TravelDays // a province; -1 if there is no route, or the province is none
	Entities   // lists those of ScopeOf(Type.Item) that are in a province, are a country's, or exist
	Terrain
	Development      // writable
	Neighbors        // of a province
	Nearby           // a number of borders; lists the other provinces within it
	Owned            // lists a country's provinces
	CountryNeighbors // lists the countries whose land touches a country's
	AI
	Stat     // Value
	Var      // Value, which has no key and may be of any type; writable
	VarAt    // Value; the key. Writable. The key none reads the default
	VarKeys  // Value; lists the keys that are not at the default
	Inverse  // Value is a var; lists the holders whose key, or else value, is this one
	Stock    // Value is the good; writable
	StockAt  // a computed good; writable
	Price    // a good
	Holdings // lists what it has of KindOf(Type.Item). Of goods: a province's trade goods, a country's stocks that are not 0
	Single   // the one of KindOf(Type) that it has
	Has      // a building, a modifier, a trade good or one of a held kind
	Level    // as for Has
	HasTag   // Text is the folded tag
	DaysLeft // a modifier
	Ordered  // a building or one of a held kind

	// Those that read the definition in Args[0].

	Field     // Value is the FieldID
	FieldAt   // Value; the key. A key that was not written, or none, reads the default
	FieldKeys // Value; lists the keys that are not at the default
	Tagged    // Text is the folded tag
	Sea       // of a terrain, as is the next
	Passable
	MaxLevel // of a building or one of a held kind, as are the next three
	Cost     // a good; 0 unless the amount is a constant
	Produces // as for Cost
	Consumes // as for Cost

	// The effects.

	AddBuilding    // a building
	RemoveBuilding // a building
	Add            // a building or one of a held kind, and perhaps a number of levels; else one
	Remove         // as for Add; else every level
	AddModifier    // a modifier, and perhaps days
	RemoveModifier // a modifier
	SetOwner       // of a province or an entity; a country, which may be none
	SetLocation    // a province, which may be none
	SetName        // of any holder; Text is the name as written
	Spawn          // makes and gives one of ScopeOf(Type): an entity or a country
	Destroy
	MoveTo // a province
	Stop
	Fire // an event, then days if they are given or arguments follow, then one for each parameter in order
	Log  // ignores Args[0]; any number of script.OpText, whose values are pure and are not charged for
)
