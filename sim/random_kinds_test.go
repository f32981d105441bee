package sim_test

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/sim"
)

// chaosReferences has a var of every shape, and rules that take arguments.
const chaosReferences = `
[kind.creed]
[field.creed.zeal]
default = 1
[creed]
sun = { fields = { zeal = 3 } }
moon = {}
[var]
faith = { type = "creed" }
twin = { type = "province", inverse = "twinned" }
patron = { type = "country", inverse = "clients", days = 25 }
roads = { key = "province", symmetric = true, days = 30, expected = 0 }
spies = { key = "country", type = "boolean", inverse = "watched" }
fever = { days = 12 }
capital = { scope = "country", type = "province", inverse = "capital_of", dense = true }
liege = { scope = "country", type = "country", inverse = "vassals" }
allied = { scope = "country", key = "country", type = "boolean", symmetric = true, days = 40 }
claims = { scope = "country", key = "province", inverse = "claimants", min = 0 }
shrine = { scope = "country", key = "creed", type = "province" }
primate = { scope = "world", key = "creed", type = "country", days = 35 }
[function.resent]
scope = "country"
params = ["p: province"]
do = "claims[p] += 1; allied[p.owner] = false"
[action.propose]
scope = "country"
params = ["target in world.countries where target != this", "oath: creed"]
do = "target.fire(offer, random(0, 5), from = this, oath = oath)"
[event.offer]
scope = "country"
params = ["from: country", "oath: creed"]
timeout = 15
option = [{ id = "a", do = "allied[from] = true; score += oath.zeal" }, { id = "b", do = "liege = from" }]
[event.tour]
scope = "country"
on = "month"
spread = true
do = "capital = pick(p in provinces, 1 + p.faith.zeal); for c in neighbors { c.resent(capital) }"
`

// reaches has what a bonus's `on` may name, for a source in each scope.
var reaches = map[string][]string{
	"province": {"self", "neighbors", "owner", "twin", "twinned", "patron", "roads", "spies", "capital_of", "claimants"},
	"country":  {"self", "neighbors", "provinces", "capital", "liege", "vassals", "allied", "claims", "clients", "watched"},
}

// heldKinds are in the game with chaosTypes definitions each, named kind0 and so on.
var heldKinds = []struct {
	name, scope string
	single      bool
}{{"tech", "country", false}, {"regime", "country", true}, {"custom", "province", false}, {"crop", "province", true}}

func (c chaos) kinds() string {
	var text strings.Builder
	text.WriteString(chaosReferences)
	for _, kind := range heldKinds {
		fmt.Fprintf(&text, "[kind.%s]\nscope = %q\nsingle = %t\ncommands = ['build', 'cancel', 'demolish']\nexpected = 1\n", kind.name, kind.scope, kind.single)
		for i := range chaosTypes {
			fmt.Fprintf(&text, "[%s.%[1]s%d]\nmax_level = 2\ncost = { gold = 4 }\ndays = '%d * level'\n%s\n%s\n%s", kind.name, i, 1+c.IntN(20),
				c.pick("", "produces = { ore = 1 }", "consumes = { ore = 1 }\nproduces = { gold = 5 }", "consumes = { ore = 'level' }\nproduces = { gold = 'month' }"),
				c.pick("", "ai_weight = 1", "limit = { world = 2, country = 1 }", "on_built = 'world.wars += level'", "on_removed = 'world.wars *= -1'"),
				c.bonuses(kind.scope))
		}
	}
	return text.String()
}

// anyProvince, anyCountry and anyCreed are expressions, which may give none.
func (c chaos) anyProvince() string {
	return c.pick(`province("`+c.province()+`")`, `province("`+c.province()+`")`, "pick(p in world.provinces, p.development - 5)")
}

func (c chaos) anyCountry() string {
	return c.pick(`country("`+c.country()+`")`, `province("`+c.province()+`").owner`, c.anyProvince()+".patron")
}

func (c chaos) anyCreed() string { return c.pick("sun", "moon", c.anyProvince()+".faith") }

// link is an effect that changes a reference, or what is held of a declared kind.
func (c chaos) link(on string) string {
	p, k, creed := c.anyProvince(), c.anyCountry(), c.anyCreed()
	change := c.pick("add(%s)", "add(%s, 2)", "remove(%s)", "remove(%s, 1)")
	return on + c.pick(
		"faith = "+creed, "twin = "+p, "patron = "+k, "roads["+p+"] = random(0, 2)", "spies["+k+"] = chance(0.7)", "fever += 1",
		"owner.capital = "+p, "owner.liege = "+k, "owner.allied["+k+"] = chance(0.7)", "owner.claims["+p+"] += random(-2, 2)",
		"owner.shrine["+creed+"] = "+p, "owner.resent("+p+")", "fever = 0; world.primate["+creed+"] = "+k,
		fmt.Sprintf(change, c.one("custom")), fmt.Sprintf(change, c.one("crop")),
		"owner."+fmt.Sprintf(change, c.one("tech")), "owner."+fmt.Sprintf(change, c.one("regime")),
		"owner.fire(offer, random(0, 9), from = "+k+", oath = "+creed+")",
	)
}

// kindOrder is a command for a declared kind, or one with arguments.
func (c chaos) kindOrder() sim.Order {
	o := sim.Order{Type: c.pick("build", "build", "cancel", "demolish", "choose", "act"), Country: "red"}
	switch kind := heldKinds[c.IntN(len(heldKinds))]; o.Type {
	case "choose":
		o.Event, o.Option, o.Args = "offer", c.pick("a", "b"), sim.Args(c.pick("", `{"from": "blue"}`, `{"oath": "sun"}`))
	case "act":
		o.Action, o.Args = "propose", sim.ArgsOf(map[string]string{"target": c.country(), "oath": c.pick("sun", "moon", "", "nothing")})
	default:
		if o.Building = c.one(kind.name); kind.scope == "province" {
			o.Province = c.province()
		}
	}
	return o
}

// extraKinds is for the extra mod: definitions of the game's kinds, and vars that refer to the game's.
func (c chaos) extraKinds() string {
	return `
[creed.star]
[tech.optics]
days = 50
ai_weight = 50
` + c.bonuses("country") + `[regime.horde]
` + c.bonuses("country") + `[var.pilgrims]
key = "country"
inverse = "sites"
days = 60
[event.vision]
on = "day"
chance = 0.03
do = '''
faith = star; owner.shrine[star] = this; pilgrims[owner] += 1; owner.add(horde)
country("red").fire(offer, random(0, 30), from = owner, oath = star)'''
`
}
