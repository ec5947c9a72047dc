package glbackend_test

import (
	"bytes"
	"errors"
	"image"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/internal/imagediff"
)

var operations = [...]d3d9.TextureOp{d3d9.TOP_MODULATE, d3d9.TOP_ADDSIGNED, d3d9.TOP_SUBTRACT, d3d9.TOP_ADDSMOOTH}

// variety is a scene that needs a program for each of operations, and one for a lit, fogged ball.
type variety struct {
	dev     *d3d9.Device
	texture *d3d9.Texture
	ball    *d3dx.Mesh
	atStart int // programs that the device began with
}

const varietyPrograms = len(operations) + 1

func newVariety(t testing.TB, r d3d9.Renderer) variety {
	dev := newDevice(t, r, 32, 32)
	ball, err := d3dx.CreateSphere(dev, 0.4, 12, 8)
	must(t, err)
	return variety{dev, solidTexture(t, dev, 4, 0xffc08040), ball, dev.Stats().Programs}
}

// draw gives every constant a value that depends on n.
func (v variety) draw(t testing.TB, n int) {
	dev, f := v.dev, float32(n%16)/16
	must(t,
		dev.Clear(nil, everything, black, 1, 0), dev.SetFVF(cornerFVF), dev.SetTexture(0, v.texture),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG2, d3d9.TA_TFACTOR), dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, shade(n+1)),
		dev.SetRenderState(d3d9.RS_FOGENABLE, d3d9.FALSE), dev.SetRenderState(d3d9.RS_ALPHATESTENABLE, d3d9.TRUE),
		dev.SetRenderState(d3d9.RS_ALPHAFUNC, d3d9.CMP_GREATER), dev.SetRenderState(d3d9.RS_ALPHAREF, d3d9.DWORD(1+n%100)),
	)
	for i, op := range operations {
		must(t, dev.SetTextureStageState(0, d3d9.TSS_COLOROP, op), fill(dev, image.Rect(8*i, 0, 8*i+8, 8), 0.5, white))
	}
	must(t,
		dev.SetTransform(d3d9.TS_WORLD, mgl32.Translate3D(f/4, 0, 0.5)),
		dev.SetLight(0, d3d9.Light{Type: d3d9.LIGHT_DIRECTIONAL, Diffuse: shade(n + 2).Value(), Direction: mgl32.Vec3{f, -1, 2}}), dev.LightEnable(0, true),
		dev.SetMaterial(d3d9.Material{Diffuse: shade(n + 3).Value(), Power: f}), dev.SetRenderState(d3d9.RS_AMBIENT, shade(n)),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG2, d3d9.TA_DIFFUSE),
		dev.SetRenderState(d3d9.RS_FOGENABLE, d3d9.TRUE), dev.SetRenderState(d3d9.RS_FOGVERTEXMODE, d3d9.FOG_EXP),
		dev.SetRenderStateFloat(d3d9.RS_FOGDENSITY, 0.5+f), dev.SetRenderState(d3d9.RS_FOGCOLOR, shade(n+4)),
		v.ball.Draw(), dev.Present(),
	)
}

func (v variety) picture(t testing.TB) *image.NRGBA {
	v.draw(t, 0)
	return pictureOf(t, v.dev)
}

func (v variety) wantPrograms(t testing.TB, want int) {
	t.Helper()
	if stats := v.dev.Stats(); stats.Programs-v.atStart != want || stats.PendingPrograms != 0 {
		t.Errorf("the device made %d programs and has %d pending, want %d and none", stats.Programs-v.atStart, stats.PendingPrograms, want)
	}
}

func TestConstantsCompileNothing(t *testing.T) {
	v := newVariety(t, debugRenderer(glbackend.Options{}))
	for n := range 50 {
		v.draw(t, n)
	}
	v.wantPrograms(t, varietyPrograms)
}

// crowdOfCascades draws a frame that needs so many programs that a general one is worth its cost on any driver.
func crowdOfCascades(t testing.TB, v variety) *image.NRGBA {
	dev := v.dev
	must(t, dev.Clear(nil, everything, black, 1, 0), dev.SetFVF(cornerFVF), dev.SetTexture(0, v.texture))
	must(t, dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, shade(1)))
	for row, arg := range []d3d9.TextureArg{d3d9.TA_TFACTOR, d3d9.TA_TFACTOR | d3d9.TA_COMPLEMENT} {
		for i, op := range operations {
			must(t, dev.SetTextureStageState(0, d3d9.TSS_COLORARG2, arg), dev.SetTextureStageState(0, d3d9.TSS_COLOROP, op))
			must(t, fill(dev, image.Rect(8*i, 8*row, 8*i+8, 8*row+8), 0.5, white))
		}
	}
	must(t, dev.Present())
	return pictureOf(t, dev)
}

func checkBackgroundCompiling(t *testing.T, renderer func(glbackend.Options) d3d9.Renderer) {
	want := crowdOfCascades(t, newVariety(t, renderer(glbackend.Options{})))
	v := newVariety(t, renderer(glbackend.Options{Compile: glbackend.CompileInBackground}))
	wantLike(t, "the first frame", want, crowdOfCascades(t, v), imagediff.Limits{Tolerance: 1})
	if v.dev.Stats().PendingPrograms == 0 {
		t.Error("the first frame left no program pending")
	}
	for deadline := time.Now().Add(2 * time.Minute); v.dev.Stats().PendingPrograms > 0; time.Sleep(time.Millisecond) {
		if wantLike(t, "while compiling", want, crowdOfCascades(t, v), imagediff.Limits{Tolerance: 1}); t.Failed() || time.Now().After(deadline) {
			t.Fatalf("%d programs are still pending", v.dev.Stats().PendingPrograms)
		}
	}
	wantLike(t, "once settled", want, crowdOfCascades(t, v), imagediff.Limits{Alpha: true})
}

