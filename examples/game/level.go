package main

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

type levelVertex struct {
	Position     mgl32.Vec3
	Stone, Light mgl32.Vec2
}

const levelFVF = d3d9.FVF_XYZ | d3d9.FVF_TEX2

type level struct {
	dev             *d3d9.Device
	mesh            *d3dx.Mesh
	stone, lightMap *d3d9.Texture
}

func newLevel(dev *d3d9.Device) (*level, error) {
	l := &level{dev: dev}
	var errs [3]error
	l.mesh, errs[0] = d3dx.CreateMesh(dev, buildLevel())
	l.stone, errs[1] = d3dx.CreateTextureFromImage(dev, paintStone(), &d3dx.TextureOptions{MipLevels: d3dx.FullMipChain})
	l.lightMap, errs[2] = d3dx.CreateTextureFromImage(dev, bakeLight(), nil)
	return l, errors.Join(errs[:]...)
}

// buildLevel makes a square for each floor, and five for each block of wall.
func buildLevel() d3dx.MeshData {
	var vertices []levelVertex
	var indices []uint32
	// A square takes the light of the floor a little way in front of it.
	square := func(middle, right, up mgl32.Vec3) {
		first, front := uint32(len(vertices)), up.Cross(right)
		indices = append(indices, first, first+1, first+2, first, first+2, first+3)
		for _, uv := range []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			p := middle.Add(right.Mul(uv[0] - 0.5)).Add(up.Mul(0.5 - uv[1]))
			vertices = append(vertices, levelVertex{p, uv, mapCoords(p.Add(front.Mul(0.3)))})
		}
	}
	x, y, z := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	for row := range rows {
		for column := range columns {
			cell := image.Pt(column, row)
			floor := center(cell)
			if !solid(cell) {
				square(floor, x, z)
				continue
			}
			square(floor.Add(y), x, z)
			for _, right := range []mgl32.Vec3{x, z, x.Mul(-1), z.Mul(-1)} {
				square(floor.Add(y.Add(y.Cross(right)).Mul(0.5)), right, y)
			}
		}
	}
	return d3dx.MeshData{FVF: levelFVF, Vertices: d3d9.Bytes(vertices), Indices: indices}
}

func (l *level) draw() error {
	err := errors.Join(
		l.dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		l.dev.SetTexture(0, l.stone),
		l.dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR),
		l.dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR),
		l.dev.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_LINEAR),
	)
	if err != nil {
		return err
	}
	_, err = d3dx.DrawLightMapped(l.dev, []d3dx.LightMap{{Texture: l.lightMap, Coords: 1, Overbright: true}}, l.mesh.Draw)
	return err
}

// lightUp turns the lamps on for whatever has no light map.
func (l *level) lightUp() error {
	err := l.dev.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(105, 108, 135))
	for i, lamp := range lamps {
		err = errors.Join(err, l.dev.SetLight(i, lamp), l.dev.LightEnable(i, true))
	}
	return err
}
