package viewer_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience is only ever spent by a test that fails.
const patience = 90 * time.Second

// browse starts a browser with an empty profile. Without one it skips the test,
// except in CI.
func browse(t testing.TB) context.Context {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		// The allocator adds --no-sandbox for root alone.
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(patience))
		allocator, release := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
		t.Cleanup(release)
		browser, quit := chromedp.NewContext(allocator)
		t.Cleanup(quit)
		require.NoError(t, chromedp.Do(browser))
		return browser
	}
	if os.Getenv("CI") != "" {
		t.Fatal("CI must test the viewer, and has no chromium on the PATH")
	}
	t.Skip("the viewer is tested in a browser, and there is no chromium on the PATH")
	return nil
}

// page is the viewer in a tab. Each method waits until it can do its work.
type page struct {
	t   testing.TB
	ctx context.Context
}

// open shows the viewer. The test fails if the page throws, logs, breaks its content
// policy, or asks anything of another server.
func open(browser context.Context, t testing.TB, s server, fragment string) page {
	t.Helper()
	var mu sync.Mutex
	var faults []string
	tab, closeTab := chromedp.NewContext(browser, chromedp.WithListener(func(event any) {
		if fault := faultIn(event, s.url); fault != "" {
			mu.Lock()
			defer mu.Unlock()
			faults = append(faults, fault)
		}
	}))
	t.Cleanup(func() {
		closeTab()
		mu.Lock()
		defer mu.Unlock()
		assert.Empty(t, faults)
	})
	require.NoError(t, chromedp.Do(tab))
	p := page{t, tab}
	p.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(s.url+fragment))
	return p
}

func faultIn(event any, origin string) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		return fmt.Sprintf("exception: %s %s", e.ExceptionDetails.Text, e.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		return fmt.Sprintf("console.%s", e.Type)
	case *log.EventEntryAdded:
		// The browser logs each refusal of the API, and tests ask for those.
		if e.Entry.Level == "error" && (e.Entry.Source != "network" || !strings.HasPrefix(e.Entry.URL, origin+"v1/")) {
			return e.Entry.URL + ": " + e.Entry.Text
		}
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, origin) && !strings.HasPrefix(e.Request.URL, "data:") {
			return "request to " + e.Request.URL
		}
	}
	return ""
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	require.NoError(p.t, chromedp.Do(ctx, steps...))
}

// evaluate returns the value of JavaScript, in which $ finds an element. Each %s in
// it stands for a string, which is quoted.
func evaluate[T any](p page, format string, texts ...string) T {
	p.t.Helper()
	quoted := make([]any, len(texts))
	for i, text := range texts {
		quoted[i], _ = json.Marshal(text) // A string always encodes.
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	script := "(async ($) => " + fmt.Sprintf(format, quoted...) + ")((s) => document.querySelector(s))"
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err, script)
	return value
}

// await paces itself by the page's frames.
func (p page) await(what string, holds func() bool) {
	p.t.Helper()
	for start := time.Now(); !holds(); p.frame() {
		if time.Since(start) > patience {
			p.t.Fatalf("never saw %s, on a page that says:\n%s", what, p.text("body"))
		}
	}
}

func (p page) frame() {
	evaluate[float64](p, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// text has single spaces between words.
func (p page) text(selector string) string {
	return strings.Join(strings.Fields(evaluate[string](p, `$(%s)?.innerText ?? ""`, selector)), " ")
}

func (p page) has(selector string) bool { return evaluate[bool](p, "$(%s) !== null", selector) }

func (p page) see(selector, want string) {
	p.t.Helper()
	p.await(fmt.Sprintf("%q in %s", want, selector), func() bool { return p.has(selector) && strings.Contains(p.text(selector), want) })
}

func (p page) miss(selector string) {
	p.t.Helper()
	p.await("the last of "+selector, func() bool { return !p.has(selector) })
}

type point struct{ X, Y float64 }

func (p page) centre(selector string) (at point) {
	p.t.Helper()
	p.await(selector+", enabled", func() bool {
		at = evaluate[point](p, `{
			const element = $(%s);
			if (!element || element.disabled) return {};
			element.scrollIntoView({ block: "nearest" });
			const { x, y, width, height } = element.getBoundingClientRect();
			return { X: x + width / 2, Y: y + height / 2 };
		}`, selector)
		return at != point{}
	})
	return at
}

func (p page) click(selector string) {
	p.t.Helper()
	at := p.centre(selector)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.frame()
}

// enter replaces the text of an input, and presses Enter.
func (p page) enter(selector, text string) {
	p.t.Helper()
	p.click(selector)
	evaluate[bool](p, "($(%s).select(), true)", selector)
	p.do(chromedp.KeyEvent(text + kb.Enter))
	p.frame()
}

// choose sets a select or a slider, whose pop-ups and thumbs are the browser's own.
func (p page) choose(label, value string) {
	p.t.Helper()
	p.centre(labelled(label))
	evaluate[bool](p, `["input", "change"].every((name) => Object.assign($(%s), { value: %s }).dispatchEvent(new Event(name)))`, labelled(label), value)
	p.frame()
}

func (p page) drag(from, to point) {
	p.t.Helper()
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, to.X, to.Y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, to.X, to.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// visit puts a province in the centre of the map, and selects it.
func (p page) visit(id string) {
	p.t.Helper()
	p.see("#legend summary", "")
	p.enter(labelled("Find a province or a country"), id)
	p.see(fmt.Sprintf("#panel .heading h2[data-id=%q]", id), "")
}

// seeColor waits for a colour to fill the most of a small strip of the map, which is taller than a label.
func (p page) seeColor(at point, want string) {
	p.t.Helper()
	p.await(fmt.Sprintf("%s at %v", want, at), func() bool {
		return want == evaluate[string](p, `{
			const [x, y] = [%s, %s].map(Number);
			const { left, top } = $("#map").getBoundingClientRect();
			const { data } = $("#map").getContext("2d").getImageData(x - left - 6, y - top - 18, 12, 36);
			const colors = Array.from({ length: 12 * 36 }, (_, i) => [...data.slice(4 * i, 4 * i + 3)].map((n) => n.toString(16).padStart(2, "0")).join(""));
			return "#" + [...Map.groupBy(colors, String).values()].sort((a, b) => b.length - a.length)[0][0];
		}`, fmt.Sprint(at.X), fmt.Sprint(at.Y))
	})
}

func labelled(label string) string { return fmt.Sprintf("[aria-label=%q]", label) }
