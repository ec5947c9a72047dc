package playground

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/demos/samples"
)

var sampleFiles = sync.OnceValues(samples.Files)

func withSamples(t *testing.T) *Playground {
	t.Helper()
	files, err := sampleFiles()
	if err != nil {
		t.Fatal(err)
	}
	p := New()
	for name, data := range files {
		p.AddFile(name, data)
	}
	return p
}

func plainPNG(c color.NRGBA) []byte {
	m := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	m.SetNRGBA(0, 0, c)
	return encode(m)
}

func middle(t *testing.T, file PNG) d3d9.Color {
	t.Helper()
	m, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	c := color.NRGBAModel.Convert(m.At(m.Bounds().Dx()/2, m.Bounds().Dy()/2)).(color.NRGBA)
	return d3d9.ARGB(c.A, c.R, c.G, c.B)
}

const (
	setUp = `Target(4, 4);
SetFVF(D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1);
cover = {0,0,0,1, 0xffff8040, 0,0,  8,0,0,1, 0xffff8040, 0,0,  0,8,0,1, 0xffff8040, 0,0};
`
	drawCover = "DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, cover);\n"
	twoStages = setUp + `SetTexture(0, Texture(1, 1, D3DFMT_A8R8G8B8, {0x40ff00ff}));
SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_ADD);
SetTextureStageState(1, D3DTSS_COLORARG1, D3DTA_CONSTANT);
SetTextureStageState(1, D3DTSS_CONSTANT, 0x00002010);
` + drawCover
)

func TestViewOfTwoStages(t *testing.T) {
	p := New()
	scene := Scene{Script: twoStages, Pixel: &image.Point{1, 1}}
	v := p.View(scene)
	if len(v.Problems) > 0 {
		t.Fatal(v.Problems)
	}
	if got := middle(t, v.Picture); got != 0xffff2050 {
		t.Errorf("the picture is %v", got)
	}
	if got := v.Stages[1].Formulas[0]; got != "rgb = constant + current" {
		t.Errorf("stage 1 is %q", got)
	}
	if last := v.History[len(v.History)-1]; last.Line != 8 || last.Color != "#ff2050" || !strings.Contains(last.Steps, "stage 1") {
		t.Errorf("the history ends with %+v", last)
	}
	if !strings.HasPrefix(v.Shaders[0].Source, "#version 330") || v.Stages[2].Runs || len(v.Stages[2].Controls) != 1 {
		t.Errorf("the shader is %.20q, and stage 2 is %+v", v.Shaders[0].Source, v.Stages[2])
	}

	scene.Script += "SetTexture(0, NULL);\n" + drawCover // it would hide the first draw
	scene.Draw = 1
	pictures, err := p.StagePictures(scene)
	if err != nil || len(pictures) != 2 {
		t.Fatal(len(pictures), err)
	}
	got := []d3d9.Color{middle(t, pictures[0].Color), middle(t, pictures[0].Alpha), middle(t, pictures[1].Color)}
	if want := []d3d9.Color{0xffff0040, 0xff404040, 0xffff2050}; !reflect.DeepEqual(got, want) {
		t.Errorf("the stages give %v, want %v", got, want)
	}
}

func TestProblemsAreAtTheirLines(t *testing.T) {
	for _, c := range []struct {
		script    string
		line      int
		isWarning bool
		message   string
	}{
		{setUp + "SetTexure(0, NULL);", 4, false, "SetTexture"},
		{setUp + "\nSetTexture(0, LoadTexture(\"gone.png\"));", 5, false, "gone.png"},
		{setUp + drawCover + "ExpectRGB(1, 1, 0, 0);", 5, false, "ff8040"},
		{twoStages + "SetTextureStageState(1, D3DTSS_COLORARG1, D3DTA_TEXTURE);\n" + drawCover, 10, true, "texture"},
		{strings.Repeat(" ", maxScriptBytes+1), 0, false, "1 MiB"},
	} {
		problems := New().View(Scene{Script: c.script}).Problems
		if len(problems) == 0 {
			t.Errorf("no problem for %q", c.message)
		} else if p := problems[0]; p.Line != c.line || p.IsWarning != c.isWarning || !strings.Contains(p.Message, c.message) {
			t.Errorf("got %+v, want line %d and %q", p, c.line, c.message)
		}
	}
}

