// Package xfile reads DirectX .x models: text, binary and MSZIP-compressed, with 32- or 64-bit floats.
//
// The standard templates have fixed members, so a file's own definitions are not needed and are skipped, as is any
// object of an unknown template. Separators are ignored, since exporters disagree on them and counts say as much.
// Every index in the result is in range and every number is finite.
package xfile

import "github.com/go-gl/mathgl/mgl32"

// Limits on a file, all far above real models.
const (
	MaxSize    = 256 << 20 // bytes, both as stored and decompressed
	MaxDepth   = 4096      // objects within objects
	MaxObjects = 1 << 21   // objects and references

	// References can multiply a small file, so these count each place that shows a frame or mesh.
	MaxFrames    = 1 << 18
	MaxTriangles = 1 << 26
)

// File is a parsed model.
type File struct {
	Encoding      string  // from the header, such as "0303txt 0032"
	Frames        []Frame // parents first; a mesh outside any frame gets a nameless one
	AnimationSets []*AnimationSet
	Warnings      []string
}

// Frame is a node of the model's tree.
type Frame struct {
	Name      string
	Parent    int // -1 for a root
	Transform mgl32.Mat4
	Meshes    []*Mesh // other frames may show the same mesh
}

// Mesh is a list of triangles. A position of the file becomes one vertex for each normal that faces give it.
type Mesh struct {
	Name string

	// By position. An absent attribute is nil.
	Positions []mgl32.Vec3
	Colors    [2][]uint32 // diffuse and specular, as 0xAARRGGBB
	TexCoords [8]TexCoords
	Tangents  []mgl32.Vec3
	Binormals []mgl32.Vec3

	Vertices  []Vertex
	Triangles []uint32 // three indices into Vertices for each triangle

	Materials         []*Material // at least one
	TriangleMaterials []uint32

	Skins []Skin
}

// TexCoords is a set of texture coordinates, with Size values for each position.
type TexCoords struct {
	Size   int
	Values []float32
}

// Vertex is a position with a normal of unit length.
type Vertex struct {
	Position uint32
	Normal   mgl32.Vec3
}

// Material is how a mesh's faces are lit and textured.
type Material struct {
	Name               string
	Diffuse            mgl32.Vec4
	Power              float32
	Specular, Emissive mgl32.Vec3
	Texture            string // the bytes of its name, in an unknown code page; or empty
}

// Skin is the pull of one bone on a mesh.
type Skin struct {
	Bone      string
	Frame     int        // the bone's index in File.Frames, or -1 if there is no such frame
	Offset    mgl32.Mat4 // from the mesh's space to the bone's
	Positions []uint32
	Weights   []float32
}

// AnimationSet is one clip.
type AnimationSet struct {
	Name           string
	TicksPerSecond float64 // 0 if the file does not say
	Animations     []*Animation
}

// Animation moves one frame. Its keys are in order of time.
type Animation struct {
	Target   string // the frame's name, as the animation gives it
	Frame    int    // an index in File.Frames, or -1 if there is no such frame
	Rotation []Key[mgl32.Quat]
	Scale    []Key[mgl32.Vec3]
	Position []Key[mgl32.Vec3]
	Matrix   []Key[mgl32.Mat4]

	target reference
	inline *frameNode // the frame, if it is written inside the animation
}

// Key is a value at a time.
type Key[T any] struct {
	Tick  float64
	Value T
}
