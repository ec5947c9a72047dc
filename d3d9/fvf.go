package d3d9

// FVF_TEXCOORDSIZE1 says that a coordinate set, 0 to 7, has one float.
func FVF_TEXCOORDSIZE1(set int) FVF { return texCoordSize(3, set) }

// FVF_TEXCOORDSIZE2 says that a coordinate set has two floats, as it does by default.
func FVF_TEXCOORDSIZE2(set int) FVF { return texCoordSize(0, set) }

// FVF_TEXCOORDSIZE3 says that a coordinate set has three floats.
func FVF_TEXCOORDSIZE3(set int) FVF { return texCoordSize(1, set) }

// FVF_TEXCOORDSIZE4 says that a coordinate set has four floats.
func FVF_TEXCOORDSIZE4(set int) FVF { return texCoordSize(2, set) }

func texCoordSize(code FVF, set int) FVF { return code << (16 + 2*min(uint(set), 8)) }

// Size returns the bytes in a vertex of this format.
func (f FVF) Size() int {
	var room [maxElements]VertexElement
	return vertexSize(f.appendElements(room[:0]), 0)
}

// Elements returns the declaration that this format stands for.
func (f FVF) Elements() []VertexElement { return f.appendElements(nil) }

func (f FVF) sets() int { return int(f&FVF_TEXCOUNT_MASK) / int(FVF_TEX1) }

func (f FVF) appendElements(elements []VertexElement) []VertexElement {
	offset := 0
	add := func(present bool, t DeclType, usage DeclUsage, index int) {
		if present {
			elements = append(elements, VertexElement{Offset: offset, Type: t, Usage: usage, UsageIndex: index})
			offset += t.size()
		}
	}
	position := f & FVF_POSITION_MASK
	blended := position >= FVF_XYZB1 && position <= FVF_XYZB5
	add(position == FVF_XYZ || blended, DECLTYPE_FLOAT3, DECLUSAGE_POSITION, 0)
	add(position == FVF_XYZW, DECLTYPE_FLOAT4, DECLUSAGE_POSITION, 0)
	add(position == FVF_XYZRHW, DECLTYPE_FLOAT4, DECLUSAGE_POSITIONT, 0)
	if blended {
		weights, indices := f.betas()
		add(weights != DECLTYPE_UNUSED, weights, DECLUSAGE_BLENDWEIGHT, 0)
		add(indices != DECLTYPE_UNUSED, indices, DECLUSAGE_BLENDINDICES, 0)
	}
	add(f&FVF_NORMAL != 0, DECLTYPE_FLOAT3, DECLUSAGE_NORMAL, 0)
	add(f&FVF_PSIZE != 0, DECLTYPE_FLOAT1, DECLUSAGE_PSIZE, 0)
	add(f&FVF_DIFFUSE != 0, DECLTYPE_D3DCOLOR, DECLUSAGE_COLOR, 0)
	add(f&FVF_SPECULAR != 0, DECLTYPE_D3DCOLOR, DECLUSAGE_COLOR, 1)
	for set := range f.sets() {
		types := [...]DeclType{DECLTYPE_FLOAT2, DECLTYPE_FLOAT3, DECLTYPE_FLOAT4, DECLTYPE_FLOAT1}
		add(true, types[f>>(16+2*set)&3], DECLUSAGE_TEXCOORD, set)
	}
	return elements
}

// betas returns the types of the DWORDs after an XYZBn position.
func (f FVF) betas() (weights, indices DeclType) {
	floats := [...]DeclType{DECLTYPE_UNUSED, DECLTYPE_FLOAT1, DECLTYPE_FLOAT2, DECLTYPE_FLOAT3, DECLTYPE_FLOAT4}
	n := (f&FVF_POSITION_MASK - FVF_XYZRHW) / 2
	switch {
	case f&FVF_LASTBETA_D3DCOLOR != 0 && n == 2:
		return DECLTYPE_D3DCOLOR, DECLTYPE_UBYTE4 // undocumented, but what Windows does
	case f&FVF_LASTBETA_D3DCOLOR != 0:
		return floats[n-1], DECLTYPE_D3DCOLOR
	case f&FVF_LASTBETA_UBYTE4 != 0:
		return floats[n-1], DECLTYPE_UBYTE4
	case n == 5:
		return DECLTYPE_FLOAT4, DECLTYPE_FLOAT1
	default:
		return floats[n], DECLTYPE_UNUSED
	}
}

func (d *Device) declarationOf(f FVF) (*VertexDeclaration, error) {
	if v, known := d.fvfs[f]; known {
		return v, nil
	}
	position := f & FVF_POSITION_MASK
	if f.sets() > 8 || position > FVF_XYZB5 && position != FVF_XYZW {
		return nil, invalid("it has more than 8 coordinate sets, or more than one kind of position")
	}
	v, err := d.newDeclaration(f.Elements())
	if err == nil {
		v.fvf, d.fvfs[f] = f, v
	}
	return v, err
}

// SetFVF says what the vertices of stream 0 hold, in place of any declaration. As on Windows,
// 0 changes nothing.
func (d *Device) SetFVF(f FVF) error {
	if f == 0 || f == d.GetFVF() && d.recording == nil {
		return nil
	}
	v, err := d.declarationOf(f)
	if err != nil {
		return concludeAt(d, err, "SetFVF", f)
	}
	return d.SetVertexDeclaration(v)
}

// GetFVF returns what SetFVF set. If a declaration has been set since, it returns 0, or as on
// Windows FVF_XYZ or FVF_XYZRHW for one that has only such a position.
func (d *Device) GetFVF() FVF {
	if d.state.declaration == nil {
		return 0
	}
	return d.state.declaration.fvf
}