func TestLessons(t *testing.T) {
	p := withSamples(t)
	for _, lesson := range Lessons {
		small := strings.Replace(lesson.Script, fmt.Sprintf("Target(%d, %[1]d)", pictureSide), "Target(16, 16)", 1)
		v := p.View(Scene{Script: small})
		if isTrap := lesson.Name == "trap"; isTrap != (len(v.Problems) > 0) || v.Draw == 0 {
			t.Errorf("%s has %d draws and the problems %+v", lesson.Name, v.Draw, v.Problems)
		}
		for n, stage := range v.Stages {
			if stage.Runs && stage.Note != "" {
				t.Errorf("%s, stage %d: %s", lesson.Name, n, stage.Note)
			}
		}
		if !strings.HasSuffix(lesson.Teaching, ".") || !strings.HasSuffix(lesson.Try, ".") {
			t.Errorf("%s lacks its sentences", lesson.Name)
		}
	}
}

func TestChangeRewritesAsAPersonWould(t *testing.T) {
	const (
		call = "SetTextureStageState(0, D3DTSS_COLOROP, "
		add  = call + "D3DTOP_ADD);\n"
		sub  = call + "D3DTOP_SUBTRACT);\n"
	)
	block := "BeginStateBlock();\n" + sub + "b = EndStateBlock();\n" + sub + "Apply(b);\n"
	for name, c := range map[string]struct{ before, after string }{
		"in place":  {sub, add},
		"new":       {"", add},
		"last":      {sub + sub, sub + add},
		"pasted":    {"d->SetTextureStageState( 0,D3DTSS_COLOROP ,\n 4 ) ; // é\n", "d->SetTextureStageState( 0,D3DTSS_COLOROP ,\n D3DTOP_ADD ) ; // é\n"},
		"comments":  {"x = 1; // " + sub + "/* " + sub + "*/\n", "x = 1; // " + sub + add + "/* " + sub + "*/\n"},
		"by stage":  {"SetTexture(0, NULL);\nSetTexture(1, NULL);\n", "SetTexture(0, NULL);\n" + add + "SetTexture(1, NULL);\n"},
		"two draws": {sub + drawCover, sub + drawCover + add},
		"a block":   {block, block + add},
		"in a V":    {"V(" + call + "4));\n", "V(" + call + "4));\n" + add},
	} {
		got, err := New().Change(Scene{Script: setUp + c.before + drawCover + sub}, Change{0, call, "D3DTOP_ADD"})
		if want := setUp + c.after + drawCover + sub; err != nil || got != want {
			t.Errorf("%s: %v\n%s\nwant\n%s", name, err, got, want)
		}
	}
}

func TestEveryChoiceCanBeMade(t *testing.T) {
	p := New()
	p.AddFile("a.png", plainPNG(color.NRGBA{A: 255}))
	scene := Scene{Script: twoStages}
	s, err := p.snapshotOf(scene)
	if err != nil {
		t.Fatal(err)
	}
	others := map[ControlKind][]Choice{Color: {{Value: "0x01020304"}}, Number: {{Value: "-2.000"}}}
	for _, control := range p.allControls(s, 1) {
		for _, choice := range append(control.Choices, others[control.Kind]...) {
			if _, err := p.Change(scene, Change{1, control.Call, choice.Value}); err != nil {
				t.Errorf("%s%s): %v", control.Call, choice.Value, err)
			}
		}
	}
}

func TestAFirstTextureGetsCoordinates(t *testing.T) {
	p := New()
	p.AddFile("green.png", plainPNG(color.NRGBA{G: 0x30, A: 255}))
	scene := Scene{Script: twoStages}
	for _, c := range []Change{
		{2, stageStateCall(2, d3d9.TSS_COLOROP), "D3DTOP_ADD"},
		{2, textureCall(2), `LoadTexture("green.png")`},
	} {
		var err error
		if scene.Script, err = p.Change(scene, c); err != nil {
			t.Fatal(err)
		}
	}
	v := p.View(scene)
	if got := middle(t, v.Picture); got != 0xffff5050 || len(v.Problems) > 0 {
		t.Errorf("the picture is %v, with %v", got, v.Problems)
	}
	if got := middle(t, v.Stages[2].Texture.Color); got != 0xff003000 {
		t.Errorf("the thumbnail is %v", got)
	}
}

