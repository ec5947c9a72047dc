package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// readNodes makes a frame of every node, and returns the roots. Only those of the scene get meshes and lights; the
// others may still be joints.
func (r *reader) readNodes() ([]*modeldata.Frame, error) {
	if len(r.Nodes) > source.MaxFrames {
		return nil, fmt.Errorf("%d nodes are over the limit of %d", len(r.Nodes), source.MaxFrames)
	}
	roots, err := r.findRoots()
	if err != nil {
		return nil, err
	}
	scene, err := r.sceneNodes(roots)
	if err != nil {
		return nil, err
	}
	shown := r.descendants(scene)
	r.makeFrames(shown)
	for index := range r.Nodes {
		if err := readTransform(&r.Nodes[index], r.frames[index]); err != nil {
			return nil, fmt.Errorf("node %d: %w", index, err)
		}
	}
	for _, index := range shown {
		if err := r.readContents(&r.Nodes[index], r.frames[index]); err != nil {
			return nil, fmt.Errorf("node %d: %w", index, err)
		}
	}
	return r.framesOf(roots), nil
}

// findRoots checks that the nodes make trees.
func (r *reader) findRoots() ([]integer, error) {
	isChild := make([]bool, len(r.Nodes))
	for parent := range r.Nodes {
		for _, child := range r.Nodes[parent].Children {
			if _, err := element("node", r.Nodes, child); err != nil {
				return nil, fmt.Errorf("node %d: %w", parent, err)
			}
			if isChild[child] {
				return nil, fmt.Errorf("node %d has more than one parent", child)
			}
			isChild[child] = true
		}
	}
	var roots []integer
	for index := range r.Nodes {
		if !isChild[index] {
			roots = append(roots, integer(index))
		}
	}
	if len(r.descendants(roots)) < len(r.Nodes) {
		return nil, errors.New("the nodes' children make a cycle")
	}
	return roots, nil
}

// sceneNodes returns those of the default scene, or else of the first, or else all the roots.
func (r *reader) sceneNodes(roots []integer) ([]integer, error) {
	if len(r.Scenes) == 0 {
		return roots, nil
	}
	index := orDefault(r.Scene, 0)
	scene, err := element("scene", r.Scenes, index)
	if err != nil {
		return nil, err
	}
	for _, root := range scene.Nodes {
		if _, err := element("node", r.Nodes, root); err != nil {
			return nil, fmt.Errorf("scene %d: %w", index, err)
		}
	}
	if len(r.Scenes) > 1 {
		r.source.Warn("the file has %d scenes, and only scene %d is shown", len(r.Scenes), index)
	}
	return scene.Nodes, nil
}

// descendants lists some nodes and all below them, each once and before its children.
func (r *reader) descendants(tops []integer) []integer {
	var list []integer
	seen := make([]bool, len(r.Nodes))
	var visit func([]integer)
	visit = func(nodes []integer) {
		for _, index := range nodes {
			if !seen[index] {
				seen[index] = true
				list = append(list, index)
				visit(r.Nodes[index].Children)
			}
		}
	}
	visit(tops)
	return list
}

// makeFrames gives each node a name of its own, since bones go by name. A joint keeps one that it shares with a mesh,
// because the clips of another file will look for it by that.
func (r *reader) makeFrames(shown []integer) {
	isJoint := map[integer]bool{}
	for _, skin := range r.Skins {
		for _, joint := range skin.Joints {
			isJoint[joint] = true
		}
	}
	joints := slices.DeleteFunc(slices.Clone(shown), func(index integer) bool { return !isJoint[index] })
	names := make([]string, len(r.Nodes))
	for index := range r.Nodes {
		names[index] = r.Nodes[index].Name
	}
	for _, name := range uniqueNames(names, slices.Concat(joints, shown)) {
		r.frames = append(r.frames, &modeldata.Frame{Name: name})
	}
	for index, frame := range r.frames {
		frame.Children = r.framesOf(r.Nodes[index].Children)
	}
}

// uniqueNames adds its number to each name that is empty or repeated. Of those who share one, the first of the favoured
// keeps it, or else the first of all.
func uniqueNames(names []string, favoured []integer) []string {
	owner := map[string]int{}
	for index, name := range slices.Backward(names) {
		owner[name] = index
	}
	for _, index := range slices.Backward(favoured) {
		owner[names[index]] = int(index)
	}
	unique := make([]string, len(names))
	for index, name := range names {
		for name == "" || owner[name] != index {
			name = fmt.Sprintf("%s#%d", name, index)
			if _, taken := owner[name]; !taken {
				owner[name] = index
			}
		}
		unique[index] = name
	}
	return unique
}

