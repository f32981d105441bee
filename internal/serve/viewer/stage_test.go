package viewer_test

import (
	"fmt"
	"regexp"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMapInBrowser(t *testing.T) {
	browser := browse(t)
	for name, test := range map[string]func(*testing.T, server, page){
		"markers":       testMarkers,
		"picking":       testPicking,
		"touch picking": testPickingByTouch,
		"modes":         testModes,
		"dates":         testMapFollowsTheDate,
		"search":        testSearch,
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, "--base", "testdata/fens")
			test(t, s, openMap(open(browser, t, s, "")))
		})
	}
	t.Run("5,000 entities", func(t *testing.T) {
		p := openMap(open(browser, t, serve(t, "--mod", "testdata/host"), ""))
		testGroups(t, p)
		testLegendFits(t, p)
	})
}

// openMap gives scripts the page's modules as "app", and notes in app.written each text that is drawn on a canvas.
func openMap(p page) page {
	p.t.Helper()
	p.see("#legend summary", "Owner")
	evaluate[bool](p, `{
		const modules = await Promise.all(["state", "stage", "map/scene"].map((name) => import("./viewer/" + name + ".js")));
		window.app = Object.assign({ written: new Set() }, ...modules);
		app.markers = () => app.sceneOf(app.state.edition, app.state.survey).markers.placed(app.view.camera);
		const { fillText } = CanvasRenderingContext2D.prototype;
		CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
			app.written.add(text);
			fillText.call(this, text, ...rest);
		};
		return true;
	}`)
	return p
}

func (p page) seeThat(condition string, texts ...string) {
	p.t.Helper()
	p.await(fmt.Sprint(condition, texts), func() bool { return evaluate[bool](p, "Boolean("+condition+")", texts...) })
}

// inWindow returns the point of the window for a script's {x, y} on the map's canvas.
func (p page) inWindow(script string, texts ...string) point {
	p.t.Helper()
	p.frame()
	p.seeThat(script, texts...)
	return evaluate[point](p, `{
		const { x, y } = `+script+`;
		const { left, top } = $("#map").getBoundingClientRect();
		return { X: left + x, Y: top + y };
	}`, texts...)
}

func (p page) markerOf(entity string) point {
	p.t.Helper()
	return p.inWindow(`app.markers().find(({ group }) => group.entities.some(({ id }) => id === %s))`, entity)
}

func (p page) placeOf(province string) point {
	p.t.Helper()
	return p.inWindow(`[app.state.edition.atlas.region(%s)].map(({ x, y }) => ({ x: app.view.camera.screenX(x), y: app.view.camera.screenY(y) }))[0]`, province)
}

func (p page) pointAt(at point) {
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
}

func (p page) clickAt(at point) { p.do(chromedp.MouseClickXY(at.X, at.Y)) }

// pose asks the map a question, as a panel would. The answer is left in app.chosen.
func (p page) pose(scope, candidate string) {
	evaluate[bool](p, `(app.chosen = null, app.update({ picking: {
		prompt: "<i>Where</i> to?", scope: %s, candidates: new Set([%s]), choose: (id) => (app.chosen = id),
		preview: (id) => app.update({ preview: { route: [id], arrives: "at " + id } }),
	} }), true)`, scope, candidate)
	p.see("#prompt", "<i>Where</i> to?")
}

func testMarkers(t *testing.T, s server, p page) {
	const guard = "fens:troop/guard"
	home := p.markerOf(guard)
	p.pointAt(home)
	p.see("#tooltip", "<b>Guard</b> Troop of Redmark, in Zürich")
	assert.Equal(t, []int{0xc0, 0x30, 0x20, 0xff}, evaluate[[]int](p, `{
		const { x, y } = app.markers().find(({ group }) => group.entities[0].id === %s);
		return [...$("#map").getContext("2d").getImageData(x - 6, y - 6, 1, 1).data];
	}`, guard))

	p.clickAt(p.markerOf("fens:troop/left"))
	p.see("#chooser", "Left Wing Bluefen T Right Wing")
	p.click("#chooser button:nth-child(2)")
	p.seeThat(`app.state.entity === "fens:troop/right" && !$("#chooser")`)

	p.seeThat(`app.markers().length === 2`)
	p.click(`[data-kind="fens:herd"] input`)
	p.seeThat(`app.markers().length === 3`)
	p.click(`[data-kind="fens:herd"] input`)
	p.seeThat(`app.markers().length === 2`)

	ask[status](t, s, "commands", `{"type": "move", "country": "red", "entity": "troop/guard", "province": "p3"}`)
	p.clickAt(p.markerOf(guard))
	p.seeThat(`app.written.has("Arrives 1000-01-11")`)
	ask[status](t, s, "advance", `{"days": 6}`)
	const guardIn = `app.markers().some(({ group }) => group.entities.some(({ id, location }) => id === %s && location === %s))`
	p.seeThat(guardIn, guard, "p2")
	p.choose("Timeline", "2")
	p.seeThat(guardIn, guard, "p1")
}

