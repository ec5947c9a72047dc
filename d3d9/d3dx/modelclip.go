package d3dx

import (
	"cmp"
	"slices"

	"github.com/cascade9/cascade9/internal/xfile"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	d3dxTicksPerSecond = 4800
	framesPerSecond    = 30
	// Nobody keys faster than 240 times a second. Keys that D3DX's rate would make so close are numbered by frame.
	closestKeys = d3dxTicksPerSecond / 240
	// So are those of a file whose every clip would be over within one frame.
	shortestClip = d3dxTicksPerSecond / framesPerSecond
)

func makeClips(skeleton *skin.Skeleton, sets []*xfile.AnimationSet, ticksPerSecond float64) []*skin.Clip {
	type timed struct {
		animation *xfile.Animation
		rate      float64
	}
	made := map[timed][]skin.Track{} // many sets may refer to one animation
	var all keySpacing               // so that the sets of one file play at one rate
	ends := make([]float64, len(sets))
	for i, set := range sets {
		all.end = 0
		for _, a := range set.Animations {
			noteKeys(&all, a.Rotation)
			noteKeys(&all, a.Scale)
			noteKeys(&all, a.Position)
			noteKeys(&all, a.Matrix)
		}
		ends[i] = all.end
	}
	guess := float64(d3dxTicksPerSecond)
	if all.byFrame || !slices.ContainsFunc(ends, func(end float64) bool { return end >= shortestClip }) {
		guess = framesPerSecond
	}

	clips := make([]*skin.Clip, len(sets))
	for i, set := range sets {
		rate := cmp.Or(set.TicksPerSecond, ticksPerSecond, guess)
		clips[i] = &skin.Clip{Name: set.Name, Duration: ends[i] / rate, Skeleton: skeleton}
		for _, a := range set.Animations {
			key := timed{a, rate}
			if made[key] == nil {
				made[key] = makeTracks(a, rate)
			}
			clips[i].Tracks = append(clips[i].Tracks, made[key]...)
		}
	}
	return clips
}

type keySpacing struct {
	end     float64
	byFrame bool
}

func noteKeys[T any](s *keySpacing, keys []xfile.Key[T]) {
	if len(keys) == 0 {
		return
	}
	first, last := keys[0].Tick, keys[len(keys)-1].Tick
	s.end = max(s.end, last)
	s.byFrame = s.byFrame || last > first && last-first < closestKeys*float64(len(keys)-1)
}

// makeTracks returns a track for an animation's matrix keys, and over it one for its other keys.
func makeTracks(a *xfile.Animation, rate float64) (tracks []skin.Track) {
	if len(a.Matrix) > 0 {
		track := skin.Track{Bone: a.Frame}
		for _, key := range a.Matrix {
			track.Add(float32(key.Tick/rate), skin.Decompose(key.Value))
		}
		tracks = append(tracks, track)
	}
	if len(a.Scale)+len(a.Rotation)+len(a.Position) > 0 {
		tracks = append(tracks, skin.Track{
			Bone: a.Frame, Scale: inSeconds(a.Scale, rate), Rotation: inSeconds(a.Rotation, rate), Translation: inSeconds(a.Position, rate),
		})
	}
	return tracks
}

func inSeconds[T mgl32.Vec3 | mgl32.Quat](keys []xfile.Key[T], rate float64) []skin.Key[T] {
	timed := make([]skin.Key[T], len(keys))
	for i, key := range keys {
		timed[i] = skin.Key[T]{Time: float32(key.Tick / rate), Value: key.Value}
	}
	return timed
}