func (r *reader) framesOf(nodes []integer) []*modeldata.Frame {
	var frames []*modeldata.Frame
	for _, index := range nodes {
		frames = append(frames, r.frames[index])
	}
	return frames
}

// checkLength passes a property that is left out.
func checkLength(property string, numbers []float32, length int) error {
	if len(numbers) != 0 && len(numbers) != length {
		return fmt.Errorf("its %s has %d numbers, not %d", property, len(numbers), length)
	}
	return nil
}

func readTransform(n *node, frame *modeldata.Frame) error {
	err := cmp.Or(
		checkLength("matrix", n.Matrix, 16),
		checkLength("translation", n.Translation, 3),
		checkLength("rotation", n.Rotation, 4),
		checkLength("scale", n.Scale, 3),
	)
	if err != nil {
		return err
	}
	frame.Transform = skin.Identity()
	if len(n.Matrix) > 0 {
		frame.Transform = skin.Decompose(mirroredMatrix(n.Matrix))
	}
	if len(n.Translation) > 0 {
		frame.Transform.Translation = mirroredVector(n.Translation)
	}
	if len(n.Rotation) > 0 {
		frame.Transform.Rotation = mirroredRotation(n.Rotation).Normalize()
	}
	if len(n.Scale) > 0 {
		frame.Transform.Scale = plainVector(n.Scale)
	}
	return nil
}

func (r *reader) readContents(n *node, frame *modeldata.Frame) error {
	if n.Extensions.Light != nil {
		from, err := element("light", r.Extensions.Lights.Lights, n.Extensions.Light.Light)
		if err != nil {
			return err
		}
		frame.Light, err = convertLight(from)
		if err != nil {
			return err
		}
	}
	if n.Mesh == nil {
		return nil
	}
	meshes, err := r.mesh(*n.Mesh, n.Skin)
	if err != nil {
		return err
	}
	targets := 0
	for _, mesh := range meshes {
		r.placements++
		r.faces += int64(mesh.NumFaces())
		targets = max(targets, len(mesh.Morphs))
	}
	if r.placements > maxPlacements || r.faces > source.MaxFaces {
		return fmt.Errorf("the nodes show more than the limit of %d primitives or %d faces",
			maxPlacements, source.MaxFaces)
	}
	if err := r.spend(targets, 1); err != nil {
		return err
	}
	frame.Meshes = slices.Clone(meshes)
	if targets > 0 {
		frame.Morphs = make([]float32, targets)
		copy(frame.Morphs, r.Meshes[*n.Mesh].Weights)
		copy(frame.Morphs, n.Weights)
	}
	return nil
}

// convertLight keeps the file's units. A light shines along glTF's -z, which is +z here.
func convertLight(from *light) (*d3d9.Light, error) {
	const endless = 1e19 // about the longest range that Direct3D allows
	rgb := orDefault(from.Color, [3]float32{1, 1, 1})
	color := displayColor(mgl32.Vec3(rgb).Vec4(1))
	intensity := max(0, orDefault(from.Intensity, 1))
	color.R *= intensity
	color.G *= intensity
	color.B *= intensity
	l := &d3d9.Light{Diffuse: color, Specular: color, Direction: mgl32.Vec3{0, 0, 1}, Range: endless, Attenuation2: 1}
	if from.Range > 0 {
		l.Range = min(from.Range, endless)
	}
	switch from.Type {
	case "directional":
		l.Type = d3d9.LIGHT_DIRECTIONAL
	case "point":
		l.Type = d3d9.LIGHT_POINT
	case "spot":
		const widest = 3.14159 // just under π, as Direct3D asks
		l.Type = d3d9.LIGHT_SPOT
		l.Phi = mgl32.Clamp(2*orDefault(from.Spot.OuterConeAngle, math.Pi/4), 0, widest)
		l.Theta = mgl32.Clamp(2*from.Spot.InnerConeAngle, 0, l.Phi)
		l.Falloff = 2
	default:
		return nil, fmt.Errorf("its light has the type %.20q, which is not directional, point or spot", from.Type)
	}
	return l, nil
}
