package viewer_test

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

func TestPlayingInBrowser(t *testing.T) {
	browser := browse(t)
	show := func(t testing.TB, s server, fragment string) page { return open(browser, t, s, fragment) }
	for name, test := range map[string]func(*testing.T, shower){
		"new game":      testNewGame,
		"choice":        testChoiceStopsTime,
		"double-click":  testDoubleClickAnswersOnce,
		"saves":         testSaves,
		"quick restart": testUnnoticedRestart,
		"outage":        testStepDuringAnOutage,
		"slow past":     testSlowPast,
		"missing map":   testSaveWithoutItsMap,
		"reload":        testReloadKeepsTheSelection,
	} {
		t.Run(name, func(t *testing.T) { test(t, show) })
	}
}

// courtRules has Bluefen write to Redmark three days after it is told to.
const courtRules = `
[action.write]
scope = "country"
do = 'country("red").fire(letter, 3, sender = this)'

[event.letter]
name = "A letter"
scope = "country"
params = ["sender: country"]
timeout = 5
option = [{ id = "burn", name = "Burn it", do = "gold += 1" }, { id = "pay", name = "Pay", do = "gold -= 20" }]

[event.sequel]
name = "Once more"
scope = "country"
option = [{ id = "again", name = "Again", do = "gold += 1; fire(sequel)" }]

[action.begin]
scope = "country"
do = "fire(sequel)"

[action.cede]
do = 'set_owner(country("b/l?ue#"))'
`

func modFolder(t *testing.T, id, rules string) string {
	dir := filepath.Join(t.TempDir(), id)
	require.NoError(t, os.CopyFS(dir, testgames.Mod(id, rules)))
	return dir
}

// serveCourt serves the small game with those rules, and with no choice pending.
func serveCourt(t *testing.T) server {
	s := serve(t, "--base", vale(t), "--mod", modFolder(t, "court", courtRules))
	ask[status](t, s, "commands", `{"type": "choose", "country": "red", "event": "envoy", "option": "welcome"}`)
	return s
}

func (s server) restart(t *testing.T, args ...string) server {
	s.kill()
	address, err := url.Parse(s.url)
	require.NoError(t, err)
	return serve(t, append(args, "--listen", address.Host)...)
}

func (p page) clickTwiceQuickly(selector string) {
	p.t.Helper()
	at := p.centre(selector)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.secondClick(at)
}

func (p page) secondClick(at point) {
	p.frame()
	p.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
	p.frame()
}

func testNewGame(t *testing.T, show shower) {
	dir := vale(t)
	for range 2 {
		edit(t, filepath.Join(dir, "world.toml"), "ai = false", "ai = true")
	}
	s := serve(t, "--base", dir, "--mod", modFolder(t, "court", courtRules))
	p := show(t, s, "")
	p.see("#realm", "Choose your country")
	p.click("#realm .spare")
	p.click(`[data-mod="court"]`)
	p.enter(labelled("Seed"), "18446744073709551615")
	p.miss("#dialog[open]")
	p.click("#tab-game")
	p.see("#panel", "Seed 18446744073709551615")
	assert.False(t, ask[struct{ Mods []struct{ Loaded bool } }](t, s, "mods", "").Mods[1].Loaded)

	p.visit("ash")
	p.see("#play-selected", "Play Redmark")
	p.click("#play-selected")
	p.see(`#realm [data-good="vale:gold"]`, "+4")
	assert.Equal(t, []string{"red"}, ask[struct{ Players []string }](t, s, "status", "").Players)
	p.click("#open-ledger")
	p.see(`[data-account="vale:gold"]`, "Tax +4")
	p.click("#dialog .close")

	p.click("#tab-game")
	p.click("#give-back")
	p.click("#give-back[data-armed]")
	p.see("#realm", "Choose your country")
}

func testChoiceStopsTime(t *testing.T, show shower) {
	const write = `{"type": "act", "country": "b/l?ue#", "action": "write"}`
	s := serveCourt(t)
	p := show(t, s, "")
	ask[status](t, s, "commands", write)
	p.click(labelled("Advance a year"))
	p.see("#question", "From <b>Bluefen</b>")
	p.see("#date", "1000-01-04")
	p.see(`#question [data-answer="burn"]`, "default")
	p.see(`#question [data-answer="pay"]`, "20 Gold")
	p.see("#question", "Answer by 1000-01-08")

	assert.Equal(t, "1000-01-08", ask[status](t, s, "advance", `{"days": 4}`).Date)
	assert.Len(t, ask[struct{ Choices []struct{} }](t, s, "choices", "").Choices, 1)
	p.click(labelled("Advance a day"))
	p.miss("#question article")
	p.click("#tab-choices")
	p.see("#panel", "1000-01-09 · Timed out A letter went unanswered, so “Burn it” was taken.")

	ask[status](t, s, "commands", write)
	p.click(labelled("Play"))
	p.see("#panel", "Answer by 1000-01-16")
	assert.Equal(t, status{Tick: 11, Date: "1000-01-12", Paused: true}, ask[status](t, s, "status", ""))

	ask[status](t, s, "commands", `{"type": "act", "country": "red", "province": "crag", "action": "cede"}`)
	p.see(`#panel [data-kind="lost"]`, "Crag was lost to <b>Bluefen</b>.")
	p.click(`#panel [data-kind="lost"] .link`)
	p.see("#panel h2", "Crag")
}

