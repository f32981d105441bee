package viewer_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (p page) wheel(at point, pixels float64) {
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, at.X, at.Y, func(e *input.DispatchMouseEventParams) {
		e.DeltaX, e.DeltaY = 1, pixels // The protocol needs both, and a 0 is left out.
	}))
}

// testBaseMap holds what is drawn and picked, at 10,000 provinces and 500 buildings, against the API.
func testBaseMap(t *testing.T, show shower) {
	s := serve(t, "--mod", "../../../mods/examples/overhaul")
	p := show(t, s, "")
	ids := ask[struct{ Provinces []string }](t, s, "provinces", "").Provinces
	require.Len(t, ids, 10_000) // a full page
	farms := ask[struct{ Provinces []string }](t, s, "provinces?has=farm", "").Provinces
	id := farms[len(farms)/2]
	colorBy := func(by string) string {
		return fmt.Sprintf("#%06x", ask[struct{ Colors []int }](t, s, "map/colors?by="+by, "").Colors[slices.Index(ids, id)])
	}

	p.visit(id)
	from := p.centre("#map")
	at := point{from.X + 150, from.Y - 90}
	p.drag(from, at)
	p.seeProvince(at, id)
	p.wheel(at, -500)
	p.seeProvince(at, id)
	p.do(chromedp.KeyEvent(kb.ArrowRight))
	at.X -= 60
	p.seeProvince(at, id)

	p.seeColor(at, colorBy("owner"))
	p.click(".modes button:nth-child(2)")
	p.see("#legend", "Plains")
	p.seeColor(at, colorBy("terrain"))
	p.choose("Stat", "base:tax")
	p.see("#legend summary", "Tax")
	p.seeColor(at, colorBy("tax"))
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
	p.see("#tooltip", "Tax: ")
	p.choose("Stat", "owner.base:strength")
	p.seeColor(at, colorBy("owner.strength"))
	p.choose("Has building", "has(base:farm)")
	p.seeColor(at, colorBy("has(farm)"))
	assert.Contains(t, strings.ReplaceAll(p.text("#legend"), ",", ""), "Yes "+strconv.Itoa(len(farms)))

	p.enter(labelled("Colour by an expression"), "txa > 2")
	p.see("#banner-map", `did you mean "tax"?`)
	p.enter(labelled("Colour by an expression"), "development")
	p.miss("#banner-map")
	p.seeColor(at, colorBy("development"))

	listed := func(want int) {
		p.await(fmt.Sprint(want, " buildings"), func() bool {
			return evaluate[int](p, `document.querySelectorAll(".catalogue .option").length`) == want
		})
	}
	p.playAs(ask[struct{ Owner string }](t, s, "provinces/"+id, "").Owner)
	p.visit(id)
	p.click("#tab-build")
	p.see("#panel", "of 500 possible")
	listed(40)
	p.click(".catalogue > .more button")
	listed(80)
	p.enter(labelled("Filter buildings"), "base:winery")
	listed(1)
}

// seeProvince picks a province far from a point, and then the one that is there.
func (p page) seeProvince(at point, id string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(at.X-300, at.Y+200))
	heading := fmt.Sprintf("#panel h2[data-id=%q]", id)
	p.miss(heading)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.see(heading, "")
}

func testTouchOnANarrowScreen(t *testing.T, show shower) {
	p := show(t, serve(t, "--base", vale(t)), "")
	p.do(chromedp.EmulateViewport(400, 760, chromedp.EmulateTouch))
	p.visit("ash")
	assert.Equal(t, 400, evaluate[int](p, "document.documentElement.scrollWidth"))
	middle := p.centre("#map")
	p.seeColor(middle, "#c03020")
	edge := point{middle.X + 40, middle.Y - 20}
	p.seeColor(edge, "#eeebe2")

	touch := func(kind input.DispatchTouchEventType, spread float64) {
		fingers := []*input.TouchPoint{}
		if spread > 0 {
			fingers = []*input.TouchPoint{{X: middle.X - spread, Y: middle.Y}, {X: middle.X + spread, Y: middle.Y}}
		}
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers})
		require.NoError(t, err)
	}
	touch(input.DispatchTouchEventTypeTouchStart, 30)
	touch(input.DispatchTouchEventTypeTouchMove, 60)
	touch(input.DispatchTouchEventTypeTouchMove, 120)
	touch(input.DispatchTouchEventTypeTouchEnd, 0)
	p.seeColor(edge, "#c03020")
	p.do(chromedp.TapXY(middle.X, middle.Y-120))
	p.see("#panel", "Pick a province")
}
