package devicetest

import (
	"bytes"
	"slices"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

func (d device) vertexBuffer(usage d3d9.Usage, data []byte) *d3d9.VertexBuffer {
	b := made(d.CreateVertexBuffer(len(data), usage, 0, d3d9.POOL_DEFAULT))
	b.Write(0, data)
	return b
}

// Each type is drawn as a colour: directly, or through a light that scales it if it is not normalised.
func TestEveryVertexDataType(t *testing.T) {
	floats := d3d9.Bytes([]float32{51, 102, 153, 204})
	shorts, halves := d3d9.Bytes([]int16{51, -102, 153, 204}), d3d9.Bytes([]uint16{0x3400, 0x3800, 0x3a00, 0x3000})
	signed, unsigned := d3d9.Bytes([]int16{6553, -32768, 19660, 26214}), d3d9.Bytes([]uint16{13107, 26214, 39321, 52428})
	cases := []struct {
		kind  d3d9.DeclType
		data  []byte
		scale float32
		want  d3d9.Color
	}{
		{d3d9.DECLTYPE_FLOAT1, floats[:4], 255, 0xff330000}, {d3d9.DECLTYPE_FLOAT2, floats[:8], 255, 0xff336600},
		{d3d9.DECLTYPE_FLOAT3, floats[:12], 255, 0xff336699}, {d3d9.DECLTYPE_FLOAT4, floats, 255, 0xff336699},
		{d3d9.DECLTYPE_D3DCOLOR, []byte{153, 102, 51, 204}, 1, 0xcc336699},
		{d3d9.DECLTYPE_UBYTE4, []byte{51, 102, 153, 0}, 255, 0x00336699}, {d3d9.DECLTYPE_UBYTE4N, []byte{51, 102, 153, 204}, 1, 0xcc336699},
		{d3d9.DECLTYPE_SHORT2, shorts[:4], 255, 0xff330000}, {d3d9.DECLTYPE_SHORT4, shorts, 255, 0xff330099},
		{d3d9.DECLTYPE_SHORT2N, signed[:4], 1, 0xff330000}, {d3d9.DECLTYPE_SHORT4N, signed, 1, 0xcc330099},
		{d3d9.DECLTYPE_USHORT2N, unsigned[:4], 1, 0xff336600}, {d3d9.DECLTYPE_USHORT4N, unsigned, 1, 0xcc336699},
		{d3d9.DECLTYPE_FLOAT16_2, halves[:4], 1, 0xff408000}, {d3d9.DECLTYPE_FLOAT16_4, halves, 1, 0x204080bf},
	}
	onEach(t, func(d device) {
		positions := d3d9.Bytes([]mgl32.Vec3{{-2, 2, 0}, {6, 2, 0}, {-2, -6, 0}})
		d.SetRenderState(d3d9.RS_AMBIENTMATERIALSOURCE, d3d9.MCS_COLOR1)
		d.LightEnable(0, true)
		for _, usage := range []d3d9.Usage{0, d3d9.USAGE_DYNAMIC} {
			d.SetStreamSource(0, d.vertexBuffer(usage, positions), 0, 12)
			for _, c := range cases {
				d.SetVertexDeclaration(made(d.CreateVertexDeclaration([]d3d9.VertexElement{
					{Type: d3d9.DECLTYPE_FLOAT3}, {Stream: 5, Type: c.kind, Usage: d3d9.DECLUSAGE_COLOR},
				})))
				d.SetLight(0, d3d9.Light{Type: d3d9.LIGHT_DIRECTIONAL, Ambient: d3d9.ColorValue{R: 1 / c.scale, G: 1 / c.scale, B: 1 / c.scale}})
				for _, stride := range []int{len(c.data), 0} {
					data := append([]byte{9, 9, 9, 9}, bytes.Repeat(c.data, 1+min(stride, 2))...)
					d.SetStreamSource(5, d.vertexBuffer(usage, data), 4, stride)
					d.clear(blue)
					d.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 1)
					d.expect(label(usage, c.kind, "stride", stride), 1, solid(c.want))
				}
			}
		}
		d.SetStreamSource(5, nil, 0, 0)
		d.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 1)
		d.expect("a stream with no buffer", 0, solid(0))
	})
}

func rows(_, y int) d3d9.Color { return pattern(3, y) }

func rowVertices(y int) []byte { return d3d9.Bytes(quad(row(y), 0, rows(0, y), flat)) }

func TestWritesToVertexBuffersBetweenDraws(t *testing.T) {
	const size = 4 * vertexSize
	onEach(t, func(d device) {
		d.SetFVF(vertexFVF)
		for _, usage := range []d3d9.Usage{0, d3d9.USAGE_DYNAMIC} {
			for _, flags := range []d3d9.LockFlags{0, d3d9.LOCK_DISCARD, d3d9.LOCK_NOOVERWRITE} {
				b := d.vertexBuffer(usage, make([]byte, 3*size))
				d.SetStreamSource(0, b, 0, vertexSize)
				d.clear(0)
				for y := range side {
					copy(made(b.Lock(y%3*size, size, flags)), rowVertices(y))
					b.Unlock()
					d.DrawPrimitive(d3d9.PT_TRIANGLESTRIP, y%3*4, 2)
				}
				d.expect(label(usage, flags), 0, rows)

				d.clear(0)
				open := made(b.Lock(0, 0, flags))
				for y := range side {
					copy(open, rowVertices(y))
					d.DrawPrimitive(d3d9.PT_TRIANGLESTRIP, 0, 2)
				}
				b.Release()
				d.SetStreamSource(0, nil, 0, 0)
				d.expect(label(usage, flags, "kept locked"), 0, rows)
			}
		}
	})
}

