package skin

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// Key is a value at a time in seconds.
type Key[T mgl32.Vec3 | mgl32.Quat] struct {
	Time  float32
	Value T
}

// Track moves one bone. Each list of keys is in order of time; an empty one leaves that part of the transform alone.
type Track struct {
	Bone        int
	Scale       []Key[mgl32.Vec3]
	Shear       []Key[mgl32.Vec3]
	Rotation    []Key[mgl32.Quat]
	Translation []Key[mgl32.Vec3]
}

// Add appends a key to every list of the track. With [Decompose], it makes a track from matrix keys.
func (t *Track) Add(seconds float32, value Transform) {
	t.Scale = append(t.Scale, Key[mgl32.Vec3]{seconds, value.Scale})
	t.Shear = append(t.Shear, Key[mgl32.Vec3]{seconds, value.Shear})
	t.Rotation = append(t.Rotation, Key[mgl32.Quat]{seconds, value.Rotation})
	t.Translation = append(t.Translation, Key[mgl32.Vec3]{seconds, value.Translation})
}

// Clip is one animation, such as a walk cycle. Sampling does not change it, so any number of poses may share it.
// A nil clip stands for the rest pose.
type Clip struct {
	Name     string
	Duration float64 // in seconds
	Tracks   []Track
}

// Loop returns the time within the clip that a clock reading stands for, if the clip repeats for ever both ways.
func (c *Clip) Loop(seconds float64) float64 {
	if c == nil || c.Duration <= 0 {
		return 0
	}
	seconds = math.Mod(seconds, c.Duration)
	if seconds < 0 {
		seconds += c.Duration
	}
	return seconds
}

// Sample sets the pose to a clip at a time, with whatever the clip does not move at rest.
// Before the first key and after the last, that key holds; pass the time through [Clip.Loop] to repeat.
func (p *Pose) Sample(clip *Clip, seconds float64) {
	p.Reset()
	p.Overlay(clip, seconds)
}

// Overlay is like [Pose.Sample], but leaves alone what the clip does not move: a wave on top of a walk.
// Tracks of bones that the skeleton lacks are ignored.
func (p *Pose) Overlay(clip *Clip, seconds float64) {
	if clip == nil {
		return
	}
	time := float32(seconds)
	for i := range clip.Tracks {
		track := &clip.Tracks[i]
		if track.Bone < 0 || track.Bone >= len(p.Local) {
			continue
		}
		local := &p.Local[track.Bone]
		sample(&local.Scale, track.Scale, time, lerp)
		sample(&local.Shear, track.Shear, time, lerp)
		sample(&local.Rotation, track.Rotation, time, Slerp)
		sample(&local.Translation, track.Translation, time, lerp)
	}
}

func sample[T mgl32.Vec3 | mgl32.Quat](dst *T, keys []Key[T], time float32, mix func(from, to T, f float32) T) {
	if len(keys) == 0 {
		return
	}
	switch next := sort.Search(len(keys), func(i int) bool { return keys[i].Time > time }); next {
	case 0:
		*dst = keys[0].Value
	case len(keys):
		*dst = keys[next-1].Value
	default:
		from, to := &keys[next-1], &keys[next]
		*dst = mix(from.Value, to.Value, (time-from.Time)/(to.Time-from.Time))
	}
}
