package capture

import "github.com/cascade9/cascade9/internal/driver"

// countSlack is the inverse of the share by which renderers may differ in a count, along the edges of triangles.
const countSlack = 50

// A query is one stretch of counting. The program's queries that overlap come as several that do not.
type query struct {
	counter driver.Counter
	name    string // "" until something is drawn
	ended   bool   // within the recording, so that the count is the script's too
	count   uint64
	known   bool
}

func (q *query) Result() (uint64, error) { return q.counter.Result() }

func (q *query) Release() {
	q.fetch()
	q.counter.Release()
}

// fetch gets the count while the counter still exists.
func (q *query) fetch() {
	if !q.ended {
		return
	}
	count, err := q.counter.Result()
	q.count, q.known, q.ended = count, err == nil, false
}

// beginQuery starts the script's query before the first draw that it counts.
func (r *Recorder) beginQuery() {
	q := r.counting
	if q == nil || q.name != "" {
		return
	}
	q.name = r.newName("query")
	r.queries = append(r.queries, q)
	r.setUp.line("%s = CreateQuery(D3DQUERYTYPE_OCCLUSION);", q.name)
	r.frame.line("Issue(%s, D3DISSUE_BEGIN);", q.name)
}

func (r *Recorder) endQuery() {
	q := r.counting
	r.counting = nil
	if q != nil && q.name != "" {
		r.frame.line("Issue(%s, D3DISSUE_END);", q.name)
		q.ended = !r.stopped
	}
}

// queryChecks returns a check of each count that the frame finished.
func (r *Recorder) queryChecks() []byte {
	out := &text{size: new(int)}
	for _, q := range r.queries {
		q.fetch()
		if q.known {
			count := uint32(min(q.count, 1<<32-1))
			out.line("ExpectQuery(%s, %d, %d);", q.name, count, count/countSlack)
		}
	}
	return out.Bytes()
}
