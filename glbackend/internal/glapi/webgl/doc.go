// Package webgl implements glapi on WebGL 2, for GOOS=js.
//
// A call from WebAssembly into JavaScript costs microseconds, so calls are written into a command
// buffer, which a small interpreter runs. Only a call that has an answer, or Submit, crosses over.
package webgl
