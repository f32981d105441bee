package sim_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// swarmRules make a game in which luck has entities do all that they can, every day.
const swarmRules = `
good = { gold = {}, leaf = {}, honey = {} }
kind.caste = { scope = "ant", commands = ["build", "cancel"] }
caste.picker = { max_level = 3, days = 4, cost = { gold = 1 }, produces = { leaf = 2 }, ai_weight = 5 }
caste.brewer = { max_level = 3, days = 9, consumes = { leaf = 1 }, produces = { honey = 1 }, on_built = "friend.destroy()", ai_weight = 5 }
caste.trader = { days = 2, consumes = { honey = 1 }, produces = { gold = "1 + count(fans)" }, limit = { country = 2 }, ai_weight = 5 }
modifier.sore = { scope = "ant", days = 3, on_expire = "friend.destroy(); if chance(0.3) { spawn(ant) }" }
action.swarm = { scope = "ant", params = ["foe in location.ants"], do = "spawn(ant).friend = foe; foe.destroy()", ai_weight = 9 }

[entity.ant]
names = ["Ax", "Bo", "Cy"]
move = { days = "1 + count(to.ants)", when = "to.warden == none or to.warden.owner == owner or day % 4 > 0" }
[entity.grub]
owned_by_location = true

[var]
friend = { scope = "ant", type = "ant", inverse = "fans" }
grudge = { scope = "ant", key = "ant", inverse = "foes", days = 12 }
pact = { scope = "ant", key = "ant", type = "boolean", symmetric = true }
home = { scope = "ant", type = "province", inverse = "natives" }
sworn = { scope = "ant", type = "country", inverse = "guards", days = 9 }
mate = { scope = "ant", type = "ant", inverse = "suitors", dense = true }
age = { scope = "ant", dense = true, default = 3 }
scars = { scope = "ant" }
nurse = { scope = "grub", type = "ant", needed = true }
warden = { type = "ant", inverse = "wards" }
dread = { scope = "country", key = "ant", inverse = "dreaded" }
trust = { scope = "country", key = "country", symmetric = true }

[event.hatch]
on = "day"
chance = 0.25
when = "count(world.ants) < 10"
do = "spawn(ant); spawn(grub).nurse = pick(a in world.ants, 1); add_modifier(from_province); owner.add_modifier(from_country)"

[event.greet]
scope = "ant"
on = "spawned"
do = "friend = pick(a in world.ants, 1); home = location; add_modifier(from_ant)"

[event.stir]
scope = "ant"
on = "day"
chance = 0.6
do = """
let other = pick(a in world.ants, 1)
let place = pick(p in world.provinces, 1)
let realm = pick(c in world.countries, 1)
let roll = random(0, 21)
age += 1
if roll == 0 { other.destroy() }
if roll == 1 { set_owner(realm) }
if roll == 2 { set_location(place) }
if roll == 3 or roll == 4 { move_to(place) }
if roll == 5 { friend = other; other.mate = this; scars += count(suitors) }
if roll == 6 { grudge[other] = random(0, 2); pact[other] = chance(0.7) }
if roll == 7 { home = place; sworn = realm }
if roll == 8 { place.warden = other }
if roll == 9 { realm.dread[other] = random(0, 3); realm.trust[owner] += 1 }
if roll == 10 { add_modifier(from_ant); add_modifier(sore) }
if roll == 11 { add(picker); add(brewer) }
if roll == 12 { add(trader); remove(picker, 1) }
if roll == 13 { place.set_owner(realm) }
if roll == 14 { fire(duel, random(0, 6), foe = other) }
if roll == 15 { pick(g in world.grubs, 1).set_location(place) }
if roll == 16 and chance(0.3) { set_owner(none); other.set_location(none) }
if roll == 17 and chance(0.2) and count(world.countries) < 7 { place.set_owner(spawn(country)) }
if roll == 18 { destroy(); place.spawn(ant).scars = random(1, 9) }
if roll == 19 { place.add_modifier(from_province); realm.add_modifier(from_country) }
if roll == 20 { other.stop(); set_name("Dee") }
"""

[event.duel]
scope = "ant"
params = ["foe: ant"]
timeout = 5
option = [{ id = "fight", do = "foe.destroy(); scars += random(1, 5)" }, { id = "flee", do = "move_to(home)" }]

[event.meet]
scope = "ant"
on = "arrived"
chance = 0.5
do = "for a in location.ants { a.grudge[this] += 1 }"

[event.defect]
scope = "grub"
on = "owner_changed"
do = "previous_owner.gold += 1; if chance(0.2) { destroy() }"

[event.moult]
scope = "ant"
on = "month"
spread = true
when = "has(picker)"
do = "scars += age; spawn(ant)"

[event.crown]
scope = "country"
on = "spawned"
do = "gold = 20; add_modifier(from_country)"

[country]
red = { ai = false, goods = { gold = 50 } }
blue = { goods = { gold = 50 } }

[province]
p0 = { owner = "red", neighbors = ["p1", "p2"] }
p1 = { owner = "red", neighbors = ["p3"] }
p2 = { owner = "blue", neighbors = ["p3"] }
p3 = { owner = "blue", neighbors = ["p4"] }
p4 = {}

[ant.queen]
owner = "red"
location = "p0"
vars = { friend = "queen" }

[stat]
toll = { scope = "ant", base = "1 + count(grudge)", pays = "gold" }
tithe = { scope = "grub", base = 2, pays = "gold" }
`

