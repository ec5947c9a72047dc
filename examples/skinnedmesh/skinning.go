package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// generateSkinnedMesh makes the mesh that the present method draws.
func (s *sample) generateSkinnedMesh(c *meshContainer) error {
	if c.SkinInfo == nil {
		return nil
	}
	if c.blended != nil {
		c.blended.Mesh.Release()
	}
	if c.posed != nil {
		c.posed.Release()
	}
	c.blended, c.posed = nil, nil

	var err error
	switch s.method {
	case nonIndexed:
		c.blended, err = c.SkinInfo.ConvertToBlendedMesh(c.Mesh)
	case indexed:
		paletteSize := s.dev.GetDeviceCaps().MaxVertexBlendMatrixIndex + 1
		c.blended, err = c.SkinInfo.ConvertToIndexedBlendedMesh(c.Mesh, paletteSize)
	case indexedVS, indexedHLSLVS:
		c.blended, err = c.SkinInfo.ConvertToIndexedBlendedMesh(c.Mesh, shaderPaletteSize)
	case software:
		c.posed, err = c.Mesh.CloneMeshFVF(c.Mesh.FVF())
	}
	return err
}

func (s *sample) drawMeshContainer(c *meshContainer, f *frame) error {
	if c.SkinInfo == nil {
		return s.drawRigid(c.Mesh, c.Materials, f.combinedTransformationMatrix)
	}
	if s.method == software {
		return s.drawSoftware(c)
	}
	var err error
	for subset, combination := range c.blended.Combinations {
		var palette []mgl32.Mat4
		for _, bone := range combination.BoneIDs {
			palette = append(palette, c.boneMatrix(bone))
		}
		material, weights := c.Materials[combination.AttribID], c.blended.MaxInfluences-1
		err = errors.Join(err,
			s.setPalette(palette, weights, material),
			s.setMaterial(material),
			c.blended.Mesh.DrawSubset(subset),
		)
	}
	return errors.Join(err,
		s.dev.SetVertexShader(nil),
		s.dev.SetRenderState(d3d9.RS_VERTEXBLEND, d3d9.VBF_DISABLE),
		s.dev.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, false),
	)
}

// setPalette gives the device the matrices of one draw, whose vertices each hold some number of weights.
func (s *sample) setPalette(palette []mgl32.Mat4, weights int, material *d3dx.Material) error {
	switch s.method {
	case nonIndexed:
		return s.setWorldMatrices(palette, len(palette)-1)
	case indexed:
		return errors.Join(
			s.dev.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, true),
			s.setWorldMatrices(palette, weights),
		)
	case indexedVS:
		return s.shaders.setByRegister(s.dev, s.constantsFor(palette, weights, material))
	}
	return s.shaders.setByName(s.dev, s.constantsFor(palette, weights, material))
}

func (s *sample) setWorldMatrices(palette []mgl32.Mat4, weights int) error {
	blend := d3d9.VertexBlendFlags(weights)
	if weights == 0 {
		blend = d3d9.VBF_0WEIGHTS
	}
	err := s.dev.SetRenderState(d3d9.RS_VERTEXBLEND, blend)
	for i, matrix := range palette {
		err = errors.Join(err, s.dev.SetTransform(d3d9.TS_WORLDMATRIX(i), matrix))
	}
	return err
}

func (s *sample) drawSoftware(c *meshContainer) error {
	matrices := make([]mgl32.Mat4, len(c.bones))
	for bone := range matrices {
		matrices[bone] = c.boneMatrix(bone)
	}
	if err := c.SkinInfo.UpdateSkinnedMesh(matrices, c.Mesh, c.posed); err != nil {
		return err
	}
	return s.drawRigid(c.posed, c.Materials, mgl32.Ident4())
}

func (s *sample) drawRigid(mesh *d3dx.Mesh, materials []*d3dx.Material, world mgl32.Mat4) error {
	err := s.dev.SetTransform(d3d9.TS_WORLD, world)
	for _, r := range mesh.AttributeTable() {
		err = errors.Join(err, s.setMaterial(materials[r.AttribID]), mesh.DrawSubset(r.AttribID))
	}
	return err
}

func (s *sample) setMaterial(material *d3dx.Material) error {
	return errors.Join(s.dev.SetMaterial(material.Material), s.dev.SetTexture(0, material.Texture))
}
