package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// mostAlternatives is the most definitions that a tag or a field is spelled out into.
const mostAlternatives = 256

// equality plans a clause that says which definition, number or holder something is. It returns
// nil for any other.
func (p *planner) equality(n *script.Node, want bool) *index {
	if n.Op == script.OpHost && n.Code == dialect.Tagged && want {
		return p.oneOf(n.Args[0], p.tagged(dialect.KindOf(n.Args[0].Type))[n.Text])
	}
	if n.Op != script.OpEqual && n.Op != script.OpNotEqual || (n.Op == script.OpEqual) != want {
		return nil
	}
	read, x := n.Args[0], n.Args[1]
	if read.Op == script.OpConst || isNamed(read) {
		read, x = x, read
	}
	switch {
	case x.Op == script.OpConst:
		return p.is(read, x.Value)
	case !isNamed(x):
		return nil
	}
	named := p.leaf(indexKey{form: named, scope: scopeOf(x), name: x.Text})
	if read.Op == script.OpThis {
		return named
	}
	// A name that means nothing reads as none, and so may the other side.
	missing := p.leaf(indexKey{form: missing, scope: scopeOf(x), name: x.Text})
	switch {
	case read.Op != script.OpHost:
		return nil
	case read.Code == dialect.Owner:
		return either(missing, p.through(read.Args[0], p.leaf(indexKey{form: ownedBy, scope: scopeOf(read.Args[0]), name: x.Text})))
	case read.Code == dialect.Var:
		return either(missing, p.through(read.Args[0], p.marked(defs.VarID(read.Value), int64(Identify(x.Text).Hash))))
	case read.Code == dialect.Location:
		return either(missing, both(p.through(read, named), p.through(read.Args[0], p.living(scopeOf(read.Args[0])))))
	}
	return nil
}

// isNamed reports whether n is a country or a province, by its ID.
func isNamed(n *script.Node) bool {
	return n.Op == script.OpHost && (n.Code == dialect.CountryByID || n.Code == dialect.ProvinceByID)
}

// is returns an index of the holders for which a read gives a constant.
func (p *planner) is(read *script.Node, value int64) *index {
	// Through none, everything reads as 0.
	if read.Op != script.OpHost || value == 0 && (read.Code != dialect.Var || !isThere(read.Args[0])) {
		return nil
	}
	switch holder := read.Args[0]; read.Code {
	case dialect.Terrain:
		return p.through(holder, p.leaf(indexKey{form: ofTerrain, id: uint16(value)}))
	case dialect.Single:
		kind, _ := p.rules.KindNamed(dialect.KindOf(read.Type))
		return p.through(holder, p.holders(Holding{Items, scopeOf(holder), kind, uint16(value)}))
	case dialect.Var:
		if v := &p.rules.Vars[read.Value]; value != int64(v.Initial) && v.Type.Form != defs.TypeHolder {
			return p.through(holder, p.marked(defs.VarID(read.Value), value))
		}
	case dialect.Field:
		if plain := p.rules.fields[read.Value]().plain; plain != nil {
			var ids []int64
			for id := 1; id < len(plain) && len(ids) <= mostAlternatives; id++ {
				if plain[id] == value {
					ids = append(ids, int64(id))
				}
			}
			return p.oneOf(holder, ids)
		}
	}
	return nil
}

// oneOf is is for some definitions.
func (p *planner) oneOf(read *script.Node, ids []int64) *index {
	if p.steps -= min(len(ids), mostAlternatives); len(ids) > mostAlternatives || p.steps < 0 {
		return nil
	}
	parts := make([]*index, len(ids))
	for i, id := range ids {
		parts[i] = p.is(read, id)
	}
	return either(parts...)
}

// tagged lists the definitions of a kind by their tags.
func (p *planner) tagged(kind defs.Kind) map[string][]int64 {
	if p.tags[kind] == nil {
		p.tags[kind] = map[string][]int64{}
		for i, header := range p.rules.Headers(kind) {
			for _, tag := range header.Tags {
				p.tags[kind][tag] = append(p.tags[kind][tag], int64(i+1))
			}
		}
	}
	return p.tags[kind]
}

// withKey returns an index of the holders that may have an entry for a key.
func (p *planner) withKey(id defs.VarID, key *script.Node) *index {
	switch {
	case isNamed(key):
		return p.marked(id, int64(Identify(key.Text).Hash))
	case key.Op == script.OpConst && p.rules.Vars[id].Key.Form == defs.TypeDefinition:
		return p.marked(id, key.Value)
	}
	return p.leaf(indexKey{form: varied, id: uint16(id)})
}

// there is the Text of a reference that the condition has said is not none.
const there = "there"

// isThere reports whether a holder is known not to be none.
func isThere(holder *script.Node) bool {
	return holder.Op == script.OpThis || holder.Type == dialect.WorldType || isReference(holder) && holder.Text == there
}

// isReference reports whether n is the holder's owner, its location, or one of its variables.
func isReference(n *script.Node) bool {
	return isOwn(n, dialect.Owner) || isOwn(n, dialect.Location) || isOwn(n, dialect.Var)
}

// knowingReferences returns a condition in which the references that it needs to be there are marked so.
func knowingReferences(condition *script.Node) *script.Node {
	needed := slices.DeleteFunc(condition.Clauses(), func(n *script.Node) bool {
		return n.Op != script.OpNotEqual || !isReference(n.Args[0]) || n.Args[1].Op != script.OpConst || n.Args[1].Value != 0
	})
	if len(needed) == 0 {
		return condition
	}
	return replace(condition, func(n *script.Node) *script.Node {
		if !isReference(n) || !slices.ContainsFunc(needed, func(clause *script.Node) bool {
			return clause.Args[0].Code == n.Code && clause.Args[0].Value == n.Value
		}) {
			return nil
		}
		known := *n
		known.Text = there
		return &known
	})
}
