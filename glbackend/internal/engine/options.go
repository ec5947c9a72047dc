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

// Options is documented in package glbackend, where users find it.
type Options struct {
	Compile      CompileMode
	CacheDir     string
	NoExtensions bool
	NoMerging    bool
	Debug        bool
}
