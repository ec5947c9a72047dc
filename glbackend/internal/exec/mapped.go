package exec

import (
	"slices"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// mapping is a buffer whose memory is lent to a batch, so that streamed vertices are written once,
// straight to where the driver reads them.
type mapping struct {
	name   glapi.Buffer
	memory []byte
	drawn  glapi.Sync // follows the last draw from it, while it rests
}

type mappings struct {
	all     table[batch.Mapping, mapping]
	resting []batch.Mapping // those that no batch has, oldest first
}

// A batch that cannot have a mapping goes without, and its vertices are copied. So nothing ever waits for one.
const (
	mappingSize  = 1 << 20
	mostMappings = 16
)

// exchangeMapping follows a batch's draws, and gives the batch memory that no draw is reading.
func (x *Executor) exchangeMapping(b *batch.Batch) {
	m, pool := &x.mappings, &b.Pools[batch.MappedPool]
	if len(pool.Vertices) > 0 {
		m.all.get(b.Mapping).drawn = x.gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
		m.resting = append(m.resting, b.Mapping)
		b.Mapping, pool.Vertices = 0, nil
	}
	streams := len(b.Indices) > 0
	if b.Mapping != 0 || !streams || !x.driver.persistentMapping {
		return
	}
	b.Mapping = x.restedMapping()
	if b.Mapping == 0 {
		b.Mapping = x.newMapping()
	}
	if b.Mapping != 0 {
		pool.Vertices = m.all.get(b.Mapping).memory[:0]
	}
}

// restedMapping returns one whose draws have finished, or 0.
func (x *Executor) restedMapping() batch.Mapping {
	m := &x.mappings
	if len(m.resting) == 0 {
		return 0
	}
	handle := m.resting[0]
	oldest := m.all.get(handle)
	status := x.gl.ClientWaitSync(oldest.drawn, 0, 0)
	if status != gl.ALREADY_SIGNALED && status != gl.CONDITION_SATISFIED {
		return 0
	}
	x.gl.DeleteSync(oldest.drawn)
	oldest.drawn = 0
	m.resting = slices.Delete(m.resting, 0, 1)
	return handle
}

// newMapping returns 0 if there are enough, or if the driver refuses.
func (x *Executor) newMapping() batch.Mapping {
	const access = gl.MAP_WRITE_BIT | gl.MAP_PERSISTENT_BIT | gl.MAP_COHERENT_BIT
	handle := batch.Mapping(max(len(x.mappings.all), 1))
	if handle > mostMappings {
		return 0
	}
	made := &mapping{name: x.gl.GenBuffer()}
	x.bindBuffer(gl.ARRAY_BUFFER, made.name)
	x.gl.BufferStorage(gl.ARRAY_BUFFER, mappingSize, nil, access)
	if x.allocated() {
		made.memory = x.gl.MapBufferRange(gl.ARRAY_BUFFER, 0, mappingSize, access)
	}
	x.mappings.all.set(handle, made)
	if made.memory == nil {
		x.driver.persistentMapping = false
		return 0
	}
	return handle
}

func (x *Executor) deleteMappings() {
	for _, m := range x.mappings.all {
		if m == nil {
			continue
		}
		if m.drawn != 0 {
			x.gl.DeleteSync(m.drawn)
		}
		x.gl.DeleteBuffer(m.name)
	}
	x.mappings = mappings{}
}
