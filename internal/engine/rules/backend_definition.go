package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// ofDefinition compiles a read of a definition's constants.
func (b backend) ofDefinition(n *script.Node, definition *subject) Value {
	r := b.rules
	switch n.Code {
	case dialect.Field:
		x := r.fields[n.Value]()
		if plain := x.plain; plain != nil {
			return func(f *Frame) int64 { return plain[definition.Of(f)] }
		}
		return func(f *Frame) int64 { return x.read(f.Host.World, definition.Of(f), 0) }
	case dialect.FieldAt:
		x := r.fields[n.Value]()
		if table, width := x.table, x.width; table != nil {
			key := b.subject(n, 1)
			return func(f *Frame) int64 { return table[definition.Of(f)*width+key.Of(f)] }
		}
		key := b.arg(n, 1)
		return func(f *Frame) int64 { return x.read(f.Host.World, definition.Of(f), key(f)) }
	}
	kind, _ := r.KindNamed(dialect.KindOf(n.Args[0].Type))
	if n.Code == dialect.MaxLevel {
		return func(f *Frame) int64 { return int64(Whole(r.Kinds[kind].Items[definition.Of(f)].MaxLevel)) }
	}
	good, op := b.arg(n, 1), n.Code
	return func(f *Frame) int64 {
		return int64(r.constantAmount(op, state.Item{Kind: kind, ID: defs.BuildingID(definition.Of(f))}, defs.GoodID(good(f))))
	}
}

// constantAmount returns what an item costs, produces or consumes of a good, or 0 if that is a script.
func (r *Rules) constantAmount(op dialect.Op, item state.Item, good defs.GoodID) fixed.Num {
	if op == dialect.Cost {
		for _, p := range r.Item(item).Cost {
			if p.Good == good {
				return p.Constant
			}
		}
		return 0
	}
	flows, outputs := r.Recipe(item)
	if op == dialect.Produces {
		flows = outputs
	}
	for i := range flows {
		if flows[i].Good == good {
			return flows[i].Constant
		}
	}
	return 0
}

func (b backend) tagged(n *script.Node) Test {
	definition, headers := b.subject(n, 0), b.rules.Headers(dialect.KindOf(n.Args[0].Type))
	has := make([]bool, len(headers)+1)
	for i := range headers {
		has[i+1] = slices.Contains(headers[i].Tags, n.Text)
	}
	return func(f *Frame) bool { return has[definition.Of(f)] }
}

func (b backend) sea(n *script.Node) Test {
	// A province stays sea while its terrain is missing.
	if of := n.Args[0]; of.Op == script.OpHost && of.Code == dialect.Terrain {
		province := b.arg(of, 0)
		return func(f *Frame) bool { return f.Host.Provinces.Sea[province(f)] }
	}
	terrain := b.arg(n, 0)
	return func(f *Frame) bool { return f.Host.Rules.Terrains[terrain(f)].Sea }
}

// passable is false of none, as every reading of none is.
func (b backend) passable(n *script.Node) Test {
	terrain := b.arg(n, 0)
	return func(f *Frame) bool {
		id := terrain(f)
		return id != 0 && !f.Host.Rules.Terrains[id].Impassable
	}
}