func TestLinksKeepTheScene(t *testing.T) {
	lesson := Lessons[1]
	for _, scene := range []Scene{
		{},
		{Lesson: lesson.Name, Script: lesson.Script},
		{Lesson: lesson.Name, Script: "// </textarea> é & #%\n", Draw: 2, Pixel: &image.Point{0, 7}},
	} {
		if got, err := FollowLink(Link(scene)); err != nil || !reflect.DeepEqual(got, scene) {
			t.Errorf("%+v came back as %+v, %v", scene, got, err)
		}
	}
	if got := Link(Scene{Lesson: lesson.Name, Script: lesson.Script}); got != "lesson=light-map" {
		t.Errorf("an unchanged lesson has the link %q", got)
	}
	link := Link(Scene{Script: twoStages})
	huge := Link(Scene{Script: strings.Repeat(" ", 2*maxScriptBytes)})
	for _, bad := range []string{link[:len(link)-3], "script=!", "%", "lesson=none", huge} {
		if _, err := FollowLink(bad); err == nil {
			t.Errorf("%.20s was followed", bad)
		}
	}
}

func FuzzFollowLink(f *testing.F) {
	f.Add(Link(Scene{Lesson: "glow", Script: twoStages, Draw: 1, Pixel: &image.Point{1, 2}}))
	f.Fuzz(func(t *testing.T, link string) {
		scene, err := FollowLink(link)
		if err != nil {
			return
		}
		if again, err := FollowLink(Link(scene)); err == nil && again.Lesson != scene.Lesson {
			t.Errorf("the lesson went from %q to %q", scene.Lesson, again.Lesson)
		}
	})
}

const farTriangle = "v 1000 0 0\nv 1010 0 0\nv 1005 10 0\nf 1 2 3\n"

func TestOpen(t *testing.T) {
	const awkward = "a\");\nClear(\\<b>%d.PNG"
	p := New()
	p.AddFile(awkward, plainPNG(color.NRGBA{R: 1, G: 2, B: 3, A: 255}))
	p.AddFile("far.obj", []byte(farTriangle))
	p.AddFile("wide.d3d", []byte("\xff\xfex\x00\r\x00\n\x00"))
	p.AddFile("broken.x", []byte("xof"))
	p.AddFile("notes.txt", nil)
	open := func(present Scene, names ...string) Scene {
		t.Helper()
		scene, err := p.Open(present, names)
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}

	if v := p.View(open(Scene{}, awkward)); len(v.Problems) > 0 || middle(t, v.Picture) != 0xff010203 {
		t.Errorf("the texture is not shown: %v", v.Problems)
	}
	model := open(Scene{}, awkward, "far.obj")
	if v := p.View(model); len(v.Problems) > 0 || middle(t, v.Picture) == 0xff5a6678 {
		t.Errorf("the model is not in the middle: %v\n%s", v.Problems, model.Script)
	}
	if _, err := p.Change(model, Change{0, textureCall(0), loadTexture(scriptName(awkward))}); err != errOverridden {
		t.Errorf("changing the model's own texture gives %v", err)
	}
	if got := open(model, awkward); got != model {
		t.Error("a model's texture replaced the model")
	}
	if got := open(model, "far.obj", "wide.d3d").Script; got != "x\n" {
		t.Errorf("the script is %q", got)
	}
	for _, name := range []string{"broken.x", "notes.txt"} {
		if _, err := p.Open(Scene{}, []string{name}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestAnswerGivesErrorsAsReplies(t *testing.T) {
	for _, request := range []string{`{`, `{"Method":"x"}`, `{"Method":"Change","Change":{"Stage":8}}`, `{"Method":"StagePictures"}`} {
		var reply Reply
		if err := json.Unmarshal(New().Answer([]byte(request)), &reply); err != nil || reply.Error == "" {
			t.Errorf("%s gives %+v, %v", request, reply, err)
		}
	}
}
