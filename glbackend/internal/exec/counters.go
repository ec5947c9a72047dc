package exec

import (
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// counter is the GL queries of one batch.Counter: one for each stretch of draws.
type counter struct {
	queries []glapi.Query
	samples [1]uint64
}

func (x *Executor) countWith(h batch.Counter) {
	x.pauseCounting()
	if h != 0 && x.counters.get(h) == nil {
		x.counters.set(h, new(counter))
	}
	x.counting = x.counters.get(h)
	x.resumeCounting()
}

func (x *Executor) resumeCounting() {
	if c := x.counting; c != nil {
		c.queries = append(c.queries, x.gl.GenQuery())
		x.gl.BeginQuery(gl.SAMPLES_PASSED, c.queries[len(c.queries)-1])
	}
}

func (x *Executor) pauseCounting() {
	if x.counting != nil {
		x.gl.EndQuery(gl.SAMPLES_PASSED)
	}
}

func (x *Executor) total(c *counter) (samples uint64) {
	for _, query := range c.queries {
		x.gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, c.samples[:])
		samples += c.samples[0]
	}
	return samples
}

func (x *Executor) deleteCounter(c *counter) {
	if c == nil {
		return
	}
	for _, query := range c.queries {
		x.gl.DeleteQuery(query)
	}
	if x.counting == c {
		x.counting = nil
	}
}
