// Package skin deforms and animates meshes on the CPU, by the rules of Direct3D 9's vertex blending.
// It needs no device.
//
// It has three parts, each of use alone:
//
//   - Blending: a [Palette] of 256 matrices blends vertices, and [Tween] morphs between two shapes.
//   - Animation: a [Clip] moves the bones of a [Skeleton] into a [Pose], and a [Player] plays and mixes clips.
//   - Preparation: [Reduce] keeps a vertex's best four bones, and [Split] cuts a mesh into parts that fit a palette.
//
// Blending and animation allocate nothing per frame. Matrices have D3DMATRIX's memory layout, and are taken to be
// affine: the elements _14, _24, _34 and _44 are ignored.
package skin
