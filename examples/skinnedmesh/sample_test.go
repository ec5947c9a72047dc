package main

import (
	"errors"
	"image"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/d3d9/ref"
)

// picture draws a model some way into its clip, once the sample is ready.
func picture(t *testing.T, r d3d9.Renderer, data *modeldata.Model, draw func(*sample) error) *image.NRGBA {
	t.Helper()
	config := d3d9.Config{Width: 320, Height: 240, OnWarning: func(w d3d9.Warning) { t.Error(w) }}
	return d3d9test.Render(t, r, config, func(dev *d3d9.Device) error {
		s, err := newSample(dev, data)
		if err != nil {
			return err
		}
		s.onFrameMove(1.3)
		return draw(s)
	})
}

// asAModel is the picture that d3dx.Model gives under the sample's camera and light.
func asAModel(t *testing.T, data *modeldata.Model) *image.NRGBA {
	return picture(t, ref.Renderer(), data, func(s *sample) error {
		model, err := d3dx.CreateModel(s.dev, data, nil)
		if err != nil {
			return err
		}
		pose := model.Skeleton().NewPose()
		pose.Sample(data.Clips[0], s.controller.Time())
		s.roots = nil
		return errors.Join(s.onFrameRender(), s.dev.SetTransform(d3d9.TS_WORLD, s.world), model.Draw(pose, nil))
	})
}

// stiffAnemone has one bone to a vertex, and so no weights, and an arm that no bone moves.
func stiffAnemone() *modeldata.Model {
	data := anemone()
	mesh, taken := data.Frames[0].Meshes[0], map[uint32]bool{}
	mesh.Bones = mesh.Bones[bonesPerArm:]
	for i, bone := range mesh.Bones {
		kept := modeldata.Bone{Name: bone.Name, Offset: bone.Offset}
		for _, vertex := range bone.Vertices {
			if !taken[vertex] {
				kept.Vertices, kept.Weights = append(kept.Vertices, vertex), append(kept.Weights, 1)
			}
			taken[vertex] = true
		}
		mesh.Bones[i] = kept
	}
	return data
}

func checkMethods(t *testing.T, r d3d9.Renderer, limits d3d9test.Limits) {
	for name, data := range map[string]*modeldata.Model{"smooth": anemone(), "stiff": stiffAnemone()} {
		want := asAModel(t, data)
		empty := picture(t, r, data, func(s *sample) error { return s.dev.Clear(nil, d3d9.CLEAR_TARGET, background, 1, 0) })
		if d3d9test.Compare(want, empty, d3d9test.Limits{Fraction: 0.05}) == nil {
			t.Fatalf("the %s model covers less than a twentieth of the picture", name)
		}
		for m := range methods {
			got := picture(t, r, data, func(s *sample) error {
				return errors.Join(s.updateSkinningMethod(m), s.onFrameRender())
			})
			if err := d3d9test.Compare(want, got, limits); err != nil {
				t.Errorf("%s, %s: %v", name, methodNames[m], err)
			}
		}
	}
}

func TestLinesAreLeftOut(t *testing.T) {
	data := anemone()
	lines := &modeldata.Mesh{Primitive: d3d9.PT_LINELIST, Positions: data.Frames[0].Meshes[0].Positions, Indices: []uint32{0, 1}}
	data.Frames[0].Meshes = append(data.Frames[0].Meshes, lines)
	want := picture(t, ref.Renderer(), anemone(), (*sample).onFrameRender)
	got := picture(t, ref.Renderer(), data, (*sample).onFrameRender)
	if err := d3d9test.Compare(want, got, d3d9test.Limits{}); err != nil {
		t.Error(err)
	}
}

func TestEveryMethodDrawsWhatAModelDoes(t *testing.T) {
	checkMethods(t, ref.Renderer(), d3d9test.Limits{Tolerance: 1, Fraction: 0.0002})
}
