package rules

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// compiler turns a set into its rules.
type compiler struct {
	*Rules
	planner *planner
	named   map[defs.GoodID]bool
	groupOf map[groupKey]int32
	// readsOf has the scripts that reading each stat may run, and scripts has all.
	readsOf map[defs.StatID][]*defs.Script
	scripts []*script.Node
	// steps has the scripts that finding a route may run.
	steps []*defs.Script
	// scriptedFlows has those that need a formula.
	scriptedFlows []scripted
	// rehearsed has the scripts that the AI looks ahead at.
	rehearsed []rehearsed
	// site is the definition being compiled. If timed, its scripts are charged to it.
	site    profile.SiteID
	current profile.Site
	timed   bool
	siteOf  map[profile.Site]profile.SiteID
}

// Compile returns the rules of a set. If timed, their scripts report to a world's profile.
func Compile(set *defs.Set, effects Effects, timed bool) *Rules {
	r := &Rules{
		Set: set, effects: effects, tags: map[string]int32{}, byID: map[defs.Kind][]defs.DefID{},
		Sites:    make([]profile.Site, 1),
		Runnable: []Rule{ScriptRule: {Identify("script"), ScriptName, "", defs.ScopeWorld}},
		Pulses:   make([][]defs.EventID, defs.OnJoin+1),
		Kinds: []Kind{{
			Name: defs.KindBuilding, Scope: defs.ScopeProvince, CanBuild: true, CanCancel: true, CanDemolish: true,
			Used: true, Expected: set.Game.Capacity.Buildings,
		}},
		Needs: Needs{Params: 1}, uses: map[profile.Site][]Use{}, added: map[defs.ModifierID]bool{},
	}
	for _, scope := range set.Scopes() {
		r.Scopes = append(r.Scopes, Scope{Name: set.ScopeName(scope)})
	}
	for _, d := range set.Declared.All() {
		if d.Held {
			r.Kinds = append(r.Kinds, Kind{
				Name: defs.Kind(d.ID), Scope: d.Scope, CanBuild: d.CanBuild, CanCancel: d.CanCancel, CanDemolish: d.CanDemolish,
				Single: d.Single, Used: d.CanBuild, Expected: d.Expected,
			})
		}
	}
	r.fields = table(set.Fields.All(), func(id defs.FieldID, d defs.Field) func() *field {
		return sync.OnceValue(func() *field { return r.compileField(d, id) })
	})
	r.headers = map[defs.Kind]func() []defs.Header{}
	for _, kind := range set.Kinds() {
		r.headers[kind] = sync.OnceValue(func() []defs.Header { return set.Headers(kind) })
	}
	r.sources = sync.OnceValue(r.listSources)
	c := &compiler{
		Rules: r, planner: newPlanner(r), timed: timed, readsOf: map[defs.StatID][]*defs.Script{},
		named: map[defs.GoodID]bool{}, groupOf: map[groupKey]int32{}, siteOf: map[profile.Site]profile.SiteID{},
	}
	c.reserve()
	r.Vars = table(set.Vars.All(), c.variable)
	r.Stats = table(set.Stats.All(), c.stat)
	r.Terrains = table(set.Terrains.All(), c.terrain)
	r.Goods = table(set.Goods.All(), c.good)
	for _, d := range set.Entities.All() {
		r.Scopes[d.Scope].Entity = c.entity(&d)
	}
	compileKind(c, 0, set.Buildings)
	for _, d := range set.Declared.All() {
		if index, held := r.KindNamed(defs.Kind(d.ID)); held {
			compileKind(c, index, d.Definitions)
		}
	}
	r.Modifiers = table(set.Modifiers.All(), c.modifier)
	r.Events = table(set.Events.All(), c.event)
	r.Actions = table(set.Actions.All(), c.action)
	for i, good := range r.Stocked {
		r.Goods[good].Named = int32(i + 1)
	}
	c.markSpread()
	c.measureLists()
	r.groups = len(c.groupOf)
	for i := range r.Stats {
		r.Stats[i].forecast()
	}
	slices.SortFunc(r.Offered, func(a, b defs.ActionID) int { return cmp.Compare(r.Actions[a].ID, r.Actions[b].ID) })
	for _, kind := range r.Kinds {
		gather(kind.Items, func(b *Item) *[]Price { return &b.Cost })
	}
	c.compileRehearsals()
	c.noteSways()
	c.wire()
	c.bindSheaves()
	c.survey().compileSweeps()
	c.compileFormulas()
	c.compileLocalBonuses()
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

// reserve sizes the bonuses, which sources point into, and numbers the tags, which
// any script may ask for.
func (c *compiler) reserve() {
	bonuses := 0
	for _, b := range c.Set.Buildings.All() {
		bonuses += len(b.Bonuses)
	}
	for _, m := range c.Set.Modifiers.All() {
		bonuses += len(m.Bonuses)
	}
	for _, t := range c.Set.Terrains.All() {
		bonuses += len(t.Bonuses)
	}
	for _, g := range c.Set.Goods.All() {
		bonuses += len(g.Bonuses)
	}
	for _, kind := range c.Set.Declared.All() {
		for _, d := range kind.Definitions.All() {
			bonuses += len(d.Bonuses)
		}
	}
	for _, d := range c.Set.Entities.All() {
		bonuses += len(d.Bonuses)
	}
	c.Bonuses = make([]Bonus, 0, bonuses)
	for _, kind := range c.Set.Kinds() {
		for _, header := range c.Set.Headers(kind) {
			for _, tag := range header.Tags {
				c.tags[tag] = cmp.Or(c.tags[tag], int32(len(c.tags)+1))
			}
		}
	}
}

func (c *compiler) rule(kind defs.Kind, id string, scope defs.Scope) RuleID {
	c.Runnable = append(c.Runnable, Rule{Identify(string(kind) + " " + id), id, kind, scope})
	return RuleID(len(c.Runnable) - 1)
}

// name notes that a rule may need a good's accounts.
func (c *compiler) name(good defs.GoodID) {
	if c.use(Stocks, uint16(good)); !c.named[good] {
		c.named[good], c.Stocked = true, append(c.Stocked, good)
	}
}

func (c *compiler) cost(amounts []defs.Amount) []Price {
	cost := make([]Price, len(amounts))
	c.Needs.Costs = max(c.Needs.Costs, len(cost))
	for i, a := range amounts {
		c.name(a.Good)
		cost[i] = Price{c.amount(a.Value, 0), a.Good}
	}
	return cost
}

func (c *compiler) source(header *defs.Header, scope defs.Scope, bonuses []defs.Bonus) Source {
	s := Source{Identity: Identify(header.ID), Disabled: header.Disabled}
	for _, tag := range header.Tags {
		s.tags = append(s.tags, c.tags[tag])
	}
	start := len(c.Bonuses)
	for _, d := range bonuses {
		b := c.bonus(d, scope)
		c.Bonuses, s.Linked = append(c.Bonuses, b), s.Linked || b.Linked
	}
	s.Bonuses = c.Bonuses[start:]
	return s
}

func (c *compiler) terrain(_ defs.TerrainID, d defs.Terrain) Terrain {
	c.open(defs.KindTerrain, d.ID)
	source := c.source(&d.Header, defs.ScopeProvince, d.Bonuses)
	source.tags = nil // has_tag does not look at terrain
	return Terrain{source, d.Sea, d.Impassable}
}

func (c *compiler) entity(d *defs.Entity) *Entity {
	c.open(defs.KindEntity, d.ID)
	x := &Entity{Source: c.source(&d.Header, d.Scope, d.Bonuses), Names: d.Names, OwnedByLocation: d.OwnedByLocation}
	x.tags = nil // has_tag looks at what it has, not at what it is
	if m := d.Move; m != nil {
		x.Moves, x.days, x.when, c.Needs.Routes = true, c.amount(m.Days, fixed.One), c.condition(m.When).Holds, true
		x.daysAlike, x.whenAlike = !readsFrom(m.Days), !readsFrom(m.When)
		x.work, c.steps = workPerLookup+c.work(m.Days)+c.work(m.When), append(c.steps, m.Days, m.When)
	}
	return x
}

func (c *compiler) good(_ defs.GoodID, d defs.Good) Good {
	c.open(defs.KindGood, d.ID)
	return Good{Source: c.source(&d.Header, defs.ScopeProvince, d.Bonuses), price: c.amount(d.PriceAmount, d.Price), work: c.work(d.PriceAmount)}
}

func (c *compiler) variable(id defs.VarID, d defs.Var) Var {
	v := Var{
		Identity: Identify(d.ID), Scope: d.Scope, Initial: d.Default, Min: d.Min, Max: d.Max,
		Dense: !d.Keyed && (d.Dense || d.Scope == defs.ScopeWorld), Simple: d.Plain() && d.Days == 0,
		Keyed: d.Keyed, Symmetric: d.Symmetric, Type: d.Type, Key: d.Key, Days: int32(d.Days), Expected: d.Expected,
		ByKey: d.Inverse != "" && d.Keyed && !d.Symmetric, ByValue: d.Inverse != "" && !d.Keyed,
		Forward: Route{defs.OnVar, d.Scope, d.Type.Scope, id},
	}
	if d.Type.Form != defs.TypeNumber {
		v.Initial, v.Min, v.Max = fixed.Num(constant(d.Initial)), fixed.Min, fixed.Max
	}
	if d.Keyed {
		v.Forward.To = d.Key.Scope
	}
	// Whatever refers to an entity must be found when that is destroyed.
	v.ByKey, v.ByValue, v.Needed = v.ByKey || d.Keyed && !d.Symmetric && IsEntity(d.Key), v.ByValue || IsEntity(d.Type), d.Needed
	if v.Dense {
		c.Scopes[d.Scope].Dense = append(c.Scopes[d.Scope].Dense, id)
	}
	c.Scopes[d.Scope].Vars = c.Scopes[d.Scope].Vars || !v.Dense && !v.Keyed
	return v
}

func (c *compiler) stat(id defs.StatID, d defs.Stat) Stat {
	if d.Pays != 0 {
		c.name(d.Pays)
	}
	c.open(defs.KindStat, d.ID)
	c.readsOf[id] = append(c.readsOf[id], d.Base)
	base := literal(script.Number, 0)
	if d.Base != nil {
		base = root(d.Base)
	}
	stat := Stat{
		base: c.amount(d.Base, 0), bases: c.Compiler().Batch(base, ofThis),
		Scope: d.Scope, Pays: d.Pays, min: d.Min, max: d.Max, Site: c.site, work: workPerStat + c.work(d.Base),
	}
	if stat.base.Computed != nil && !isOwn(base, dialect.Development) {
		stat.Effort = effortOf(base)
	}
	stat.Silent = d.Pays != 0 && stat.base.Computed == nil && stat.combine(stat.base.Constant, hundred) == 0
	if scope := &c.Scopes[d.Scope]; stat.Silent {
		scope.Silent++
	} else if d.Pays != 0 {
		scope.Paying = append(scope.Paying, id)
	}
	return stat
}

// compileKind fills in a kind that has its name and its scope.
func compileKind[ID ~uint16](c *compiler, index uint16, items defs.Registry[ID, defs.Building]) {
	k := &c.Kinds[index]
	k.Recipes = table(items.All(), func(_ ID, d defs.Building) Recipe { return c.recipe(k, &d) })
	k.Items = table(items.All(), func(id ID, d defs.Building) Item {
		c.rehearse(d.OnBuilt, func() *Step { return &k.Items[id].Rehearsal })
		return c.item(k, &d)
	})
	var enabled []defs.BuildingID
	for i := range k.Items {
		k.Items[k.Items[i].Replaces].Replaced = true
		if k.Ranks = append(k.Ranks, k.Items[i].Hash); i > 0 && !k.Items[i].Disabled {
			enabled = append(enabled, defs.BuildingID(i))
		}
	}
	slices.SortFunc(enabled, func(a, b defs.BuildingID) int { return cmp.Compare(k.Items[a].ID, k.Items[b].ID) })
	if k.CanBuild && len(enabled) > 0 {
		k.Buildable = enabled
	}
}

func (c *compiler) item(k *Kind, d *defs.Building) Item {
	c.open(k.Name, d.ID)
	b := Item{
		Source: c.source(&d.Header, k.Scope, d.Bonuses),
		Cost:   c.cost(d.Cost), LeastCost: c.leastCost(d.Cost), When: c.planned(d.When, k.Scope), MaxLevel: int32(d.MaxLevel),
		Days: c.amount(d.DaysAmount, fixed.FromInt(int64(d.Days))), Limit: d.Limit, Hint: d.Hint, Share: d.Weight,
		Replaces: d.Replaces, OnBuilt: c.statements(d.OnBuilt), OnRemoved: c.statements(d.OnRemoved),
	}
	b.Rule = c.rule(k.Name, d.ID, k.Scope)
	c.Needs.Hooks = c.Needs.Hooks || b.OnBuilt != nil || b.OnRemoved != nil
	if d.AIWeight != nil {
		b.Weight = new(c.amount(d.AIWeight, 0))
	}
	k.Linked, k.Limited = k.Linked || b.Linked, k.Limited || b.Limit != defs.Limit{}
	return b
}

func (c *compiler) modifier(_ defs.ModifierID, d defs.Modifier) Modifier {
	c.open(defs.KindModifier, d.ID)
	m := Modifier{
		Source: c.source(&d.Header, d.Scope, d.Bonuses), Scope: d.Scope,
		Days: int32(d.Days), MaxStacks: int32(d.MaxStacks), OnExpire: c.statements(d.OnExpire),
	}
	c.Scopes[d.Scope].Modifiers = true
	c.Needs.ExpiryHooks = c.Needs.ExpiryHooks || m.OnExpire != nil
	m.Rule = c.rule(defs.KindModifier, d.ID, d.Scope)
	return m
}

func (c *compiler) action(id defs.ActionID, d defs.Action) Action {
	c.open(defs.KindAction, d.ID)
	a := Action{
		Identity: Identify(d.ID), Rule: c.rule(defs.KindAction, d.ID, d.Scope), Scope: d.Scope, Disabled: d.Disabled,
		Cost: c.cost(d.Cost), When: c.planned(d.When, d.Scope), Weight: c.amount(d.AIWeight, fixed.One), Do: c.statements(d.Do),
		Params: c.params(d.Params),
	}
	c.planArguments(&a, d.When, d.AIWeight)
	c.rehearse(d.Do, func() *Step { return &c.Actions[id].Rehearsal })
	endless := slices.ContainsFunc(d.Params, func(p defs.Param) bool { return p.Type.Form == defs.TypeNumber })
	if !d.Disabled && !endless && (a.Weight.Computed != nil || a.Weight.Constant > 0) {
		c.Offered = append(c.Offered, id)
	}
	return a
}
