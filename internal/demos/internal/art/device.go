package art

import (
	"cmp"
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// Loader makes resources and keeps the first failure, so that a list of them needs one check.
type Loader struct {
	Dev *d3d9.Device
	Err error
}

// Keep notes a failure, unless there has been one.
func (l *Loader) Keep(err error) { l.Err = cmp.Or(l.Err, err) }

// Texture makes a texture with mipmaps.
func (l *Loader) Texture(m image.Image) *d3d9.Texture {
	return l.TextureWith(m, d3dx.TextureOptions{MipLevels: d3dx.FullMipChain})
}

// TextureWith makes a texture as the options say.
func (l *Loader) TextureWith(m image.Image, opts d3dx.TextureOptions) *d3d9.Texture {
	tex, err := d3dx.CreateTextureFromImage(l.Dev, m, &opts)
	l.Keep(err)
	return tex
}

// Buffers is a mesh on a device.
type Buffers struct {
	Triangles int

	dev      *d3d9.Device
	fvf      d3d9.FVF
	count    int
	vertices *d3d9.VertexBuffer
	indices  *d3d9.IndexBuffer
}

// Upload copies a mesh to the loader's device.
func Upload[V interface{ FVF() d3d9.FVF }](l *Loader, m *Mesh[V]) *Buffers {
	b := &Buffers{Triangles: len(m.Indices) / 3, dev: l.Dev, fvf: m.Vertices[0].FVF(), count: len(m.Vertices)}
	l.Keep(b.fill(d3d9.Bytes(m.Vertices), d3d9.Bytes(m.Indices)))
	return b
}

func (b *Buffers) fill(vertices, indices []byte) (err error) {
	b.vertices, err = b.dev.CreateVertexBuffer(len(vertices), d3d9.USAGE_WRITEONLY, b.fvf, d3d9.POOL_MANAGED)
	if err != nil {
		return err
	}
	b.indices, err = b.dev.CreateIndexBuffer(len(indices), d3d9.USAGE_WRITEONLY, d3d9.FMT_INDEX32, d3d9.POOL_MANAGED)
	if err != nil {
		return err
	}
	return errors.Join(b.vertices.Write(0, vertices), b.indices.Write(0, indices))
}

// Draw draws the mesh with the device's present state.
func (b *Buffers) Draw() error {
	return errors.Join(b.dev.SetFVF(b.fvf), b.DrawAsDeclared())
}

// DrawAsDeclared is Draw with the device's present vertex declaration.
func (b *Buffers) DrawAsDeclared() error {
	return errors.Join(
		b.dev.SetStreamSource(0, b.vertices, 0, b.fvf.Size()),
		b.dev.SetIndices(b.indices),
		b.dev.DrawIndexedPrimitive(d3d9.PT_TRIANGLELIST, 0, 0, b.count, 0, b.Triangles),
	)
}

// Bind gives a stage a texture, filtered within and between its levels.
func Bind(dev *d3d9.Device, stage int, tex *d3d9.Texture) error {
	return errors.Join(
		dev.SetTexture(stage, tex),
		dev.SetSamplerState(stage, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR),
		dev.SetSamplerState(stage, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR),
		dev.SetSamplerState(stage, d3d9.SAMP_MIPFILTER, d3d9.TEXF_LINEAR),
	)
}

// Camera sets the view and the projection.
func Camera(dev *d3d9.Device, view, projection mgl32.Mat4) error {
	return errors.Join(dev.SetTransform(d3d9.TS_VIEW, view), dev.SetTransform(d3d9.TS_PROJECTION, projection))
}

// Lights sets the ambient light, and turns on lighting with some lights from index 0 up.
func Lights(dev *d3d9.Device, ambient Vec, lights ...d3d9.Light) error {
	err := errors.Join(
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, true),
		dev.SetRenderState(d3d9.RS_AMBIENT, Pack(ambient, 1)),
		dev.SetRenderState(d3d9.RS_AMBIENTMATERIALSOURCE, d3d9.MCS_COLOR1),
	)
	for i, light := range lights {
		err = errors.Join(err, dev.SetLight(i, light), dev.LightEnable(i, true))
	}
	return err
}

// Sun is a distant light that shines along a direction.
func Sun(direction, color Vec) d3d9.Light {
	return d3d9.Light{
		Type:      d3d9.LIGHT_DIRECTIONAL,
		Direction: direction.Normalize(),
		Diffuse:   Value(color),
		Specular:  Value(color),
	}
}

// Fog turns on fog that thickens with the square of distance, for each pixel.
func Fog(dev *d3d9.Device, color Vec, density float32) error {
	return errors.Join(
		dev.SetRenderStateBool(d3d9.RS_FOGENABLE, true),
		dev.SetRenderState(d3d9.RS_FOGTABLEMODE, d3d9.FOG_EXP2),
		dev.SetRenderState(d3d9.RS_FOGCOLOR, Pack(color, 1)),
		dev.SetRenderStateFloat(d3d9.RS_FOGDENSITY, density),
	)
}

// Additive makes later draws add light to the picture: unlit, two-sided, and hiding nothing.
func Additive(dev *d3d9.Device) error {
	return errors.Join(
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		dev.SetRenderStateBool(d3d9.RS_ZWRITEENABLE, false),
		dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_NONE),
		dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, true),
		dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_ONE),
		dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_ONE),
	)
}

// Spark is a point of light.
type Spark struct {
	Position Vec
	Size     float32 // in world units, at a field of view near one radian
	Color    d3d9.Color
}

// DrawSparks adds sparks to the picture as point sprites.
func DrawSparks(dev *d3d9.Device, glow *d3d9.Texture, sparks []Spark) error {
	const fvf = d3d9.FVF_XYZ | d3d9.FVF_PSIZE | d3d9.FVF_DIFFUSE
	return errors.Join(
		Additive(dev),
		Bind(dev, 0, glow),
		dev.SetRenderStateBool(d3d9.RS_POINTSPRITEENABLE, true),
		dev.SetRenderStateBool(d3d9.RS_POINTSCALEENABLE, true),
		dev.SetRenderStateFloat(d3d9.RS_POINTSCALE_A, 0),
		dev.SetRenderStateFloat(d3d9.RS_POINTSCALE_C, 1),
		dev.SetFVF(fvf),
		dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, len(sparks), d3d9.Bytes(sparks), fvf.Size()),
	)
}
