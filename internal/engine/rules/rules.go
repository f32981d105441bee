package rules

import (
	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Rules are a set of definitions in the form that a tick runs. They never change, so
// worlds share them. Each table of definitions is indexed by ID, with a blank entry 0.
type Rules struct {
	Set *defs.Set

	Scopes    []Scope
	Terrains  []Terrain
	Goods     []Good
	Stats     []Stat
	Vars      []Var
	Modifiers []Modifier
	// LocalBonuses is by modifier too.
	LocalBonuses []LocalBonus
	Events       []Event
	Actions      []Action
	// Kinds is indexed by kind of item.
	Kinds []Kind

	// Flows is what recipes point into.
	Flows []Flow
	// Formulas is indexed by that of a flow. One that cannot be run in batches is nil.
	Formulas []*Batched
	// Conversions counts the recipes that have one.
	Conversions int
	// Stocked lists the goods that rules name. Each comes into use in a ledger when it is first needed.
	Stocked []defs.GoodID
	Bonuses []Bonus
	// Pulses lists the events of each pulse.
	Pulses [][]defs.EventID
	// Spread has, for each pulse, a bit for each of its events that is spread.
	Spread [][]uint64
	// Offered is in the order of string IDs, so that what the AI draws from it does not
	// depend on the order of mods.
	Offered []defs.ActionID
	// Runnable is indexed by RuleID, and Sites by profile.SiteID.
	Runnable []Rule
	Sites    []profile.Site
	Needs    Needs
	Gates    Gates
	// Marked lists the variables that have marks.
	Marked []defs.VarID
	Topics Topics

	effects Effects
	uses    map[profile.Site][]Use
	added   map[defs.ModifierID]bool
	groups  int
	// mostDefined is the size of the largest kind that a script goes through.
	mostDefined int
	tags        map[string]int32
	sources     func() map[sourceKey][]indexKey
	byID        map[defs.Kind][]defs.DefID
	fields      []func() *field
	headers     map[defs.Kind]func() []defs.Header

	// compiled says that they are complete, so that planning a script adds nothing to them.
	compiled bool
}

// ByID lists the definitions of a kind that an action takes as an argument, in the order of
// their string IDs.
func (r *Rules) ByID(kind defs.Kind) []defs.DefID { return r.byID[kind] }

// Headers is defs.Set.Headers without the copy.
func (r *Rules) Headers(kind defs.Kind) []defs.Header {
	if headers := r.headers[kind]; headers != nil {
		return headers()
	}
	return nil
}

// Needs records which pools and working space any rule can use.
type Needs struct {
	Rolls, Choices, Fires, Delays, ExpiryHooks bool
	// Search is for distances, CountryBorders for a country's neighbours, and AnyStock
	// for scripts that may write the stock of any good.
	Search, CountryBorders, AnyStock bool
	// Routes is for kinds that move, and TravelDays for expressions that find a route.
	Routes, TravelDays bool
	// Rehearsals says that some order has one, and Hooks that some item has one.
	Rehearsals, Hooks bool
	// Costs is the longest cost, and Params the most parameters of an event or a hook.
	Costs, Params int
	// Lists is how many lists statements may have on a frame's stack at once, and
	// ReadLists how many an expression may.
	Lists, ReadLists int
}

// Scope is what the rules have for one kind of holder.
type Scope struct {
	// RecipesRestOn has every stat that the recipes of its items may read.
	RecipesRestOn StatSet
	Name          string
	// Paying lists its stats that pay, with or without a bonus. A world has those that pay now.
	Paying []defs.StatID
	// Silent counts the others that pay.
	Silent int
	// Incoming lists the routes whose bonuses move when a holder that they reach changes hands.
	Incoming []Route
	// Spread says, by pulse, whether it has events that are spread.
	Spread [defs.OnYear + 1]bool
	// First has the rule of its first event of each pulse, or 0.
	First [defs.OnJoin + 1]RuleID
	// Dense lists its dense variables.
	Dense []defs.VarID
	// Spawned says that some rule's script makes one, and Named that some names one.
	Spawned, Named bool
	// Entity is nil for a scope whose holders never die.
	Entity *Entity
	// Gate is open while it has any, or is 0.
	Gate GateID
	// Modifiers and Vars say whether anything could go in those stores.
	Modifiers, Vars bool
	// Links says that something that it has gives links.
	Links bool
}

// Entity is a compiled defs.Entity.
type Entity struct {
	Source
	Names           []string
	OwnedByLocation bool
	// Moves says that it takes routes. The scripts of a step have the parameters from and to.
	Moves bool
	days  Amount
	when  Test
	// daysAlike and whenAlike say that those do not read from, and so are the same from every side of a province.
	daysAlike, whenAlike bool
	// work is that of weighing one step.
	work int64
}

// Identity is a string ID and its hash.
type Identity struct {
	ID   string
	Hash uint64
}

// Identify hashes an ID.
func Identify(id string) Identity { return Identity{id, xxh3.HashString(id)} }

// RuleID numbers everything that runs statements.
type RuleID uint32

// ScriptRule is the rule of statements given at run time.
const ScriptRule RuleID = 0

// ScriptName is what messages call that rule. Its luck and its saved rolls go by "script".
const ScriptName = "(exec)"

// Rule is something that runs statements, as luck and messages know it. Its identity
// has the kind before the string ID, since an event and an action may share a name.
type Rule struct {
	Identity
	Definition string
	Kind       defs.Kind
	Scope      defs.Scope
}

// Source is what items, modifiers and trade goods have in common.
type Source struct {
	Disabled bool
	// Linked says that some of its bonuses are links.
	Linked  bool
	Rule    RuleID
	Bonuses []Bonus
	// Gate is open while anybody holds it, or is 0.
	Gate GateID
	Identity
	tags []int32
}

// Terrain is a compiled defs.Terrain.
type Terrain struct {
	Source
	Sea, Impassable bool
}

// Good is a compiled defs.Good.
type Good struct {
	Source
	// price is in a country's scope, and work is that of reading it.
	price Amount
	work  int64
	// Named is its place in Stocked, from 1, or 0.
	Named int32
	// Stocked is the gate that is open while any country has a stock of it, or is 0.
	Stocked GateID
}

// ListPrice returns its price, which [PriceOf] works out for a country.
func (g *Good) ListPrice() Amount { return g.price }

// Amount is a number that is either constant or computed.
type Amount struct {
	Constant fixed.Num
	Computed Value
}

// Of returns the amount in a frame.
func (a Amount) Of(f *Frame) fixed.Num {
	if a.Computed == nil {
		return a.Constant
	}
	return fixed.Num(a.Computed(f))
}

// Stat is a compiled defs.Stat.
type Stat struct {
	base Amount
	// bases is the base for a batch of holders.
	bases    *Batched
	Scope    defs.Scope
	Pays     defs.GoodID
	min, max fixed.Num
	// Totalled and Linked say which columns its bonuses need.
	Totalled, Linked [state.Columns]bool
	// RestsOn has it, and every stat that reading it may read.
	RestsOn StatSet
	// Silent says that it pays, and is 0 wherever no bonus reaches.
	Silent bool
	// selective says that some bonus has a where.
	selective bool
	// placed says that some bonus comes through the province of an entity.
	placed bool
	paths  []Path
	unborn *unborn
	Site   profile.SiteID
	Effort Effort
	// work is that of its base.
	work int64
}

// Var is a compiled defs.Var.
type Var struct {
	Identity
	Scope defs.Scope
	Dense bool
	// Initial is the default as scripts hold it, whatever the type.
	Initial, Min, Max fixed.Num
	// Simple variables are numbers with no key and no timer.
	Simple, Keyed, Symmetric bool
	Type, Key                defs.Type
	Days                     int32
	Expected                 fixed.Num
	// Written says that some rule's script assigns to it.
	Written bool
	// ByKey and ByValue say which ways back it needs.
	ByKey, ByValue bool
	Needed         bool
	// Forward is the route to the holders that it refers to. Routed says that some bonus
	// takes that route, or its reverse.
	Forward Route
	Routed  bool
	// Gate is open while any entry is not at the default, or is 0.
	Gate GateID
	// Gauges are those that depend on it.
	Gauges []*Gauge
	// Marks is nil if it has none.
	Marks *Marks
	// Watched says that it has any of those.
	Watched bool
}

// Price is an amount of a good.
type Price struct {
	Amount
	Good defs.GoodID
}

// Due returns a price in the frame. One that comes to less than 0 is 0.
func (p *Price) Due(f *Frame) fixed.Num { return max(0, p.Of(f)) }

// Condition keeps its source, so that a refusal can quote the clause that failed.
type Condition struct {
	Holds  Test
	Source *script.Program
	// Plan is for orders and actions, and nil if it would say nothing.
	Plan *Plan
}

// Kind is a kind of item.
type Kind struct {
	Name                                     defs.Kind
	Scope                                    defs.Scope
	CanBuild, CanCancel, CanDemolish, Single bool
	// Used says that a rule or a command can give it. Limited and Linked say that some of
	// its items have a limit, or bonuses that are links.
	Used, Limited, Linked bool
	Expected              fixed.Num
	Items                 []Item
	// Buildable lists those that may be ordered, in the order of their string IDs.
	Buildable []defs.BuildingID
	// Recipes and Ranks, which has the hash of each item, are apart and small, so that
	// the economy and the AI find them in cache however many items are defined.
	Recipes []Recipe
	Ranks   []uint64
	// Scripted has the recipes that have a script, up to the last of those.
	Scripted []ScriptedRecipe
}

// Item returns the rule of an item.
func (r *Rules) Item(item state.Item) *Item { return &r.Kinds[item.Kind].Items[item.ID] }

// Item starts with what the AI reads of each type that it weighs, since among
// hundreds of types every cache line is a miss.
type Item struct {
	Cost     []Price
	When     Condition
	Weight   *Amount
	MaxLevel int32
	Replaces defs.BuildingID
	// Replaced says that some item replaces it, even a disabled one.
	Replaced bool
	Source
	// LeastCost has, for each price, an amount that it is never below.
	LeastCost []fixed.Num
	Days      Amount
	Limit     defs.Limit
	Hint      string
	// Share is its weight in a generated world.
	Share              fixed.Num
	OnBuilt, OnRemoved Step
	// Rehearsal is OnBuilt for a [Forecast], or nil if it changes no income.
	Rehearsal Step
}

// Modifier is a compiled defs.Modifier.
type Modifier struct {
	OnExpire        Step
	Days, MaxStacks int32
	Scope           defs.Scope
	Source
}

// Event starts with what a pulse reads of each event.
type Event struct {
	// Luck is the hash of its rule, and Effort the forecast for each candidate.
	Luck     uint64
	Effort   Effort
	Chance   Amount
	Plan     Plan
	Do       Step
	Options  []Option
	ID       string
	Rule     RuleID
	Site     profile.SiteID
	Scope    defs.Scope
	Pulse    defs.Pulse
	Disabled bool
	Spread   bool
	// News says that it has a description and no options.
	News bool
	// mortal has a bit for each parameter that is an entity.
	mortal  uint8
	Params  []Param
	Timeout int32
	When    Test
	Hash    uint64
	// Chances is a computed Chance for a batch, and Sweep is Do. Either may be nil.
	Chances *Batched
	Sweep   Sweeping
}

// Option is a compiled defs.Option.
type Option struct {
	ID     string
	When   Condition
	Weight Amount
	Do     Step
}

// Action is a compiled defs.Action.
type Action struct {
	Identity
	Rule     RuleID
	Scope    defs.Scope
	Disabled bool
	Cost     []Price
	When     Condition
	Weight   Amount
	Do       Step
	Params   []Param
	// Open has the clauses of When, and of a guard on Weight, that read only the world or the country, and runs on that.
	Open Test
	// Decided says that When has no others.
	Decided bool
	// Ready has the other clauses of that guard, and those of When, that read no argument, if it takes any.
	Ready Test
	// Rehearsal is Do for a [Forecast], or nil if it changes no income.
	Rehearsal Step
}

// Param is a compiled defs.Param. Has and Each are nil if any value of the type will do.
type Param struct {
	defs.Param
	// Has reports whether a value is in its list.
	Has func(f *Frame, value int64) bool
	// Each visits the list until visit returns false.
	Each func(f *Frame, visit func(value int64) bool)
	// Domain is for an action's, unless it is a number.
	Domain *Domain
}