func testPicking(_ *testing.T, _ server, p page) {
	p.pose("province", "p3")
	p.seeColor(p.placeOf("p3"), "#2050c0")
	p.seeColor(p.placeOf("p2"), "#78585c")
	p.clickAt(p.placeOf("p2"))
	p.pointAt(p.placeOf("p3"))
	p.seeThat(`app.written.has("Arrives at p3") && app.chosen === null`)
	p.clickAt(p.placeOf("p3"))
	p.seeThat(`app.chosen === "p3" && !app.state.picking && !app.state.preview && !$("#prompt")`)

	p.pose("fens:troop", "fens:troop/right")
	p.seeThat(`app.markers().length === 1`)
	p.clickAt(p.markerOf("fens:troop/right"))
	p.seeThat(`app.chosen === "fens:troop/right"`)
	p.pose("fens:herd", "fens:herd/geese")
	p.clickAt(p.markerOf("fens:herd/geese"))
	p.seeThat(`app.chosen === "fens:herd/geese"`)

	p.pose("country", "red")
	p.do(chromedp.KeyEvent(kb.Escape))
	p.seeThat(`!app.state.picking && app.chosen === null`)
	p.pose("country", "red")
	p.click("#prompt .cancel")
	p.seeThat(`!app.state.picking && app.chosen === null`)
	p.pose("country", "red")
	p.enter(labelled("Find a province or a country"), "p2")
	p.do(chromedp.KeyEvent(kb.Enter))
	p.seeThat(`app.chosen === "red"`)
}

func testPickingByTouch(_ *testing.T, _ server, p page) {
	p.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateTouch))
	p.pose("province", "p2")
	at := p.placeOf("p2")
	p.do(chromedp.TapXY(at.X, at.Y))
	p.see("#prompt", "Weir Choose")
	p.seeThat(`app.written.has("Arrives at p2") && app.chosen === null`)
	p.do(chromedp.TapXY(at.X, at.Y))
	p.seeThat(`app.chosen === "p2"`)

	at = p.markerOf("fens:troop/left")
	p.do(chromedp.TapXY(at.X, at.Y))
	p.see("#chooser", "Right Wing")
	at = p.centre("#chooser button:nth-child(2)")
	p.do(chromedp.TapXY(at.X, at.Y))
	p.seeThat(`app.state.entity === "fens:troop/right"`)
}

func testModes(t *testing.T, s server, p page) {
	p.pointAt(p.placeOf("p1"))
	for _, mode := range []struct{ by, title, value string }{
		{"fens:faith", "Faith", "The Sun"},
		{"fens:warden", "Warden", "<b>Guard</b>"},
		{"owner.fens:seat", "Seat (country)", "Zürich"},
		{"owner.fens:rule", "Rule (country)", "Folkmoot"},
		{"count(fens:troops)", "Troops (count)", "1"},
	} {
		p.choose("More modes", mode.by)
		p.see("#tooltip", mode.title+": "+mode.value)
		p.see("#legend", mode.value)
	}
	p.choose("Has building", "owner.has(fens:moot)")
	p.see("#tooltip", "Has Folkmoot: Yes")

	assert.False(t, p.has(`option[value="fens:scratch"]`))
	p.choose("Stat", " ")
	assert.True(t, p.has(`option[value="fens:scratch"]`))

	p.choose("More modes", "‹selected›.fens:regard[owner]")
	p.clickAt(p.placeOf("p3"))
	p.pointAt(p.placeOf("p1"))
	p.see("#tooltip", "Regard, from Bluefen: -20")
	p.clickAt(p.placeOf("p1"))
	p.pointAt(p.placeOf("p3"))
	p.see("#tooltip", "Regard, from Redmark: 50")

	ask[status](t, s, "commands", `{"type": "act", "country": "blue", "province": "p3", "action": "rename"}`)
	p.see("#tooltip", "Newtown upon the Great Water")
	p.seeThat(`app.written.has("Newtown upon the Great Water")`)
}

