package decode

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// edge leads to a definition of the same kind, and says where that is written.
type edge struct {
	to uint16
	at *tree.Value
}

// graph holds the edges from each definition, by its number.
type graph [][]edge

func checkCircles(l *Load) {
	stats := make(graph, l.Set.Stats.Len()+1)
	for id, stat := range l.Set.Stats.All() {
		stats.addReads(id, stat.Base, l.Definition(defs.KindStat, uint16(id)).Table.Get("base"))
	}
	replaces := make(graph, l.Set.Buildings.Len()+1)
	for id, building := range l.Set.Buildings.All() {
		table := l.Definition(defs.KindBuilding, uint16(id)).Table
		stats.addBonuses(building.Bonuses, table)
		if building.Replaces != 0 {
			replaces[id] = []edge{{uint16(building.Replaces), table.Get("replaces")}}
		}
	}
	for id, modifier := range l.Set.Modifiers.All() {
		stats.addBonuses(modifier.Bonuses, l.Definition(defs.KindModifier, uint16(id)).Table)
	}
	reportCircles(l, stats, defs.KindStat, "stats depend on each other in a circle")
	reportCircles(l, replaces, defs.KindBuilding, "buildings replace each other in a circle")
}

func (g graph) addBonuses(list []defs.Bonus, source *tree.Value) {
	if len(list) == 0 {
		return
	}
	// Each table in the written list gave one bonus.
	for _, written := range source.Get("bonuses").Items {
		if written.Kind != tree.Table {
			continue
		}
		bonus, key := list[0], "add"
		if list = list[1:]; bonus.Percent {
			key = "percent"
		}
		g.addReads(bonus.Stat, bonus.Value, written.Get(key))
		g.addReads(bonus.Stat, bonus.When, written.Get("when"))
	}
}

func (g graph) addReads(stat defs.StatID, s *defs.Script, at *tree.Value) {
	for read := range dialect.Uses((*script.Program)(s), dialect.Stat) {
		if stat != 0 && read != 0 {
			g[stat] = append(g[stat], edge{read, at})
		}
	}
}

// reportCircles reports each edge that closes a circle, in a depth-first search.
func reportCircles(l *Load, g graph, kind defs.Kind, message string) {
	const done = -1
	depth := make([]int, len(g)) // a place on the path from 1, done, or 0 for unseen
	var path []uint16
	var visit func(from uint16)
	visit = func(from uint16) {
		path = append(path, from)
		depth[from] = len(path)
		for _, e := range g[from] {
			if depth[e.to] == 0 {
				visit(e.to)
			} else if depth[e.to] != done && !l.Full() {
				circle := path[depth[e.to]-1:]
				l.Errorf(e.at.Span, "%s: %s", message, diag.Circle(len(circle), func(i int) string { return l.Definition(kind, circle[i]).ID() }))
			}
		}
		path, depth[from] = path[:len(path)-1], done
	}
	for number := 1; number < len(g); number++ {
		if depth[number] == 0 {
			visit(uint16(number))
		}
	}
}
