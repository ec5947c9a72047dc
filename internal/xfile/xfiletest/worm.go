package xfiletest

import (
	"fmt"
	"math"
	"strings"
)

// Worm is a skinned and animated model: an open tube of radius 0.5 along the y axis, with one bone for each unit of
// its length. Bone i is named "bone<i>" and starts at y = i. In the one clip, "curl", the bones together bend it by a
// quarter turn about z in one second. Its halves have the materials "red" and "green".
type Worm struct {
	Bones, RingsPerBone, Sides int
	// Spread is the number of bones that act on a vertex. A triangle has at most one more.
	Spread int
}

// Triangles returns the number of triangles.
func (w Worm) Triangles() int { return 2 * w.Bones * w.RingsPerBone * w.Sides }

// Body returns the model's text, for [Encode].
func (w Worm) Body() string {
	var b strings.Builder
	write := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	const raised = "1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,%d.0,0.0,1.0;;"

	write("AnimTicksPerSecond { 100; }")
	write("Material red { 1.0;0.2;0.2;1.0;; 0.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;; }")
	for bone := range w.Bones {
		write("Frame bone%d { FrameTransformMatrix { "+raised+" }", bone, min(bone, 1))
	}
	write(strings.Repeat("}", w.Bones))

	vertices := (w.Bones*w.RingsPerBone + 1) * w.Sides
	each := func(format string, values func(x, y, z float64) []any) {
		write("%d;", vertices)
		for v := range vertices {
			z, x := math.Sincos(2 * math.Pi * float64(v%w.Sides) / float64(w.Sides))
			write(format, values(x, float64(v/w.Sides)/float64(w.RingsPerBone), z)...)
		}
	}
	quads := w.Triangles() / 2
	faces := func() {
		write("%d;", quads)
		for v := range quads {
			next := v - v%w.Sides + (v+1)%w.Sides
			write("4;%d,%d,%d,%d;,", v, v+w.Sides, next+w.Sides, next)
		}
	}
	write("Frame body { Mesh tube {")
	each("%f;%f;%f;,", func(x, y, z float64) []any { return []any{x / 2, y, z / 2} })
	faces()
	write("MeshNormals {")
	each("%f;0.0;%f;,", func(x, _, z float64) []any { return []any{x, z} })
	faces()
	write("} MeshTextureCoords {")
	each("%f;%f;,", func(x, y, _ float64) []any { return []any{x, y} })
	write("} MeshMaterialList { 2; %d; %s 1;; {red}", quads/2+1, strings.Repeat("0,", quads/2))
	write("Material green { 0.2;1.0;0.2;1.0;; 0.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;; } }")

	perBone := w.RingsPerBone * w.Sides
	for bone := range w.Bones {
		// A bone acts equally on its own vertices and on those of the next Spread-1 bones.
		first, end := bone*perBone, (bone+w.Spread)*perBone
		if end >= vertices-w.Sides {
			end = vertices
		}
		write(`SkinWeights { "bone%d"; %d;`, bone, end-first)
		for v := first; v < end; v++ {
			write("%d,", v)
		}
		write(strings.Repeat(fmt.Sprintf("%f,\n", 1/float64(w.Spread)), end-first)+raised+" }", -bone)
	}
	write("} } AnimationSet curl {")
	sin, cos := math.Sincos(math.Pi / 4 / float64(w.Bones))
	for bone := range w.Bones {
		write("Animation { {bone%d} AnimationKey { 0; 2; 0;4;1.0,0.0,0.0,0.0;;, 100;4;%.9f,0.0,0.0,%.9f;;; } }",
			bone, cos, -sin)
	}
	write("}")
	return b.String()
}
