package wording_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

const game = `
[terrain]
plains = { name = "Plains" }
hills = { name = "Hills" }
peaks = { name = "Mountains" }
[good]
gold = { name = "Gold" }
stone = { name = "Stone" }
[stat.tax]
name = "Tax"
[var]
unrest = { name = "Unrest", min = 0, max = 100 }
secret = { data = { hidden = true } }
liege = { name = "Liege", scope = "country", type = "country", inverse = "vassals" }
truce = { name = "Truce", scope = "country", key = "country", type = "boolean", symmetric = true, days = 100 }
men = { name = "Men", scope = "army" }
[entity.army]
name = "Army"
list = "armies"
move = { days = 10, when = "to.terrain != peaks" }
[kind.technology]
scope = "country"
commands = ["build", "cancel"]
[technology.writing]
name = "Writing"
days = 30
bonuses = [{ stat = "tax", add = 4, where = "terrain == hills" }, { stat = "tax", percent = -20, on = "vassals" }]
[modifier]
at_war = { name = "At War", scope = "country" }
boom = { name = "Boom", days = 30, bonuses = [{ stat = "tax", percent = 25 }] }
[building]
mine = { name = "Mine", cost = { gold = 10 }, days = 5, max_level = 2, produces = { stone = 2 }, consumes = { gold = 0.5 } }
pit = { name = "Pit", replaces = "mine", bonuses = [{ stat = "tax", add = 1, on = "neighbors", when = "unrest < 50" }] }
wall = { name = "Wall", cost = { stone = 80 } }
wonder = { name = "Wonder", limit = { world = 1 } }
relic = { name = "Relic", disabled = true }
[function.calm]
scope = "province"
params = ["limit: number"]
value = "unrest < limit and limit > 0"
[event.plea]
name = "Plea"
scope = "country"
params = ["from: country"]
option = [{ id = "pay", when = "gold >= 500", do = "from.gold += 500" }, { id = "refuse" }]
[event.reward]
scope = "country"
do = "gold += 7"
[country]
red = { name = "Redland", ai = false, goods = { gold = 100, stone = 40 }, modifiers = ["at_war"] }
blue = { name = "Blueland", ai = false }
[province]
a = { name = "Aston", owner = "red", terrain = "plains", development = 4, neighbors = ["b", "c"], vars = { unrest = 42 } }
b = { name = "Bree", owner = "red", terrain = "hills", buildings = { mine = 2, wonder = 1 }, neighbors = ["d"] }
c = { name = "Cold", owner = "blue", terrain = "peaks" }
d = { name = "Dale", terrain = "plains" }
[army.first]
owner = "red"
location = "a"
`

var act = sim.Order{Type: "act", Country: "red", Province: "a", Action: "it"}

// worldWith has the action "it", with some keys.
func worldWith(t *testing.T, seed uint64, keys string) *sim.World {
	t.Helper()
	set, _, err := mods.Load(testgames.Mod("m", game+"[action.it]\n"+keys))
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{Seed: seed})
	require.NoError(t, err)
	t.Cleanup(func() { w.Close() })
	return w
}

func refusalOf(t *testing.T, w *sim.World, c sim.Command) *sim.Refusal {
	t.Helper()
	var refusal *sim.Refusal
	require.ErrorAs(t, w.Check(c), &refusal)
	return refusal
}

func effectsOf(t *testing.T, w *sim.World, c sim.Command) string {
	t.Helper()
	before := w.Checksum()
	outlook, err := w.Outlook(c)
	require.NoError(t, err)
	assert.Equal(t, before, w.Checksum())
	var texts []string
	for _, e := range outlook.Effects {
		texts = append(texts, e.Text)
	}
	return strings.Join(texts, " | ")
}

func build(province, building string) sim.Order {
	return sim.Order{Type: "build", Country: "red", Province: province, Building: building}
}

