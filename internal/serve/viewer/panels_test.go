package viewer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

func TestPanels(t *testing.T) {
	browser := browse(t)
	show := func(t testing.TB, s server, fragment string) page { return open(browser, t, s, fragment) }
	for name, test := range map[string]func(*testing.T, shower){
		"research":   testResearch,
		"arguments":  testArguments,
		"march":      testMarch,
		"crowds":     testCrowds,
		"one act":    testOneAct,
		"mods' text": testPanelsKeepText,
		"slow past":  testPanelsInASlowPast,
	} {
		t.Run(name, func(t *testing.T) { test(t, show) })
	}
}

// serveWith serves one of the test games, under a mod that has some rules.
func serveWith(t *testing.T, game, rules string) server {
	t.Helper()
	base, mod := filepath.Join(t.TempDir(), game), filepath.Join(t.TempDir(), "extra")
	require.NoError(t, os.CopyFS(base, testgames.Game(game)))
	require.NoError(t, os.CopyFS(mod, testgames.Mod("extra", rules)))
	return serve(t, "--base", base, "--mod", mod)
}

func valueOf[T any](t *testing.T, s server, expression string) T {
	t.Helper()
	return ask[struct{ Value T }](t, s, "eval", fmt.Sprintf(`{"expression": %q}`, expression)).Value
}

func (p page) openCountry(id string) {
	p.t.Helper()
	p.click("#tab-country")
	p.see("#panel h2 select", "")
	evaluate[bool](p, `Object.assign($("#panel h2 select"), { value: %s }).dispatchEvent(new Event("change"))`, id)
	p.frame()
	p.see("#panel p.traits", "province")
}

func (p page) playAs(id string) {
	p.t.Helper()
	p.openCountry(id)
	if p.has("#play-country") {
		p.click("#play-country")
	}
	p.see("#panel p.traits", "You play it")
}

// follow clicks the link or the button in the panel that has a text.
func (p page) follow(text string) {
	p.t.Helper()
	p.await("a link to "+text, func() bool {
		return evaluate[bool](p, `[...document.querySelectorAll("#panel button")].some((one) => one.innerText.trim() === %s && (one.click(), true))`, text)
	})
	p.frame()
}

// clickTwice clicks as a double-click does, but lets the page catch up between the halves.
func (p page) clickTwice(selector string, between func()) {
	p.t.Helper()
	at := p.centre(selector)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	between()
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(2)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(2)))
	p.frame()
}

func testResearch(t *testing.T, show shower) {
	const writing, terraces = `[data-option="build crown:writing"]`, `[data-option="build crown:terraces"]`
	s := serveWith(t, "crown", "")
	p := show(t, s, "")
	p.playAs("red")
	p.see("#panel", "Capital p1")
	p.see("#panel", "Opinion blue 50")
	assert.NotContains(t, p.text("#panel"), "crown:")

	p.click(`[id="tab-held-crown:government"]`)
	p.see("#panel", "IN FORCE Tribe NOT HELD Republic Empire")
	p.click(`[id="tab-held-crown:technology"]`)
	p.see(writing, "10 Gold 30 days")
	p.see("#panel", "LOCKED Terraces")
	assert.NotContains(t, p.text(terraces+" .reason"), "has(")
	p.see(terraces+" .effects", "+4")

	// The row moves from under the focus.
	evaluate[bool](p, "($(%s).focus(), true)", writing+" button")
	p.do(chromedp.KeyEvent(kb.Enter))
	p.see(`[data-option="cancel crown:writing"]`, "Refunds 5 Gold")
	assert.True(t, p.has("#panel :focus"))
	p.see("#panel", "LOCKED Terraces")
	p.see(terraces+" .reason", "Needs writing")
	p.see("#realm", "Gold")
	ask[status](t, s, "advance", `{"days": 12}`)
	p.see("#panel", "due 1000-01-31, in 18 days")
	assert.InDelta(t, 0.4, evaluate[float64](p, `$("#panel progress").position`), 1e-9)
	ask[status](t, s, "advance", `{"days": 18}`)
	p.see("#panel", "CAN BE ORDERED Terraces")
	p.see(`[data-held="crown:writing"]`, "Writing")
}

