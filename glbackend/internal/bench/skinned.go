//go:build cgo

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/skin"
)

const (
	bones     = 60
	crowdSide = 10 // figures in a row, and rows in view
)

// column is a figure of 2,000 vertices, one unit high, each held by four bones.
func column() mesh[skin.Vertex] {
	return sheet(40, 50, func(u, v float32) skin.Vertex {
		normal := mgl32.Vec3{cos(u), 0, sin(u)}
		along := v * (bones - skin.MaxInfluences)
		first := uint8(along)
		past := along - float32(first)
		return skin.Vertex{
			Position: normal.Mul(0.15 + 0.1*wave(2*v)).Add(mgl32.Vec3{0, 0.45 - 0.9*v, 0}),
			Weights:  [3]float32{(1 - past) / 3, 1. / 3, 1. / 3},
			Indices:  skin.Pack(first, first+1, first+2, first+3),
			Normal:   normal,
		}
	})
}

// pose bends the n'th figure of a crowd. Its bones move it sideways, so it covers about
// the same number of pixels bent or straight.
func pose(n int) (matrices [bones]mgl32.Mat4) {
	for bone := range matrices {
		sway := sin(float32(bone)/bones + float32(n)/7)
		place := mgl32.Translate3D(float32(n%crowdSide)+0.5+0.15*sway, float32(n/crowdSide)+0.5, 0)
		matrices[bone] = place.Mul4(mgl32.HomogRotate3DY(sway / 2))
	}
	return matrices
}

// crowd measures indexed vertex blending. With VBF_DISABLE it makes the same calls, and each
// figure follows its first bone.
func crowd(figures int, blend d3d9.VertexBlendFlags) scene {
	const fvf = d3d9.FVF_XYZB4 | d3d9.FVF_LASTBETA_UBYTE4 | d3d9.FVF_NORMAL
	return scene{width: 512, height: 512, build: func(st *stage) func() {
		body := column().upload(st)
		poses := make([][bones]mgl32.Mat4, figures)
		materials := make([]d3d9.Material, figures)
		for n := range poses {
			poses[n] = pose(n)
			materials[n] = matte(hue(n))
		}
		st.light()
		st.camera(facing(crowdSide, crowdSide))
		st.SetRenderState(d3d9.RS_VERTEXBLEND, blend)
		st.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, blend != d3d9.VBF_DISABLE)
		st.SetFVF(fvf)
		st.bindMesh(&body)
		return func() {
			for n := range poses {
				for bone := range bones {
					st.SetTransform(d3d9.TS_WORLDMATRIX(bone), poses[n][bone])
				}
				st.SetMaterial(materials[n])
				st.drawMesh(&body)
			}
		}
	}}
}
