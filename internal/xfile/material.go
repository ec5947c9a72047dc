package xfile

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// noMaterial is the index that some exporters give a face without one.
const noMaterial = math.MaxUint32

func defaultMaterial() *Material {
	return &Material{Diffuse: mgl32.Vec4{1, 1, 1, 1}}
}

func (p *parser) material(head object) *Material {
	m := &Material{Name: head.name}
	p.materials.add(head.reference, m)
	p.floats(m.Diffuse[:])
	m.Power = p.float()
	p.floats(m.Specular[:])
	p.floats(m.Emissive[:])
	useTexture := func(name string) {
		if m.Texture == "" {
			m.Texture = name
		} else if name != "" && name != m.Texture { // a bump map or the like
			p.warn("material %.80q has a second texture, %.80q, which is left out", m.Name, name)
		}
	}
	p.children(func(o object) bool {
		switch o.kind() {
		case "texturefilename":
			useTexture(p.textureFilename(o))
		case kindReference:
			resolve(p, &p.textures, "texture", o.reference, useTexture)
		default:
			return false
		}
		return true
	})
	return m
}

func (p *parser) textureFilename(head object) (name string) {
	if p.peek(false) != tokenClose {
		name = string(p.text())
	}
	p.textures.add(head.reference, name)
	return name
}

// materialList reads a MeshMaterialList. Faces past the end of its indices repeat the last one.
func (p *parser) materialList(m *meshReader) {
	declared := p.count("materials", 1)
	spare := p.faceMaterials(m, declared)
	materials := slices.Repeat([]*Material{defaultMaterial()}, declared+spare)
	found := 0
	p.children(func(o object) bool {
		kind, slot := o.kind(), found
		if kind != "material" && kind != kindReference {
			return false
		}
		found++
		use := func(material *Material) {
			if slot < declared {
				materials[slot] = material
			}
		}
		if kind == kindReference {
			resolve(p, &p.materials, "material", o.reference, use)
		} else {
			use(p.material(o))
		}
		return true
	})
	if found < declared {
		p.warn("mesh %.80q lists %d of its %d materials; the rest are white", m.Name, found, declared)
	}
	m.Materials = materials
}

// faceMaterials reads the material of each face. It returns 1 if some need a default one after those declared, else 0.
func (p *parser) faceMaterials(m *meshReader, declared int) (spare int) {
	m.faceMaterials = make([]uint32, p.count("face indices", 1))
	if len(m.faceMaterials) > max(1, m.faces.len()) {
		p.warn("mesh %.80q gives materials to %d faces, and has %d", m.Name, len(m.faceMaterials), m.faces.len())
	}
	stray := false
	for i := range m.faceMaterials {
		index := p.dword()
		if int64(index) >= int64(declared) {
			stray = stray || index != noMaterial && declared > 0
			index = uint32(declared)
			spare = 1
		}
		m.faceMaterials[i] = index
	}
	if stray {
		p.warn("mesh %.80q names materials beyond its %d; their faces are white", m.Name, declared)
	}
	p.skipSurplus(m, "faces' materials")
	return spare
}
