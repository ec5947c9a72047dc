package capture

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

const frequencyFlags = d3d9.STREAMSOURCE_INDEXEDDATA | d3d9.STREAMSOURCE_INSTANCEDATA

// setFrequencies sets those of the streams that a draw reads, and the count of the instances that it really has.
func (r *Recorder) setFrequencies(layout *driver.Layout, d *driver.Draw) {
	sources := layout.Sources[:layout.StreamCount]
	settings := r.have.frequencies
	instanced := false
	for _, n := range sources {
		settings[n], _ = r.dev.GetStreamSourceFreq(int(n)) // the number is valid
		instanced = instanced || settings[n]&d3d9.STREAMSOURCE_INSTANCEDATA != 0
	}
	if instanced && d.Indices != nil {
		settings[0] = d3d9.STREAMSOURCE_INDEXEDDATA | d3d9.StreamFrequency(d.Instances)
	}
	for n, setting := range settings {
		if update(&r.have.frequencies[n], setting) {
			r.frame.line("SetStreamSourceFreq(%d, %s);", n, spellFrequency(setting))
		}
	}
}

func spellFrequency(f d3d9.StreamFrequency) string {
	number := uint32(f &^ frequencyFlags)
	switch f & frequencyFlags {
	case d3d9.STREAMSOURCE_INDEXEDDATA:
		return fmt.Sprint("D3DSTREAMSOURCE_INDEXEDDATA | ", number)
	case d3d9.STREAMSOURCE_INSTANCEDATA:
		return fmt.Sprint("D3DSTREAMSOURCE_INSTANCEDATA | ", number)
	}
	return fmt.Sprint(number)
}

// elementsRead returns the first and the last element that a draw reads from the device's stream n.
func (r *Recorder) elementsRead(d *driver.Draw, s driver.Stream, n uint8) (first, last int) {
	if s.PerInstance != 0 {
		return 0, (d.Instances - 1) / s.PerInstance
	}
	shader, setting := driver.CoreOf(r.dev).State.VertexShader, r.have.frequencies[n]
	divides := r.have.software && d.Indices == nil && shader != nil && shader.Version == bytecode.VS30
	if divides && setting&frequencyFlags == 0 {
		return d.MinVertex / int(setting), d.MaxVertex / int(setting)
	}
	return d.MinVertex, d.MaxVertex
}