// swarmRoutes has, for each route from a source s, the scope of its target t and what makes t that.
var swarmRoutes = []struct{ source, on, target, leads string }{
	{"ant", "self", "ant", "t == s"}, {"ant", "owner", "country", "t == s.owner"}, {"ant", "location", "province", "t == s.location"},
	{"ant", "friend", "ant", "t == s.friend"}, {"ant", "fans", "ant", "t.friend == s"}, {"ant", "pact", "ant", "s.pact[t]"},
	{"ant", "grudge", "ant", "s.grudge[t] != 0"}, {"ant", "foes", "ant", "t.grudge[s] != 0"},
	{"ant", "home", "province", "t == s.home"}, {"ant", "wards", "province", "t.warden == s"},
	{"ant", "sworn", "country", "t == s.sworn"}, {"ant", "dreaded", "country", "t.dread[s] != 0"},
	{"province", "self", "province", "t == s"}, {"province", "owner", "country", "t == s.owner"},
	{"province", "neighbors", "province", "any(n in s.neighbors, n == t)"}, {"province", "ants", "ant", "t.location == s"},
	{"province", "warden", "ant", "t == s.warden"}, {"province", "natives", "ant", "t.home == s"},
	{"country", "self", "country", "t == s"}, {"country", "provinces", "province", "t.owner == s"},
	{"country", "neighbors", "country", "t != s and any(p in s.provinces, any(n in p.neighbors, n.owner == t))"},
	{"country", "ants", "ant", "t.owner == s"}, {"country", "dread", "ant", "s.dread[t] != 0"}, {"country", "guards", "ant", "t.sworn == s"},
}

// swarm adds a stat for each route and scope, whose base takes away by script what bonuses
// should give: so each reads 0. A stat "mixed" of each scope gets conditions and groups by every route.
func swarm(capacity string) fs.FS {
	every := map[string]string{"ant": "world.ants", "province": "world.provinces", "country": "world.countries"}
	text, bonuses := swarmRules, map[string]string{}
	for _, scope := range []string{"ant", "province", "country", "world"} {
		text += fmt.Sprintf("mixed_%s = { scope = %[1]q, base = 10 }\n", scope)
		for i, r := range swarmRoutes {
			passes := map[string]string{"country": "t == owner", "province": "t == location"}[r.target]
			if other, ok := map[string]string{"world": "true", "country": "t.owner == this"}[scope]; r.target == scope {
				passes = "t == this"
			} else if ok {
				passes = other
			} else if r.target == "ant" {
				passes = "t.location == this"
			}
			weight, name := "s.level(from_"+r.source+")", "probe_"+r.source+"_"+r.on+"_"+scope
			if r.source == "ant" {
				weight = "(1 + s.level(picker) + " + weight + ")"
			}
			text += fmt.Sprintf("%s = { scope = %q, base = '-101 * sum(s in %s, %s * count(t in %s, %s and %s))' }\n",
				name, scope, every[r.source], weight, every[r.target], passes, r.leads)
			mixed := [...]string{"percent = 7", "add = 3, group = 'g'", "add = 2, when = 'day % 2 == 0'", "percent = 'day', where = 'day % 3 > 0', group = 'g'"}
			bonuses[r.source] += fmt.Sprintf("{ stat = %q, on = %q, add = 1 }, { stat = %[1]q, on = %[2]q, add = 100, where = 'year > 0' }, { stat = 'mixed_%s', on = %[2]q, %[4]s },",
				name, r.on, scope, mixed[i%len(mixed)])
		}
	}
	for _, source := range []string{"ant", "province", "country"} {
		text += fmt.Sprintf("[modifier.from_%s]\nscope = %[1]q\nmax_stacks = 3\ndays = 11\nbonuses = [%s]\n", source, bonuses[source])
	}
	ofAnts := "bonuses = [" + bonuses["ant"] + "]"
	text = strings.NewReplacer("[entity.ant]", "[entity.ant]\n"+ofAnts, "caste.picker = {", "caste.picker = { "+ofAnts+",").Replace(text)
	return testgames.Mod("swarm", text+"[game.capacity]\n"+capacity)
}

