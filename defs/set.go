// Package defs holds what a game defines: its terrain, goods, stats, variables,
// buildings, modifiers, events and actions, and the world that it starts from.
//
// A definition has a string ID, "mod:name", which is the same whatever else is
// loaded, and a typed number, which depends on the load order. Package mods
// builds a [Set]; package sim plays it.
package defs

import (
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/annex"
)

// Set is a base game and its mods, loaded. Nothing writes to it after loading,
// so any number of worlds and goroutines may share one.
type Set struct {
	// Mods lists the mods in load order, the base first.
	Mods []Mod
	// Hash identifies the loaded content, however its files were spelled.
	Hash string
	Game Game

	Terrains  Registry[TerrainID, Terrain]
	Goods     Registry[GoodID, Good]
	Stats     Registry[StatID, Stat]
	Vars      Registry[VarID, Var]
	Buildings Registry[BuildingID, Building]
	Modifiers Registry[ModifierID, Modifier]
	Events    Registry[EventID, Event]
	Actions   Registry[ActionID, Action]

	Declared  Registry[KindID, DeclaredKind]
	Fields    Registry[FieldID, Field]
	Functions Registry[FunctionID, Function]
	Entities  Registry[EntityID, Entity]

	// Countries and Provinces are those that mods declare, as first written.
	Countries []Country
	Provinces []Province
	// Generate is nil unless a mod has a [generate] table.
	Generate *Generate

	// Locales holds display text by language and then by key, both in lower case.
	// [Set.Text] reads it.
	Locales map[string]map[string]string
	// Descriptions holds those by language and then by key, as Locales does. The ones
	// written in definitions have the language "". [Set.Description] reads it.
	Descriptions map[string]map[string]Text
	// languages are those that Text tries before English, in order.
	languages []string
	resolver  //nolint:unused // package annex reaches it
}

// resolver holds the table that says what a name means.
type resolver = annex.Annex //nolint:unused // package annex reaches it

// Headers returns what the definitions of one kind have in common. The one at
// index i has the number i+1.
func (s *Set) Headers(kind Kind) []Header {
	switch kind {
	case KindTerrain:
		return headers(s.Terrains)
	case KindGood:
		return headers(s.Goods)
	case KindStat:
		return headers(s.Stats)
	case KindVar:
		return headers(s.Vars)
	case KindBuilding:
		return headers(s.Buildings)
	case KindModifier:
		return headers(s.Modifiers)
	case KindEvent:
		return headers(s.Events)
	case KindAction:
		return headers(s.Actions)
	case KindKind:
		return headers(s.Declared)
	case KindField:
		return headers(s.Fields)
	case KindFunction:
		return headers(s.Functions)
	case KindEntity:
		return headers(s.Entities)
	}
	if id, ok := s.Declared.Lookup(string(kind)); ok {
		return headers(s.Declared.Get(id).Definitions)
	}
	return nil
}

// Kinds lists every kind of definition: the built-in ones, those that add to the
// format, and then the declared ones in load order.
func (s *Set) Kinds() []Kind {
	kinds := append(Kinds(), KindKind, KindField, KindFunction, KindEntity)
	for _, kind := range s.Declared.All() {
		kinds = append(kinds, Kind(kind.ID))
	}
	return kinds
}

// Scopes lists every scope, in ascending order from 0.
func (s *Set) Scopes() []Scope {
	scopes := []Scope{ScopeProvince, ScopeCountry, ScopeWorld}
	for _, entity := range s.Entities.All() {
		scopes = append(scopes, entity.Scope)
	}
	return scopes
}

// ScopeName returns a scope as a mod spells it in full.
func (s *Set) ScopeName(scope Scope) string {
	if scope > ScopeWorld && int(scope-ScopeWorld) <= s.Entities.Len() {
		return s.Entities.Get(EntityID(scope - ScopeWorld)).ID
	}
	return scope.String()
}

// Mod is one loaded mod.
type Mod struct {
	ID, Name, Version string
	// Sees lists the loaded mods that it requires or comes after, directly or
	// not. Its bare names resolve among these, and then in the base.
	Sees []string
	// Yields lists the names that it gives up to other mods. Written bare outside this
	// mod, such a name means this mod's definition only if it can mean no other.
	Yields []string
}

// Game holds the settings of the [game] table.
type Game struct {
	Start Date
	// Refund is the share of its cost that a cancelled construction returns.
	Refund   fixed.Num
	Capacity Capacity
}

// Capacity gives the instances expected per holder. A pool starts with room for
// holders × expected × Margin, rounded up.
type Capacity struct {
	Buildings, Modifiers, Goods, Vars, Margin fixed.Num
	// Countries is how many may be founded in play, or -1 if no mod says.
	Countries int
	// RouteSteps is how many steps are expected for each entity that moves.
	RouteSteps int
}
