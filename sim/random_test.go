package sim_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// chaos writes random games, effects and commands that use every feature.
type chaos struct {
	*rand.Rand
	// scattered has other stats take the columns, and taxBase is the base of the stat tax.
	scattered bool
	taxBase   string
}

const (
	chaosProvinces = 12
	chaosTypes     = 6
)

func newChaos(seed int) chaos {
	return chaos{rand.New(rand.NewPCG(uint64(seed), 0)), seed%2 == 1, "development"}
}

func (c chaos) pick(options ...string) string { return options[c.IntN(len(options))] }

func (c chaos) one(prefix string) string { return fmt.Sprint(prefix, c.IntN(chaosTypes)) }

func (c chaos) province() string { return fmt.Sprint("p", c.IntN(chaosProvinces)) }

func (c chaos) country() string { return c.pick("red", "blue", "green") }

func (c chaos) bonuses(scope string) string {
	var list []string
	for range c.IntN(4) {
		stat, on := c.pick("tax", "tax", "tax", "calm", "fame", "glory"), c.pick(reaches[scope][:3]...)
		if c.IntN(2) == 0 {
			on = c.pick(reaches[scope]...)
		}
		amount := c.pick("2", "-2", "7.5", "-30", "90000000000000", `"level + 1"`, `"month"`)
		extra := c.pick("", "", `, group = "g"`, `, group = "h"`, `, when = "day % 2 == 0"`, `, group = "g", when = "level > 1"`)
		if stat == "tax" && scope == "province" && extra == "" {
			extra = c.pick("", `, when = "calm > 3 or owner.fame > 3"`)
		}
		if c.IntN(4) == 0 {
			extra += map[string]string{"tax": `, where = "faith != moon"`, "calm": `, where = "mood > 0"`, "fame": `, where = "liege == none"`}[stat]
		}
		list = append(list, fmt.Sprintf(`{ stat = %q, on = %q, %s = %s%s }`, stat, on, c.pick("add", "percent"), amount, extra))
	}
	return "bonuses = [" + strings.Join(list, ", ") + "]\n"
}

// effect is a statement for a province, after the prefix that reaches it.
func (c chaos) effect(on string) string {
	if c.IntN(2) == 0 {
		return c.link(on)
	}
	return on + c.pick(
		"add_building("+c.one("b")+")", "add_building("+c.one("b")+")", "remove_building("+c.one("b")+")",
		"add_modifier("+c.one("m")+")", "add_modifier("+c.one("m")+", random(1, 40))", "remove_modifier("+c.one("m")+")",
		"owner.add_modifier("+c.one("law")+")", "owner.remove_modifier("+c.one("law")+")",
		`set_owner(country("`+c.country()+`"))`, "set_owner("+c.pick("none", `country("red")`)+")",
		"development += random(-1, 2)", "mood += random(-2, 2)", "owner.score += 1", "owner.ore += 5", "heat = random(0, 2)",
		"fire("+c.one("e")+", random(1, 20))",
	)
}

