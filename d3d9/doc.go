// Package d3d9 is Direct3D 9: a [Device] that records state, the
// resources that it draws with, and the constants of the C headers under their own names less
// "D3D".
//
// A device draws through a [Renderer]. Package ref has the software reference, and packages
// headless, window and glbackend draw with OpenGL.
//
// # Errors
//
// A call that breaks a rule changes nothing and returns an error that names the call, the
// value and the rule. The error matches a [Code] such as [ErrInvalidCall] with errors.Is. Code
// that ignores results, as much C++ does, can see them all through [Config.OnError].
//
// A mistake that Windows lets pass is not such a call. It does what it does on Windows and gives
// one warning, unless the device is [Config.Strict].
//
// # Goroutines
//
// A device and its resources belong to one goroutine at a time, which may be any goroutine
// unless the renderer says otherwise.
//
// # Lifetimes
//
// A resource starts with one reference, which Release gives up. A device or state block that
// uses a resource keeps it alive. Unlike in Direct3D, getters add no reference, so their
// results need no Release. [Device.Close] frees whatever is left. Release does nothing on
// nil, and a resource that was released, or is a zero value, gives an error wherever it is used.
//
// # Matrices
//
// An mgl32.Mat4 has the memory layout of a D3DMATRIX. Direct3D's product A*B is B.Mul4(A).
// Package d3dx has the left-handed view and projection matrices.
package d3d9
