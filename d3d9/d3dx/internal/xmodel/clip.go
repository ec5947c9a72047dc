package xmodel

import (
	"cmp"

	"github.com/cascade9/cascade9/internal/xfile"
	"github.com/cascade9/cascade9/skin"
)

const (
	d3dxTicksPerSecond = 4800
	framesPerSecond    = 30
	// Nobody keys faster than 240 times a second. Keys that D3DX's rate would make so close are numbered by frame.
	closestKeys = d3dxTicksPerSecond / 240
	// So are those of a file whose every clip would be over within one frame.
	shortestClip = d3dxTicksPerSecond / framesPerSecond
)

func makeClips(sets []*xfile.AnimationSet, frames *skin.Skeleton, ticksPerSecond float64) ([]*skin.Clip, error) {
	skeleton, boneOf, err := animatedSkeleton(sets, frames)
	if err != nil {
		return nil, err
	}
	type timed struct {
		animation *xfile.Animation
		rate      float64
	}
	made := map[timed][]skin.Track{} // many sets may refer to one animation
	guess := guessRate(sets)
	clips := make([]*skin.Clip, len(sets))
	for i, set := range sets {
		rate := cmp.Or(set.TicksPerSecond, ticksPerSecond, guess)
		clips[i] = &skin.Clip{Name: set.Name, Duration: lastTick(set) / rate, Skeleton: skeleton}
		for _, animation := range set.Animations {
			key := timed{animation, rate}
			if made[key] == nil {
				made[key] = makeTracks(animation, boneOf[animation], rate)
			}
			clips[i].Tracks = append(clips[i].Tracks, made[key]...)
		}
	}
	return clips, nil
}

// animatedSkeleton adds to the file's frames a bone for each name that only its animations have.
func animatedSkeleton(
	sets []*xfile.AnimationSet, frames *skin.Skeleton,
) (*skin.Skeleton, map[*xfile.Animation]int, error) {
	bones := frames.Bones()
	added := map[string]int{}
	boneOf := map[*xfile.Animation]int{}
	for _, set := range sets {
		for _, animation := range set.Animations {
			if animation.Frame >= 0 {
				boneOf[animation] = animation.Frame
				continue
			}
			if _, known := added[animation.Target]; !known {
				added[animation.Target] = len(bones)
				bones = append(bones, skin.Bone{Name: animation.Target, Parent: skin.NoParent, Rest: skin.Identity()})
			}
			boneOf[animation] = added[animation.Target]
		}
	}
	skeleton, err := skin.NewSkeleton(bones)
	return skeleton, boneOf, err
}

// A span is the extent of one list of keys.
type span struct {
	first, last float64
	keys        int
}

func spanOf[T any](keys []xfile.Key[T]) span {
	if len(keys) == 0 {
		return span{}
	}
	return span{keys[0].Tick, keys[len(keys)-1].Tick, len(keys)}
}

func spans(a *xfile.Animation) [4]span {
	return [4]span{spanOf(a.Rotation), spanOf(a.Scale), spanOf(a.Position), spanOf(a.Matrix)}
}

func lastTick(set *xfile.AnimationSet) float64 {
	last := 0.0
	for _, animation := range set.Animations {
		for _, s := range spans(animation) {
			last = max(last, s.last)
		}
	}
	return last
}

// guessRate gives one rate for all the sets of a file. It goes by the lists of keys that last for much of the longest
// set, since exporters write two keys a tick apart for whatever does not move.
func guessRate(sets []*xfile.AnimationSet) float64 {
	var longest *xfile.AnimationSet
	end := 0.0
	for _, set := range sets {
		last := lastTick(set)
		if last > end {
			longest, end = set, last
		}
	}
	if end < shortestClip {
		return framesPerSecond
	}
	for _, animation := range longest.Animations {
		for _, s := range spans(animation) {
			length := s.last - s.first
			if length >= end/2 && length < closestKeys*float64(s.keys-1) {
				return framesPerSecond
			}
		}
	}
	return d3dxTicksPerSecond
}

// makeTracks returns a track for an animation's matrix keys, and over it one for its other keys.
func makeTracks(a *xfile.Animation, bone int, rate float64) []skin.Track {
	var tracks []skin.Track
	if len(a.Matrix) > 0 {
		track := skin.Track{Bone: bone}
		for _, key := range a.Matrix {
			track.Add(float32(key.Tick/rate), skin.Decompose(key.Value))
		}
		tracks = append(tracks, track)
	}
	if len(a.Scale)+len(a.Rotation)+len(a.Position) > 0 {
		tracks = append(tracks, skin.Track{
			Bone:        bone,
			Scale:       inSeconds(a.Scale, rate),
			Rotation:    inSeconds(a.Rotation, rate),
			Translation: inSeconds(a.Position, rate),
		})
	}
	return tracks
}

func inSeconds[T skin.Value](keys []xfile.Key[T], rate float64) []skin.Key[T] {
	timed := make([]skin.Key[T], len(keys))
	for i, key := range keys {
		timed[i] = skin.Key[T]{Time: float32(key.Tick / rate), Value: key.Value}
	}
	return timed
}
