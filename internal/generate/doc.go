// Package generate has no code of its own. The packages under it turn a device's state into GLSL:
// key finds what chooses a program, glsl and translate write it, link gathers its library, blocks
// lays out its data, and stored keeps a key as a line of text. The tests here cross all of them.
package generate
