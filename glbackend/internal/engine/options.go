package engine

// CompileMode says when GLSL programs are compiled.
type CompileMode int

// The modes, which package glbackend documents.
const (
	CompileDefault CompileMode = iota
	CompileNow
	CompileInBackground
	CompileNever
)

// Options tunes an OpenGL renderer. The zero value suits most programs.
type Options struct {
	Compile CompileMode

	// CacheDir, if set, is a directory that keeps compiled programs from one run to the next.
	// Processes may share it, and it may be deleted at any time.
	CacheDir string

	// NoExtensions uses plain OpenGL 3.3: DXT textures are decompressed, and there is no cache on
	// disk.
	NoExtensions bool

	// NoMerging makes one GL draw for each draw call, which is easier to follow in a GL debugger.
	NoMerging bool

	// Debug turns the driver's debug output about wrong use into errors. It has no effect on a
	// host's context.
	Debug bool
}
