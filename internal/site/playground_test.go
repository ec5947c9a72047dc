//go:build browser

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/chromium"
	"github.com/cascade9/cascade9/internal/site/playground"
)

const markup = `</textarea><img id=made src=x>`

const orange = `Target(8, 8); // ` + markup + `
SetFVF(D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1);
SetTexture(0, Texture(1, 1, D3DFMT_X8R8G8B8, {0x00ff10}));
DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, {0,0,0,1, 0xffff8000, 0,0,  16,0,0,1, 0xffff8000, 0,0,  0,16,0,1, 0xffff8000, 0,0});
`

// endless takes hours: it fills a large target many times.
var endless = `Target(2048, 2048);
SetFVF(D3DFVF_XYZRHW);
SetRenderState(D3DRS_ALPHABLENDENABLE, TRUE);
SetRenderState(D3DRS_DESTBLEND, D3DBLEND_INVSRCCOLOR);
a = {0,0,0,1,  4096,0,0,1,  0,4096,0,1};
b = {a, a, a, a, a, a, a, a, a, a};
c = {b, b, b, b, b, b, b, b, b, b};
d = {c, c, c, c, c, c, c, c, c, c};
DrawPrimitiveUP(D3DPT_TRIANGLELIST, 10000, {d, d, d, d, d, d, d, d, d, d});
`

func (v *visitor) settle() { v.t.Helper(); v.await(`document.body.ariaBusy == "false"`) }

func (v *visitor) load(link string) {
	v.t.Helper()
	v.check(v.browser.Navigate("about:blank"))
	v.check(v.browser.Navigate(v.address + "#" + link))
}

func (v *visitor) choose(selector, value string) {
	v.t.Helper()
	v.run(`$(a[0]).value = a[1], $(a[0]).dispatchEvent(new Event("change"))`, selector, value)
	v.settle()
}

func (v *visitor) typeScript(text string) {
	v.t.Helper()
	v.press("[aria-controls=script]")
	v.run(`$("#text").focus(), $("#text").select()`)
	v.check(v.browser.Call("Input.insertText", chromium.Params{"text": text}, nil))
}

