package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/demos"
	"github.com/cascade9/cascade9/internal/demos/ui"
	"github.com/cascade9/cascade9/skin"
)

// model is a model's file on a turntable.
type model struct {
	file    scene.File
	profile caps.Profile
	loaded  *d3dx.Model // on any device, for its facts

	camera              ui.Orbit // relative to the preview's own
	choice              int      // of animation; it wraps round, with the rest pose last
	seconds             float64
	skeleton, wireframe bool
}

func newModel(file scene.File, profile string) (*model, error) {
	p, err := caps.ParseProfile(cmp.Or(profile, caps.Full.String()))
	camera := ui.Orbit{
		Distance:  1,
		Pitches:   ui.Range{Min: -1.85, Max: 1.25},
		Distances: ui.Range{Min: 0.02, Max: 10},
	}
	return &model{file: file, profile: p, camera: camera}, err
}

func (m *model) Update(in ui.Input) {
	m.seconds += in.Seconds
	m.camera.Update(in)
	in.Toggle('b', &m.skeleton)
	in.Toggle('w', &m.wireframe)
	steps := in.Count(ui.Right) - in.Count(ui.Left)
	if steps != 0 {
		m.choice += steps
		m.seconds = 0
	}
}

// clip returns the chosen one of a model's clips, or nil for the rest pose, and its place.
func (m *model) clip(of *d3dx.Model) (*skin.Clip, int) {
	clips := append(slices.Clip(of.Clips()), nil)
	i := (m.choice%len(clips) + len(clips)) % len(clips)
	return clips[i], i
}

func (m *model) Describe() demos.Description {
	about := demos.Description{Title: m.file.Name, Profile: m.profile}
	if m.loaded == nil {
		return about
	}
	facts := m.loaded.Facts()
	about.Caption = fmt.Sprintf("Triangles: %d. Materials: %d. Bones: %d. Skinning: %v.",
		facts.Triangles, facts.Materials, facts.Bones, facts.Skinning)
	clip, i := m.clip(m.loaded)
	if clip != nil {
		playing := fmt.Sprintf("animation %d of %d: %.40s, %.2f of %.2f s",
			i+1, len(m.loaded.Clips()), cmp.Or(clip.Name, "unnamed"), clip.Loop(m.seconds), clip.Duration)
		about.Keys = []ui.Binding{{Key: "← →", Does: playing}}
	} else if i > 0 {
		about.Keys = []ui.Binding{{Key: "← →", Does: "rest pose"}}
	}
	about.Keys = append([]ui.Binding{{Key: "B", Does: "skeleton"}, {Key: "W", Does: "wireframe"}}, about.Keys...)
	return about
}

func (m *model) notices() []string { return m.loaded.Warnings() }

type modelScene struct {
	*model
	dev      *d3d9.Device
	own      *d3dx.Model
	previews map[*skin.Clip]d3dx.Preview // as first framed
	pose     *skin.Pose
	joints   []mgl32.Mat4
}

func (m *model) Load(dev *d3d9.Device) (demos.Scene, error) {
	own, err := d3dx.LoadModel(dev, m.file.Folder, m.file.Name, nil)
	if err != nil {
		return nil, err
	}
	m.loaded = own
	return &modelScene{
		model:    m,
		dev:      dev,
		own:      own,
		previews: map[*skin.Clip]d3dx.Preview{},
		pose:     own.Skeleton().NewPose(),
	}, nil
}

func (s *modelScene) Draw(*ui.Canvas) error {
	clip, _ := s.clip(s.own)
	if _, framed := s.previews[clip]; !framed {
		p, err := d3dx.NewPreview(s.own, clip)
		if err != nil {
			return err
		}
		s.previews[clip] = *p
	}
	p := s.previews[clip]
	const firstZoom = 0.88 // a little smaller than the window, to leave room for the text
	p.Yaw += s.camera.Yaw
	p.Pitch += s.camera.Pitch
	p.Zoom = firstZoom / s.camera.Distance
	var err error
	if s.wireframe { // lines in a model's own colours would be lost in the background
		p.Background = backdrop
		p.Options = d3dx.DrawOptions{DeviceMaterial: true, DeviceTexture: true}
		glow := d3d9.Material{
			Diffuse:  d3d9.ColorValue{R: 0.4, G: 0.4, B: 0.4, A: 1},
			Emissive: d3d9.ColorValue{R: 0.4, G: 0.44, B: 0.5},
		}
		err = errors.Join(s.dev.SetRenderState(d3d9.RS_FILLMODE, d3d9.FILL_WIREFRAME), s.dev.SetMaterial(glow))
	}
	err = errors.Join(err, p.Draw(s.seconds))
	if err != nil || !s.skeleton {
		return err
	}
	s.pose.Sample(clip, clip.Loop(s.seconds))
	return s.drawSkeleton()
}

// drawSkeleton draws the frames over the model, with the camera that the preview left.
func (s *modelScene) drawSkeleton() error {
	type vertex struct {
		position mgl32.Vec3
		color    d3d9.Color
	}
	s.joints = s.pose.Matrices(s.joints, mgl32.Ident4())
	var lines, points []vertex
	for i, bone := range s.own.Skeleton().Bones() {
		at := s.joints[i].Col(3).Vec3()
		points = append(points, vertex{at, ui.Accent})
		if bone.Parent != skin.NoParent {
			lines = append(lines, vertex{s.joints[bone.Parent].Col(3).Vec3(), 0xff40e0ff}, vertex{at, ui.Bright})
		}
	}
	const fvf = d3d9.FVF_XYZ | d3d9.FVF_DIFFUSE
	dev, config := s.dev, s.dev.Config()
	return errors.Join(
		dev.SetRenderState(d3d9.RS_FILLMODE, d3d9.FILL_SOLID),
		dev.SetRenderStateBool(d3d9.RS_ZENABLE, false),
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		dev.SetRenderStateFloat(d3d9.RS_POINTSIZE, 4*ui.Scale(config.Width, config.Height)),
		dev.SetFVF(fvf),
		dev.DrawPrimitiveUP(d3d9.PT_LINELIST, len(lines)/2, d3d9.Bytes(lines), fvf.Size()),
		dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, len(points), d3d9.Bytes(points), fvf.Size()),
	)
}
