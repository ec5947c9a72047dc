package key

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// Fragment is the fragment side of a key.
type Fragment struct {
	Shader  string               // the driver.Shader.Code of a pixel shader
	Stages  [driver.Stages]Stage // with a shader, only their Divisor
	Lookups [driver.PixelSamplers]Lookup

	AddSpecular bool
	Fog         FogSource
	FogFormula  uint8 // a d3d9.FogMode, for table fog
	AlphaFunc   uint8 // a d3d9.CmpFunc; 0 for none
	KeepsToArea bool  // see Target
}

// FogSource is where the fog factor comes from.
type FogSource uint8

// The sources of fog.
const (
	NoFog FogSource = iota

	// Of the vertex side.
	FogFromSpecular
	FogFromZ
	FogFromRange

	// Of the fragment side.
	FogInterpolated
	FogFromDepth
	FogFromW
)

func (f *Fragment) choose(c *Choices, sprites bool) {
	f.AlphaFunc, f.KeepsToArea = c.alphaFunc, c.target.KeepsToArea
	f.Fog, f.FogFormula = c.fragmentFogSource()
	if c.pixelShader != nil {
		f.chooseShader(c, sprites)
		return
	}
	f.readCascade(c)
	f.prune(int(c.cascadeLength))
	for n := range f.Stages {
		if f.Stages[n].ReadsTexel && c.stages[n].hasTexture {
			f.Lookups[n] = c.lookups[n]
			f.Stages[n].Divisor = c.divisorOf(n, sprites)
		}
	}
	f.AddSpecular = c.specular && (c.lighting || c.vertexShader != nil || c.layout.Has(driver.Specular))
}

func (f *Fragment) chooseShader(c *Choices, sprites bool) {
	f.Shader = c.pixelShader.Code
	copy(f.Lookups[:], c.lookups[:])
	if c.pixelShader.Version > bytecode.PS13 {
		return
	}
	for n := range f.Stages {
		if f.Lookups[n].Kind != NoTexture {
			f.Stages[n].Divisor = c.divisorOf(n, sprites)
		}
	}
}

// divisorOf leaves a sprite's coordinates and a cube's direction as they are.
func (c *Choices) divisorOf(n int, sprites bool) uint8 {
	stage, coords := &c.stages[n], c.coordsOf(n)
	switch {
	case !stage.projected || sprites || c.lookups[n].Kind.Axes() == 0:
		return 0
	case c.vertexShader != nil:
		return uint8(bytecode.W) + 1
	case stage.count == 0:
		return coords.Size
	case coords.Count != 0 || stage.count <= coords.Size:
		return stage.count
	}
	return 0
}

func (c *Choices) fragmentFogSource() (source FogSource, formula uint8) {
	vertexSource, _ := c.vertexFogSource()
	switch {
	case !c.fog || c.pixelShader != nil && c.pixelShader.Version == bytecode.PS30:
		return NoFog, 0
	case c.tableFog != 0 && c.affine:
		return FogFromDepth, c.tableFog
	case c.tableFog != 0:
		return FogFromW, c.tableFog
	case c.vertexShader != nil || vertexSource != NoFog:
		return FogInterpolated, 0
	}
	return NoFog, 0
}

func (c *Choices) vertexFogSource() (source FogSource, formula uint8) {
	switch {
	case c.vertexFog != 0 && c.rangeFog:
		return FogFromRange, c.vertexFog
	case c.vertexFog != 0:
		return FogFromZ, c.vertexFog
	case c.layout.Has(driver.Specular):
		return FogFromSpecular, 0
	}
	return NoFog, 0
}

// wants is what the fragment side reads of the values that fixed-function vertices can give.
type wants struct {
	diffuse, specular bool
	colors            bool   // of any index
	coords            uint16 // a bit for each set
}

func (f *Fragment) wants(shader *driver.Shader) (w wants) {
	for _, v := range f.varyings(shader) {
		switch v.Usage {
		case bytecode.UsageColor:
			w.colors = true
			w.diffuse = w.diffuse || v.Index == 0
			w.specular = w.specular || v.Index == 1
		case bytecode.UsageTexCoord:
			w.coords |= 1 << v.Index
		}
	}
	return w
}

// ReadsFactor reports whether the cascade reads RS_TEXTUREFACTOR.
func (f *Fragment) ReadsFactor() bool { return f.reads().any(d3d9.TA_TFACTOR) }
