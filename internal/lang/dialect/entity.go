package dialect

import (
	"errors"
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// KindEntityList is the Kind of the name of an entity's list. The Number is the entity's.
const KindEntityList defs.Kind = "list of entities"

// MoveParams returns the parameters of the scripts in an entity's move table.
func MoveParams() []Param {
	return []Param{{Name: "from", Type: ProvinceType}, {Name: "to", Type: ProvinceType}}
}

var errTravelInMove = errors.New(`"travel_days" finds a route by a move table's days and when, so they cannot use it`)

func scopeOfEntity(e Entry) defs.Scope { return defs.ScopeWorld + defs.Scope(e.Number) }

// Add enters a definition, replacing any with the same kind, mod and name. A
// numbered entity gets the scope that follows from its number.
func (n *Names) Add(e Entry) {
	if e.Kind == defs.KindEntity && e.Number != 0 {
		e.Scope = scopeOfEntity(e)
		n.holders[e.Scope] = holderType(e.Scope, e.ID())
	}
	n.directory.Add(e)
}

// DescribeEntity notes the List of a kind of entity, and whether it has a Move.
func (n *Names) DescribeEntity(e Entry, entity defs.Entity) {
	n.moves[scopeOfEntity(e)] = entity.Move != nil || e.Broken
	n.derive(e, KindEntityList, entity.List, scopeOfEntity(e))
}

// entityList returns the entities that are in a province, are a country's, or exist.
func (r *resolver) entityList(use script.Use, e Entry) (*script.Node, error) {
	if use.Holder.Type.Mortal {
		fact := fmt.Sprintf("%q belongs to a province, a country or the world", use.Name)
		return nil, misplaced(use, fact, fmt.Sprintf("write location.%s, owner.%[1]s or world.%[1]s", use.Name))
	}
	return host(Entities, listOf(r.Names.holder(e.Scope)), 0, use.Holder), nil
}

// entityByID takes a call such as army("first"), and returns nil and nil for any other.
func (r *resolver) entityByID(use script.Use, args *script.Args) (*script.Node, error) {
	if !use.Bare || args.Len() != 1 || !args.IsText(0) || use.Name == builtins[HasTag].name {
		return nil, nil
	}
	e, err := r.Names.Resolve(r.Mod, use.Name, defs.KindEntity)
	switch {
	case isMissing(err):
		return nil, nil
	case err != nil:
		return nil, err
	case e.Broken:
		return nil, script.ErrReported
	}
	id, _ := args.Text(0)
	n := host(EntityByID, r.Names.holder(e.Scope), 0, use.Holder)
	n.Text = ident.Fold(id)
	return n, nil
}

// spawnArgument gives n the type of what it makes.
func (r *resolver) spawnArgument(n *script.Node, args *script.Args) error {
	name, ok := args.Word(0)
	switch {
	case !ok:
		return args.Fail(0, errors.New("expected the name of an entity, or country"))
	case name == CountryType.ID:
		n.Type = CountryType
		return nil
	case name == ProvinceType.ID:
		return args.Fail(0, errors.New("a province cannot be spawned; expected the name of an entity, or country"))
	}
	e, err := r.Names.Resolve(r.Mod, name, defs.KindEntity)
	if err != nil {
		return args.Fail(0, err)
	} else if e.Broken {
		return script.ErrReported
	}
	n.Type = r.Names.holder(e.Scope)
	return nil
}
