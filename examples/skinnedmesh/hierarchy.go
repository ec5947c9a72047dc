package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
)

// frame is the sample's D3DXFRAME_DERIVED.
type frame struct {
	transformationMatrix         mgl32.Mat4
	combinedTransformationMatrix mgl32.Mat4
	meshContainers               []*meshContainer
	children                     []*frame
}

// meshContainer is the sample's D3DXMESHCONTAINER_DERIVED. The embedded Mesh stays as it was loaded.
type meshContainer struct {
	*d3dx.MeshContainer
	bones          []modeldata.Bone // with their names and offset matrices
	boneMatrixPtrs []*mgl32.Mat4

	blended *d3dx.BlendedMesh // what the device skins
	posed   *d3dx.Mesh        // or what software skinning writes
}

// boneMatrix takes a vertex from the mesh at rest to the world, as one bone would move it.
func (c *meshContainer) boneMatrix(bone int) mgl32.Mat4 {
	return d3dx.Multiply(c.bones[bone].Offset, *c.boneMatrixPtrs[bone])
}

// createFrames does the work of an ID3DXAllocateHierarchy. It meets the frames in the order of the skeleton's bones.
func (s *sample) createFrames(data []*modeldata.Frame) ([]*frame, error) {
	var frames []*frame
	for _, from := range data {
		f := &frame{transformationMatrix: from.Matrix()}
		s.frames = append(s.frames, f)
		for _, mesh := range from.Meshes {
			if mesh.Corners() < 3 { // a D3DX mesh cannot hold the lines and points of a glTF file
				continue
			}
			c, err := s.createMeshContainer(mesh)
			if err != nil {
				return nil, err
			}
			f.meshContainers = append(f.meshContainers, c)
		}
		children, err := s.createFrames(from.Children)
		if err != nil {
			return nil, err
		}
		f.children = children
		frames = append(frames, f)
	}
	return frames, nil
}

func (s *sample) createMeshContainer(data *modeldata.Mesh) (*meshContainer, error) {
	loaded, err := d3dx.CreateMeshContainer(s.dev, data)
	if err != nil {
		return nil, err
	}
	c := &meshContainer{MeshContainer: loaded}
	if c.SkinInfo != nil {
		c.bones = c.SkinInfo.Bones()
	}
	for _, material := range c.Materials {
		err = errors.Join(err, s.textures.Load(s.dev, material))
	}
	return c, err
}

// setupBoneMatrixPointers ties each bone to its frame. A bone that names none stays with its mesh.
func (s *sample) setupBoneMatrixPointers(skeleton *skin.Skeleton) {
	for _, owner := range s.frames {
		for _, c := range owner.meshContainers {
			for _, bone := range c.bones {
				f := owner
				if i, ok := skeleton.Find(bone.Name); ok && bone.Name != "" {
					f = s.frames[i]
				}
				c.boneMatrixPtrs = append(c.boneMatrixPtrs, &f.combinedTransformationMatrix)
			}
		}
	}
}

func updateFrameMatrices(f *frame, parent mgl32.Mat4) {
	f.combinedTransformationMatrix = d3dx.Multiply(f.transformationMatrix, parent)
	for _, child := range f.children {
		updateFrameMatrices(child, f.combinedTransformationMatrix)
	}
}

func (s *sample) drawFrame(f *frame) error {
	var err error
	for _, c := range f.meshContainers {
		err = errors.Join(err, s.drawMeshContainer(c, f))
	}
	for _, child := range f.children {
		err = errors.Join(err, s.drawFrame(child))
	}
	return err
}
