package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// note records what a script needs of a world, and returns its root.
func (c *compiler) note(s *defs.Script) *script.Node {
	top := root(s)
	c.scripts = append(c.scripts, top)
	for n := range top.All() {
		c.Needs.Rolls = c.Needs.Rolls || dialect.FlagsOf(n)&dialect.Rolls != 0
		if n.Op == script.OpAssign && n.Args[0].Op == script.OpHost {
			c.noteWrite(n.Args[0])
		}
		if n.Op != script.OpHost {
			continue
		}
		switch n.Code {
		case dialect.Fire:
			c.Needs.Fires, c.Needs.Delays = true, c.Needs.Delays || len(n.Args) > 2
			c.use(fires, uint16(only(n.Args[1].Op == script.OpConst, int(n.Args[1].Value))))
		case dialect.Add, dialect.AddBuilding:
			c.Kinds[c.HoldingOf(n).Kind].Used = true
			c.use(Gives, c.HoldingOf(n).Kind)
			c.use(Raises, uint16(only(n.Args[1].Op == script.OpConst, int(n.Args[1].Value))))
		case dialect.AddModifier:
			c.use(Modifies, uint16(only(n.Args[1].Op == script.OpConst, int(n.Args[1].Value))))
		case dialect.Distance, dialect.Nearby:
			c.Needs.Search = true
		case dialect.TravelDays:
			c.Needs.TravelDays = true
		case dialect.Spawn:
			c.Scopes[scopeOf(n)].Spawned = true
			c.use(Spawns, uint16(scopeOf(n)))
		case dialect.SetName:
			c.Scopes[scopeOf(n.Args[0])].Named = true
		case dialect.CountryNeighbors:
			c.Needs.CountryBorders = true
		case dialect.Holdings, dialect.FieldKeys:
			if kind := dialect.KindOf(n.Type.Item); kind != "" {
				c.mostDefined = max(c.mostDefined, len(c.Headers(kind)))
			}
		}
	}
	return top
}

func (c *compiler) noteWrite(target *script.Node) {
	switch target.Code {
	case dialect.Stock:
		c.name(defs.GoodID(target.Value))
	case dialect.StockAt:
		c.Needs.AnyStock = true
	case dialect.Var, dialect.VarAt:
		v := &c.Vars[target.Value]
		v.Written = true
		c.use(Writes, uint16(target.Value))
		if v.Keyed && v.Key.Form == defs.TypeDefinition {
			c.mostDefined = max(c.mostDefined, len(c.Headers(v.Key.Kind)))
		}
	}
}

// measureLists finds how many lists a frame can hold at once.
func (c *compiler) measureLists() {
	ofStat, ofPrices := map[int64]int{}, 0
	routing := false
	var depth func(n *script.Node) int
	deepest := func(scripts ...*defs.Script) (most int) {
		for _, s := range scripts {
			if s != nil {
				most = max(most, depth(root(s)))
			}
		}
		return most
	}
	depth = func(n *script.Node) int {
		return n.ListDepth(func(host *script.Node) int {
			switch _, known := ofStat[host.Value]; {
			case host.Code == dialect.Stat && !known:
				ofStat[host.Value] = 0
				ofStat[host.Value] = deepest(c.readsOf[defs.StatID(host.Value)]...)
				fallthrough
			case host.Code == dialect.Stat:
				return ofStat[host.Value]
			case host.Code == dialect.MoveTo || host.Code == dialect.TravelDays && !routing:
				routing = true
				defer func() { routing = false }()
				return deepest(c.steps...)
			case host.Code == dialect.Price:
				return ofPrices
			}
			return 0
		})
	}
	// Prices may read one another, each once at most.
	total := 0
	for _, good := range c.Set.Goods.All() {
		total = min(total+deepest(good.PriceAmount), maxListDepth)
	}
	ofPrices = total
	clear(ofStat)
	for _, n := range c.scripts {
		if c.Needs.Lists = max(c.Needs.Lists, depth(n)); n.Type != script.Statements {
			c.Needs.ReadLists = max(c.Needs.ReadLists, depth(n))
		}
	}
	c.Needs.Lists, c.Needs.ReadLists = min(c.Needs.Lists, maxListDepth), min(c.Needs.ReadLists, maxListDepth)
	// Beside a script's lists, an effect may go through the entities in a province and follow two
	// routes from each, and a read may sum a stat or go through what the AI could choose.
	hasItems := slices.ContainsFunc(c.Kinds, func(k Kind) bool { return len(k.Items) > 1 })
	if c.Needs.Lists > 0 || hasItems || len(c.Bonuses) > 0 || len(c.Stats) > 1 || len(c.Actions) > 1 {
		c.Needs.Lists += 2
		c.Needs.ReadLists++
	}
	c.Needs.Lists++
}

// HasHooks reports whether a change to an entity of a scope may set off a hook or an event.
func (r *Rules) HasHooks(scope defs.Scope) bool {
	s := &r.Scopes[scope]
	return s.Modifiers || s.First[defs.OnSpawned]|s.First[defs.OnArrived]|s.First[defs.OnOwnerChanged] != 0 ||
		slices.ContainsFunc(r.Kinds, func(k Kind) bool { return k.Scope == scope })
}

// Commanded reports whether a command may be for a holder of a scope, have one as an argument, or spawn one.
func (r *Rules) Commanded(scope defs.Scope) bool {
	takes := func(p Param) bool { return p.Type.Form == defs.TypeHolder && p.Type.Scope == scope }
	return r.Scopes[scope].Spawned || slices.ContainsFunc(r.Kinds, func(k Kind) bool { return k.Scope == scope }) ||
		slices.ContainsFunc(r.Actions, func(a Action) bool { return a.Scope == scope || slices.ContainsFunc(a.Params, takes) })
}

// maxListDepth bounds the room that is reserved. Each list is given room for the longest
// that there can be, so deeper ones all but never fill it.
const maxListDepth = 64
