//go:build cgo

package main

import (
	"image"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const (
	objectsWidth, objectsHeight = 600, 300
	objectColumns, objectRows   = 100, 50
	objectsToAMesh              = 25
)

type object struct {
	world         mgl32.Mat4
	material      d3d9.Material
	mesh, texture int
}

// objects measures the cost of changing constants: lit meshes of 12 to 24 triangles, each with
// its own matrix, material and texture.
type objects struct {
	list     []object
	meshes   []mesh[d3dx.ShapeVertex]
	pictures []*image.NRGBA
}

func newObjects(count, textures int) objects {
	o := objects{list: make([]object, count), pictures: patterns(textures, 32)}
	for sides := 3; sides <= 6; sides++ {
		o.meshes = append(o.meshes, sheet(sides+1, 3, func(u, v float32) d3dx.ShapeVertex {
			latitude := 0.05 + 0.4*v
			normal := mgl32.Vec3{sin(latitude) * cos(u), cos(latitude), sin(latitude) * sin(u)}
			return d3dx.ShapeVertex{Position: normal.Mul(0.5), Normal: normal, TexCoord: mgl32.Vec2{u, v}}
		}))
	}
	random := rand.New(rand.NewPCG(2, 2))
	for i := range o.list {
		place := mgl32.Translate3D(float32(i%objectColumns)+0.5, float32(i/objectColumns%objectRows)+0.5, 0)
		turn := d3dx.RotationYawPitchRoll(6*random.Float32(), 6*random.Float32(), 0)
		o.list[i] = object{
			world:    place.Mul4(turn),
			material: matte(hue(i)),
			mesh:     i / objectsToAMesh % len(o.meshes),
			texture:  random.IntN(textures),
		}
	}
	return o
}

func (o objects) scene() scene {
	return scene{width: objectsWidth, height: objectsHeight, build: o.build, byHand: o.byHand}
}

func (o objects) build(st *stage) func() {
	textures := st.textures(o.pictures, 1)
	var meshes []buffers
	for _, m := range o.meshes {
		meshes = append(meshes, m.upload(st))
	}
	st.filter(0, d3d9.TEXF_NONE)
	st.light()
	st.camera(facing(objectColumns, objectRows))
	st.SetFVF(d3dx.ShapeFVF)
	return func() {
		for i := range o.list {
			it := &o.list[i]
			if i%objectsToAMesh == 0 {
				st.bindMesh(&meshes[it.mesh])
			}
			st.SetTransform(d3d9.TS_WORLD, it.world)
			st.SetMaterial(it.material)
			st.SetTexture(0, textures[it.texture])
			st.drawMesh(&meshes[it.mesh])
		}
	}
}