func TestWritesToIndexBuffersBetweenDraws(t *testing.T) {
	// Unused vertices between the rows make each draw too large to be copied with its neighbours.
	for _, gap := range []int{0, 3000} {
		onEach(t, func(d device) {
			var vertices []byte
			for y := range side {
				strip := rowVertices(y)
				vertices = slices.Concat(vertices, strip[:2*vertexSize], make([]byte, gap*vertexSize), strip[2*vertexSize:])
			}
			d.SetFVF(vertexFVF)
			for _, usage := range []d3d9.Usage{0, d3d9.USAGE_DYNAMIC} {
				d.SetStreamSource(0, d.vertexBuffer(usage, vertices), 0, vertexSize)
				for format, size := range map[d3d9.Format]int{d3d9.FMT_INDEX16: 2, d3d9.FMT_INDEX32: 4} {
					b := made(d.CreateIndexBuffer(5*size, usage, format, d3d9.POOL_DEFAULT))
					d.SetIndices(b)
					d.clear(0)
					for y := range side {
						base := 7 - y
						for i, corner := range []int{0, 1, gap + 2, gap + 3} {
							b.Write((1+i)*size, d3d9.Bytes([]uint32{uint32(y*(gap+4) + corner - base + 7)})[:size])
						}
						d.DrawIndexedPrimitive(d3d9.PT_TRIANGLESTRIP, base-7, 0, 1, 1, 2)
					}
					d.expect(label(usage, format, gap), 0, rows)
				}
			}
		})
	}
}

func TestProcessedVerticesDrawTheSame(t *testing.T) {
	const count = 20_000 // more than one batch; the triangle is the last three
	type lit struct {
		Position, Normal mgl32.Vec3
		Coords           mgl32.Vec2
	}
	source := append(make([]lit, count-3), lit{mgl32.Vec3{-9, 9, 2}, mgl32.Vec3{0, 0, -1}, mgl32.Vec2{0, 0}},
		lit{mgl32.Vec3{30, 9, 4}, mgl32.Vec3{0, 0.6, -0.8}, mgl32.Vec2{1, 0}}, lit{mgl32.Vec3{-9, -30, 3}, mgl32.Vec3{0.8, 0, -0.6}, mgl32.Vec2{0, 1}})
	onEach(t, func(d device) {
		tex := d.texture(side, 1, 0, d3d9.POOL_MANAGED)
		paint(level(tex, 0), nil, pattern)
		d.SetTexture(0, tex)
		d.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR)
		d.SetTextureStageState(0, d3d9.TSS_TEXTURETRANSFORMFLAGS, d3d9.TTFF_COUNT2)
		d.SetTransform(d3d9.TS_TEXTURE0, mgl32.Mat4{0: 1, 5: 1, 8: 0.25})
		d.SetTransform(d3d9.TS_WORLD, mgl32.Translate3D(1, 0, 0))
		d.SetTransform(d3d9.TS_PROJECTION, mgl32.Mat4{0: 1, 5: 1, 10: 1, 11: 1, 14: -1})
		d.SetMaterial(d3d9.Material{Diffuse: white.Value()})
		d.LightEnable(0, true)
		d.SetRenderState(d3d9.RS_FOGENABLE, d3d9.TRUE)
		d.SetRenderState(d3d9.RS_FOGVERTEXMODE, d3d9.FOG_LINEAR)
		d.SetRenderState(d3d9.RS_FOGCOLOR, green)
		d.SetRenderStateFloat(d3d9.RS_FOGEND, 8)
		d.SetFVF(d3d9.FVF_XYZ | d3d9.FVF_NORMAL | d3d9.FVF_TEX1)
		d.SetStreamSource(0, d.vertexBuffer(0, d3d9.Bytes(source)), 0, 32)

		const fvf = d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE | d3d9.FVF_SPECULAR | d3d9.FVF_TEX1
		processed := made(d.CreateVertexBuffer((count+1)*fvf.Size(), 0, fvf, d3d9.POOL_DEFAULT))
		d.ProcessVertices(1, 2, count-1, processed, 0)
		// The first corner lands at clip (-8, 9, 1, 2), fully lit, with three quarters of its colour left by the fog.
		want := slices.Concat(d3d9.Bytes([]float32{8 - 8*4, 8 - 8*4.5, 0.5, 0.5}), d3d9.Bytes([]d3d9.Color{white, 0xbf000000}), d3d9.Bytes([]float32{0.25, 0}))
		if got := made(processed.Lock((count-2)*fvf.Size(), fvf.Size(), d3d9.LOCK_READONLY)); !bytes.Equal(got, want) {
			d.t.Errorf("the vertex is %x, want %x", got, want)
		}
		processed.Unlock()

		d.DrawPrimitive(d3d9.PT_TRIANGLELIST, count-3, 1)
		direct := made(d.Image())
		d.clear(blue)
		d.SetFVF(fvf)
		d.SetStreamSource(0, processed, 0, fvf.Size())
		d.DrawPrimitive(d3d9.PT_TRIANGLELIST, count-2, 1)
		d.expect("processed", 2, func(x, y int) d3d9.Color {
			c := direct.NRGBAAt(x, y)
			return d3d9.ARGB(c.A, c.R, c.G, c.B)
		})
	})
}
