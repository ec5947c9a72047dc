package d3d9_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
)

func TestFVFAsDeclaration(t *testing.T) {
	const ubyte, color, position = FVF_LASTBETA_UBYTE4, FVF_LASTBETA_D3DCOLOR, "0:FLOAT3:POSITION0 "
	dev := newDevice(t, Config{})
	for _, c := range []struct {
		fvf      FVF
		size     int
		elements string
	}{
		{FVF_XYZW, 16, "0:FLOAT4:POSITION0"},
		{FVF_XYZRHW | FVF_SPECULAR, 20, "0:FLOAT4:POSITIONT0 16:D3DCOLOR:COLOR1"},
		{FVF_XYZB1, 16, position + "12:FLOAT1:BLENDWEIGHT0"},
		{FVF_XYZB1 | ubyte, 16, position + "12:UBYTE4:BLENDINDICES0"},
		{FVF_XYZB1 | color, 16, position + "12:D3DCOLOR:BLENDINDICES0"},
		{FVF_XYZB2, 20, position + "12:FLOAT2:BLENDWEIGHT0"},
		{FVF_XYZB2 | ubyte, 20, position + "12:FLOAT1:BLENDWEIGHT0 16:UBYTE4:BLENDINDICES0"},
		{FVF_XYZB2 | color, 20, position + "12:D3DCOLOR:BLENDWEIGHT0 16:UBYTE4:BLENDINDICES0"},
		{FVF_XYZB3 | color, 24, position + "12:FLOAT2:BLENDWEIGHT0 20:D3DCOLOR:BLENDINDICES0"},
		{FVF_XYZB4, 28, position + "12:FLOAT4:BLENDWEIGHT0"},
		{FVF_XYZB4 | ubyte, 28, position + "12:FLOAT3:BLENDWEIGHT0 24:UBYTE4:BLENDINDICES0"},
		{FVF_XYZB5, 32, position + "12:FLOAT4:BLENDWEIGHT0 28:FLOAT1:BLENDINDICES0"},
		{FVF_XYZB5 | color, 32, position + "12:FLOAT4:BLENDWEIGHT0 28:D3DCOLOR:BLENDINDICES0"},
		{FVF_XYZ | FVF_SPECULAR | FVF_DIFFUSE | FVF_PSIZE | FVF_NORMAL, 36,
			position + "12:FLOAT3:NORMAL0 24:FLOAT1:PSIZE0 28:D3DCOLOR:COLOR0 32:D3DCOLOR:COLOR1"},
		{FVF_TEX4 | FVF_TEXCOORDSIZE1(0) | FVF_TEXCOORDSIZE2(1) | FVF_TEXCOORDSIZE3(2) | FVF_TEXCOORDSIZE4(3), 40,
			"0:FLOAT1:TEXCOORD0 4:FLOAT2:TEXCOORD1 12:FLOAT3:TEXCOORD2 24:FLOAT4:TEXCOORD3"},
	} {
		ok(dev.SetFVF(c.fvf), dev.SetFVF(0))
		var got []string
		for _, e := range dev.GetVertexDeclaration().GetDeclaration() {
			got = append(got, fmt.Sprintf("%d:%v:%v%d", e.Offset, e.Type, e.Usage, e.UsageIndex))
		}
		equal(t, c.fvf.String(), strings.NewReplacer("DECLTYPE_", "", "DECLUSAGE_", "").Replace(strings.Join(got, " ")), c.elements)
		equal(t, "the sizes", [2]int{c.fvf.Size(), dev.GetVertexDeclaration().VertexSize(0)}, [2]int{c.size, c.size})
		equal(t, "the FVF", dev.GetFVF(), c.fvf)
	}
}

func TestDeclarationStopsAtTheEndMarkerAndIsACopy(t *testing.T) {
	dev := newDevice(t, Config{})
	elements := []VertexElement{{Stream: 2, Offset: 4, Type: DECLTYPE_FLOAT3}, {Stream: 0xff, Type: DECLTYPE_UNUSED}, {Offset: -1}}
	decl := must(dev.CreateVertexDeclaration(elements))
	elements[0].Offset = 8
	ok(dev.SetFVF(FVF_XYZ), dev.SetVertexDeclaration(decl))
	equal(t, "the elements", len(decl.GetDeclaration()), 1)
	equal(t, "the size", decl.VertexSize(2), 16)
	equal(t, "the FVF", dev.GetFVF(), 0)
	fails(t, dev.DrawPrimitive(PT_POINTLIST, 0, 1), ErrInvalidCall, "stream 2", "no buffer")
}
