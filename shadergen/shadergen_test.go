package shadergen

import (
	"testing"

	"github.com/cascade9/cascade9/d3d9"
)

func TestKeyOfNoDevice(t *testing.T) {
	for _, dev := range []Device{nil, (*d3d9.Device)(nil), new(d3d9.Device)} {
		if key := KeyOf(dev, d3d9.PT_TRIANGLELIST); key != (Key{}) || key.Source().Vertex == "" {
			t.Errorf("%#v has the key %v, want the zero Key and a source for it", dev, key)
		}
	}
}
