package sim_test

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

// rareRules is a game in which a few holders gain and lose each thing that an index can find.
const rareRules = `
game.start = "1444-12-01"
generate = { provinces = 160, countries = 26, buildings = 0 }
terrain = { plains = { weight = 30 }, hills = { weight = 1, tags = ["rough"] }, marsh = { tags = ["rough"] }, ocean = { weight = 1, sea = true } }
building.fort = { max_level = 3, tags = ["walled"], ai_weight = 0 }
building.mill = { max_level = 3, ai_weight = 0, bonuses = [{ stat = "calm", add = 2, on = "neighbors" }] }
kind.regime = { scope = "country", single = true }
regime = { crown = { tags = ["old"] }, senate = {} }
kind.creed = {}
field.creed.rank = {}
creed = { sun = { fields.rank = 1 }, moon = { tags = ["old"], fields.rank = 2 }, star = { tags = ["old"], fields.rank = 2 }, sky = {}, ash = { fields.rank = 3 }, oak = {} }
good = { amber = {}, salt = {} }
building.pit = { ai_weight = 0, produces = { salt = 1 } }
entity.army = { list = "armies" }
stat.calm = { base = 1 }
function.big = { scope = "province", params = ["n: number"], value = "level(fort) * n + level(mill) * n" }
function.rich = { scope = "country", value = "has(law) or score > 1" }

[modifier]
siege = { days = 4, tags = ["walled"] }
law = { scope = "country", days = 6 }
worn = { scope = "army", days = 3 }

[var]
mood = { default = 2 }
heat = { dense = true }
twin = { type = "province", inverse = "twinned" }
patron = { type = "country" }
spies = { key = "country", inverse = "watched", days = 5 }
score = { scope = "country" }
liege = { scope = "country", type = "country", inverse = "vassals", days = 8 }
scars = { scope = "army", dense = true, default = 1 }
age = { scope = "world" }
faith = { type = "creed", default = "sun" }
rite = { scope = "country", type = "creed", dense = true }
skill = { scope = "country", default = 3 }
zeal = { key = "creed", days = 4 }
oath = { scope = "army", type = "creed" }

[event.stir]
scope = "world"
on = "day"
do = """
for i in range(6) {
  let p = pick(x in provinces, 1)
  let c = pick(x in countries, 1)
  let a = pick(x in armies, 1)
  let roll = random(0, 24)
  if roll == 0 { p.add(fort, random(1, 3)) }
  if roll == 1 { p.add(mill, random(1, 3)) }
  if roll == 2 { p.add_modifier(siege) }
  if roll == 3 { c.add_modifier(law) }
  if roll == 4 { p.mood = random(0, 4); p.heat = random(-1, 2) }
  if roll == 5 { p.twin = pick(x in provinces, 1 + 99 * x.level(fort)); p.patron = c }
  if roll == 6 { p.spies[c] = random(1, 3) }
  if roll == 7 { c.score = random(0, 3); c.liege = pick(x in countries, 1) }
  if roll == 8 { if chance(0.5) { c.add(crown) } else { c.add(senate) } }
  if roll == 9 { p.spawn(army); p.spawn(army) }
  if roll == 10 { a.add_modifier(worn); a.scars = random(0, 2); a.set_location(p) }
  if roll == 11 { a.destroy(); p.set_owner(if(chance(0.8), c, none)) }
  if roll == 12 { age = random(0, 3) }
  let k = pick(x in creeds, 1)
  if roll == 13 { p.faith = k; c.rite = k; a.oath = k }
  if roll == 15 { p.zeal[k] = random(0, 3); c.skill = random(0, 7) }
  if roll == 16 { c.amber = random(-1, 2); p.add(pit) }
  if roll == 17 and chance(0.4) { for x in countries { x.amber = 0; x.salt = 0 } }
  if roll == 18 and chance(0.5) { p.set_owner(spawn(country)) }
  if roll == 19 { let to = if(chance(0.5), country("c2"), country("c26")); p.set_owner(to); p.patron = to; c.liege = to; p.spies[to] = 1; p.spawn(army) }
  if roll == 20 { for x in provinces { if x.owner == country("c2") { x.set_owner(c) } } }
  if roll == 21 { a.set_location(province("7")); a.set_owner(country("c2")) }
  if roll == 14 and chance(0.2) {
    for x in provinces { x.remove(fort); x.remove(mill); x.mood = 2; x.heat = 0; x.twin = none; x.faith = sun }
    for x in countries { x.score = 0; x.remove(crown); x.rite = none; x.skill = 3 }
    for x in armies { x.destroy() }
  }
}
"""
`