func TestEveryCodeHasAText(t *testing.T) {
	w := worldWith(t, 1, `params = ["next_door in neighbors where next_door.terrain != peaks"]`)
	require.NoError(t, w.Apply(build("", "writing")))
	with := func(id string) sim.Order {
		order := act
		order.Args = sim.ArgsOf(map[string]string{"next_door": id})
		return order
	}
	for want, order := range map[string]sim.Order{
		"unknown: This order names something that does not exist":             build("a", "nothing"),
		"unknown: Choose the next door":                                       act,
		"not_owner: Cold is not yours":                                        build("c", "mine"),
		"disabled: Relic is not available in this game":                       build("a", "relic"),
		"busy: Busy with Writing for 30 more days":                            build("", "writing"),
		"max_level: Mine is at its highest level, 2":                          build("b", "mine"),
		"max_level: Already has Wonder":                                       build("b", "wonder"),
		"limit: Wonder is limited to 1 in the world, counting those on order": build("a", "wonder"),
		"replaces: Needs Mine, which it replaces":                             build("a", "pit"),
		"condition: The next door must be one of its neighbouring provinces":  with("d"),
		"condition: Cold's terrain must not be Mountains":                     with("c"),
		"cannot_afford: Needs 80 Stone; you have 40":                          build("a", "wall"),
		"nothing_there: Aston has no Mine":                                    {Type: "demolish", Country: "red", Province: "a", Building: "mine"},
		"nothing_there: Nothing is on order":                                  {Type: "cancel", Country: "red", Province: "a"},
		"nothing_there: Plea is not waiting for an answer":                    {Type: "choose", Country: "red", Event: "plea", Option: "refuse"},
		"no_route: Army first has no route to Cold":                           {Type: "move", Country: "red", Entity: "army/first", Province: "c"},
	} {
		refusal := refusalOf(t, w, order)
		assert.Equal(t, want, fmt.Sprint(refusal.Code, ": ", refusal.Text))
	}
	parts := sim.RefusalParts{Holder: "Aston", ID: "m:stone", Name: "Stone", Relation: ">=", Need: new(fixed.FromInt(80)), Have: new(fixed.FromInt(40))}
	assert.Equal(t, parts, refusalOf(t, w, build("a", "wall")).Parts)
}

func TestAConditionIsToldFromItsFailingClause(t *testing.T) {
	for when, want := range map[string]string{
		"terrain == hills or terrain == peaks":              "Needs Hills or Mountains terrain",
		"terrain == hills or terrain == peaks or has(mine)": "Needs Hills or Mountains terrain, or Mine",
		"development > 1 and owner.has(writing)":            "Needs Writing",
		"unrest < 30":                                       "Unrest must be below 30; it is 42",
		"30 > unrest":                                       "Unrest must be below 30; it is 42",
		"not (has(mine) or unrest >= 10 * development)":     "Unrest must be below 40; it is 42",
		"unrest >= 42.001":                                  "Unrest must be at least 42.001; it is 42",
		"not owner.has(at_war)":                             "Must not have At War",
		"calm(development + 1)":                             "Unrest must be below 5; it is 42",
		"owner.stone >= 20 * development":                   "Needs 80 Stone; you have 40",
		"owner.liege != none":                               "Needs a Liege",
		"has(mine) or unrest == 0":                          "Needs Mine, or Unrest must be 0",
		"if(unrest > 0, has(wall), has(mine))":              "Needs Wall",
		"any(n in neighbors, n.has(wall))":                  "Needs a neighbouring province with Wall",
		"not any(n in neighbors, n.level(mine) > 1)":        "Must not have a neighbouring province whose level of Mine is above 1",
		"all(n in neighbors, n.owner == owner)":             "Must not have a neighbouring province whose owner is not you",
		"count(p in owner.provinces, p.has(mine)) >= 3":     "The number of your provinces with Mine must be at least 3; it is 1",
		"sum(p in owner.provinces, p.unrest) < 5":           "The total Unrest of your provinces must be below 5; it is 42",
		`owner.truce[country("blue")]`:                      "Needs Truce with Blueland",
		"secret > 0":                                        "Its conditions are not met",
		"unrest * development < development * development":  "Its conditions are not met",
		strings.Repeat("unrest == 1 or ", 40) + "has(wall)": "Its conditions are not met",
	} {
		assert.Equal(t, want, refusalOf(t, worldWith(t, 1, "when = "+strconv.Quote(when)), act).Text, when)
	}
	assert.Equal(t, "Too loud.", refusalOf(t, worldWith(t, 1, "when = 'unrest < 30'\nhint = 'Too loud.'"), act).Text)
}

