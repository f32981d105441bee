package viewer_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/serve/viewer"
)

func TestHandler(t *testing.T) {
	for path, want := range map[string]string{
		"/": "text/html", "/viewer/map/view.js": "text/javascript", "/viewer/frame.css": "text/css", "/viewer/icon.svg": "image/svg+xml",
		"/viewer/map": "", "/viewer/%2e%2e/viewer.go": "", "/other": "",
	} {
		w := httptest.NewRecorder()
		viewer.Handler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		if want == "" {
			assert.Equal(t, http.StatusNotFound, w.Code, path)
			continue
		}
		assert.Contains(t, w.Header().Get("Content-Type"), want, path)
		assert.Contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'none'", path)
	}
}

// shower opens the viewer of a server in a new tab.
type shower func(t testing.TB, s server, fragment string) page

// The cases share one browser, which is slow to start.
func TestInBrowser(t *testing.T) {
	browser := browse(t)
	show := func(t testing.TB, s server, fragment string) page { return open(browser, t, s, fragment) }
	for name, test := range map[string]func(*testing.T, shower){
		"base map":        testBaseMap,
		"touch":           testTouchOnANarrowScreen,
		"campaign":        testCampaign,
		"offers":          testOffers,
		"founding":        testFounding,
		"fast play":       testFastPlay,
		"names stay text": testNamesStayText,
		"watch":           testWatch,
		"tokens":          testTokens,
		"restart":         testRestart,
	} {
		t.Run(name, func(t *testing.T) { test(t, show) })
	}
}

const (
	tax    = `[data-stat="vale:tax"]`
	market = `[data-option="build vale:market"]`
)

func testOffers(t *testing.T, show shower) {
	dir := filepath.Join(t.TempDir(), "crown")
	require.NoError(t, os.CopyFS(dir, testgames.Game("crown")))
	s := serve(t, "--base", dir)
	for _, from := range []string{"red", "green"} {
		ask[status](t, s, "commands", `{"type": "act", "country": "`+from+`", "action": "propose", "args": {"target": "blue"}}`)
	}
	p := show(t, s, "")
	p.visit("p2")
	p.click(`[data-stat="crown:tax"] button`)
	p.see(`[data-stat="crown:tax"]`, "−1 Total 4")
	p.click(`[id="tab-held-crown:technology"]`)
	p.click(`[data-option="build crown:writing"] button`)
	p.see(`[data-option="cancel crown:writing"]`, "Cancel")

	p.click("#tab-choices")
	p.see("article.choice:nth-of-type(2)", "green offers an alliance.")
	p.click(`article.choice:nth-of-type(2) [data-answer="accept"] button`)
	p.miss("article.choice:nth-of-type(2)")
	p.see("#panel", "Redland offers an alliance.")
	assert.True(t, ask[struct{ Value bool }](t, s, "eval", `{"expression": "country(\"blue\").allied[country(\"green\")]"}`).Value)
}

func testFounding(t *testing.T, show shower) {
	base, mod := filepath.Join(t.TempDir(), "march"), filepath.Join(t.TempDir(), "revolt")
	require.NoError(t, os.CopyFS(base, testgames.Game("march")))
	require.NoError(t, os.CopyFS(mod, testgames.Mod("revolt", `
[action.rise]
do = 'let born = spawn(country); born.set_name("<i>Free</i> Towns"); set_owner(born)'`)))
	s := serve(t, "--base", base, "--mod", mod)
	p := show(t, s, "")
	p.visit("a")
	p.click(`[data-stat="march:calm"] button`)
	p.see(`[data-stat="march:calm"]`, "in Army first +1")
	ask[status](t, s, "commands", `{"type": "act", "country": "red", "province": "a", "action": "rise"}`)
	p.see("#panel", "<i>Free</i> Towns")
}

