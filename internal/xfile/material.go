package xfile

import (
	"math"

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
		if m.Texture == "" { // later ones are bump maps and the like
			m.Texture = name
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
		name = p.string()
	}
	p.textures.add(head.reference, name)
	return name
}

// materialList reads a MeshMaterialList. Faces past the end of its indices repeat the last one.
func (p *parser) materialList(m *meshReader) {
	declared := p.count("materials", 1)
	m.faceMaterials = make([]uint32, p.count("face indices", 1))
	if len(m.faceMaterials) > max(1, m.faces.len()) {
		p.fail("there are %d face indices for %d faces", len(m.faceMaterials), m.faces.len())
	}
	spare := 0 // a default material after the declared ones
	for i := range m.faceMaterials {
		index := p.dword()
		if index == noMaterial || declared == 0 {
			index, spare = uint32(declared), 1
		} else if int64(index) >= int64(declared) {
			p.fail("material index %d is out of range: there are %d", index, declared)
		}
		m.faceMaterials[i] = index
	}

	materials, fallback := make([]*Material, declared+spare), defaultMaterial()
	for i := range materials {
		materials[i] = fallback
	}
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
