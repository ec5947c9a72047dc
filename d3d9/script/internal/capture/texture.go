package capture

import (
	"fmt"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/cascade9/cascade9/internal/pixel"
)

// texture is what the script has of a texture or a lone surface.
type texture struct {
	name     string // "" until it is used
	creation *text
	inFrame  bool                      // the frame makes or rewrites it, and so must make it afresh each time
	surfaces map[driver.Surface]string // names of single levels, or of copies of them to stretch from

	// Of a texture whose contents the device keeps.
	pending []pixel.Box // by surface: what has changed since the script last wrote it
	lod     int

	// Of a target.
	filled     []bool // by surface: the script has given it its contents
	autoMips   bool
	pointMips  bool
	fresh      bool            // it was made during the recording
	nullTarget *driver.Texture // see nullTargetLike

	// Of a depth target.
	depthBuffers map[int]*depthBuffer // by surface
}

func (r *Recorder) texture(source *driver.Texture) *texture {
	t := r.textures[source]
	if t == nil {
		t = &texture{
			surfaces:     map[driver.Surface]string{},
			pending:      make([]pixel.Box, source.Surfaces()),
			filled:       make([]bool, source.Surfaces()),
			depthBuffers: map[int]*depthBuffer{},
		}
		r.textures[source] = t
	}
	return t
}

func (t *texture) changed(s driver.Surface, box pixel.Box) {
	delete(t.surfaces, s)
	if t.name == "" {
		return
	}
	old := t.pending[s.Index()]
	if old != (pixel.Box{}) {
		box = pixel.Box{
			Left: min(box.Left, old.Left), Top: min(box.Top, old.Top), Front: min(box.Front, old.Front),
			Right: max(box.Right, old.Right), Bottom: max(box.Bottom, old.Bottom), Back: max(box.Back, old.Back),
		}
	}
	t.pending[s.Index()] = box
}

// levels lists a texture's surfaces as scripts do: level by level.
func levels(t *driver.Texture) (all []driver.Surface) {
	for level := range t.Levels {
		for face := range t.Faces() {
			all = append(all, driver.Surface{Texture: t, Face: face, Level: level})
		}
	}
	return all
}

// useTexture brings the script's copy of a texture up to date, and returns its name.
func (r *Recorder) useTexture(source *driver.Texture) string {
	t := r.declare(source)
	for _, s := range levels(source) {
		box := t.pending[s.Index()]
		switch {
		case source.Role == driver.ColorTarget:
			r.useContents(s, image.Rectangle{})
		case source.Role == driver.DepthTarget:
			r.needDepth(s, s.Bounds(), depthBits)
		case box != pixel.Box{}:
			t.pending[s.Index()], t.inFrame = pixel.Box{}, true
			r.writeTexels(t.name, s, box)
		}
	}
	if t.lod != source.LOD {
		t.lod, t.inFrame = source.LOD, true
		r.frame.line("SetLOD(%s, %d);", t.name, t.lod)
	}
	return t.name
}

func (r *Recorder) writeTexels(name string, s driver.Surface, box pixel.Box) {
	m := s.Image()
	box = m.Format.Cover(box, m.Bounds())
	area := rect(image.Rect(box.Left, box.Top, box.Right, box.Bottom))
	switch s.Texture.Shape {
	case driver.Cube:
		r.frame.print("WriteCubeTexels(%s, %s, %d, %s, ", name, faceName(s), s.Level, area)
	case driver.Volume:
		r.frame.print("WriteVolumeTexels(%s, %d, {%d, %d, %d, %d, %d, %d}, ",
			name, s.Level, box.Left, box.Top, box.Right, box.Bottom, box.Front, box.Back)
	default:
		r.frame.print("WriteTexels(%s, %d, %s, ", name, s.Level, area)
	}
	r.frame.texels(m.Sub(box))
	r.frame.line(");")
}

func faceName(s driver.Surface) string { return constant(names.CubeMapFace, uint32(s.Face)) }

// declare has the script make a texture, unless it has.
func (r *Recorder) declare(source *driver.Texture) *texture {
	t := r.texture(source)
	switch {
	case t.name != "":
	case source.BackBuffer && source.Role == driver.ColorTarget:
		t.name = "BackBuffer"
	case source.BackBuffer:
		t.name = "DepthBuffer"
	default:
		t.creation = r.newText()
		r.created = append(r.created, t)
		if source.Role == driver.Plain {
			r.declarePlain(t, source)
		} else {
			r.declareTarget(t, source)
		}
	}
	return t
}