func testCampaign(t *testing.T, show shower) {
	s := serve(t, "--base", vale(t))
	p := show(t, s, "")
	gold := func() float64 {
		return ask[struct{ Goods map[string]float64 }](t, s, "countries/red", "").Goods["vale:gold"]
	}
	p.visit("ash")
	p.click(tax + " button")
	p.see(tax, "Base 3")
	p.see(tax, "(condition unmet) +50% Total 3")

	p.click("#tab-choices")
	p.see(`[data-answer="bribe"]`, "Needs 5000 Gold; you have 100")
	assert.True(t, p.has(`[data-answer="bribe"] button:disabled`))
	p.click(`[data-answer="welcome"] button`)
	p.see("#panel", "No choice is pending")
	assert.InDelta(t, 107, gold(), 0)

	p.click("#tab-build")
	p.see(market, "40 Gold 20 days")
	p.see(`[data-option="build vale:mine"]`, "Needs Hills terrain")
	assert.True(t, p.has(labelled("Build Mine")+":disabled"))
	p.click(labelled("Build Market"))
	p.see(`[data-option="cancel"]`, "due 1000-01-21")
	p.click(`[data-option="cancel"] button`)
	p.see(`[data-option="cancel"]`, "Sure?")
	assert.InDelta(t, 67, gold(), 0)
	p.click(`[data-option="cancel"] button`)
	p.miss(`[data-option="cancel"]`)
	assert.InDelta(t, 87, gold(), 0)
	p.click(labelled("Build Market"))
	p.see(market, "Busy with Market")
	p.choose("Has building", "has(vale:market)")

	p.click(labelled("Advance a year"))
	p.see("#date", "1001-01-01")
	p.see("#legend", "Yes 1")
	p.click("#tab-province")
	p.see(tax, "Market +2")
	p.see(tax, "Total 7.5")
	p.click("#tab-country")
	p.see("figcaption", fmt.Sprint("Gold on 1001-01-01 ", gold()))
	p.click("#tab-game")
	p.click(".machinery summary")
	p.see("#panel", "Buildings 3 of")
	p.enter(labelled("Name of the save"), "../out")
	p.see("#banner-outcome.bad", "name")
	p.enter(labelled("Name of the save"), "first year")
	p.see("#banner-outcome", "Saved")

	p.choose("Timeline", "10")
	p.see("#banner-past", "read-only")
	p.see("#date", "1000-01-11")
	p.see("#legend", "No 3")
	p.click("#tab-province")
	p.see(tax, "Total 3")
	p.click("#tab-build")
	p.see("#panel", "The past is read-only")
	assert.False(t, p.has("[data-option]"))
	p.choose("Timeline", "300")
	p.see("#date", ask[status](t, s, "world?tick=300", "").Date)
	p.click("#banner-past button")
	p.see("#date", "1001-01-01")

	// What another client does is seen, though the game is paused.
	ask[status](t, s, "commands", `{"type": "act", "country": "red", "province": "ash", "action": "develop"}`)
	p.see("#panel", "Development 4")
	p.click(`[data-option="demolish vale:market"] button`)
	p.click(`[data-option="demolish vale:market"] button`)
	p.see("#legend", "No 3")
	p.click("#tab-game")
	p.click(labelled("Load first year"))
	p.click("[data-armed]")
	p.see("#legend", "Yes 1")
}

func testFastPlay(t *testing.T, show shower) {
	s := serve(t, "--base", vale(t))
	p := show(t, s, "")
	p.visit("ash")
	p.click("#tab-build")
	p.choose("Speed", "1000")
	p.click(labelled("Play"))
	datesPass := func() {
		for range 2 {
			date := p.text("#date")
			p.await("another date", func() bool { return p.text("#date") != date })
		}
	}

	// Typing and a slow click both outlast refreshes.
	p.click(labelled("Filter buildings"))
	p.do(chromedp.KeyEvent("ma"))
	datesPass()
	p.do(chromedp.KeyEvent("rk"))
	p.miss(`[data-option="build vale:mine"]`)
	assert.Equal(t, "mark", evaluate[string](p, "document.activeElement.value"))
	at := p.centre(labelled("Build Market"))
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	datesPass()
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.see(market, "now level 1")

	p.click(labelled("Pause"))
	p.see(labelled("Play"), "")
	end := ask[status](t, s, "status", "")
	assert.True(t, end.Paused)
	p.see(".clock", end.Date+" tick "+strconv.Itoa(end.Tick))
}