func (v *visitor) drop(name string, data []byte) {
	v.t.Helper()
	v.run(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from(atob(a[1]), (c) => c.charCodeAt(0))], a[0]));
		document.dispatchEvent(new DragEvent("drop", {dataTransfer}));
	})()`, name, data)
	v.settle()
}

// expectColor reads the middle of a picture.
func (v *visitor) expectColor(selector string, r, g, b int) {
	v.t.Helper()
	got := v.run(`(async (m) => {
		await m.decode();
		const context = new OffscreenCanvas(m.naturalWidth, m.naturalHeight).getContext("2d");
		context.drawImage(m, 0, 0);
		return context.getImageData(m.naturalWidth / 2, m.naturalHeight / 2, 1, 1).data;
	})($(a[0]))`, selector)
	if want := fmt.Sprintf("%d,%d,%d,255", r, g, b); got != want {
		v.t.Errorf("%s is %s, want %s", selector, got, want)
	}
}

func TestPlayground(t *testing.T) {
	browser := visit(t, "playground.wasm")
	step := func(name string, do func(v *visitor)) {
		t.Run(name, func(t *testing.T) {
			v := &visitor{t, browser.browser, browser.address}
			do(v)
			v.expect(`$("#made")`, "null")
		})
	}

	step("a link, a stage, a pixel and the link again", func(v *visitor) {
		v.load(playground.Link(playground.Scene{Script: orange}))
		v.settle()
		v.expect(`$("#text").value`, markup)
		v.expectColor("#picture", 0, 128, 0)
		v.choose(`[data-call="SetTextureStageState(0, D3DTSS_COLOROP, "]`, "D3DTOP_ADD")
		v.expect(`$("#text").value`, "SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_ADD);")
		v.expectColor("#picture", 255, 255, 16)
		v.expectColor(".result-color img", 255, 255, 16)
		v.expect(`$("#formulas").textContent`, "rgb = texture + current")
		v.expect(`$("#glsl").textContent`, "void main()")
		v.click("#picture", 2.5/8, 5.5/8)
		v.settle()
		v.load(v.run("location.hash.slice(1)"))
		v.settle()
		v.expect(`$("#history").textContent`, "Pixel (2, 5)")
		v.expect(`$("#history").textContent`, "= (1, 1, 0.063)")
	})
	step("a mistake", func(v *visitor) {
		v.typeScript(orange + `LoadTexture("` + markup + `");`)
		v.settle()
		v.expect(`$("#problems").textContent`, markup)
		v.expect(`$("#mirror").children[4].className`, "error")
		v.screenshot("playground-mistake")
		v.press("#problems button")
		v.expect(`$("#text").value.slice($("#text").selectionStart, $("#text").selectionEnd)`, "LoadTexture")
	})
	step("dropped files, and Back", func(v *visitor) {
		v.typeScript(orange)
		v.settle()
		const redTGA = "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00\x18\x00" + "\x03\x02\xc8"
		v.drop(`"`+markup+".tga", []byte(redTGA))
		v.expectColor("#picture", 200, 2, 3)
		v.expect(`$("#notice").textContent`, markup)
		v.drop("far.obj", []byte("v 100 0 0\nv 110 0 0\nv 105 10 0\nf 1 2 3\n"))
		v.expect(`$("#formulas").textContent`, "1 draw at line")
		v.expect(`$("#text").value`, `LoadMesh("far.obj")`)
		v.run("history.go(-2)")
		v.await(`$("#text").value.startsWith("Target(8, 8)")`)
		v.settle()
		v.expectColor("#picture", 0, 128, 0)
	})
	step("an endless script", func(v *visitor) {
		v.typeScript(endless)
		v.await(`!$("#stop").hidden`)
		v.press("#stop")
		v.await(`$("#notice").textContent.startsWith("Stopped")`)
		link := v.run("location.hash")
		v.typeScript(endless + "\n")
		v.await(fmt.Sprintf("location.hash != %q", link))
		v.typeScript(strings.Replace(orange, "0x00ff10", "0xff0000", 1)) // with no Stop
		v.settle()
		v.expectColor("#picture", 255, 0, 0)
	})
	step("a damaged link", func(v *visitor) {
		v.run(`location.hash = "lesson=" + a[0]`, markup)
		v.await(`$("#notice").textContent.includes("no lesson")`)
		v.settle()
		v.expect(`$("#lessons").value`, playground.Lessons[0].Name)
	})
	step("lessons", func(v *visitor) {
		v.press("[aria-controls=stages]")
		v.press("#next")
		v.settle()
		v.expect("location.hash", "lesson="+playground.Lessons[1].Name)
		v.choose("#lessons", "gloss")
		v.screenshot("playground-desktop-gloss")
		v.choose("#lessons", "ripples")
		v.choose("[type=number]", "0.1")
		v.expect(`$("#text").value`, "D3DTSS_BUMPENVMAT00, 0.100")
		v.choose("#lessons", "trap")
		v.screenshot("playground-desktop-trap")
		v.choose("#lessons", "normal-map")
		v.click("[type=range]", 0.01, 0.5)
		v.await(`$("#text").value.includes("D3DRS_TEXTUREFACTOR, 0x0040c8d4")`)
		v.settle()
		v.click("#picture", 0.4, 0.45)
		v.settle()
		for name, display := range map[string]chromium.Display{"desktop": desktop, "phone": phone} {
			v.check(v.browser.SetDisplay(display))
			for _, tab := range []string{"stages", "script", "history", "formulas", "glsl"} {
				v.run(`$(a[0]).click(), scrollTo(0, 0)`, "[aria-controls="+tab+"]")
				if display.Phone && tab == "stages" {
					v.screenshot("playground-phone-top")
				}
				if display.Phone {
					v.run(`$("#tabs").scrollIntoView()`)
				}
				v.screenshot("playground-" + name + "-" + tab)
			}
		}
	})
}
