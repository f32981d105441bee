package viewer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

// borderland has a strong player between a friend and a weak neighbour.
const borderland = `
[generate]
map = false

[country]
red = { name = "Red", goods = { gold = 5000 } }
friend = { name = "Friend" }
weak = { name = "Weak" }

[province]
west = { owner = "friend", terrain = "plains", development = 5, neighbors = ["home"] }
home = { owner = "red", terrain = "plains", development = 40, neighbors = ["gate"] }
gate = { owner = "red", terrain = "plains", development = 40, neighbors = ["prize"] }
prize = { owner = "weak", terrain = "plains", development = 2, neighbors = ["east"] }
east = { owner = "weak", terrain = "plains", development = 3 }

[event.old_friends]
scope = "country"
on = "start"
do = 'country("friend").diplomacy:opinion[country("red")] = 100'
`

// TestACampaign gives every order through the page. Only time passes by the API.
func TestACampaign(t *testing.T) {
	browser, mod := browse(t), filepath.Join(t.TempDir(), "borderland")
	world := borderland
	for i := range 15 { // With these, a destination is found by a search.
		world += fmt.Sprintf("[province.sea%d]\nterrain = 'ocean'\n", i)
	}
	require.NoError(t, os.CopyFS(mod, testgames.Mod("borderland", world, `requires = ["base", "diplomacy"]`)))
	s := serve(t, "--with", "all", "--mod", mod, "--player", "red")
	p := open(browser, t, s, "")
	p.see("#realm", "Red")
	act := func(action string) { p.click(`[data-option="act ` + action + `"] > button`) }
	holds := func(condition string) {
		p.await(condition, func() bool { return valueOf[bool](t, s, condition) })
	}
	playUntil := func(condition string) {
		for months := 0; !valueOf[bool](t, s, condition); months++ {
			require.Less(t, months, 600, condition)
			ask[status](t, s, "advance", `{"days": 30}`)
		}
	}

	p.openCountry("friend")
	act("diplomacy:propose_alliance")
	holds(`country("red").allied[country("friend")]`)

	p.click(`[id="tab-held-science:technology"]`)
	p.click(`#panel [data-option^="build"] > button:enabled`)
	p.see("#panel", "UNDER WAY")
	technology := evaluate[string](p, `$('#panel [data-option^="cancel"]').dataset.option.split(" ")[1]`)

	p.openCountry("weak")
	act("warfare:go_to_war")
	holds(`country("red").enemy[country("weak")]`)
	p.visit("gate")
	act("warfare:raise_army")
	holds(`any(a in province("gate").armies, a.men > 0)`)

	p.click(`[data-members="warfare:army"] li:last-child button.link`)
	p.click("#send")
	p.enter(labelled("Destination"), "prize")
	p.click("#go")
	p.see(".journey", "Going to")
	playUntil(`province("prize").occupier == country("red")`)
	p.see("#legend", "Stripes: Occupier")

	p.openCountry("red")
	playUntil(`any(w in country("red").wars_fought, w.yields(country("weak"), cession))`)
	p.see(`[data-group="Actions"] > ul > [data-option="act warfare:demand_land"]`, "Demand Land")
	act("warfare:demand_land")
	p.choose("Conflict", valueOf[string](t, s, `best(w in country("red").wars_fought, 1)`))
	p.click(labelled("Do Demand Land"))
	holds(`province("prize").owner == country("red")`)

	playUntil(`country("red").has(` + technology + `)`)
	p.click("#tab-choices")
	p.see("#panel", "was gained from Weak")
	p.see("#panel", "is finished")
}
