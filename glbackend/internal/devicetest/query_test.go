package devicetest

import (
	"testing"

	"github.com/cascade9/cascade9/d3d9"
)

func (d device) expectCount(what string, q *d3d9.Query, want uint32) {
	d.t.Helper()
	if got := made(q.GetData()); got != want {
		d.t.Errorf("%s: the query gives %d, want %d", what, got, want)
	}
}

func (d device) beginQuery() *d3d9.Query {
	q := made(d.CreateQuery(d3d9.QUERYTYPE_OCCLUSION))
	q.Issue(d3d9.ISSUE_BEGIN)
	return q
}

func TestEventQuery(t *testing.T) {
	onEach(t, func(d device) {
		q := made(d.CreateQuery(d3d9.QUERYTYPE_EVENT))
		d.fill(whole, 0, red)
		q.Issue(d3d9.ISSUE_END)
		d.expectCount("an event", q, 1)
	})
}

func TestOverlappingOcclusionQueries(t *testing.T) {
	onEach(t, func(d device) {
		pixels := func(n int) { d.fill(rect(0, 0, n, 1), 0, red) }
		pixels(16)
		first := d.beginQuery()
		pixels(1)
		second, dropped := d.beginQuery(), d.beginQuery()
		pixels(2)
		first.Issue(d3d9.ISSUE_END)
		pixels(4)
		d.expectCount("the first, while the second runs", first, 1+2)
		dropped.Release()
		d.Present()
		pixels(8)
		second.Issue(d3d9.ISSUE_END)
		pixels(16)
		d.expectCount("the second", second, 2+4+8)
		d.expectCount("the first again", first, 1+2)

		first.Issue(d3d9.ISSUE_BEGIN)
		pixels(3)
		first.Issue(d3d9.ISSUE_BEGIN)
		pixels(5)
		first.Issue(d3d9.ISSUE_END)
		d.expectCount("begun twice", first, 5)
		first.Issue(d3d9.ISSUE_END)
		d.expectCount("not begun", first, 0)
	})
}

func TestOcclusionCountsOnlyDrawnSamples(t *testing.T) {
	onEach(t, func(d device) {
		for _, samples := range d.sampleCounts() {
			config := d.Config()
			config.MultiSample = samples
			d.Reset(config)
			q := d.beginQuery()
			d.StretchRect(d.plain(4, 4, d3d9.POOL_DEFAULT, pattern), nil, d.GetBackBuffer(), nil, d3d9.TEXF_LINEAR)
			d.ColorFill(d.GetBackBuffer(), nil, red)
			d.Clear([]d3d9.Rect{rect(0, 0, side, 10)}, d3d9.CLEAR_ZBUFFER, 0, 0.25, 0)
			d.SetRenderState(d3d9.RS_COLORWRITEENABLE, d3d9.DWORD(0))
			d.SetRenderState(d3d9.RS_ALPHATESTENABLE, d3d9.TRUE)
			d.SetRenderState(d3d9.RS_ALPHAFUNC, d3d9.CMP_GREATER)
			d.fill(whole, 0, 0x00ffffff)
			d.fill(whole, 0.5, green)
			d.expect("masked", 0, solid(red))
			q.Issue(d3d9.ISSUE_END)
			d.expectCount(label(samples), q, 6*side*uint32(max(samples, 1)))
		}
	})
}
