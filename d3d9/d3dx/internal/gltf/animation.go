package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
)

var interpolations = map[string]skin.Interpolation{
	"":            skin.Linear,
	"LINEAR":      skin.Linear,
	"STEP":        skin.Step,
	"CUBICSPLINE": skin.CubicSpline,
}

// outputTypes has the type of accessor for each property that a channel can move.
var outputTypes = map[string]string{"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3", "weights": "SCALAR"}

func (r *reader) readAnimations(model *modeldata.Model) ([]*skin.Clip, error) {
	skeleton, err := model.Skeleton()
	if err != nil {
		return nil, err
	}
	var clips []*skin.Clip
	for i, name := range r.animationNames() {
		from := &r.Animations[i]
		clip := &skin.Clip{Name: name, Skeleton: skeleton}
		for k, c := range from.Channels {
			if err := r.readChannel(clip, c, from.Samplers); err != nil {
				return nil, fmt.Errorf("animation %d, channel %d: %w", i, k, err)
			}
		}
		clips = append(clips, clip)
	}
	return clips, nil
}

// animationNames lets each of several animations be chosen by name.
func (r *reader) animationNames() []string {
	var names []string
	for _, animation := range r.Animations {
		names = append(names, animation.Name)
	}
	if len(names) == 1 {
		return names
	}
	return uniqueNames(names, nil)
}

// readChannel adds a track to a clip.
func (r *reader) readChannel(clip *skin.Clip, c channel, curves []curve) error {
	outputType, known := outputTypes[c.Target.Path]
	if !known || c.Target.Node == nil {
		r.source.Warn("animations of %.40q are left out", c.Target.Path)
		return nil
	}
	frame, err := element("node", r.frames, *c.Target.Node)
	if err != nil {
		return err
	}
	from, err := element("sampler", curves, c.Sampler)
	if err != nil {
		return err
	}
	keys, err := r.readKeys(from, outputType)
	if err != nil {
		return err
	}
	if keys.width != 1 && c.Target.Path != "weights" {
		return fmt.Errorf("there are %d values for %d times", keys.output.len(), len(keys.times))
	}
	track := skin.Track{Interpolation: keys.interpolation}
	track.Bone, _ = clip.Skeleton.Find((*frame).Name)
	switch c.Target.Path {
	case "translation":
		track.Translation = convertKeys(keys, 0, mirroredVector)
	case "scale":
		track.Scale = convertKeys(keys, 0, plainVector)
	case "rotation":
		track.Rotation = convertKeys(keys, 0, mirroredRotation)
		for i, key := range track.Rotation {
			track.Rotation[i].Value = key.Value.Normalize()
		}
	case "weights":
		for target := range keys.width {
			track.Morphs = append(track.Morphs, convertKeys(keys, target, func(v []float32) float32 { return v[0] }))
		}
	}
	clip.Tracks = append(clip.Tracks, track)
	clip.Duration = max(clip.Duration, float64(keys.times[len(keys.times)-1]))
	return nil
}

// A keyTable has a row of values for each time or, for a spline, three: the tangents in, the values, the tangents out.
type keyTable struct {
	interpolation skin.Interpolation
	times         []float32
	output        values
	width         int // of a row
}

const splineRows = 3

func (r *reader) readKeys(from *curve, outputType string) (*keyTable, error) {
	interpolation, known := interpolations[from.Interpolation]
	if !known {
		return nil, fmt.Errorf("the interpolation %.20q is not LINEAR, STEP or CUBICSPLINE", from.Interpolation)
	}
	input, err := r.floats(from.Input, "SCALAR")
	if err != nil {
		return nil, err
	}
	if input.len() == 0 || !slices.IsSorted(input.numbers) {
		return nil, errors.New("its times are missing or out of order")
	}
	output, err := r.floats(from.Output, outputType)
	if err != nil {
		return nil, err
	}
	rows := input.len()
	if interpolation == skin.CubicSpline {
		rows *= splineRows
	}
	if output.len() == 0 || output.len()%rows != 0 {
		return nil, fmt.Errorf("there are %d values for %d times", output.len(), input.len())
	}
	numbersInAKey := 1 + splineRows*output.size
	return &keyTable{interpolation, input.numbers, output, output.len() / rows}, r.spend(output.len(), numbersInAKey)
}

func convertKeys[T skin.Value](table *keyTable, column int, convert func([]float32) T) []skin.Key[T] {
	row := func(i int) T { return convert(table.output.at(i*table.width + column)) }
	keys := make([]skin.Key[T], len(table.times))
	for i, time := range table.times {
		if table.interpolation == skin.CubicSpline {
			first := splineRows * i
			keys[i] = skin.Key[T]{Time: time, In: row(first), Value: row(first + 1), Out: row(first + 2)}
		} else {
			keys[i] = skin.Key[T]{Time: time, Value: row(i)}
		}
	}
	return keys
}
