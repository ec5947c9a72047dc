package d3d9

import (
	"math"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
)

// Query asks the renderer about its work: an event, whether it has finished; an occlusion
// query, how many samples passed the alpha, stencil and depth tests.
type Query struct {
	resource
	kind   QueryType
	issued bool
	counts []*count // of the stretches between its Issues
}

// occlusion lets queries overlap on a driver that runs one counter: each Issue starts a new
// count, which all the open queries share.
type occlusion struct{ open []*Query }

type count struct {
	driver.Counter
	users int
}

// CreateQuery makes a QUERYTYPE_EVENT or QUERYTYPE_OCCLUSION query.
func (d *Device) CreateQuery(kind QueryType) (*Query, error) {
	switch {
	case d.closed:
		return nil, d.conclude("CreateQuery", errClosed)
	case kind != QUERYTYPE_EVENT && kind != QUERYTYPE_OCCLUSION:
		return nil, d.conclude("CreateQuery", ErrNotAvailable.because("%v is not supported", kind))
	case kind == QUERYTYPE_OCCLUSION && d.limits.Lacks.OcclusionQueries:
		return nil, d.conclude("CreateQuery", ErrNotAvailable.because("WebGL cannot count samples, so it has no %v", kind))
	}
	q := &Query{kind: kind}
	q.resource = d.newResource(func() {
		q.setOpen(false)
		q.forget()
	})
	return q, nil
}

// GetType returns the kind of query.
func (q *Query) GetType() QueryType { return q.kind }

// Issue marks the start or the end of the draws that an occlusion query counts, or with
// ISSUE_END the draws that an event waits for.
func (q *Query) Issue(flags IssueFlags) error {
	err := q.usable()
	if err == nil && flags != ISSUE_END && (flags != ISSUE_BEGIN || q.kind == QUERYTYPE_EVENT) {
		err = invalid("a %v cannot be issued with %v", q.kind, flags)
	}
	if err != nil {
		return q.device.conclude("Issue", err)
	}
	wasOpen := q.setOpen(false)
	if !wasOpen || flags == ISSUE_BEGIN {
		q.forget() // only the end of an open query keeps what has been counted
	}
	q.setOpen(flags == ISSUE_BEGIN)
	q.issued = true
	return nil
}

// setOpen starts or stops the query's counting, and reports whether that was a change.
func (q *Query) setOpen(open bool) bool {
	o, drv := &q.device.occlusion, q.device.core.Driver
	at := slices.Index(o.open, q)
	switch {
	case open == (at >= 0):
		return false
	case open:
		o.open = append(o.open, q)
	default:
		o.open = slices.Delete(o.open, at, at+1)
	}
	if len(o.open) == 0 {
		drv.StopCounting()
		return true
	}
	c := &count{drv.CountSamples(), len(o.open)}
	for _, other := range o.open {
		other.counts = append(other.counts, c)
	}
	return true
}

func (q *Query) forget() {
	for _, c := range q.counts {
		c.users--
		if c.users == 0 {
			c.Release()
		}
	}
	q.counts = q.counts[:0]
}

// neverIssued is what Windows gives as the count of a query that was never issued.
const neverIssued = 0xdddddddd

// GetData waits for the draws before the query's ISSUE_END, and returns the number of samples
// for an occlusion query and 1 for an event.
func (q *Query) GetData() (uint32, error) {
	data, err := q.getData()
	return data, q.device.conclude("GetData", err)
}

func (q *Query) getData() (uint32, error) {
	if err := q.usable(); err != nil {
		return 0, err
	}
	d := q.device
	switch {
	case q.kind == QUERYTYPE_EVENT:
		if err := d.core.Driver.Finish(); err != nil {
			return 0, rendererFailure(err)
		}
		return 1, nil
	case !q.issued:
		return neverIssued, nil
	case slices.Contains(d.occlusion.open, q):
		err := d.tolerate(queryStillOpen, 0, func() error { return invalid("the query has had no ISSUE_END") })
		if err != nil {
			return 0, err
		}
		q.setOpen(false) // to give the count so far
		defer q.setOpen(true)
	}
	var total uint64
	for _, c := range q.counts {
		n, err := c.Result()
		if err != nil {
			return 0, rendererFailure(err)
		}
		total += n
	}
	return uint32(min(total, math.MaxUint32)), nil
}
