// Skinnedmesh skins a model by hand in five ways, and is laid out like the DirectX SDK's sample of
// that name, for those who port code that grew from it. A new program can call d3dx.Model.Draw instead.
//
//	go run ./examples/skinnedmesh            # a sea anemone that is built in
//	go run ./examples/skinnedmesh hero.x     # or a .gltf or .glb file
//
// The keys 1 to 5 choose the method.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/glbackend/window"
)

func main() {
	log.SetFlags(0)
	data, err := chooseModel(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	if err := run(data); err != nil {
		log.Fatal(err)
	}
}

func chooseModel(args []string) (*modeldata.Model, error) {
	switch len(args) {
	case 0:
		return anemone(), nil
	case 1:
		return d3dx.ReadModel(os.DirFS(filepath.Dir(args[0])), filepath.Base(args[0]), nil)
	}
	return nil, fmt.Errorf("give one model's file, not %d", len(args))
}

func run(data *modeldata.Model) error {
	win, err := window.Open(window.Config{
		Title: "SkinnedMesh", Width: 800, Height: 600,
		Device: d3d9.Config{MultiSample: d3d9.MULTISAMPLE_4_SAMPLES},
	})
	if err != nil {
		return err
	}
	defer win.Close()
	s, err := newSample(win.Device(), data)
	if err != nil {
		return err
	}
	font, err := d3dx.CreateFont(win.Device(), nil, 18)
	if err != nil {
		return err
	}
	return win.Run(func(in *window.Input) error {
		if in.Pressed(window.KeyEscape) {
			win.Quit()
		}
		for _, key := range in.Typed {
			m := method(key.Char - '1')
			if m >= 0 && m < methods {
				if err := s.updateSkinningMethod(m); err != nil {
					return err
				}
			}
		}
		s.onFrameMove(in.Elapsed.Seconds())
		if err := s.onFrameRender(); err != nil {
			return err
		}
		text := fmt.Sprintf("%s\nKeys 1 to %d choose the method", methodNames[s.method], methods)
		_, err := font.DrawText(nil, text, &d3d9.Rect{Left: 12, Top: 10}, d3dx.DT_NOCLIP, 0xffffffff)
		return err
	})
}
