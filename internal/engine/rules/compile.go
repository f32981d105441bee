package systems

import (
	"cmp"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// compiler turns a set into its rules.
type compiler struct {
	*Rules
	backend backend
	slots   map[defs.GoodID]int32
	groupOf map[groupKey]int32
	// site is the definition being compiled. If timed, its scripts are charged to it.
	site   siteID
	timed  bool
	siteOf map[site]siteID
}

type groupKey struct {
	stat    defs.StatID
	name    string
	percent bool
}

func compile(set *defs.Set, timed bool) *Rules {
	r := &Rules{
		Set:   set,
		Names: sync.OnceValue(func() *dialect.Names { return dialect.NamesOf(set) }),
		tags:  map[string]int32{}, standIns: map[bool]defs.TerrainID{},
		sites: make([]site, 1),
		lucky: []luckyRule{scriptRule: {identify("script"), "script", "", defs.ScopeWorld}},
	}
	c := &compiler{
		Rules: r, backend: backend{r}, timed: timed,
		slots: map[defs.GoodID]int32{}, groupOf: map[groupKey]int32{}, siteOf: map[site]siteID{},
	}
	c.reserve()
	r.terrains = table(set.Terrains.All(), c.terrain)
	r.vars = table(set.Vars.All(), c.variable)
	r.goods = table(set.Goods.All(), c.good)
	r.stats = table(set.Stats.All(), c.stat)
	r.recipes = table(set.Buildings.All(), c.recipe)
	r.buildings = table(set.Buildings.All(), c.building)
	r.modifiers = table(set.Modifiers.All(), c.modifier)
	r.events = table(set.Events.All(), c.event)
	r.actions = table(set.Actions.All(), c.action)
	r.groups = len(c.groupOf)
	for i := range r.stats {
		r.stats[i].forecast()
	}

	slices.SortFunc(r.buildable, func(a, b defs.BuildingID) int { return cmp.Compare(r.buildings[a].id, r.buildings[b].id) })
	slices.SortFunc(r.offered, func(a, b defs.ActionID) int { return cmp.Compare(r.actions[a].id, r.actions[b].id) })
	for _, b := range r.buildable {
		if old := r.buildings[b].replaces; old != 0 {
			r.buildings[old].successors = append(r.buildings[old].successors, b)
		}
	}
	for i := range r.buildings {
		r.buildings[r.buildings[i].replaces].replaced = true
		r.ranks = append(r.ranks, r.buildings[i].hash)
	}
	gather(r.buildings, func(b *buildingRule) *[]price { return &b.cost })
	gather(r.buildings, func(b *buildingRule) *[]defs.EventID { return &b.wakes })
	gather(r.events, func(ev *eventRule) *[]need { return &ev.needs })
	return r
}

// gather moves a list of every rule into one array, so that together they take few
// cache lines.
func gather[R, T any](rules []R, list func(*R) *[]T) {
	var all []T
	for i := range rules {
		all = append(all, *list(&rules[i])...)
	}
	for i := range rules {
		own := list(&rules[i])
		*own, all = all[:len(*own):len(*own)], all[len(*own):]
	}
}

// table compiles every definition of a kind.
func table[ID ~uint16, D, R any](all func(func(ID, D) bool), one func(ID, D) R) []R {
	rules := make([]R, 1)
	for id, definition := range all {
		rules = append(rules, one(id, definition))
	}
	return rules
}

// reserve sizes the bonuses, which holdings point into, and numbers the tags,
// which any script may ask for.
func (c *compiler) reserve() {
	bonuses := 0
	for _, b := range c.Set.Buildings.All() {
		bonuses += len(b.Bonuses)
	}
	for _, m := range c.Set.Modifiers.All() {
		bonuses += len(m.Bonuses)
	}
	c.bonuses = make([]bonus, 0, bonuses)
	for _, kind := range []defs.Kind{defs.KindGood, defs.KindBuilding, defs.KindModifier} {
		for _, header := range c.Set.Headers(kind) {
			for _, tag := range header.Tags {
				c.tags[tag] = cmp.Or(c.tags[tag], int32(len(c.tags)+1))
			}
		}
	}
}

func identify(id string) identity { return identity{id, xxh3.HashString(id)} }

func (c *compiler) rule(kind defs.Kind, id string, scope defs.Scope) ruleID {
	c.lucky = append(c.lucky, luckyRule{identify(string(kind) + " " + id), id, kind, scope})
	return ruleID(len(c.lucky) - 1)
}

// open says which definition's scripts come next.
func (c *compiler) open(kind defs.Kind, id string) {
	s := site{kind, id}
	if c.site = c.siteOf[s]; c.site == 0 && c.timed {
		c.site = siteID(len(c.sites))
		c.sites, c.siteOf[s] = append(c.sites, s), c.site
	}
}

// charged is an expression that belongs to the open definition.
func charged[T int64 | bool](c *compiler, compute func(*frame) T) func(*frame) T {
	if !c.timed || compute == nil {
		return compute
	}
	return timed(c.site, compute)
}

// slot brings a good into use.
func (c *compiler) slot(good defs.GoodID) int32 {
	if _, ok := c.slots[good]; !ok {
		c.slots[good] = int32(len(c.stocked))
		c.stocked = append(c.stocked, good)
	}
	return c.slots[good]
}

func root(s *defs.Script) *script.Node { return (*script.Program)(s).Root() }

func (c *compiler) amount(s *defs.Script, otherwise fixed.Num) amount {
	if s == nil {
		return amount{constant: otherwise}
	}
	if n, ok := s.Constant(); ok {
		return amount{constant: n}
	}
	return amount{computed: charged(c, c.backend.compiler().Value(root(s)))}
}

func (c *compiler) work(s *defs.Script) int64 {
	if s == nil {
		return 0
	}
	return c.backend.compiler().Work(root(s))
}

func (c *compiler) condition(s *defs.Script) condition {
	if s == nil {
		return condition{}
	}
	return condition{charged(c, c.backend.compiler().Test(root(s))), (*script.Program)(s)}
}

// statements compiles s and notes what it needs of a world.
func (c *compiler) statements(s *defs.Script) step {
	if s == nil {
		return nil
	}
	for n := range root(s).All() {
		switch {
		case n.Op != script.OpHost:
		case n.Code == dialect.Stock:
			c.slot(defs.GoodID(n.Value))
		case n.Code == dialect.Chance || n.Code == dialect.Random:
			c.needs.rolls = true
		case n.Code == dialect.Fire && len(n.Args) > 2:
			c.needs.delays = true
		}
	}
	c.needs.loops = max(c.needs.loops, root(s).LoopDepth())
	do := c.backend.compiler().Body(root(s))
	if c.timed {
		return timedStep(c.site, do)
	}
	return do
}

func (c *compiler) cost(amounts []defs.Amount) []price {
	cost := make([]price, len(amounts))
	c.needs.costs = max(c.needs.costs, len(cost))
	for i, a := range amounts {
		c.slot(a.Good)
		cost[i] = price{c.amount(a.Value, 0), a.Good}
	}
	return cost
}

func (c *compiler) holding(header defs.Header, scope defs.Scope, bonuses []defs.Bonus) holding {
	h := holding{identity: identify(header.ID), disabled: header.Disabled}
	for _, tag := range header.Tags {
		h.tags = append(h.tags, c.tags[tag])
	}
	start := len(c.bonuses)
	for _, b := range bonuses {
		c.bonuses = append(c.bonuses, c.bonus(b, scope))
	}
	h.bonuses = c.bonuses[start:]
	return h
}

func (c *compiler) bonus(d defs.Bonus, source defs.Scope) bonus {
	stat := &c.stats[d.Stat]
	b := bonus{
		amount: c.amount(d.Value, 0), when: c.condition(d.When).holds, index: int32(len(c.bonuses)),
		stat: d.Stat, route: d.On, percent: d.Percent, fromCountry: source == defs.ScopeCountry,
		work: workPerLink + c.work(d.Value) + c.work(d.When),
	}
	if b.fromCountry || stat.scope == defs.ScopeCountry {
		b.route = defs.OnOwner
	}
	if d.Group != "" {
		key := groupKey{d.Stat, d.Group, d.Percent}
		b.group = cmp.Or(c.groupOf[key], int32(len(c.groupOf)+1))
		c.groupOf[key] = b.group
	}
	if b.linked = b.group != 0 || b.when != nil || b.computed != nil; b.linked {
		stat.linked[b.route] = true
	} else {
		stat.totalled[b.route] = true
	}
	return b
}

func (c *compiler) terrain(id defs.TerrainID, d defs.Terrain) terrainRule {
	c.standIns[d.Sea] = cmp.Or(c.standIns[d.Sea], id)
	return terrainRule{identify(d.ID), d.Sea}
}

func (c *compiler) good(_ defs.GoodID, d defs.Good) goodRule {
	return goodRule{c.holding(d.Header, defs.ScopeProvince, nil), d.Price}
}

func (c *compiler) variable(_ defs.VarID, d defs.Var) varRule {
	return varRule{identify(d.ID), d.Scope, d.Dense || d.Scope == defs.ScopeWorld, d.Default, d.Min, d.Max}
}

func (c *compiler) stat(id defs.StatID, d defs.Stat) statRule {
	if d.Pays != 0 {
		c.slot(d.Pays)
		c.paying[d.Scope] = append(c.paying[d.Scope], id)
	}
	c.open(defs.KindStat, d.ID)
	stat := statRule{
		base: c.amount(d.Base, 0), onDevelopment: d.Base != nil && isOwn(root(d.Base), dialect.Development),
		scope: d.Scope, pays: d.Pays, min: d.Min, max: d.Max, site: c.site, work: workPerStat + c.work(d.Base),
	}
	if stat.base.computed != nil && !stat.onDevelopment {
		stat.effort = effortOf(root(d.Base))
	}
	return stat
}

// isOwn reports whether n is the given operation on the rule's own holder.
func isOwn(n *script.Node, op dialect.Op) bool {
	return n.Op == script.OpHost && n.Code == op && n.Args[0].Op == script.OpThis
}

// recipe leaves out an amount that is always 0, so such an input holds nothing up.
func (c *compiler) recipe(_ defs.BuildingID, d defs.Building) recipe {
	c.open(defs.KindBuilding, d.ID)
	r := recipe{start: uint32(len(c.flows)), work: state.NoWork}
	add := func(amounts []defs.Amount) uint32 {
		for _, p := range c.cost(amounts) {
			if p.computed != nil {
				r.work = state.Scripted
			} else if p.constant == 0 {
				continue
			}
			c.flows = append(c.flows, flow{p.amount, c.slot(p.good), p.good})
		}
		return uint32(len(c.flows))
	}
	outputs := add(d.Consumes)
	end := add(d.Produces)
	r.outputs, r.end = outputs, end
	if r.work == state.NoWork && r.outputs > r.start {
		r.work = state.Converting
	}
	if r.work != state.NoWork {
		c.hasWork[c.workOf(r, 1)], c.hasWork[c.workOf(r, int32(d.MaxLevel))] = true, true
	}
	return r
}

func (c *compiler) building(id defs.BuildingID, d defs.Building) buildingRule {
	c.open(defs.KindBuilding, d.ID)
	b := buildingRule{
		holding: c.holding(d.Header, defs.ScopeProvince, d.Bonuses),
		cost:    c.cost(d.Cost), when: c.condition(d.When), days: int32(d.Days), maxLevel: int32(d.MaxLevel),
		replaces: d.Replaces, onBuilt: c.statements(d.OnBuilt), onRemoved: c.statements(d.OnRemoved),
	}
	b.rule = c.rule(defs.KindBuilding, d.ID, defs.ScopeProvince)
	if d.AIWeight != nil {
		b.weight = charged(c, c.backend.compiler().Value(root(d.AIWeight)))
	}
	for _, bonus := range b.bonuses {
		b.reaches[bonus.route] = true
		c.needs.links[0] = c.needs.links[0] || bonus.linked
	}
	if !d.Disabled {
		c.buildable = append(c.buildable, id)
	}
	return b
}

func (c *compiler) modifier(_ defs.ModifierID, d defs.Modifier) modifierRule {
	c.open(defs.KindModifier, d.ID)
	m := modifierRule{
		holding: c.holding(d.Header, d.Scope, d.Bonuses), scope: d.Scope,
		days: int32(d.Days), maxStacks: int32(d.MaxStacks), onExpire: c.statements(d.OnExpire),
	}
	c.needs.links[1] = c.needs.links[1] || slices.ContainsFunc(m.bonuses, func(b bonus) bool { return b.linked })
	if i := slices.IndexFunc(m.bonuses, func(b bonus) bool { return !b.linked && b.route == defs.OnSelf }); i >= 0 {
		m.local = m.bonuses[i].stat
	}
	c.needs.expiryHooks = c.needs.expiryHooks || m.onExpire != nil
	m.rule = c.rule(defs.KindModifier, d.ID, d.Scope)
	return m
}

func (c *compiler) action(id defs.ActionID, d defs.Action) actionRule {
	c.open(defs.KindAction, d.ID)
	a := actionRule{
		identity: identify(d.ID), rule: c.rule(defs.KindAction, d.ID, d.Scope), scope: d.Scope, disabled: d.Disabled,
		cost: c.cost(d.Cost), when: c.condition(d.When), weight: c.amount(d.AIWeight, fixed.One), do: c.statements(d.Do),
	}
	if !d.Disabled && (a.weight.computed != nil || a.weight.constant > 0) {
		c.offered = append(c.offered, id)
	}
	return a
}
