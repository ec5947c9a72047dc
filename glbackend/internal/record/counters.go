package record

import (
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
)

type counter struct {
	recorder *Recorder
	handle   batch.Counter
}

func (r *Recorder) CountSamples() driver.Counter {
	c := &counter{r, r.counters.take()}
	r.command(batch.Count, uint32(c.handle))
	return c
}

func (r *Recorder) StopCounting() { r.command(batch.Count, 0) }

func (c *counter) Result() (uint64, error) {
	c.recorder.command(batch.ReadCounter, uint32(c.handle))
	err := c.recorder.Wait()
	return c.recorder.count, err
}

func (c *counter) Release() {
	c.recorder.command(batch.DeleteCounter, uint32(c.handle))
	c.recorder.counters.giveBack(c.handle)
	c.recorder.submitIfFull()
}