func testMapFollowsTheDate(t *testing.T, s server, p page) {
	p.choose("Stat", "fens:tax")
	p.pointAt(p.placeOf("p1"))
	p.see("#tooltip", "Tax: 3")
	ask[status](t, s, "advance", `{"days": 10}`)
	p.see("#tooltip", "Tax: 13")

	p.enter(labelled("Colour by an expression"), "taxx")
	p.see("#banner-map", "taxx")
	p.pointAt(p.placeOf("p1"))
	p.choose("Timeline", "4")
	p.see("#tooltip", "Tax: 7")

	p.seeThat(`$("main").ariaBusy === "false"`)
	evaluate[bool](p, `{
		const [held, quick] = [new Promise((release) => (app.release = release)), fetch];
		window.fetch = (...request) => held.then(() => quick(...request));
		return true;
	}`)
	p.choose("Timeline", "2")
	p.see(`main[aria-busy="true"]`, "Loading")
	evaluate[bool](p, `(app.release(), true)`)
	p.see("#tooltip", "Tax: 5")
	p.seeThat(`$("main").ariaBusy === "false"`)
}

func testSearch(_ *testing.T, _ server, p page) {
	box := labelled("Find a province or a country")
	p.enter(box, "Zurich")
	p.seeThat(`app.state.province === "p1"`)
	for i, id := range []string{"p2", "p3", "p0", "p2"} {
		p.enter(box, "weir")
		p.see("#found", fmt.Sprintf("Weir: %d of 3", i%3+1))
		p.seeThat(`app.state.province === %s`, id)
	}
	p.enter(box, "bluef")
	p.seeThat(`app.state.country === "blue" && app.state.tab === "country"`)
	p.enter(box, "Atlantis")
	p.see("#found", "No province or country is called “Atlantis”.")
}

func testGroups(t *testing.T, p page) {
	p.click("#zoom-fit")
	p.seeThat(`app.markers().flatMap(({ group }) => group.entities).length === 5000`)
	assert.Less(t, evaluate[int](p, `app.markers().length`), 250)
	whole := evaluate[float64](p, `app.view.camera.scale`)
	p.clickAt(p.inWindow(`app.markers().find(({ group, x, y }) => group.isWide && x > 350 && y > 150)`))
	p.seeThat(`app.view.camera.scale > 2 * Number(%s) && !app.state.entity`, fmt.Sprint(whole))

	p.enter(labelled("Find a province or a country"), "c3")
	// The greatest share of the view, across or down, by which its land lies from the centre.
	reach := evaluate[float64](p, `{
		const { camera } = app.view;
		const land = app.state.edition.atlas.regions.filter((_, i) => app.state.survey.owners[i] === "c3");
		return Math.max(...land.flatMap(({ x, y }) => [(x - camera.x) / camera.width, (y - camera.y) / camera.height]).map(Math.abs)) * camera.scale;
	}`)
	assert.InDelta(t, 0.33, reach, 0.1)
}

func testLegendFits(t *testing.T, p page) {
	p.do(chromedp.EmulateViewport(800, 800))
	const shown = `[...document.querySelectorAll("#legend li")].filter((key) => key.checkVisibility()).length`
	p.seeThat(shown + " === 4")
	more, err := strconv.Atoi(regexp.MustCompile(`\d+`).FindString(p.text("#legend .more")))
	require.NoError(t, err)
	assert.Equal(t, evaluate[int](p, "app.state.survey.coloring.keys.length"), 4+more)
	p.click("#legend .more")
	p.seeThat(shown + " === 104")

	for _, by := range []string{"development * 98765432", "1000000 + development / 1000", "development / -70000"} {
		p.enter(labelled("Colour by an expression"), by)
		p.see("#legend summary", by)
		assert.True(t, evaluate[bool](p, `[...$(".ramp").children].every((label) => {
			const next = label.nextElementSibling;
			return !next || (label.getBoundingClientRect().right < next.getBoundingClientRect().left && label.innerText !== next.innerText);
		})`), p.text(".ramp"))
	}
}
