package skin

import "github.com/go-gl/mathgl/mgl32"

// Track moves one bone. Each list of keys is in order of time; an empty one leaves that part of the bone alone.
// A bone may have several tracks, such as one for each kind of interpolation.
type Track struct {
	Bone          int // an index into the clip's Skeleton
	Interpolation Interpolation

	Scale       []Key[mgl32.Vec3]
	Shear       []Key[mgl32.Vec3]
	Rotation    []Key[mgl32.Quat]
	Translation []Key[mgl32.Vec3]
	Morphs      [][]Key[float32] // a list for each of the bone's morph weights
}

// Add appends a key to every list of the track's transform. With [Decompose], it makes a track from matrix keys.
func (t *Track) Add(seconds float32, value Transform) {
	t.Scale = append(t.Scale, Key[mgl32.Vec3]{Time: seconds, Value: value.Scale})
	t.Shear = append(t.Shear, Key[mgl32.Vec3]{Time: seconds, Value: value.Shear})
	t.Rotation = append(t.Rotation, Key[mgl32.Quat]{Time: seconds, Value: value.Rotation})
	t.Translation = append(t.Translation, Key[mgl32.Vec3]{Time: seconds, Value: value.Translation})
}

// Clip is one animation, such as a walk cycle. Sampling does not change it, so any number of poses may share it.
// A nil clip stands for the rest pose.
type Clip struct {
	Name     string
	Duration float64 // in seconds
	Tracks   []Track
	Events   []Event // which [Player.Events] reports as it passes them

	// Skeleton is the skeleton that the clip was made for, as every loaded clip says. On any other, each track moves
	// the bone of the same name, or none. If Skeleton is nil, the tracks' indices are those of the pose.
	Skeleton *Skeleton
}

// Loop returns the time within the clip that a clock reading stands for, if the clip repeats for ever both ways.
func (c *Clip) Loop(seconds float64) float64 {
	if c == nil {
		return 0
	}
	return wrap(seconds, c.Duration)
}

// Sample sets the pose to a clip at a time, with whatever the clip does not move at rest.
// Before the first key and after the last, that key holds; pass the time through [Clip.Loop] to repeat.
func (p *Pose) Sample(clip *Clip, seconds float64) {
	p.Reset()
	p.Overlay(clip, seconds)
}

// Overlay is like [Pose.Sample], but leaves alone what the clip does not move: a wave on top of a walk.
// Tracks of bones that the skeleton lacks are left out, and [Clip.Missing] names them.
func (p *Pose) Overlay(clip *Clip, seconds float64) {
	if clip == nil {
		return
	}
	bound := p.bind(clip)
	for i := range clip.Tracks {
		track := &clip.Tracks[i]
		bone := bound.bone(track)
		if bone == noBone || bone >= len(p.Local) {
			continue
		}
		track.sampleTransform(&p.Local[bone], float32(seconds))
		if bone < len(p.Morphs) {
			track.sampleMorphs(p.Morphs[bone], float32(seconds))
		}
	}
}

func (t *Track) sampleTransform(dst *Transform, time float32) {
	vectorCurve.sample(&dst.Scale, t.Scale, t.Interpolation, time)
	vectorCurve.sample(&dst.Shear, t.Shear, t.Interpolation, time)
	rotationCurve.sample(&dst.Rotation, t.Rotation, t.Interpolation, time)
	vectorCurve.sample(&dst.Translation, t.Translation, t.Interpolation, time)
}

func (t *Track) sampleMorphs(dst []float32, time float32) {
	for i := range min(len(dst), len(t.Morphs)) {
		scalarCurve.sample(&dst[i], t.Morphs[i], t.Interpolation, time)
	}
}