func testArguments(t *testing.T, show shower) {
	const gift, propose = `[data-option="act crown:gift"]`, `[data-option="act crown:propose"]`
	s := serveWith(t, "crown", `
[action.claim]
scope = "country"
params = ["land: province", "press: boolean"]
do = "claims[land] = press"`)
	p := show(t, s, "")
	p.playAs("red")
	p.visit("p4")
	p.openCountry("red")
	p.click(labelled("Prepare Gift"))
	p.click(labelled("Target on the map"))
	p.click("#map")
	p.enter(labelled("Amount"), "500")
	p.see(gift+" .reason", "100")
	assert.True(t, p.has(labelled("Do Gift")+":disabled"))
	p.enter(labelled("Amount"), "30")
	p.see(gift+" .traits", "30 Gold")
	p.click(labelled("Do Gift"))
	p.see("#panel .stocks", "Gold 70")
	assert.InDelta(t, 130, valueOf[float64](t, s, `country("green").gold`), 0)

	// Only a neighbour can be proposed to, and the player gives another country no orders.
	p.openCountry("green")
	p.see(gift, "Takes: Amount")
	assert.False(t, p.has(propose))
	p.openCountry("blue")
	p.click(labelled("Do Propose"))
	p.await("the offer", func() bool {
		return len(ask[struct{ Choices []struct{} }](t, s, "choices?country=blue", "").Choices) == 1
	})

	p.visit("p3")
	p.click(labelled("Prepare Claim"))
	p.click(labelled("Press"))
	p.click(labelled("Do Claim"))
	p.see("#panel", "Claimants Redland")
	p.click("#tab-build")
	p.see("#panel", "You play Redland, and give blue no orders.")
	assert.False(t, p.has("#panel [data-option]"))
}

func testMarch(t *testing.T, show shower) {
	s := serveWith(t, "march", "[army.first]\nname = \"Old Guard\"\n[officer.ada]\nname = \"Ada Vane\"")
	p := show(t, s, "")
	p.playAs("red")
	p.follow("Old Guard")
	p.see("#panel", "Equipment Rifle 100 Cannon 5")
	p.visit("d")
	p.openCountry("red")
	p.follow("Ada Vane")
	p.see("#panel", "Trait Brave")
	assert.False(t, p.has("#send"))
	p.follow("Old Guard")
	p.click(`[data-stat="march:power"] button`)
	p.see(`[data-stat="march:power"]`, "Brave in Ada Vane +20%")
	assert.NotContains(t, p.text("#panel"), "march:")

	p.click("#send")
	p.choose("Destination", "sea")
	p.see(".journey .reason", "route")
	p.click(labelled("Destination on the map"))
	middle := p.centre("#map")
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, middle.X, middle.Y))
	p.see(".journey .form", "d in 30 days")
	assert.True(t, p.has("#go:disabled"))
	p.click("#map")
	p.see(".journey .form", "d in 30 days, arrives 1000-01-31 b e d")
	p.click("#go")
	p.see(".journey", "Going to d, arrives 1000-01-31")
	ask[status](t, s, "advance", `{"days": 10}`)
	p.see("#panel .heading", "in b")
	p.click("#stop")
	p.miss("#stop")
	p.click(labelled("Do Split"))
	p.see("#panel", "Rifle 50")

	// It loses this battle.
	ask[status](t, s, "commands", `{"type": "act", "country": "red", "entity": "army/first", "action": "split"}`)
	ask[status](t, s, "commands", `{"type": "move", "country": "red", "entity": "army/first", "province": "d"}`)
	ask[status](t, s, "advance", `{"days": 20}`)
	p.see("#panel", "Old Guard It has been destroyed.")
}