func testDoubleClickAnswersOnce(t *testing.T, show shower) {
	const again, gold = `#question [data-answer="again"] button`, `#realm [data-good="vale:gold"]`
	s := serveCourt(t)
	ask[status](t, s, "commands", `{"type": "act", "country": "red", "action": "begin"}`)
	p := show(t, s, "")
	p.see(gold, "107")
	// The second click lands on the next event, however quick the server is.
	p.click(again)
	p.see(gold, "108")
	p.secondClick(p.centre(again))
	// Two presses, the second before the first is answered.
	evaluate[bool](p, "[1, 2].every(() => ($(%s).click(), true))", again)
	p.click(labelled("Advance a day"))
	p.see("#date", "1000-01-02")
	assert.InDelta(t, 109, ask[struct{ Goods map[string]float64 }](t, s, "countries/red", "").Goods["vale:gold"], 0)
}

func testSaves(t *testing.T, show shower) {
	const row = `[data-save="one"]`
	s := serve(t, "--base", vale(t), "--seed", "7")
	savedOn := func() string { return ask[struct{ Saves []status }](t, s, "saves", "").Saves[0].Date }
	p := show(t, s, "")
	p.click("#tab-game")
	p.enter(labelled("Name of the save"), "one")
	p.see(row, "1000-01-01 · ")
	p.see(row, "Redmark")
	p.see(row, "Seed 7 · vale")

	ask[status](t, s, "advance", `{"days": 1}`)
	p.enter(labelled("Name of the save"), "one")
	p.see("#replace", "“one” exists")
	assert.Equal(t, "1000-01-01", savedOn())
	p.click("#replace .danger")
	p.see(row, "1000-01-02")

	ask[status](t, s, "advance", `{"days": 1}`)
	p.clickTwiceQuickly(labelled("Load one"))
	p.see(row+" [data-armed]", "Sure?")
	assert.Equal(t, "1000-01-03", ask[status](t, s, "status", "").Date)
	other := show(t, s, "")
	other.see("#date", "1000-01-03")
	ask[status](t, s, "load", `{"name": "one"}`)
	other.see("#banner-notes", "one")

	other.click("#tab-game")
	other.click(labelled("Delete one"))
	other.click("[data-armed]")
	other.see("#panel", "Nothing is saved yet")
}

func testUnnoticedRestart(t *testing.T, show shower) {
	dir := vale(t)
	s := serve(t, "--base", dir)
	p := show(t, s, "")
	p.see("#realm", "Redmark")
	hide := func(hidden string) {
		evaluate[bool](p, `Object.defineProperty(document, "hidden", { value: %s === "yes", configurable: true }).dispatchEvent(new Event("visibilitychange"))`, hidden)
	}
	hide("yes")
	edit(t, filepath.Join(dir, "world.toml"), "Redmark", "Rustmark")
	s = s.restart(t, "--base", dir)
	hide("no")
	p.see("#realm", "Rustmark")

	edit(t, filepath.Join(dir, "world.toml"), "Ashford", "Elmford")
	s.restart(t, "--base", dir)
	p.await("the new map", func() bool {
		return evaluate[string](p, `(await import("./viewer/state.js")).provinceName("ash")`) == "Elmford"
	})
}

func testStepDuringAnOutage(t *testing.T, show shower) {
	dir := vale(t)
	s := serve(t, "--base", dir)
	p := show(t, s, "")
	p.see("#date", "1000-01-01")
	s.kill()
	p.click(labelled("Advance a day"))
	p.see("#banner-outcome", "does not answer")
	s.restart(t, "--base", dir)
	p.miss("#banner-outcome")
}

func testSlowPast(t *testing.T, show shower) {
	s := serveCourt(t)
	ask[status](t, s, "advance", `{"days": 40}`)
	p := show(t, s, "")
	p.see(".purse", "111")
	evaluate[bool](p, `{
		const [real, gate] = [fetch, Promise.withResolvers()];
		Object.assign(window, { fetch: (...args) => gate.promise.then(() => real(...args)), release: gate.resolve });
		return true;
	}`)
	p.choose("Timeline", "10")
	p.see("#banner-past", "Loading")
	p.await("no values", func() bool { return p.text(".purse")+p.text("#panel")+p.text("#legend") == "" })
	evaluate[bool](p, "(release(), true)")
	p.see(".purse", "107")
	p.see("#banner-past", "read-only")
}

func testSaveWithoutItsMap(t *testing.T, show shower) {
	dir, saves := vale(t), t.TempDir()
	isle := modFolder(t, "isle", "[province.isle]\nterrain = \"plains\"")
	ask[status](t, serve(t, "--base", dir, "--mod", isle, "--saves", saves), "saves", `{"name": "far"}`)
	show(t, serve(t, "--base", dir, "--load", filepath.Join(saves, "far.save")), "").see("#banner-notes", "is a mod of the save")
}

func testReloadKeepsTheSelection(t *testing.T, show shower) {
	const selection = `{
		const { province, country, entity, tab, mode } = (await import("./viewer/state.js")).state;
		return [province, country, entity, tab, mode.by].join(" ");
	}`
	base := filepath.Join(t.TempDir(), "march")
	require.NoError(t, os.CopyFS(base, testgames.Game("march")))
	p := show(t, serve(t, "--base", base), "")
	p.visit("a")
	p.enter(labelled("Colour by an expression"), "development")
	evaluate[bool](p, `{
		const { selectCountry, selectEntity } = await import("./viewer/select.js");
		selectCountry("blue");
		selectEntity("march:army/first");
		return true;
	}`)
	p.do(chromedp.Reload())
	p.see("#legend summary", "development")
	assert.Equal(t, "a blue march:army/first entity development", evaluate[string](p, selection))
}
