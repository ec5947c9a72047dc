package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// StreamFrequency is a setting of [Device.SetStreamSourceFreq]: a number, joined by | to at most one flag.
type StreamFrequency uint32

// The StreamFrequency flags.
const (
	STREAMSOURCE_INDEXEDDATA  StreamFrequency = 1 << 30 // on stream 0, the number is how many instances to draw
	STREAMSOURCE_INSTANCEDATA StreamFrequency = 2 << 30 // the stream moves on once in that number of instances
)

const (
	frequencyFlags                 = STREAMSOURCE_INDEXEDDATA | STREAMSOURCE_INSTANCEDATA
	everyVertex    StreamFrequency = 1

	// maxInstancedVertices bounds the instances of one draw times its indices.
	maxInstancedVertices = 1 << 28
)

func (f StreamFrequency) number() int       { return int(f &^ frequencyFlags) }
func (f StreamFrequency) perInstance() bool { return f&STREAMSOURCE_INSTANCEDATA != 0 }

// SetStreamSourceFreq makes indexed draws repeat. Stream 0 says how often, with
// STREAMSOURCE_INDEXEDDATA, and each stream with STREAMSOURCE_INSTANCEDATA has what differs
// between the instances. The setting 1, which every stream starts with, turns that off.
//
// A number with no flag divides the vertex number, for a draw without indices through a vs_3_0
// shader in software vertex processing. Elsewhere it changes nothing.
func (d *Device) SetStreamSourceFreq(stream int, setting StreamFrequency) error {
	var err error
	switch {
	case stream < 0 || stream >= driver.Streams:
		err = errNoStream
	case setting == 0:
		err = invalid("the setting cannot be 0")
	case setting&frequencyFlags == frequencyFlags:
		err = invalid("STREAMSOURCE_INDEXEDDATA excludes STREAMSOURCE_INSTANCEDATA")
	case setting.perInstance() && stream == 0:
		err = invalid("stream 0 cannot have STREAMSOURCE_INSTANCEDATA")
	default:
		d.writable(item{kind: frequencyItem, index: stream}).setFrequency(stream, setting)
	}
	return concludeAt(d, err, "SetStreamSourceFreq", stream)
}

// GetStreamSourceFreq returns what SetStreamSourceFreq set.
func (d *Device) GetStreamSourceFreq(stream int) (StreamFrequency, error) {
	if stream < 0 || stream >= driver.Streams {
		return 0, concludeAt(d, errNoStream, "GetStreamSourceFreq", stream)
	}
	return d.state.frequencies[stream], nil
}

func (s *settings) setFrequency(stream int, setting StreamFrequency) {
	s.frequencies[stream] = setting
	s.hasFrequencies = false
	for _, f := range s.frequencies {
		s.hasFrequencies = s.hasFrequencies || f != everyVertex
	}
}

// instancesOf returns how many times a draw is made.
func (s *settings) instancesOf(draw *driver.Draw, layout *driver.Layout) int {
	if draw.Indices == nil {
		return 1
	}
	for _, n := range layout.Sources[:layout.StreamCount] {
		if s.frequencies[n].perInstance() {
			return max(s.frequencies[0].number(), 1)
		}
	}
	return 1
}

// bindInstanceStream binds a stream that has STREAMSOURCE_INSTANCEDATA. If its buffer is too
// short, the instances that it lacks are left out.
func (d *Device) bindInstanceStream(draw *driver.Draw, stream *driver.Stream, n int, extent uint16) error {
	source, divisor := &d.state.streams[n], d.state.frequencies[n].number()
	if draw.Instances > 1 && divisor > 0 && source.stride > 0 {
		stream.PerInstance = divisor
	} else {
		stream.Stride, divisor = 0, draw.Instances
	}
	size := int64(source.buffer.desc.Size)
	needed := source.bytesFor((draw.Instances-1)/divisor, extent)
	if needed <= size {
		return nil
	}
	last := draw.Instances - 1
	if source.bytesFor(0, extent) > size {
		draw.Count = 0
	} else {
		draw.Instances = int((size-source.bytesFor(0, extent))/int64(source.stride)+1) * divisor
	}
	return d.tolerate(drawPastVertices, 1, func() error {
		return invalid("instance %d needs %d bytes in stream %d, and there are %d", last, needed, n, size)
	})
}
