package skin

import (
	"cmp"
	"math"
	"slices"
)

// Player animates one figure, as ID3DXAnimationController does. It mixes one [Layer] or several, each of which
// plays a clip and cross-fades to the next. The methods that name no layer act on the first.
type Player struct {
	// PriorityBlend is how far the High layers replace the Low ones, from 0 to 1. It starts at 1.
	PriorityBlend float64

	layers  []*Layer
	changes []change
	passed  []PassedEvent
	pose    *Pose

	group, sampled mixture // scratch space
}

// NewPlayer returns a player of one layer that holds the skeleton at rest. A nil skeleton has no bones.
func NewPlayer(s *Skeleton) *Player {
	s = cmp.Or(s, new(Skeleton))
	p := &Player{PriorityBlend: 1, pose: s.NewPose(), group: newMixture(s), sampled: newMixture(s)}
	p.AddLayer()
	return p
}

// AddLayer adds an enabled Low layer that has no clip, and a speed and a weight of 1.
func (p *Player) AddLayer() *Layer {
	s := p.pose.skeleton
	l := &Layer{Speed: 1, Weight: 1, Enabled: true, player: p, mixed: newMixture(s), frozen: newMixture(s)}
	p.layers = append(p.layers, l)
	return l
}

// Layer returns a layer by its place in the order of adding, or nil if there is none. A new player has layer 0.
func (p *Player) Layer(i int) *Layer {
	if i < 0 || i >= len(p.layers) {
		return nil
	}
	return p.layers[i]
}

// Play is [Layer.Play] on the first layer.
func (p *Player) Play(clip *Clip, playback Playback, fade float64) {
	p.layers[0].Play(clip, playback, fade)
}

// Clip is [Layer.Clip] of the first layer.
func (p *Player) Clip() *Clip { return p.layers[0].Clip() }

// Time is [Layer.Time] of the first layer.
func (p *Player) Time() float64 { return p.layers[0].Time() }

// SetTime is [Layer.SetTime] on the first layer.
func (p *Player) SetTime(seconds float64) { p.layers[0].SetTime(seconds) }

// Finished is [Layer.Finished] of the first layer.
func (p *Player) Finished() bool { return p.layers[0].Finished() }

// Pose returns the pose that [Player.Advance] last worked out, or the rest pose before the first.
func (p *Player) Pose() *Pose { return p.pose }

// Events returns the events that the last [Player.Advance] passed, in order. The next overwrites the list.
func (p *Player) Events() []PassedEvent { return p.passed }

// Advance moves the clock on and returns the pose. The player owns the pose, and overwrites it at the next call.
// A negative time plays the clips backwards, while fades and keyed changes go on forwards.
func (p *Player) Advance(seconds float64) *Pose {
	p.passed = p.passed[:0]
	p.run(finite(seconds))
	slices.SortStableFunc(p.passed, func(a, b PassedEvent) int { return cmp.Compare(b.Ago, a.Ago) })

	p.pose.Reset()
	p.mixLayers(Low, 1)
	p.mixLayers(High, p.PriorityBlend)
	return p.pose
}

// run stops wherever a keyed change starts or ends, so that the result does not depend on the frame rate.
func (p *Player) run(seconds float64) {
	direction := math.Copysign(1, seconds)
	p.settleChanges()
	for left := math.Abs(seconds); left > 0; {
		length := min(left, p.untilNextChange())
		left -= length
		for _, l := range p.layers {
			if l.Enabled {
				l.advance(step{length: length, speed: direction * p.meanSpeed(l, length), left: left})
			}
		}
		p.advanceChanges(length)
		p.settleChanges()
	}
}

// mixLayers moves the pose a share of the way to the weighted mean of the layers of one priority.
func (p *Player) mixLayers(priority Priority, share float64) {
	p.group.clear()
	for _, l := range p.layers {
		if l.Enabled && l.Priority == priority && l.Weight > 0 {
			p.group.add(l.mix(), float32(l.Weight))
		}
	}
	p.group.layOver(p.pose, float32(share))
}

// finite returns x, or 0 if it is infinite or not a number, which would spoil a clock for good.
func finite(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return x
}
