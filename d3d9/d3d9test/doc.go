// Package d3d9test tests what a program draws, against a golden image or on two renderers.
//
//	func TestFlag(t *testing.T) {
//		picture := d3d9test.Render(t, ref.Renderer(), d3d9.Config{Width: 48, Height: 32}, drawFlag)
//		d3d9test.Golden(t, picture, "testdata/flag.png", d3d9test.Limits{Tolerance: 1})
//	}
//
// A missing golden image fails the test. To write golden images, ask for it, and then look at them:
//
//	CASCADE9_UPDATE=1 go test ./...
//
// The functions report with t.Errorf and never stop the test, so any goroutine may call them,
// and so may parallel tests. The package needs no cgo.
package d3d9test