// clauses has, by scope, conditions that each take another way through the planner.
var clauses = map[string][]string{
	"province": {
		"has(fort)", "has(siege)", "level(mill) > 1", "level(fort) + level(mill) >= 2", "has_tag('walled')", "days_left(siege) > 2",
		"terrain == hills", "terrain != plains", "terrain.has_tag('rough')", "terrain.sea", "mood != 2", "mood > 2", "mood > 1", "heat < 0",
		"twin != none", "twin.has(fort)", "twin.mood == 0", "twin.mood == 2", "patron.has(law)", "count(twinned) > 0", "count(spies) > 0", "spies[owner] > 1",
		"owner.has(law)", "owner.score > 1", "owner == none", "owner.regime == crown", "owner.liege.has(law)", "owner.rich()", "count(owner.provinces) > 6",
		"big(development - 1) > 3", "twin.big(2) > 1", "calm > 1", "development > 4", "development * level(fort) > 3", "any(n in neighbors, n.has(fort))",
		"all(n in neighbors, not n.has(siege))", "count(n in neighbors, n.heat != 0 or n.owner == owner and n.has(mill)) > 0", "count(armies) > 1",
		"any(a in armies, a.has(worn))", "if(has(fort), mood, heat) > 0", "sum(n in twinned, n.level(mill)) > 0",
		"faith == moon", "faith != star", "faith == sun", "ash == faith", "faith == none", "faith == oak or faith == sky", "faith.has_tag('old')", "faith.rank == 2", "faith.rank == 1",
		"twin.faith == moon", "twin.faith == none", "owner.rite == moon", "owner.regime.has_tag('old')", "mood == 3", "mood == 0", "twin.terrain.has_tag('rough')",
		"zeal[moon] > 0", "zeal[sun] + zeal[star] + zeal[oak] > 1", "zeal[ash] == 1", "spies[country('c2')] > 0", "spies[country('c26')] > 0",
		"owner == country('c2')", "owner == country('c26')", "owner != country('c2')", "patron == country('c26')", "owner.liege == country('c2')", "this == province('7')",
		"owner.skill > 4", "owner.skill < 2", "owner != none and owner.skill < 2", "twin != none and owner.skill < 2", "owner.skill + twin.mood == 3", "twin.calm > 1",
		"owner.amber > 0", "owner.amber < 0", "owner.salt > 0", "owner.stock[amber] != 0",
		"count(owner.provinces) == 1 or has(fort)", "count(owner.provinces) < 1 or has(fort)", "count(world.countries) % 2 == 0 or has(siege)",
		"mood >= 4", "0 >= mood", "not mood < 4", "1 < heat", "twin.mood < 1", "owner.skill > 6", "day % 2 == 0 and has(fort)",
	},
	"country": {
		"has(law)", "score > 0", "regime == senate", "regime != crown", "liege != none", "liege.score > 0", "rich()", "any(v in vassals, v.rich())",
		"any(p in provinces, p.has(fort) or p.has(mill))", "count(watched) > 0", "any(p in watched, p.terrain == plains)", "any(n in neighbors, n.has(law))", "count(armies) > 0",
		"rite == star", "rite.has_tag('old')", "liege.rite == oak", "liege == country('c2')", "liege.skill > 3", "liege != none and liege.skill < 3", "amber > 0", "salt > 0",
		"this == country('c26')", "any(p in provinces, p.faith == ash)", "any(n in neighbors, n == country('c2'))",
	},
	"army": {
		"has(worn)", "scars != 1", "scars > 0", "owner.has(law)", "owner == none", "location.has(fort)", "location.terrain == plains", "location.owner.score > 0",
		"oath == moon", "oath.rank == 2 or oath == oak or oath == sun", "owner == country('c2')", "location == province('7')", "location.owner == country('c26')", "count(owner.provinces) < 3 or has(worn)",
	},
	"": {
		"year > 1444", "month == 1", "day % 3 == 0", "today >= 1445 * 365 + 9", "today == 1445 * 365 + 3", "world.age > 1", "world.age + month == 2",
		"any(p in world.provinces, p.has(siege) and p.mood == 2)", "count(world.armies) > 2", `country("c1").has(law)`, "true",
		"1445 <= year", "year == 1444", "year < 1444.5", "world.age == 1", "2 > world.age", "world.age >= 2", "country('c2').amber > 0", "any(c in world.countries, c.rite == moon)",
		"today > world.age + 1445 * 365 + 4", "world.age + 1444 == year", "today - 9 * world.age > 1445 * 365", "year * 12 + month == 1445 * 12 + 1", "day > month + 9",
	},
}

