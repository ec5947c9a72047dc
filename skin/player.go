package skin

// Playback says what a clip does at its end.
type Playback int

const (
	// Repeat starts the clip again.
	Repeat Playback = iota
	// Once holds the clip's last pose.
	Once
)

// Player keeps the clock of one animated figure, and cross-fades from each clip to the next.
type Player struct {
	current, previous playing
	fade, faded       float64 // the length of the cross-fade, and how much of it has passed
	frozen            bool    // the fade starts from the pose in old, not from a clip
	pose, old         *Pose
}

type playing struct {
	clip     *Clip
	playback Playback
	seconds  float64
}

func (p playing) sample(into *Pose) {
	if p.playback == Repeat {
		p.seconds = p.clip.Loop(p.seconds)
	}
	into.Sample(p.clip, p.seconds)
}

// NewPlayer returns a player that holds the skeleton at rest.
func NewPlayer(s *Skeleton) *Player {
	return &Player{pose: s.NewPose(), old: s.NewPose()}
}

// Play starts a clip from its beginning, fading into it over the given seconds while the clip before plays on.
// With a fade of 0 it cuts. A fade that interrupts another starts from the pose reached, so nothing jumps.
func (p *Player) Play(clip *Clip, playback Playback, fade float64) {
	if p.fading() {
		p.old.set(p.Advance(0))
	}
	p.frozen = p.fading()
	p.previous, p.current = p.current, playing{clip: clip, playback: playback}
	p.fade, p.faded = fade, 0
}

// Advance moves the clock on and returns the pose. The player owns the pose, and overwrites it at the next call.
func (p *Player) Advance(seconds float64) *Pose {
	p.current.seconds += seconds
	p.previous.seconds += seconds
	p.faded += max(seconds, -seconds) // playing backwards does not undo a fade
	p.current.sample(p.pose)
	if p.fading() {
		if !p.frozen {
			p.previous.sample(p.old)
		}
		p.pose.Mix(p.old, float32(1-p.faded/p.fade))
	}
	return p.pose
}

// Clip returns the clip that was last given to [Player.Play], or nil. Since Play starts a clip afresh, a game that
// chooses one every frame compares it with this first.
func (p *Player) Clip() *Clip { return p.current.clip }

// Pose returns the pose that [Player.Advance] last worked out, or the rest pose before the first.
func (p *Player) Pose() *Pose { return p.pose }

// Finished reports whether a clip played [Once] has reached its end, or no clip is playing.
func (p *Player) Finished() bool {
	c := p.current
	return c.clip == nil || c.playback == Once && c.seconds >= c.clip.Duration
}

func (p *Player) fading() bool { return p.faded < p.fade }
