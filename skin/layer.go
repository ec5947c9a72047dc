package skin

// Priority puts a layer in one of two groups, as D3DXPRIORITY_TYPE does.
type Priority int

const (
	// Low layers are mixed by their weights, and the rest pose has whatever those leave of 1.
	Low Priority = iota
	// High layers are mixed likewise, and the Low ones have what is left: a wave on top of a walk.
	High
)

// Layer is what D3DX calls a track of a controller: a clip with a time, a speed and a weight of its own.
// It counts only for the bones that its clip moves. Make it with [Player.AddLayer].
type Layer struct {
	Speed    float64 // seconds of the clip in a second; below 0 it plays backwards
	Weight   float64 // its share of the pose; weights that add up to more than 1 are scaled down
	Enabled  bool    // otherwise its time stands still and it moves nothing
	Priority Priority

	player            *Player
	current, previous playhead
	fade, faded       float64 // the length of the cross-fade, and how much of it has passed
	fromFrozen        bool    // the fade starts from frozen, and not from the previous clip
	mixed, frozen     mixture
}

// Play starts a clip from its beginning, fading into it over the given seconds while the clip before plays on.
// With a fade of 0 it cuts. A fade that interrupts another starts from the pose reached, so nothing jumps.
// A nil clip fades the layer out.
func (l *Layer) Play(clip *Clip, playback Playback, fade float64) {
	if l.fading() {
		l.mix()
		l.frozen, l.mixed = l.mixed, l.frozen
	}
	l.fromFrozen = l.fading()
	l.previous = l.current
	l.current = playhead{clip: clip, playback: playback, placed: true}
	l.fade, l.faded = fade, 0
}

// Clip returns the clip that was last given to [Layer.Play], or nil. Since Play starts a clip afresh, a game that
// chooses one every frame compares it with this first.
func (l *Layer) Clip() *Clip { return l.current.clip }

// Time returns the place in the clip, in seconds from 0 to its duration.
func (l *Layer) Time() float64 { return l.current.time() }

// SetTime jumps to a place in the clip, without the events in between. The next [Player.Advance] shows it.
func (l *Layer) SetTime(seconds float64) {
	l.current.moveTo(finite(seconds))
	l.current.placed = true
}

// Finished reports whether no clip is playing, or one played [Once] has reached its end: its start, if Speed is
// below 0.
func (l *Layer) Finished() bool {
	head := l.current
	switch {
	case head.clip == nil:
		return true
	case head.playback != Once:
		return false
	case l.Speed < 0:
		return head.clock <= 0
	}
	return head.clock >= head.clip.Duration
}

func (l *Layer) fading() bool { return l.faded < l.fade }

// A step is a part of one Advance in which no keyed change starts or ends.
type step struct {
	length float64
	speed  float64 // the layer's mean
	left   float64 // of the Advance, after the step
}

func (l *Layer) advance(s step) {
	distance := finite(s.length * s.speed)
	l.current.eachEvent(distance, func(e Event, fraction float64) {
		ago := s.left + s.length*(1-fraction)
		l.player.passed = append(l.player.passed, PassedEvent{Event: e, Layer: l, Ago: ago})
	})
	l.current.move(distance)
	l.previous.move(distance)
	l.faded += s.length
}

// mix works out the layer's own pose.
func (l *Layer) mix() *mixture {
	l.mixed.sample(l.current)
	if !l.fading() {
		return &l.mixed
	}
	old := &l.frozen
	if !l.fromFrozen {
		old = &l.player.sampled
		old.sample(l.previous)
	}
	share := float32(l.faded / l.fade)
	l.mixed.scale(share)
	l.mixed.add(old, 1-share)
	return &l.mixed
}