func testNamesStayText(t *testing.T, show shower) {
	p := show(t, serve(t, "--base", vale(t)), "")
	isText := func(selector, name string) {
		t.Helper()
		p.see(selector, name)
		assert.False(t, p.has(`body script, img[src="x"], i:not(.swatch)`))
	}
	p.visit("m/o?or#")
	isText("#panel", "<i>Moor</i>")
	isText("#legend", "<b>Bluefen</b>")
	middle := p.centre("#map")
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, middle.X, middle.Y))
	isText("#tooltip", "<i>Moor</i> <b>Bluefen</b>")
	p.click("#panel .link")
	isText("#panel .traits", "1 province")
	p.visit("ash")
	p.click("#tab-build")
	isText(".catalogue", "<img src=x onerror=alert(1)>")
	p.click("#tab-choices")
	isText("#panel", "<script>alert(2)</script>")
}

func testWatch(t *testing.T, show shower) {
	dir := vale(t)
	rules := filepath.Join(dir, "rules.toml")
	p := show(t, serve(t, "--base", dir, "--watch"), "")
	p.visit("ash")
	p.choose("Has building", "has(vale:mine)")

	edit(t, rules, `base = "development"`, `base = "developmnt" # <u>`)
	p.see("#banner-diagnostics", "vale/rules.toml:19:9: error")
	p.see("#banner-diagnostics", `base = "developmnt" # <u>`)
	p.click(labelled("Advance a day"))
	p.see("#date", "1000-01-02")
	p.see(tax, "Tax 3")

	edit(t, rules, `"developmnt"`, `"development * 5"`)
	p.see(tax, "Tax 15")
	p.miss("#banner-diagnostics")

	edit(t, filepath.Join(dir, "world.toml"), "buildings = { mine = 1 }", "")
	edit(t, rules, "[building.mine]", "[building.quarry]")
	p.see("#banner-notes", "vale:mine")
	p.see("#banner-map", "vale:mine")
	p.see("#legend summary", "Owner")

	edit(t, rules, "[action.develop]", "[event.echo]\non = \"day\"\ndo = \"fire(echo); fire(echo)\"\n\n[action.develop]\nname = \"Grow\"\n[action.other]")
	p.click("#tab-build")
	p.see("#panel", "Grow")
	p.click(labelled("Advance a month"))
	p.see("#banner-halt", "vale:echo")
}

func testTokens(t *testing.T, show shower) {
	const admin, red = "admin-0123456789abcdef", "red+0123456789/abcdef="
	tokens := filepath.Join(t.TempDir(), "tokens.json")
	require.NoError(t, os.WriteFile(tokens, fmt.Appendf(nil, `{"admin": %q, "countries": {"red": %q}}`, admin, red), 0o600))
	s := serve(t, "--base", vale(t), "--tokens", tokens)

	p := show(t, s, "")
	p.see("#banner-token", "needs a token")
	p.enter(labelled("Token"), "wrong")
	p.see("#banner-token", "does not accept")
	p.enter(labelled("Token"), admin)
	p.click(labelled("Advance a day"))
	p.see("#date", "1000-01-02")

	p = show(t, s, "#token="+red)
	p.visit("m/o?or#")
	assert.Equal(t, s.url, evaluate[string](p, "location.href"))
	assert.True(t, p.has(labelled("Play")+":disabled"))
	p.click("#tab-build")
	p.see("#panel", "Your token cannot give orders to <b>Bluefen</b>")
	p.visit("ash")
	p.click(labelled("Build Market"))
	p.see(market, "Busy with Market")
}

func testRestart(t *testing.T, show shower) {
	dir := vale(t)
	s := serve(t, "--base", dir)
	p := show(t, s, "")
	p.visit("ash")
	s.kill()
	p.see("#banner-link", "Connection lost")

	edit(t, filepath.Join(dir, "rules.toml"), `name = "Tax"`, `name = "Tithe"`)
	address, err := url.Parse(s.url)
	require.NoError(t, err)
	s = serve(t, "--base", dir, "--listen", address.Host)
	p.see(tax, "Tithe 3")
	p.miss("#banner-link")
	ask[status](t, s, "advance", `{"days": 3}`)
	p.see("#date", "1000-01-04")
}
