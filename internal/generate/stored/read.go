package stored

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// Parse is the inverse of [Line]. GLSL can be written for any key that it accepts, although that
// of one which no state gives may fail to compile.
func Parse(line []byte) (key.Key, error) {
	var text keyText
	if err := json.Unmarshal(line, &text); err != nil {
		return key.Key{}, fmt.Errorf("not a shader key: %w", err)
	}
	var r reader
	k := key.Key{Vertex: r.vertex(&text.Vertex), Primitive: r.primitive(&text), Fragment: r.fragment(&text.Fragment)}
	if r.err != nil {
		return key.Key{}, fmt.Errorf("not a shader key: %w", r.err)
	}
	return k, nil
}

// reader keeps the first fault.
type reader struct{ err error }

func (r *reader) require(inRange bool) {
	if !inRange && r.err == nil {
		r.err = errors.New("a field is out of range")
	}
}

// atMost cuts a list that is too long, and notes that.
func atMost[T any](r *reader, list []T, length int) []T {
	r.require(len(list) <= length)
	return list[:min(len(list), length)]
}

func (r *reader) shader(code []byte, kind bytecode.Kind) string {
	if len(code) == 0 {
		return ""
	}
	shader, err := driver.ShaderFromCode(string(code))
	if err != nil {
		r.err = fmt.Errorf("its %v is damaged: %w", kind, err)
		return ""
	}
	r.require(shader.Version.Kind() == kind)
	return shader.Code
}

func (r *reader) vertex(text *vertex) key.Vertex {
	const mostWeights, mostComponents = 3, 4
	v := key.Vertex{
		Pretransformed: text.Pretransformed, Weights: text.Weights, Indices: indexScales.read(r, text.IndexScale),
		TweenPosition: text.TweenPosition, TweenNormal: text.TweenNormal,
		Normal: text.Normal, Normalize: text.Normalize, LocalViewer: text.LocalViewer,
		Diffuse: colorSources.read(r, text.Diffuse), Specular: colorSources.read(r, text.Specular),
		MaterialSources: text.MaterialSources, Lights: text.Lights,
		Fog: vertexFogs.read(r, text.Fog), FogFormula: text.FogFormula,
		PointSize: text.PointSize, ScalePoints: text.ScalePoints,
		Shader: r.shader(text.Shader, bytecode.Vertex), Present: key.InputSet(text.Present),
		Swapped: key.LocationSet(text.Swapped), TenBit: key.LocationSet(text.TenBit),
	}
	r.require(v.Weights <= mostWeights && v.FogFormula <= uint8(d3d9.FOG_LINEAR) && v.Present < 1<<driver.ShaderInputs)
	r.require(slices.Max(v.MaterialSources[:]) <= uint8(d3d9.MCS_COLOR2))
	r.require(int(v.Lights[0])+int(v.Lights[1])+int(v.Lights[2]) <= driver.Lights)
	for n, c := range atMost(r, text.Coords, len(v.Coords)) {
		v.Coords[n] = key.Coords{Generator: key.Generator(c.Generator), Set: c.Set, Size: c.Size, Count: c.Count}
		r.require(v.Coords[n].Generator <= key.FromSphereMap && c.Set < driver.CoordSets && max(c.Size, c.Count) <= mostComponents)
	}
	for n, l := range atMost(r, text.Samplers, len(v.Lookups)) {
		v.Lookups[n] = r.lookup(l)
	}
	return v
}

func (r *reader) lookup(text lookup) key.Lookup {
	return key.Lookup{
		Kind: textureKinds.read(r, text.Texture), Reading: readings.read(r, text.Reading),
		MirrorOnce: key.Bits(text.MirrorOnce), Anisotropic: text.Anisotropic, ByTexels: text.ByTexels,
	}
}

func (r *reader) primitive(text *keyText) key.Primitive {
	const mostCorners = 3
	g := &text.Geometry
	p := key.Primitive{
		Corners: g.Corners, Shape: shapes.read(r, g.Shape), Sprites: g.Sprites,
		Flat: text.Link.Flat, ClipPlanes: text.Link.ClipPlanes,
	}
	r.require(p.Corners >= 1 && p.Corners <= mostCorners && p.ClipPlanes <= driver.ClipPlanes)
	for n, components := range atMost(r, g.Wrap, len(p.Wrap)) {
		p.Wrap[n] = key.Bits(components)
	}
	return p
}

func (r *reader) half(text half) key.Half {
	h := key.Half{Op: key.Op(text.Op)}
	r.require(int(h.Op) < len(key.Forms))
	for i, arg := range text.Args {
		h.Args[i] = key.Arg(arg)
		r.require(h.Args[i].Source() <= d3d9.TA_CONSTANT)
	}
	return h
}

func (r *reader) fragment(text *fragment) key.Fragment {
	const greatestDivisor = 4
	f := key.Fragment{
		Shader: r.shader(text.Shader, bytecode.Pixel), AddSpecular: text.AddSpecular, KeepsToArea: text.KeepsToArea,
		Fog: fragmentFogs.read(r, text.Fog), FogFormula: text.FogFormula, AlphaFunc: text.AlphaFunc,
	}
	r.require(f.FogFormula <= uint8(d3d9.FOG_LINEAR) && f.AlphaFunc < uint8(d3d9.CMP_ALWAYS))
	for n, st := range atMost(r, text.Stages, len(f.Lookups)) {
		f.Lookups[n] = r.lookup(st.lookup)
		if n >= len(f.Stages) {
			continue
		}
		f.Stages[n] = key.Stage{
			Color: r.half(st.Color), Alpha: r.half(st.Alpha), ToTemp: st.ToTemp,
			ReadsTexel: st.Texture != unread && f.Shader == "", Divisor: st.Divisor, Bump: key.Op(st.Bump),
		}
		r.require(st.Divisor <= greatestDivisor)
	}
	return f
}
