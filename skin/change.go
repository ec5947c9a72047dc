package skin

import (
	"math"
	"slices"
)

// Transition says when and how a keyed change happens. The zero value is at once.
type Transition struct {
	Delay    float64 // seconds from now until it starts
	Duration float64 // seconds that it takes
	Ease     bool    // start and end gently, as D3DXTRANSITION_EASEINEASEOUT does; otherwise at an even rate
}

// KeySpeed plans a change of Speed. Once it starts, it takes over from any other change of Speed.
func (l *Layer) KeySpeed(speed float64, how Transition) {
	l.player.plan(change{Transition: how, layer: l, number: &l.Speed, to: speed})
}

// KeyWeight plans a change of Weight, as [Layer.KeySpeed] does.
func (l *Layer) KeyWeight(weight float64, how Transition) {
	l.player.plan(change{Transition: how, layer: l, number: &l.Weight, to: weight})
}

// KeyTime plans a [Layer.SetTime] after a delay in seconds.
func (l *Layer) KeyTime(seconds, delay float64) {
	l.player.plan(change{Transition: Transition{Delay: delay}, layer: l, jump: func() { l.SetTime(seconds) }})
}

// KeyEnabled plans a change of Enabled after a delay in seconds.
func (l *Layer) KeyEnabled(on bool, delay float64) {
	l.player.plan(change{Transition: Transition{Delay: delay}, layer: l, jump: func() { l.Enabled = on }})
}

// Unkey drops the layer's planned changes. One that has started stops where it is.
func (l *Layer) Unkey() { l.player.unkey(l) }

// KeyPriorityBlend plans a change of PriorityBlend, as [Layer.KeySpeed] does.
func (p *Player) KeyPriorityBlend(share float64, how Transition) {
	p.plan(change{Transition: how, number: &p.PriorityBlend, to: share})
}

// UnkeyPriorityBlend drops the planned changes of PriorityBlend.
func (p *Player) UnkeyPriorityBlend() { p.unkey(nil) }

// A change moves a number or, if it has none, makes a jump. Its Delay and left count down.
type change struct {
	Transition
	layer    *Layer // nil for the player's own
	number   *float64
	jump     func()
	from, to float64
	left     float64 // of Duration
	started  bool
	over     bool
}

func (p *Player) plan(c change) {
	c.Delay = max(finite(c.Delay), 0)
	c.Duration = max(finite(c.Duration), 0)
	c.left = c.Duration
	p.changes = append(p.changes, c)
}

func (p *Player) unkey(l *Layer) {
	p.changes = slices.DeleteFunc(p.changes, func(c change) bool { return c.layer == l })
}

// valueAfter returns the number some seconds from now.
func (c *change) valueAfter(seconds float64) float64 {
	if seconds >= c.left {
		return c.to
	}
	f := 1 - (c.left-seconds)/c.Duration
	if c.Ease {
		f = f * f * (3 - 2*f)
	}
	return c.from + (c.to-c.from)*f
}

// settleChanges starts the changes that are due, and drops those that are over.
func (p *Player) settleChanges() {
	for i := range p.changes {
		c := &p.changes[i]
		if !c.started && c.Delay <= 0 {
			p.start(c)
		}
	}
	p.changes = slices.DeleteFunc(p.changes, func(c change) bool { return c.over || c.started && c.left <= 0 })
}

func (p *Player) start(c *change) {
	if c.number == nil {
		c.jump()
		c.over = true
		return
	}
	for i := range p.changes {
		other := &p.changes[i]
		if other.started && other.number == c.number {
			other.over = true
		}
	}
	c.started = true
	c.from = *c.number
	*c.number = c.valueAfter(0)
}

// untilNextChange returns the seconds until a change starts or ends.
func (p *Player) untilNextChange() float64 {
	seconds := math.Inf(1)
	for _, c := range p.changes {
		if c.started {
			seconds = min(seconds, c.left)
		} else {
			seconds = min(seconds, c.Delay)
		}
	}
	return seconds
}

func (p *Player) advanceChanges(seconds float64) {
	for i := range p.changes {
		c := &p.changes[i]
		if c.started {
			*c.number = c.valueAfter(seconds)
			c.left -= seconds
		} else {
			c.Delay -= seconds
		}
	}
}

// meanSpeed returns a layer's mean speed over the next seconds, by Simpson's rule, which is exact for a transition.
func (p *Player) meanSpeed(l *Layer, seconds float64) float64 {
	for i := range p.changes {
		c := &p.changes[i]
		if c.started && c.number == &l.Speed {
			return (c.valueAfter(0) + 4*c.valueAfter(seconds/2) + c.valueAfter(seconds)) / 6
		}
	}
	return l.Speed
}
