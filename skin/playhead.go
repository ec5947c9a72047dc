package skin

import "math"

// Playback says what a clip does at its end.
type Playback int

const (
	// Repeat starts the clip again.
	Repeat Playback = iota
	// Once holds the clip's last pose.
	Once
	// PingPong plays the clip forwards and backwards in turn.
	PingPong
)

// Event marks a moment of a clip, such as a footstep, as a callback key does in D3DX.
type Event struct {
	Time float64 // in seconds, from 0 to the clip's duration
	Name string
}

// PassedEvent is an event that a layer has reached.
type PassedEvent struct {
	Event
	Layer *Layer
	Ago   float64 // the seconds from then to the end of the Advance
}

// maxEventLoops bounds the events of an Advance that is far longer than its clip.
const maxEventLoops = 64

// A playhead is a place in a clip.
type playhead struct {
	clip     *Clip
	playback Playback
	clock    float64 // from 0 to the period
	placed   bool    // it has not moved since it was put there, so an event at that very time is still due
}

// period returns the length of one loop.
func (h *playhead) period() float64 {
	if h.clip == nil || !(h.clip.Duration > 0) {
		return 0
	}
	if h.playback == PingPong {
		return 2 * h.clip.Duration
	}
	return h.clip.Duration
}

func (h *playhead) time() float64 {
	if h.playback == PingPong {
		return min(h.clock, h.period()-h.clock)
	}
	return h.clock
}

func (h *playhead) moveTo(clock float64) {
	if h.playback == Once {
		h.clock = min(max(clock, 0), h.period())
		return
	}
	h.clock = wrap(clock, h.period())
}

func (h *playhead) move(distance float64) {
	h.moveTo(h.clock + distance)
	h.placed = h.placed && distance == 0
}

// eachEvent visits the events that a move would pass, each with the fraction of the move that comes before it.
func (h *playhead) eachEvent(distance float64, visit func(e Event, fraction float64)) {
	if h.clip == nil || distance == 0 {
		return
	}
	for _, e := range h.clip.Events {
		if !(e.Time >= 0 && e.Time <= h.clip.Duration) {
			continue
		}
		if h.placed && e.Time == h.time() {
			visit(e, 0)
		}
		h.eachPassing(e, e.Time, distance, visit)
		if h.playback == PingPong && e.Time > 0 && e.Time < h.clip.Duration {
			h.eachPassing(e, h.period()-e.Time, distance, visit) // on the way back
		}
	}
}

// eachPassing visits an event each time that a move would reach a reading of the clock.
func (h *playhead) eachPassing(e Event, reading, distance float64, visit func(Event, float64)) {
	loops := 0
	if h.playback != Once && h.period() > 0 {
		loops = maxEventLoops
	}
	// The loop's readings are compared with the same sum that moves the clock, so rounding cannot drop or repeat one.
	from, to := h.clock, h.clock+distance
	direction := math.Copysign(1, distance)
	first := -min(loops, 1)
	for loop := first; loop <= loops; loop++ {
		at := reading + direction*float64(loop)*h.period()
		if direction*at > direction*to {
			return
		}
		if direction*at > direction*from {
			visit(e, (at-from)/distance)
		}
	}
}

// wrap returns x less a whole number of periods, from 0 up to one period.
func wrap(x, period float64) float64 {
	if period <= 0 {
		return 0
	}
	x = math.Mod(x, period)
	if x < 0 {
		x += period
	}
	return x
}