func testCrowds(t *testing.T, show shower) {
	var rules strings.Builder
	rules.WriteString("[var.secret]\nscope = \"country\"\ndata = { hidden = true }\n")
	rules.WriteString("[action.review]\nscope = \"country\"\nparams = [\"troop in armies\"]\ndo = \"dread[troop] += 9\"\n")
	rules.WriteString("[event.fear]\nscope = \"country\"\non = \"start\"\ndo = \"for one in armies { dread[one] = 1 }\"\n")
	for i := range 22 {
		fmt.Fprintf(&rules, "[army.n%02d]\nname = \"Légion %02[1]d\"\nowner = \"red\"\nlocation = \"b\"\n", i)
	}
	for i := range 10 {
		fmt.Fprintf(&rules, "[kind.law_of_realm_%d]\nscope = \"country\"\nsingle = true\n", i)
	}
	p := show(t, serveWith(t, "march", rules.String()), "")
	p.playAs("red")
	const armies = `[data-members="march:army"]`
	p.see(".entries", "and 17 more")
	for _, want := range []string{"Légion 08", "Légion 18"} {
		p.see(armies, want)
		p.click(armies + " .pager button:last-child")
	}
	p.see(armies, "Légion 21 b Previous Page 3 of 3")

	assert.NotContains(t, p.text("#panel"), "Secret")
	p.click("#show-all")
	p.see("#panel", "Secret 0")

	p.click(labelled("Prepare Review"))
	p.enter(labelled("Troop"), "legion 17")
	p.click(labelled("Do Review"))
	p.see(".entries li", "Légion 17 10")

	p.do(chromedp.EmulateViewport(390, 800))
	p.click(`[id="tab-held-extra:law_of_realm_9"]`)
	p.see("#panel h2", "Law of realm 9")
	assert.Less(t, evaluate[float64](p, `$("#tabs").offsetHeight`), 90.0)
	assert.InDelta(t, 390, evaluate[float64](p, "document.documentElement.scrollWidth"), 0)
}

func testOneAct(t *testing.T, show shower) {
	const demolish = `[data-option="demolish extra:hut"] > button`
	s := serveWith(t, "crown", `
[building.hut]
[action.develop]
cost = { gold = 40 }
do = "development += 1"
[province.p1]
buildings = { hut = 1 }`)
	p := show(t, s, "")
	p.visit("p1")
	p.click("#tab-build")
	p.clickTwice(labelled("Do Develop"), func() { p.see("#panel", "Development 11") })
	p.clickTwice(demolish, func() { p.see(demolish, "Sure?") })
	p.see(demolish, "Sure?")
	assert.True(t, valueOf[bool](t, s, `province("p1").has(hut) and country("red").gold == 60`))
	p.click(demolish)
	p.miss(demolish)
	assert.True(t, p.has("#panel :focus"))

	// The button keeps the focus, though it can no longer be pressed.
	evaluate[bool](p, "($(%s).focus(), true)", labelled("Do Develop"))
	p.do(chromedp.KeyEvent(kb.Enter))
	p.see(`[data-option="act extra:develop"] .reason`, "20")
	p.frame()
	assert.True(t, p.has(labelled("Do Develop")+":focus[aria-disabled]"))
}

func testPanelsKeepText(t *testing.T, show shower) {
	s := serveWith(t, "march", `
[kind.art]
name = "<u>Arts</u>"
scope = "country"
commands = ["build"]
[art.song]
name = "<u>Song</u>"
description = "<u>Sung</u>"
when = "gold > 500"
hint = "<u>Later</u>"
[army.first]
name = "<u>Guard</u>"`)
	p := show(t, s, "")
	p.playAs("red")
	p.follow("<u>Guard</u>")
	p.see("#panel h2", "<u>Guard</u>")
	assert.False(t, p.has("u"))
	p.click(`[id="tab-held-extra:art"]`)
	for _, text := range []string{"Arts", "Song", "Sung", "Later"} {
		p.see("#panel", "<u>"+text+"</u>")
	}
	assert.False(t, p.has("u"))
}

func testPanelsInASlowPast(t *testing.T, show shower) {
	s := serveWith(t, "crown", "[event.grow]\non = \"day\"\ndo = \"development += 1\"")
	ask[status](t, s, "advance", `{"days": 20}`)
	p := show(t, s, "")
	p.visit("p1")
	p.see("#panel", "Development 30")
	evaluate[bool](p, `{
		const [quick, gate] = [fetch, Promise.withResolvers()];
		window.release = gate.resolve;
		window.fetch = async (url, ...rest) => (url.includes("tick=") && (await gate.promise), quick(url, ...rest));
		return true;
	}`)
	p.choose("Timeline", "5")
	p.see("#panel", "Loading…")
	assert.NotContains(t, p.text("#panel"), "30")
	evaluate[bool](p, "(release(), true)")
	p.see("#panel", "Development 15")
}
