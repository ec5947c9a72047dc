// Package explain answers "why is this pixel that colour?", since a wrong state otherwise fails in
// silence.
//
// [Current] describes a device's present state, with the caps profiles that can draw it and its
// GLSL. The fixed-function pipeline is given as formulas, and a shader as its assembly with what
// it reads. [Formula] gives one stage as a line. A [Recorder] gathers the same for every draw of
// a program, with the warnings and, on the reference renderer, the history of a pixel. [Sheet]
// shows the frame after each stage.
//
// Nothing here changes a picture, and a device that is not being recorded pays nothing. The
// texts are for people, and their wording may change.
package explain
