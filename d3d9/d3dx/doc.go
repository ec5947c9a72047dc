// Package d3dx gives a Direct3D 9 program what the D3DX library gave it: textures and models loaded from files,
// meshes and simple shapes, sprites, text and lines, picking, and left-handed matrices.
//
// Files are read from an [io/fs.FS], so an [embed.FS] serves as well as a directory, and nothing outside it is opened.
//
// # Shaders
//
// [AssembleShader] and [ShaderFromBytes] give bytecode, and a [ConstantTable] sets the constants of compiled HLSL by
// name. The manual's page docs/shaders.md shows their use. Nothing else in the package needs a shader.
//
// # Matrices
//
// A matrix is an [mgl32.Mat4], whose memory layout is D3DMATRIX's. Only what mathgl lacks, or does in another
// convention, is here. For the rest:
//
//	D3DXMatrixIdentity            mgl32.Ident4
//	D3DXMatrixTranslation         mgl32.Translate3D
//	D3DXMatrixScaling             mgl32.Scale3D
//	D3DXMatrixRotationX, Y, Z     mgl32.HomogRotate3DX, Y, Z
//	D3DXMatrixRotationAxis        mgl32.HomogRotate3D, with a unit axis
//	D3DXMatrixRotationQuaternion  mgl32.Quat.Mat4
//	D3DXMatrixInverse             mgl32.Mat4.Inv
//	D3DXVec3TransformCoord        mgl32.TransformCoordinate
//	D3DXVec3TransformNormal       mgl32.TransformNormal
//	D3DXQuaternionSlerp           skin.Slerp, as mgl32.QuatSlerp may go the long way round
//	D3DXMatrixDecompose           skin.Decompose
package d3dx