func sizeArguments(t *driver.Texture) (prefix, size string) {
	switch t.Shape {
	case driver.Cube:
		return "Cube", fmt.Sprint(t.Width)
	case driver.Volume:
		return "Volume", fmt.Sprintf("%d, %d, %d", t.Width, t.Height, t.Depth)
	}
	return "", fmt.Sprintf("%d, %d", t.Width, t.Height)
}

func (r *Recorder) declarePlain(t *texture, source *driver.Texture) {
	prefix, size := sizeArguments(source)
	t.name = r.newName("texture")
	t.creation.print("%s = %sTexture(%s, %s", t.name, prefix, size, formatName(source.Format))
	for _, s := range levels(source) {
		t.creation.print(", ")
		t.creation.texels(s.Image())
	}
	t.creation.line(");")
	t.lod = source.LOD
	if t.lod != 0 {
		t.creation.line("SetLOD(%s, %d);", t.name, t.lod)
	}
}

func (r *Recorder) declareTarget(t *texture, source *driver.Texture) {
	prefix, size := sizeArguments(source)
	name, call, usage := "target", "CreateRenderTarget", "D3DUSAGE_RENDERTARGET"
	if source.Role == driver.DepthTarget {
		name, call, usage = "depth", "CreateDepthStencilSurface", "D3DUSAGE_DEPTHSTENCIL"
	}
	samples := d3d9.MULTISAMPLE_NONE
	if source.Samples > 1 {
		samples = d3d9.MultisampleType(source.Samples)
	}
	t.name = r.newName(name)
	// A texture stands in for a lone surface where it can, because more players have those.
	colored := source.Role == driver.ColorTarget && source.Format != pixel.Format(d3d9.FMT_NULL)
	if source.Samples > 1 || !colored && !source.Bindable {
		t.creation.line("%s = %s(%s, %s, D3D%v);", t.name, call, size, formatName(source.Format), samples)
		return
	}
	levelCount := source.Levels
	t.autoMips = r.hasAutoMips(source)
	if t.autoMips {
		levelCount, usage = 0, usage+" | D3DUSAGE_AUTOGENMIPMAP"
	}
	t.creation.line("%s = Create%sTexture(%s, %d, %s, %s, D3DPOOL_DEFAULT);",
		t.name, prefix, size, levelCount, usage, formatName(source.Format))
}

// hasAutoMips reports whether a texture that the device is using makes its own mipmaps with the
// default filter. Of any other, the script stretches each level from the one above.
func (r *Recorder) hasAutoMips(source *driver.Texture) bool {
	var inUse []d3d9.BaseTexture
	for i := range r.dev.GetDeviceCaps().NumSimultaneousRTs {
		target, _ := r.dev.GetRenderTarget(i) // these indices are valid
		if target != nil {
			inUse = append(inUse, target.GetContainer())
		}
	}
	for sampler := range driver.Samplers {
		inUse = append(inUse, r.boundTexture(sampler))
	}
	for _, t := range inUse {
		if t, ok := t.(*d3d9.Texture); ok && driver.TextureOf(t) == source {
			return t.GetLevelCount() < source.Levels && t.GetAutoGenFilterType() == d3d9.TEXF_LINEAR
		}
	}
	return false
}

// surface returns the name of one level of a target.
func (r *Recorder) surface(s driver.Surface) string {
	t := r.declare(s.Texture)
	if s.Level == 0 && s.Texture.Shape == driver.Flat {
		return t.name
	}
	if t.surfaces[s] == "" {
		t.surfaces[s] = r.newName("surface")
		if s.Texture.Shape == driver.Cube {
			t.creation.line("%s = GetCubeMapSurface(%s, %s, %d);", t.surfaces[s], t.name, faceName(s), s.Level)
		} else {
			t.creation.line("%s = GetSurfaceLevel(%s, %d);", t.surfaces[s], t.name, s.Level)
		}
	}
	return t.surfaces[s]
}

// plainSurface has the script make a copy of an image to stretch from, and returns its name.
func (r *Recorder) plainSurface(m pixel.Image) string {
	name := r.newName("surface")
	r.setUp.line("%s = CreateOffscreenPlainSurface(%d, %d, %s, D3DPOOL_DEFAULT);",
		name, m.Width, m.Height, formatName(m.Format))
	r.setUp.print("WriteSurface(%s, NULL, ", name)
	r.setUp.texels(m)
	r.setUp.line(");")
	return name
}
