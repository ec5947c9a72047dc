//go:build browser

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cascade9/cascade9/internal/chromium"
)

var (
	siteFolder = flag.String("site", "", "build the site in this folder, and keep it for the next run")
	shotFolder = flag.String("shots", "", "save screenshots in this folder")
)

var (
	desktop = chromium.Display{Width: 1280, Height: 800, Density: 1}
	phone   = chromium.Display{Width: 390, Height: 780, Density: 2, Phone: true}
)

// A visitor uses the site in a browser. An error in its console fails the test.
type visitor struct {
	t       *testing.T
	browser *chromium.Browser
	address string
}

func visit(t *testing.T, programs ...string) *visitor {
	folder := cmp.Or(*siteFolder, t.TempDir())
	if err := writeFiles(folder); err != nil {
		t.Fatal(err)
	}
	for _, program := range programs {
		if err := compile(folder, program); err != nil {
			t.Fatal(err)
		}
	}
	server := httptest.NewServer(serve(folder))
	t.Cleanup(server.Close)
	browser, err := chromium.Start(chromium.Options{OnConsole: func(level, text string) {
		if level == "error" {
			t.Errorf("the console says: %s", text)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(browser.Close)
	v := &visitor{t, browser, server.URL + "/"}
	v.check(browser.SetDisplay(desktop))
	return v
}

func (v *visitor) check(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

// run gives JavaScript its arguments as a[0], a[1] and so on, and $ to find an element.
func (v *visitor) run(code string, args ...any) string {
	v.t.Helper()
	encoded, err := json.Marshal(args)
	v.check(err)
	var result string
	const frame = `(async (a, $) => String(await (%s)))(%s, (selector) => document.querySelector(selector))`
	v.check(v.browser.Eval(fmt.Sprintf(frame, code, encoded), &result))
	return result
}

// await is patient, since the machine may be busy with other tests.
func (v *visitor) await(condition string) {
	v.t.Helper()
	deadline := time.Now().Add(3 * time.Minute)
	for v.run("Boolean("+condition+")") != "true" {
		if time.Now().After(deadline) {
			v.t.Fatalf("%s never held. The page says:\n%s", condition, v.run("document.body.innerText"))
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func (v *visitor) expect(expression, part string) {
	v.t.Helper()
	if got := v.run(expression); !strings.Contains(got, part) {
		v.t.Errorf("%s is %q, which lacks %q", expression, got, part)
	}
}

// click uses the mouse, at fractions of an element's size.
func (v *visitor) click(selector string, across, down float64) {
	v.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	text := v.run(`$(a[0]).scrollIntoView({block: "nearest"}), JSON.stringify($(a[0]).getBoundingClientRect())`, selector)
	v.check(json.Unmarshal([]byte(text), &box))
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		event := chromium.Params{"type": kind, "button": "left", "clickCount": 1}
		event["x"], event["y"] = box.X+across*box.Width, box.Y+down*box.Height
		v.check(v.browser.Call("Input.dispatchMouseEvent", event, nil))
	}
}

func (v *visitor) press(selector string) { v.t.Helper(); v.click(selector, 0.5, 0.5) }

func (v *visitor) screenshot(name string) image.Image {
	v.t.Helper()
	file, err := v.browser.Screenshot()
	v.check(err)
	if *shotFolder != "" {
		v.check(os.MkdirAll(*shotFolder, 0o777))
		v.check(os.WriteFile(filepath.Join(*shotFolder, name+".png"), file, 0o666))
	}
	picture, err := png.Decode(bytes.NewReader(file))
	v.check(err)
	if v.run("document.documentElement.scrollWidth > document.documentElement.clientWidth") == "true" {
		v.t.Errorf("%s is wider than the screen", name)
	}
	return picture
}

// awaitFrames waits for the program in the page's frame to draw.
func (v *visitor) awaitFrames() {
	for range 3 {
		v.run("new Promise((drawn) => frames[0].requestAnimationFrame(drawn))")
	}
}

func countColors(m image.Image, area image.Rectangle) int {
	seen := map[color.Color]bool{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			seen[m.At(x, y)] = true
		}
	}
	return len(seen)
}

func TestEachProgramDraws(t *testing.T) {
	v := visit(t, "demos.wasm", "game.wasm")
	pages, err := listPages()
	v.check(err)
	const fewestColors = 200
	for _, p := range pages[1:] {
		for name, display := range map[string]chromium.Display{"desktop": desktop, "phone": phone} {
			t.Run(strings.ToLower(p.Name)+"-"+name, func(t *testing.T) {
				v := &visitor{t, v.browser, v.address}
				v.check(v.browser.SetDisplay(display))
				v.check(v.browser.Navigate(v.address + p.File))
				v.await(`$("#status").textContent != "Loading…"`)
				v.awaitFrames()
				picture := v.screenshot(path.Base(t.Name()))
				size := picture.Bounds().Size()
				middle := image.Rect(size.X/4, size.Y/4, size.X*3/4, size.Y/2)
				status := v.run(`$("#status").textContent`)
				if colors := countColors(picture, middle); colors < fewestColors || status != "" {
					t.Errorf("the middle has %d colours, and the page says %q", colors, status)
				}
				v.check(v.browser.Navigate("about:blank"))
			})
		}
	}
}

func TestAButtonIsAKey(t *testing.T) {
	v := visit(t, "demos.wasm")
	v.check(v.browser.SetDisplay(phone))
	v.check(v.browser.Navigate(v.address + "cascade.html"))
	v.await(`$("#status").textContent != "Loading…"`)
	// The viewer puts its mode in its title, and R changes the mode.
	v.run(`$("#keys button").textContent = "R"`)
	v.press("#keys button")
	v.await(`frames[0].document.title.includes("reference")`)
}
