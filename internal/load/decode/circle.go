package decode

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// node is a stat, the price of a good, a route, or a building or the like.
type node struct {
	kind   defs.Kind
	number uint16
}

// anyPrice is read by a script that works out which good it wants.
var anyPrice = node{kind: defs.KindGood}

// anyRoute is read by travel_days, and reads the move of every kind of entity.
var anyRoute = node{kind: defs.KindEntity}

// edge leads to another node, and says where that is written.
type edge struct {
	to node
	at *tree.Value
}

// graph holds the edges from each node.
type graph map[node][]edge

// dependsOn notes that working out a node runs the script s, which is written at v.
func dependsOn(l *Load, from node, s *defs.Script, v *tree.Value) {
	if s == nil || l.Rule.unused {
		return
	}
	for n := range (*script.Program)(s).Root().All() {
		to := anyPrice
		switch {
		case n.Op != script.OpHost:
			continue
		case n.Code == dialect.Stat:
			to = node{defs.KindStat, uint16(n.Value)}
		case n.Code == dialect.TravelDays:
			to = anyRoute
		case n.Code != dialect.Price:
			continue
		case n.Args[1].Op == script.OpConst:
			to.number = uint16(n.Args[1].Value)
		}
		l.reads[from] = append(l.reads[from], edge{to, v})
	}
}

// node returns that of the definition being decoded.
func (r Rule) node() node { return node{r.of.Kind, r.of.Number} }

func checkCircles(l *Load) {
	l.reads.reportCircles(l, "stats depend on each other in a circle", func(n node) string {
		switch {
		case n == anyRoute:
			return "travel_days"
		case n == anyPrice:
			return "any price"
		case n.kind == defs.KindGood:
			return "the price of " + l.Definition(n.kind, n.number).ID()
		}
		return l.Definition(n.kind, n.number).ID()
	})
	l.replaces.reportCircles(l, "buildings replace each other in a circle", func(n node) string { return l.Definition(n.kind, n.number).ID() })
}

// reportCircles reports each edge that closes a circle, in a depth-first search.
func (g graph) reportCircles(l *Load, message string, name func(node) string) {
	const done = -1
	depth := make(map[node]int, len(g)) // a place on the path from 1, done, or 0 for unseen
	var path []node
	var visit func(from node)
	visit = func(from node) {
		path = append(path, from)
		depth[from] = len(path)
		for _, e := range g[from] {
			if depth[e.to] == 0 {
				visit(e.to)
			} else if depth[e.to] != done && !l.Full() {
				circle := path[depth[e.to]-1:]
				l.Errorf(e.at.Span, "%s: %s", message, diag.Circle(len(circle), func(i int) string { return name(circle[i]) }))
			}
		}
		path, depth[from] = path[:len(path)-1], done
	}
	for _, from := range slices.SortedFunc(maps.Keys(g), func(a, b node) int { return cmp.Or(cmp.Compare(b.kind, a.kind), cmp.Compare(a.number, b.number)) }) {
		if depth[from] == 0 {
			visit(from)
		}
	}
}