func TestBackgroundCompilingSettles(t *testing.T) { checkBackgroundCompiling(t, debugRenderer) }

func TestBackgroundCompilingSettlesWithoutPresent(t *testing.T) {
	v := newVariety(t, debugRenderer(glbackend.Options{Compile: glbackend.CompileInBackground}))
	crowdOfCascades(t, v)
	for deadline := time.Now().Add(2 * time.Minute); v.dev.Stats().PendingPrograms > 0; time.Sleep(time.Millisecond) {
		pictureOf(t, v.dev)
		if time.Now().After(deadline) {
			t.Fatalf("%d programs are still pending", v.dev.Stats().PendingPrograms)
		}
	}
}

func TestCloseWhileCompiling(t *testing.T) {
	v := newVariety(t, debugRenderer(glbackend.Options{Compile: glbackend.CompileInBackground}))
	crowdOfCascades(t, v)
	must(t, v.dev.Close())
	if pending := v.dev.Stats().PendingPrograms; pending != 0 {
		t.Errorf("%d programs are still pending", pending)
	}
}

func keysOf(t testing.TB, dev *d3d9.Device) string {
	var list strings.Builder
	must(t, glbackend.WriteKeys(&list, dev))
	return list.String()
}

func TestKeyListsWarmUp(t *testing.T) {
	first := newVariety(t, debugRenderer(glbackend.Options{}))
	want, list := first.picture(t), keysOf(t, first.dev)
	if lines := strings.Count(list, "\n"); lines != 1+varietyPrograms {
		t.Errorf("the list has %d lines:\n%s", lines, list)
	}
	// A list that a released game ships must go on naming the programs of its scene.
	stored, err := os.ReadFile("testdata/version1.keys")
	must(t, err)
	for name, text := range map[string]string{
		"as written":         list,
		"version 1":          string(stored),
		"from Notepad":       "\ufeff" + strings.ReplaceAll(list, "\n", "\r\n"),
		"joined":             list + "\n\ufeff" + list,
		"with no final line": strings.TrimSpace(list),
	} {
		t.Run(name, func(t *testing.T) {
			v := newVariety(t, debugRenderer(glbackend.Options{Compile: glbackend.CompileInBackground}))
			must(t, glbackend.WarmUp(v.dev, strings.NewReader(text)))
			v.wantPrograms(t, varietyPrograms)
			wantLike(t, "the first frame", want, v.picture(t), imagediff.Limits{Alpha: true})
			v.wantPrograms(t, varietyPrograms)
			if again := keysOf(t, v.dev); again != list {
				t.Errorf("the list became\n%swant\n%s", again, list)
			}
		})
	}
}

func TestWarmUpWaitsForPendingPrograms(t *testing.T) {
	v := newVariety(t, debugRenderer(glbackend.Options{Compile: glbackend.CompileInBackground}))
	first := crowdOfCascades(t, v)
	must(t, glbackend.WarmUp(v.dev, strings.NewReader(keysOf(t, v.dev))))
	if pending := v.dev.Stats().PendingPrograms; pending != 0 {
		t.Errorf("%d programs are still pending", pending)
	}
	wantLike(t, "after WarmUp", first, crowdOfCascades(t, v), imagediff.Limits{Tolerance: 1})
}

func TestDamagedKeyListsCompileNothing(t *testing.T) {
	stored, err := os.ReadFile("testdata/version1.keys")
	must(t, err)
	list := string(stored)
	_, keys, _ := strings.Cut(list, "\n")
	key, _, _ := strings.Cut(keys, "\n")
	v := newVariety(t, debugRenderer(glbackend.Options{}))
	for _, c := range []struct{ text, want string }{
		{keys, `line 1: a list of keys starts with "cascade9 keys 1"`},
		{"cascade9 keys 2\n" + keys, "line 1: a list of keys starts with"},
		{"\x89PNG\r\n", "line 1: a list of keys starts with"},
		{"", "a list of keys starts with"},
		{list[:len(list)-20], "line 6: not a shader key"},
		{list + "{}\n", "line 7: not a shader key"},
		{list + strings.Repeat("x", 1<<20), "line 7: "},
		{list + strings.Repeat(key+"\n", 1<<16), "more than 65536 keys"},
	} {
		wantError(t, glbackend.WarmUp(v.dev, strings.NewReader(c.text)), nil, c.want)
	}
	broken := errors.New("the disk failed")
	wantError(t, glbackend.WarmUp(v.dev, iotest.ErrReader(broken)), broken, "WarmUp")
	v.wantPrograms(t, 0)
}

func TestKeyListsNeedAnOpenGLDevice(t *testing.T) {
	closed := newDevice(t, debugRenderer(glbackend.Options{}), 1, 1)
	must(t, closed.Close())
	for _, dev := range []*d3d9.Device{closed, newDevice(t, ref.Renderer(), 1, 1), new(d3d9.Device), nil} {
		wantError(t, glbackend.WriteKeys(new(bytes.Buffer), dev), nil, "closed or does not draw with OpenGL")
		wantError(t, glbackend.WarmUp(dev, strings.NewReader("cascade9 keys 1\n")), nil, "closed or does not draw with OpenGL")
	}
}