func (c chaos) game() fs.FS {
	var text strings.Builder
	if c.scattered {
		text.WriteString(crowd("province") + crowd("country") + crowd("world"))
	}
	text.WriteString(c.kinds())
	// These have no level for a bonus to read.
	for _, table := range []string{"[terrain.plains]\n", "[terrain.hills]\n", "[good.ore]\nprice = '3 + count(techs)'\n"} {
		text.WriteString(table + strings.ReplaceAll(c.bonuses("province"), "level", "development"))
	}
	text.WriteString(`
[game.capacity]
buildings = 1
modifiers = 0.5
vars = 0
[good.gold]
[stat.tax]
base = "` + c.taxBase + `"
max = 500
pays = "gold"
[stat.calm]
base = "mood"
[stat.fame]
scope = "country"
pays = "ore"
[stat.glory]
scope = "world"
[var.mood]
default = 1
[var.heat]
dense = true
[var.score]
scope = "country"
[var.wars]
scope = "world"
[event.war]
on = "owner_changed"
chance = 0.7
do = "world.wars += 1"
option = [{ id = "a", do = "previous_owner.score += 1" }]
[action.dig]
cost = { gold = 3 }
do = "if chance(0.5) { owner.ore += 1 }"
[country.red]
ai = false
goods = { gold = 900 }
[country.blue]
goods = { gold = 900 }
[country.green]
`)
	for i := range chaosTypes {
		recipe := c.pick("", "produces = { ore = 1.5 }", "consumes = { ore = 2 }\nproduces = { gold = 9 }", "consumes = { ore = \"development\" }\nproduces = { gold = 30 }")
		if i > 0 && c.IntN(4) == 0 {
			recipe += fmt.Sprintf("\nreplaces = \"b%d\"", i-1)
		}
		fmt.Fprintf(&text, "[building.b%d]\nmax_level = 3\ndays = %d\ncost = { gold = \"10 * level\", ore = %d }\n%s\n%s%s\n",
			i, 1+c.IntN(40), c.IntN(2), recipe, c.bonuses("province"), c.pick("", `on_built = "mood += level"`, `on_removed = "heat += random(0, level)"`))
		fmt.Fprintf(&text, "[modifier.m%d]\nmax_stacks = 2\n%s\n%son_expire = '%s'\n", i, c.pick("", "days = 9", "days = 31"), c.bonuses("province"), c.effect(""))
		fmt.Fprintf(&text, "[modifier.law%d]\nscope = \"country\"\nmax_stacks = 2\ndays = 50\n%s", i, c.bonuses("country"))
		fmt.Fprintf(&text, "[event.e%d]\non = %s\nchance = 0.1\ntimeout = 9\nwhen = %q\ndo = '%s'\noption = [{ id = \"a\", when = \"mood > 0\", do = '%s' }, { id = \"b\" }]\n",
			i, c.pick(`"day"`, `"day"`, `"month"`, `"year"`, "'month'\nspread = true"), c.pick("true", "has("+c.one("custom")+")", "has("+c.one("b")+")", "has("+c.one("m")+") and level("+c.one("b")+") > 1"), c.effect(""), c.effect(""))
	}
	for p := range chaosProvinces {
		fmt.Fprintf(&text, "[province.p%d]\nowner = %q\nterrain = %q\ndevelopment = 5\nneighbors = [\"p%d\", \"p%d\"]\ngoods = { ore = 0.5 }\n",
			p, c.country(), c.pick("plains", "hills"), (p+1)%chaosProvinces, (p+2+c.IntN(5))%chaosProvinces)
	}
	return testgames.Mod("chaos", text.String())
}

// extra is a mod of the game that keeps some of everything pending.
func (c chaos) extra() fs.FS {
	return testgames.Mod("extra", fmt.Sprintf(`
[terrain.marsh]
[good.silk]
[var.piety]
[province.p3]
terrain = "marsh"
goods = { silk = 3 }
[building.tower]
days = 70
max_level = 9
ai_weight = 50
cost = { gold = 1 }
%s
[[patch]]
kind = "building"
id = "b0"
set = { cost.silk = 0.5 }
[modifier.awe]
days = 20
%s
[event.omen]
on = "day"
chance = 0.1
do = 'piety += 1; add_modifier(awe); fire(%s, random(1, 60)); fire(sign, random(1, 60)); fire(%s, random(1, 60))'
[event.sign]
timeout = 40
do = 'mood *= 2; %s'
option = [{ id = "a", do = '%s' }]
`, c.bonuses("province"), c.bonuses("province"), c.one("e"), c.one("e"), c.effect(""), c.effect(""))+c.extraKinds())
}

func (c chaos) order() sim.Order {
	if c.IntN(3) == 0 {
		return c.kindOrder()
	}
	o := sim.Order{Type: c.pick("build", "build", "build", "cancel", "demolish", "choose", "act"), Country: "red", Province: c.province()}
	switch o.Type {
	case "build", "demolish":
		o.Building = c.one("b")
	case "choose":
		o.Event, o.Option = c.one("e"), c.pick("a", "b")
	case "act":
		o.Action = "dig"
	}
	return o
}

// step returns something random to do to a world, which does the same to any.
func (c chaos) step() func(game) {
	effect, order, days := c.effect(`province("`+c.province()+`").`), c.order(), 1+c.IntN(8)
	return [...]func(game){
		func(g game) { g.do(effect) },
		func(g game) { _ = g.Apply(order) }, // a refusal is as good a step as any
		func(g game) { g.days(days) },
	}[c.IntN(3)]
}
