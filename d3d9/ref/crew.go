package ref

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// job is work that is divided into tasks, which may be done in any order.
type job interface{ do(w *worker, task int) }

// crew spreads one job at a time over the cores. A job may start before all its tasks are known.
// The caller is worker 0, and the others are goroutines that last only while there are tasks to take.
type crew struct {
	members []*member
	job     job

	offered, taken atomic.Int64 // tasks
	helpers        sync.WaitGroup
}

type member struct {
	worker
	busy  atomic.Bool
	start func() // kept so that starting a goroutine allocates nothing
}

func (c *crew) member(i int) *member {
	for i >= len(c.members) {
		m := new(member)
		m.shading.Textures, m.assembler.Vertices.Textures = &m.textures, &m.textures
		m.start = func() {
			defer c.helpers.Done()
			defer m.busy.Store(false)
			c.work(&m.worker)
		}
		c.members = append(c.members, m)
	}
	return c.members[i]
}

// caller returns the memory of the goroutine that uses the crew.
func (c *crew) caller() *worker { return &c.member(0).worker }

// offer adds tasks to a job, and has up to a number of idle cores start on them.
func (c *crew) offer(j job, tasks, helpers int) {
	if c.job == nil {
		c.job = j
	}
	c.offered.Add(int64(tasks))
	if helpers <= 0 {
		return
	}
	cores := runtime.GOMAXPROCS(0)
	for i := 1; i < cores && helpers > 0; i++ {
		m := c.member(i)
		if !m.busy.Swap(true) {
			c.helpers.Add(1)
			go m.start()
			helpers--
		}
	}
}

// finish takes part in the job until it is done.
func (c *crew) finish() {
	c.work(c.caller())
	c.helpers.Wait()
	c.job = nil
	c.offered.Store(0)
	c.taken.Store(0)
}

// run does a whole job on at most a number of cores.
func (c *crew) run(j job, tasks, cores int) {
	c.offer(j, tasks, cores-1)
	c.finish()
}

func (c *crew) work(w *worker) {
	for {
		task := c.taken.Load()
		if task >= c.offered.Load() {
			return
		}
		if c.taken.CompareAndSwap(task, task+1) {
			c.job.do(w, int(task))
		}
	}
}
