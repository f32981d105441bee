package defs

import "github.com/cadastre-sim/cadastre/defs/fixed"

// Entity is a kind of holder that is made and destroyed in play.
type Entity struct {
	Header
	// Scope is its own: the first has the one after ScopeWorld.
	Scope Scope
	// List is the full ID of its list, such as "march:armies".
	List string
	// PerCountry and PerProvince are how many are expected, for sizing the pool.
	PerCountry, PerProvince fixed.Num
	// Names are those that a spawned one draws from.
	Names []string
	// OwnedByLocation makes its owner always that of its location.
	OwnedByLocation bool
	Bonuses         []Bonus
	// Move is nil for a kind that takes no routes.
	Move *Move
	// Start lists those that are there at the start.
	Start []StartEntity
}

// Move says how an entity takes one step. Its scripts have the parameters from and to.
type Move struct {
	// A nil When is true.
	Days, When *Script
}

// StartEntity is an entity as mods declare it.
type StartEntity struct {
	// Owner and Location are the IDs of a country and a province, or "" for none.
	ID, Name, Owner, Location string
	Has                       []Holding
	// A modifier that is listed again gains a stack.
	Modifiers []ModifierID
	// Vars has the plain numbers, and Values the other variables.
	Vars   []Held[VarID, fixed.Num]
	Values []StartValue
}
