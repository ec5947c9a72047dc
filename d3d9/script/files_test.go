package script

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
	"github.com/go-gl/mathgl/mgl32"
)

// redAndBlue is a PNG of two pixels.
func redAndBlue() []byte {
	var file bytes.Buffer
	png.Encode(&file, &image.NRGBA{Pix: []byte{255, 0, 0, 255, 0, 0, 255, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)})
	return file.Bytes()
}

func TestLoadFindsFilesAnywhere(t *testing.T) {
	root := filepath.Join(t.TempDir(), "my scènes")
	picture, path := filepath.Join(root, "art", "a.png"), filepath.Join(root, "scripts", "a.d3d")
	src := fmt.Sprintf(`ExpectTexel(LoadTexture("../art/a.png"), 1, 0, 0xff0000ff, 0);
		LoadTexture("..\art\a.png"); LoadTexture(L"..\\art\\a.png"); LoadTexture(%q);`, picture)
	for name, data := range map[string][]byte{picture: redAndBlue(), path: []byte(src)} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, data, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	play(t, must(Load(path)))

	for _, call := range []string{`LoadTexture("art/b.png");`, `LoadMesh("art/b.png");`, `ExpectImage("art/b.png", 0, 0);`} {
		if err := os.WriteFile(path, []byte(call), 0o666); err != nil {
			t.Fatal(err)
		}
		err := must(Load(path)).Play(newDevice(t, d3d9.Config{Width: 1, Height: 1})).Err()
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "open art/b.png:") {
			t.Errorf("%s gives %v", call, err)
		}
	}

	if _, err := Load(path + "x"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing script gives %v", err)
	}
	if err := os.Truncate(path, lang.MaxSourceBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("a huge script gives %v", err)
	}
}

func TestExpectImage(t *testing.T) {
	files := fstest.MapFS{"a.png": {Data: redAndBlue()}, "bad.png": {Data: []byte("?")}}
	const scene = "Target(2, 1); Clear(0, NULL, D3DCLEAR_TARGET, 0x00fd0000, 1, 0);"
	for check, want := range map[string]FailureKind{
		`ExpectImage("a.png", 2, 0.5);`:             0,
		`ExpectImage("./a.png", 255, 0);`:           0,
		`ExpectImage("a.png", 1, 0.5);`:             CheckFailed,
		`ExpectImage("a.png", 2, 0.49);`:            CheckFailed,
		`Resize(1, 1); ExpectImage("a.png", 9, 1);`: CheckFailed,
		`ExpectImage("b.png", 0, 0);`:               Mistake,
		`ExpectImage("bad.png", 0, 0);`:             Mistake,
		`ExpectImage("../a.png", 0, 0);`:            Mistake,
		`LoadTexture("bad.png");`:                   Mistake,
		`LoadMesh("bad.png");`:                      Mistake,
	} {
		s := must(Parse("s", []byte(scene+check+"Clear(0, NULL, D3DCLEAR_TARGET, 0xff00ff00, 1, 0); ExpectRGB(0, 0, 0x00ff00, 0);"), files))
		var got Failure
		failures := s.Play(newDevice(t, s.Config())).Failures
		if len(failures) > 0 {
			got = failures[0]
		}
		if got.Kind != want || len(failures) > 1 {
			t.Errorf("%s gave %v, want a %v", check, failures, want)
		}
		if m := got.Image; want == CheckFailed && (m == nil || m.Expected.Pix[0] != 255 || m.Actual.Pix[1] != 0) {
			t.Errorf("%s kept the pictures %+v", check, m)
		}
	}
}

func TestDrawMesh(t *testing.T) {
	worm := xfiletest.Worm{Bones: 3, RingsPerBone: 2, Sides: 6, Spread: 2}
	files := fstest.MapFS{"worm.x": {Data: xfiletest.Encode(worm.Body(), xfiletest.Encodings[0])}}
	var pictures [][]byte
	for arguments, seconds := range map[string]float64{"": 0, ", 0.5": 0.5, `, 1.25, ""`: 0.25} {
		s := must(Parse("s", []byte(`Target(32, 32); LightEnable(0, TRUE);
			SetTransform(D3DTS_WORLD, Scaling(0.25, 0.25, 0.25) * Translation(0, 0, 0.5)); DrawMesh(LoadMesh("worm.x")`+arguments+");"), files))
		dev := newDevice(t, s.Config())
		model := must(d3dx.LoadModel(dev, files, "worm.x", nil))
		pose := model.Skeleton().NewPose()
		pose.Sample(model.Clips()[0], seconds)
		world := mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(0.25, 0.25, 0.25))
		if err := errors.Join(dev.LightEnable(0, true), dev.SetTransform(d3d9.TS_WORLD, world), model.Draw(pose, nil)); err != nil {
			t.Fatal(err)
		}
		got := play(t, s).Pix
		if !bytes.Equal(got, must(dev.Image()).Pix) {
			t.Errorf("DrawMesh(mesh%s) differs from the model at %v seconds", arguments, seconds)
		}
		pictures = append(pictures, got)
	}
	if bytes.Equal(pictures[0], pictures[1]) {
		t.Error("the model does not move")
	}
}
