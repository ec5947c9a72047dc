package d3d9_test

import (
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
)

func TestFrequencySettings(t *testing.T) {
	dev := newRetailDevice(t, Config{})
	for _, refused := range []struct {
		stream  int
		setting StreamFrequency
	}{
		{-1, 1}, {16, 1}, {1, 0}, {0, STREAMSOURCE_INSTANCEDATA | 1}, {1, STREAMSOURCE_INDEXEDDATA | STREAMSOURCE_INSTANCEDATA | 1},
	} {
		fails(t, dev.SetStreamSourceFreq(refused.stream, refused.setting), ErrInvalidCall, "SetStreamSourceFreq")
	}
	fails(t, errorOf(dev.GetStreamSourceFreq(16)), ErrInvalidCall)
	for stream := range 16 {
		equal(t, "the first setting", must(dev.GetStreamSourceFreq(stream)), 1)
	}
	for _, setting := range []StreamFrequency{STREAMSOURCE_INDEXEDDATA, STREAMSOURCE_INSTANCEDATA, STREAMSOURCE_INSTANCEDATA | 7, 3} {
		ok(dev.SetStreamSourceFreq(1, setting))
		equal(t, "the setting", must(dev.GetStreamSourceFreq(1)), setting)
	}
}

// setUpInstances makes each instance add its colour, of which there are three, to the whole target.
func setUpInstances(dev *Device) {
	ok(dev.SetVertexDeclaration(must(dev.CreateVertexDeclaration([]VertexElement{
		{Type: DECLTYPE_FLOAT4, Usage: DECLUSAGE_POSITIONT},
		{Stream: 1, Type: DECLTYPE_D3DCOLOR, Usage: DECLUSAGE_COLOR},
	}))),
		dev.SetStreamSource(0, vertexBuffer(dev, cover(0)), 0, vertexSize),
		dev.SetStreamSource(1, vertexBuffer(dev, Bytes([]Color{0x000001, 0x000100, 0x010000})), 0, 4),
		dev.SetIndices(indexBuffer(dev, 0, 1, 2)),
		dev.SetRenderState(RS_ALPHABLENDENABLE, TRUE), dev.SetRenderState(RS_DESTBLEND, BLEND_ONE))
}

func drawInstances(dev *Device, count, divisor StreamFrequency) error {
	ok(dev.Clear(nil, CLEAR_TARGET, 0, 1, 0),
		dev.SetStreamSourceFreq(0, STREAMSOURCE_INDEXEDDATA|count), dev.SetStreamSourceFreq(1, STREAMSOURCE_INSTANCEDATA|divisor))
	return dev.DrawIndexedPrimitive(PT_TRIANGLELIST, 0, 0, 3, 0, 1)
}

func TestInstancesReadTheirElements(t *testing.T) {
	dev := newDevice(t, Config{})
	setUpInstances(dev)
	for _, test := range []struct {
		count, divisor StreamFrequency
		sum            Color
	}{{3, 1, 0x010101}, {5, 2, 0x010202}, {9, 0, 0x000009}, {0, 1, 0x000001}} {
		ok(drawInstances(dev, test.count, test.divisor))
		equal(t, "the sum", centre(dev), test.sum)
	}
	ok(drawInstances(dev, 3, 1), dev.DrawPrimitive(PT_TRIANGLELIST, 0, 1))
	equal(t, "the sum after a draw with no indices", centre(dev), 0x010102)
}

func TestInstancesPastTheirBuffer(t *testing.T) {
	strict, retail := newDevice(t, Config{}), newRetailDevice(t, Config{OnWarning: func(Warning) {}})
	setUpInstances(strict)
	fails(t, drawInstances(strict, 7, 2), ErrInvalidCall, "instance 6", "stream 1")
	setUpInstances(retail)
	ok(drawInstances(retail, 7, 2))
	equal(t, "the sum of those that have data", centre(retail), 0x020202)
	fails(t, drawInstances(retail, 1<<30-1, 0), ErrInvalidCall, "instances")
}
