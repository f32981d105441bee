package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// Entity is a handle to a holder that is made and destroyed in play. It is comparable, and
// the zero Entity is none. Once the entity is destroyed it reads as none for good, and it
// means nothing to another world: store [World.EntityID] instead.
type Entity struct {
	scope defs.Scope
	ref   state.Ref
}

// Kind returns the entity's kind, or 0 for none.
func (x Entity) Kind() defs.EntityID {
	if x.ref == 0 {
		return 0
	}
	return defs.EntityID(x.scope - defs.ScopeWorld)
}

// EntityDatum returns an entity of a kind, or none for the zero Entity.
func EntityDatum(kind defs.EntityID, x Entity) Datum {
	if x.ref != 0 {
		kind = x.Kind()
	}
	return datumOf(holderType(defs.ScopeWorld+defs.Scope(kind)), int64(x.ref))
}

// entity returns the row of an entity that exists, or 0.
func (w *World) entity(x Entity) state.Row {
	if w.Exists(x) {
		return x.ref.Row()
	}
	return 0
}

// Exists reports whether an entity has not been destroyed.
func (w *World) Exists(x Entity) bool {
	tables := w.engine.Tables
	return int(x.scope) < len(tables) && tables[x.scope].Alive(x.ref)
}

// FindEntity returns the entity that text such as "army/1" or "march:army/1" names.
func (w *World) FindEntity(text string) (Entity, error) {
	scope, row, err := w.engine.FindEntity(text)
	if err != nil {
		return Entity{}, err
	}
	return w.holderAt(scope, row).Entity, nil
}

// EntityID returns an entity's kind and ID, as in "march:army/1", or "". It allocates.
func (w *World) EntityID(x Entity) string {
	if !w.Exists(x) {
		return ""
	}
	return w.engine.Show(holderType(x.scope), int64(x.ref))
}

// EntityName returns what a player calls an entity, in the set's language: its kind's title
// filled in, or its own name, or one such as "Army 1". It is "" for one that does not exist.
func (w *World) EntityName(x Entity) string {
	if !w.Exists(x) {
		return ""
	}
	return w.engine.EntityName(x.scope, w.entity(x))
}

// EntityState is what every entity has.
type EntityState struct {
	// Name is "" for one that was given none.
	Name     string
	Owner    CountryID
	Location ProvinceID
	// Destination is 0 unless it is moving. It then enters Next on the day Due.
	Destination, Next ProvinceID
	Due               defs.Date
}

// Entity returns an entity as it is now.
func (w *World) Entity(x Entity) (now EntityState) {
	h := w.entity(x)
	if h == 0 {
		return now
	}
	t := &w.engine.Tables[x.scope]
	now = EntityState{Name: t.NameOf(h), Owner: CountryID(t.Owner[h]), Location: ProvinceID(t.Location[h])}
	if m := &t.Moves; m.Next(h) != 0 {
		now.Destination, now.Next, now.Due = ProvinceID(m.Destination[h]), ProvinceID(m.Next(h)), w.Date()
		if m.Timer[h] != 0 {
			now.Due = m.Due.Date(m.Timer[h])
		}
	}
	return now
}

// AppendRoute appends the provinces that an entity has yet to enter.
func (w *World) AppendRoute(route []ProvinceID, x Entity) []ProvinceID {
	h := w.entity(x)
	if h == 0 {
		return route
	}
	f := w.engine.Frame
	start := len(f.Lists)
	f.Lists = w.engine.Tables[x.scope].Moves.AppendRoute(f.Lists, h)
	route, f.Lists = append(route, state.Cast[ProvinceID](f.Lists[start:])...), f.Lists[:start]
	return route
}

// EntityCount returns how many entities of a kind exist.
func (w *World) EntityCount(kind defs.EntityID) int {
	if !defined(kind, w.Set().Entities.Len()) {
		return 0
	}
	return w.engine.Tables[defs.ScopeWorld+defs.Scope(kind)].Len()
}