func (c chaos) condition(scope string, depth int) string {
	switch roll := c.IntN(10); {
	case depth > 0 && roll < 7:
		return "(" + c.condition(scope, depth-1) + c.pick(" and ", " or ") + c.condition(scope, depth-1) + ")"
	case depth > 0 && roll == 7:
		return "(not " + c.condition(scope, depth-1) + ")"
	case c.IntN(5) == 0:
		scope = ""
	}
	return "(" + strings.ReplaceAll(c.pick(clauses[scope]...), "'", `"`) + ")"
}

// conditions returns every clause alone, and then mixtures of them.
func (c chaos) conditions() (scopes, conditions []string) {
	for _, scope := range slices.Sorted(maps.Keys(clauses)) {
		for _, clause := range clauses[scope] {
			scopes, conditions = append(scopes, cmp.Or(scope, "country")), append(conditions, strings.ReplaceAll(clause, "'", `"`))
		}
	}
	for i := range 90 {
		scope := c.pick("province", "province", "province", "country", "army")
		scopes, conditions = append(scopes, scope), append(conditions, c.condition(scope, 1+i%3))
	}
	return scopes, conditions
}

// Each condition is an event's when or its chance, and the body of a count. An if in a for is not planned,
// and each day a third event uses that to find the holders that the others got wrong.
func TestAPlannedConditionAgreesWithPlainEvaluation(t *testing.T) {
	lists, matches := map[string]string{"province": "provinces", "country": "countries", "army": "armies"}, 0
	forms := []string{"when = '%s'", "when = '%s'", "chance = 'if(%s, 1, 0)'"}
	for seed := range 3 {
		c, text := newChaos(seed), &strings.Builder{}
		text.WriteString(rareRules + "[var.matches]\nscope = 'world'\n")
		scopes, conditions := c.conditions()
		for i, scope := range scopes {
			fmt.Fprintf(text, `
[var.picked%[1]d]
scope = %[2]q
[var.wrong%[1]d]
scope = "world"
[function.holds%[1]d]
scope = %[2]q
value = '%[3]s'
[event.test%[1]d_a]
scope = %[2]q
on = "day"
%[5]s
do = "picked%[1]d += 1"
[event.test%[1]d_b]
scope = "world"
on = "day"
do = """
let plain = 0
for h in %[4]s {
  if h.holds%[1]d() { plain += 1; h.picked%[1]d -= 1 }
  if h.picked%[1]d != 0 { wrong%[1]d += 1 }
}
matches += plain
if plain != count(h in %[4]s, h.holds%[1]d()) or (plain > 0) != any(h in %[4]s, h.holds%[1]d()) { wrong%[1]d += 1 }
if 2 * plain != sum(h in %[4]s, if(h.holds%[1]d(), 2, 0)) { wrong%[1]d += 1 }
"""
`, i, scope, conditions[i], lists[scope], fmt.Sprintf(forms[(i+seed)%3], conditions[i]))
		}
		// The world is from a smaller game, so the name c26 means nothing until that is founded.
		smaller := strings.NewReplacer("countries = 26", "countries = 22", "c26", "c3").Replace(rareRules)
		var file bytes.Buffer
		require.NoError(t, saves.Write(&file, startWith(t, load(t, testgames.Mod("rare", smaller)), sim.Options{Seed: uint64(seed)}).World))
		w, _, err := saves.Read(&file, load(t, testgames.Mod("rare", text.String())), sim.Options{})
		require.NoError(t, err)
		t.Cleanup(w.Close)
		g := game{w, t}
		require.Equal(t, "true", g.eval(`country("c26") == none`))
		if g = g.days(25).reloaded(); seed%2 == 0 {
			g.ShareEverything(2)
		}
		g.days(35)
		for i, condition := range conditions {
			require.Equal(t, "0", g.eval(fmt.Sprint("wrong", i)), "seed %d: %s", seed, condition)
		}
		found, err := strconv.Atoi(g.eval("matches"))
		require.NoError(t, err)
		matches += found
	}
	require.Greater(t, matches, 50_000, "the games are too quiet to prove much")
}