const (
	cramped = "countries = 0\nroute_steps = 1\nmodifiers = 0\nvars = 0\nmargin = 1"
	roomy   = "countries = 9\nmargin = 30"
)

func (g game) holders(scope defs.Scope) (all []sim.Holder) {
	if scope > defs.ScopeWorld {
		for _, x := range g.AppendEntities(nil, defs.EntityID(scope-defs.ScopeWorld), sim.Holder{}) {
			all = append(all, sim.Holder{Entity: x})
		}
		return all
	}
	for n := range [...]int{defs.ScopeProvince: g.ProvinceCount(), defs.ScopeCountry: g.CountryCount(), defs.ScopeWorld: 1}[scope] {
		all = append(all, sim.Holder{Province: sim.ProvinceID(n + 1), Country: sim.CountryID(n + 1)})
	}
	return all
}

func TestBonusesFollowEntitiesByEveryRoute(t *testing.T) {
	set, reached := load(t, swarm(cramped)), map[string]bool{}
	for seed := range uint64(4) {
		g := startWith(t, set, sim.Options{Seed: seed})
		for round := range 25 {
			if g.days(5); round%10 == 9 {
				g = g.reloaded()
			}
			for id, stat := range set.Stats.All() {
				for _, h := range g.holders(stat.Scope) {
					scratch, got := g.Explain(h, id), g.Stat(h, id)
					if got != scratch.Value || got != 0 && strings.Contains(stat.ID, "probe") {
						t.Fatalf("seed %d, day %d: %s of %+v is %s, and from scratch %+v", seed, g.Ticks(), stat.ID, h, got, scratch)
					}
					reached[stat.ID] = reached[stat.ID] || scratch.Base != 0
				}
			}
		}
	}
	for _, stat := range set.Stats.All() {
		require.True(t, reached[stat.ID], "%s never arrived", stat.ID)
	}
}

// A restored world has other slots, and rebuilds all that is derived.
func TestSavesWorkersAndCapacityChangeNothingForEntities(t *testing.T) {
	allowThreads(t, 2)
	unrelated := testgames.Mod("other", `entity.ghost = {}
		var.haunts = { scope = "ghost", type = "ant" }`)
	tight, wide, seen := load(t, swarm(cramped)), load(t, swarm(roomy), unrelated), map[sim.ChangeKind]int{}
	for seed := range uint64(4) {
		var streams [2][]string
		var worlds [2]game
		for i, set := range []*defs.Set{tight, wide} {
			worlds[i] = startWith(t, set, sim.Options{Seed: seed, OnChange: func(c sim.Change) {
				if seen[c.Kind]++; worlds[i].World != nil {
					streams[i] = append(streams[i], fmt.Sprint(c.Kind, c.ID, c.Province, c.Country, worlds[i].EntityID(c.Entity), c.Old, c.New))
				}
			}})
		}
		unbroken, shared, broken := worlds[0], worlds[1], startWith(t, tight, sim.Options{Seed: seed})
		shared.ShareEverything(2)
		for day := range uint64(200) {
			if (day+seed)%7 == 0 {
				broken = broken.reloaded()
			}
			want := unbroken.days(1).Checksum()
			require.Equal(t, want, broken.days(1).Checksum(), "restored: seed %d, day %d", seed, day)
			require.Equal(t, want, shared.days(1).Checksum(), "shared: seed %d, day %d", seed, day)
		}
		require.Equal(t, streams[0], streams[1])
		require.Equal(t, exported(t, unbroken.World), exported(t, broken.World))
		require.Positive(t, unbroken.pool("countries").Grown)
		shared.Close()
	}
	for _, kind := range []sim.ChangeKind{sim.Spawned, sim.Destroyed, sim.LocationChanged, sim.RouteChanged, sim.ChoiceOffered, sim.ConstructionChanged} {
		require.Greater(t, seen[kind], 25, "too few changes of %s", kind)
	}
}

func TestAYearOfChurnAllocatesNothing(t *testing.T) {
	g := startWith(t, load(t, swarm(roomy)), sim.Options{Seed: 1})
	require.Zero(t, testing.AllocsPerRun(1, func() {
		for range defs.DaysPerYear {
			if err := g.Tick(); err != nil {
				t.Fatal(err)
			}
		}
	}))
	g.expect(`ant("queen") == none`, "count(countries) > 2", "count(world.ants) > 0")
}