// AppendEntities appends the entities of a kind, in the order in which they were made: those
// in of.Province if that is set, else those that of.Country owns, else all. It allocates only
// to extend the list.
func (w *World) AppendEntities(list []Entity, kind defs.EntityID, of Holder) []Entity {
	if !defined(kind, w.Set().Entities.Len()) {
		return list
	}
	scope, f := defs.ScopeWorld+defs.Scope(kind), w.engine.Frame
	start, fuel := len(f.Lists), f.Fuel
	var rows []state.Row
	switch {
	case of.Province != 0:
		rows = rules.InOrder(f, rules.Present(scope), w.province(of.Province))
	case of.Country != 0:
		rows = rules.InOrder(f, rules.Owned(scope), w.country(of.Country))
	default:
		rows = w.engine.All(scope)
	}
	for _, h := range rows {
		list = append(list, w.holderAt(scope, h).Entity)
	}
	f.Lists, f.Fuel = f.Lists[:start], fuel
	return list
}

// Stacks returns the stacks of a modifier on a holder of its scope, or 0.
func (w *World) Stacks(h Holder, id defs.ModifierID) int {
	if !defined(id, w.Set().Modifiers.Len()) {
		return 0
	}
	return int(w.engine.Stacks(w.row(w.engine.Rules.Modifiers[id].Scope, h), id))
}

// AppendModified appends the holders that have a modifier, whatever its scope, in the order
// in which they were made. It allocates only to extend the list.
func (w *World) AppendModified(holders []Holder, id defs.ModifierID) []Holder {
	if !defined(id, w.Set().Modifiers.Len()) {
		return holders
	}
	return w.appendHolders(holders, rules.Holding{Class: rules.Modifiers, Scope: w.engine.Rules.Modifiers[id].Scope, ID: uint16(id)})
}

// Spawn makes an entity in at.Province for its owner if that is set, else where at.Entity is
// for its owner, else for at.Country, else nowhere and for nobody. It returns none if that
// holder does not exist.
func (do *Effects) Spawn(kind defs.EntityID, at Holder) Entity {
	w, e := do.open()
	if !defined(kind, w.Set().Entities.Len()) {
		return Entity{}
	}
	scope, by := defs.ScopeWorld+defs.Scope(kind), at.scope()
	h := systems.Spawn(e, scope, by, w.row(by, at))
	if h == 0 {
		return Entity{}
	}
	return Entity{scope, e.Tables[scope].Ref(h)}
}

// Found makes a landless AI country.
func (do *Effects) Found() CountryID {
	_, e := do.open()
	return CountryID(systems.Found(e))
}

// Destroy ends an entity at once, with those that need it.
func (do *Effects) Destroy(x Entity) {
	if w, e := do.open(); w.Exists(x) {
		systems.Destroy(e, x.scope, x.ref.Row())
	}
}

// SetEntityOwner hands an entity to a country, or to nobody if c is 0.
func (do *Effects) SetEntityOwner(x Entity, c CountryID) {
	if w, e := do.open(); w.Exists(x) && w.country(c) == state.Row(c) {
		systems.SetOwner(e, x.scope, w.entity(x), state.Row(c))
	}
}

// SetLocation puts an entity in a province, or nowhere if p is 0, and stops it.
func (do *Effects) SetLocation(x Entity, p ProvinceID) {
	if w, e := do.open(); w.Exists(x) && w.province(p) == state.Row(p) {
		systems.SetLocation(e, x.scope, w.entity(x), state.Row(p))
	}
}

// MoveTo sends an entity by the quickest route, and reports whether there is one. Sending it
// to where it stands stops it.
func (do *Effects) MoveTo(x Entity, p ProvinceID) bool {
	w, e := do.open()
	return w.Exists(x) && systems.MoveTo(e, x.scope, w.entity(x), w.province(p))
}

// SetName names h.Province if that is set, else h.Entity, else h.Country. The first name in a
// kind of entity that no mod's rule names allocates the room for them all.
func (do *Effects) SetName(h Holder, name string) {
	w, e := do.open()
	if row := w.row(h.scope(), h); row != 0 {
		systems.SetName(e, h.scope(), row, name)
	}
}
