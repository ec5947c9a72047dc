package agree

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
)

// A pixel spans 8 texels across and 1 down, and level n has grey 0x30·n. Plain filtering reads
// level 3. OpenGL does not define the anisotropic filter, but with 16 probes it needs only level 0.
const anisotropic = `Target(4, 4);
SetFVF(D3DFVF_XYZRHW | D3DFVF_TEX1);
cover = {0,0,0,1, 0,0,  8,0,0,1, 4,0,  0,8,0,1, 0,.5};
SetTexture(0, Texture(16, 16, D3DFMT_L8, {0}, {0x30}, {0x60}, {0x90}, {0xc0}));
SetSamplerState(0, D3DSAMP_MINFILTER, D3DTEXF_ANISOTROPIC); SetSamplerState(0, D3DSAMP_MIPFILTER, D3DTEXF_POINT);
DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, cover); ExpectRGB(1, 1, 0x909090, 1);
SetSamplerState(0, D3DSAMP_MAXANISOTROPY, 16); SetSamplerState(0, D3DSAMP_ADDRESSV, D3DTADDRESS_%s);
DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, cover); ExpectRGB(1, 1, 0x000000, %d);`

func TestAnisotropicFilterKeepsDetail(t *testing.T) {
	b := bench{}
	defer b.close()
	// MIRRORONCE may fall back to plain filtering, since the two together crash some drivers.
	for mode, most := range map[string]int{"WRAP": 0x30, "MIRROR": 0x30, "CLAMP": 0x30, "BORDER": 0x30, "MIRRORONCE": 0x90} {
		trial, err := b.newTrial([]string{fmt.Sprintf(anisotropic, mode, most)}, 0)
		if err == nil {
			_, err = trial.draw(&openGL)
		}
		if err != nil {
			t.Errorf("%s: %v", mode, err)
		}
	}
}

// TestScripts plays the project's own scripts, whose expected pixels come from formulas.
func TestScripts(t *testing.T) {
	const root = "../../../testdata/"
	var paths []string
	for _, topic := range strings.Fields("api cascade fog format lighting lightmap output raster sampler skinning texcoord") {
		found, err := filepath.Glob(root + topic + "/*.d3d")
		if len(found) == 0 {
			t.Fatalf("no scripts in %s%s (%v)", root, topic, err)
		}
		paths = append(paths, found...)
	}
	for name, r := range map[string]*d3d9.Renderer{"reference": &reference, "gl": &openGL, "gl-3.3": &plain} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := bench{}
			defer b.close()
			dev, err := b.device(r)
			if err != nil {
				t.Fatal(err)
			}
			for _, path := range paths {
				s, err := script.Load(path)
				if err == nil {
					err = dev.Reset(s.Config())
				}
				if err != nil {
					t.Error(err)
				} else if result := s.Play(dev); result.Err() != nil || result.Checks == 0 {
					t.Errorf("%s made %d checks:\n%v", path, result.Checks, result.Err())
				}
			}
		})
	}
}