func TestAnEventThatCanMatchNobodyIsNeverTakenUp(t *testing.T) {
	text := strings.Split(rareRules, "[event.stir]")[0]
	idle := []string{
		"owner.has(law)", "has(fort) or has(siege)", "mood > 2", "heat != 0 and development > 1", "year >= 1900 and development > 3", "world.age > 0",
		`has_tag("walled")`, "terrain == marsh", "big(3) > 0", "twin.has(mill)", "count(spies) > 0", "calm > 1", "any(n in neighbors, n.has(fort))",
		"owner.rich()", "owner.regime == crown", "count(armies) > 0", "today > 1500 * 365 or (owner.score > 0 and month == 1)",
		"faith == oak", "owner.rite == oak", `faith.has_tag("old")`, "faith.rank == 3", "zeal[oak] > 0", "owner.amber > 0", "owner.skill > 5", "heat == 7",
		"owner != none and owner.skill < 2", `owner == country("nobody")`, `patron == country("c2")`, "year >= 1900 or has(fort)",
		"owner.score > 1 and day % 2 == 0", "today > world.age + 1500 * 365",
	}
	for i, condition := range idle {
		text += fmt.Sprintf("[event.idle%d]\non = 'day'\nwhen = '%s'\ndo = 'development += 1'\n", i, condition)
	}
	text += "[country.nobody]\n[event.unlucky]\non = 'day'\nchance = '0.1 * level(fort)'\ndo = 'mood = 0'\n"
	text += "[event.convert]\non = 'start'\ndo = 'faith = sky; owner.rite = sky; zeal[sky] = 1; owner.skill = 4; patron = country(\"c1\")'\n"
	text += "[event.scan]\non = 'day'\nwhen = 'development > 9000 and owner != none'\ndo = 'mood = 0'\n"
	g := startWith(t, load(t, testgames.Mod("rare", text)), sim.Options{Clock: time.Now}).days(40)
	scans := func() map[string]string {
		why := map[string]string{}
		for _, timing := range g.Profile() {
			if timing.Kind == "event" && timing.Rule != "rare:convert" {
				why[timing.Rule] = timing.Scans
			}
		}
		return why
	}
	require.Equal(t, map[string]string{"rare:scan": "no index for development > 9000"}, scans())
	g.do(`country("c1").add(crown)`).days(1)
	require.Equal(t, map[string]string{"rare:scan": "no index for development > 9000", "rare:idle14": ""}, scans())
}

// February has no 29th, so March's audit only starts the count again.
func TestSpreadEventsComeOnceToEveryHolderWhileOthersComeAndGo(t *testing.T) {
	text := rareRules + `
[var.wrong]
scope = "world"
[var.visits]
scope = "world"
`
	for scope, list := range map[string]string{"province": "provinces", "country": "countries", "army": "armies"} {
		text += strings.NewReplacer("SCOPE", scope, "LIST", list).Replace(`
[var.seen_SCOPE]
scope = "SCOPE"
[var.old_SCOPE]
scope = "SCOPE"
[event.visit_SCOPE]
scope = "SCOPE"
on = "month"
spread = true
do = "seen_SCOPE += 1; world.visits += 1"
[event.audit_SCOPE]
scope = "world"
on = "day"
when = "day == 29"
do = """
for h in LIST {
  if month != 3 and (h.seen_SCOPE > 1 or h.old_SCOPE == 1 and h.seen_SCOPE != 1) { wrong += 1 }
  h.seen_SCOPE = 0; h.old_SCOPE = 1
}
"""
`)
	}
	text += "[event.levy]\non = 'day'\nchance = 0.02\ndo = 'spawn(army)'\n"
	g := startWith(t, load(t, testgames.Mod("rare", strings.ReplaceAll(text, "for x in armies { x.destroy() }", ""))), sim.Options{})
	g = g.days(130).reloaded().days(130)
	require.Equal(t, "0", g.eval("wrong"))
	require.Equal(t, "true", g.eval("visits > 3000"))
}