func TestAScriptIsToldWhateverTheDice(t *testing.T) {
	for do, want := range map[string]string{
		"owner.gold -= 5 * development; secret = 1; unrest = 0":               "-20 Gold | Unrest becomes 0",
		"development += 1; owner.gold += development":                         "+1 Development | +5 Gold",
		"unrest += 90; owner.gold += unrest":                                  "+90 Unrest | +100 Gold",
		"owner.stone *= 0.5; unrest += random(1, 6)":                          "-20 Stone | Unrest rises by 1 to 6",
		"add_modifier(boom); owner.remove_modifier(at_war)":                   "Aston gains Boom for 30 days (+25% Tax) | You lose At War",
		"add(mine, 2); remove(wall)":                                          "Aston gains 2 levels of Mine (+4 Stone a month, -1 Gold a month)",
		"if unrest > 50 { development -= 1 } else { development += 2 }":       "+2 Development",
		"if chance(0.25) { unrest += 1 } else { unrest -= 1 }":                "25% chance: +1 Unrest | 75% chance: -1 Unrest",
		"if chance(0.5) { unrest = 0 }; if unrest > 9 { add(wall) }":          "50% chance: Unrest becomes 0 | If Unrest is above 9: Aston gains Wall",
		"for p in owner.provinces { p.unrest += 5 }":                          "In each of your provinces: +5 Unrest",
		"for n in neighbors where n.has(mine) { n.unrest += 5 }":              "+5 Unrest in Bree",
		"for n in neighbors { if chance(0.5) { n.unrest += 1; break } }":      "In some of its neighbouring provinces, 50% chance: +1 Unrest",
		"let p = pick(n in neighbors, 1); p.development += 1":                 "+1 Development in a province",
		`set_owner(country("blue"))`:                                          "Aston falls to Blueland",
		`owner.truce[country("blue")] = true`:                                 "Now: Truce with Blueland for 100 days",
		"let x = spawn(army); x.men = 9; unrest -= x.men":                     "A new Army | Men becomes 9 for the new Army | -9 Unrest",
		"let x = spawn(army); if x != none { x.men = 9 }":                     "A new Army | Men becomes 9 for the new Army",
		"for x in armies { x.destroy() }":                                     "Army first is gone for good",
		"owner.fire(reward); owner.fire(reward, 3)":                           "+7 Gold | Leads to reward, in 3 days",
		`country("blue").fire(plea, from = owner)`:                            "Blueland faces a choice: Plea",
		"for i in range(1000000) { for j in range(1000000) { unrest += 1 } }": "1000000 times, 1000000 times: +1 Unrest",
		strings.Repeat("owner.gold += 1;", 40) + "unrest += 1":                strings.Repeat("+1 Gold | ", 16) + "And more",
	} {
		for seed := range uint64(3) {
			assert.Equal(t, want, effectsOf(t, worldWith(t, seed, "do = "+strconv.Quote(do)), act), do)
		}
	}
}

func TestAnActionsScriptSeesItsCostPaid(t *testing.T) {
	w := worldWith(t, 1, "cost = { gold = 60 }\ndo = 'owner.stone += owner.gold'")
	assert.Equal(t, "+40 Stone", effectsOf(t, w, act))
}

func TestAnAnswerIsToldWithItsChoicesArguments(t *testing.T) {
	w := worldWith(t, 1, `do = 'owner.fire(plea, from = country("blue"))'`)
	require.NoError(t, w.Apply(act))
	pay := sim.Order{Type: "choose", Country: "red", Event: "plea", Option: "pay"}
	assert.Equal(t, "+500 Gold for Blueland", effectsOf(t, w, pay))
	assert.Equal(t, "Needs 500 Gold; you have 100", refusalOf(t, w, pay).Text)
}

func TestAnItemIsToldFromItsDefinition(t *testing.T) {
	w := worldWith(t, 1, "")
	for want, order := range map[string]sim.Order{
		"+2 Stone a month | -0.5 Gold a month":                                                                    build("a", "mine"),
		"-4 Stone a month | +1 Gold a month":                                                                      {Type: "demolish", Country: "red", Province: "b", Building: "mine"},
		"+1 Tax in neighbouring provinces while Unrest is below 50 | Replaces Mine":                               build("b", "pit"),
		"+4 Tax in each of your provinces where it has Hills terrain | -20% Tax in the provinces of your vassals": build("", "writing"),
	} {
		assert.Equal(t, want, effectsOf(t, w, order))
	}
}
