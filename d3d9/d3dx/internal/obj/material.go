package obj

import (
	"math"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/xfile"
	"github.com/go-gl/mathgl/mgl32"
)

// The illumination models that matter here.
const (
	illumConstant  = 0
	illumHighlight = 2 // and all after it
)

// A definition is a material as an MTL file gives it.
type definition struct {
	folder                               string // of that file
	ambient, diffuse, specular, emissive mgl32.Vec3
	power, illum                         float32
	dissolve, transparency               float32 // two ways to give an alpha; 0 where it is not given
	diffuseMap, alphaMap, emissiveMap    textureMap
}

func newDefinition(folder string) *definition {
	return &definition{folder: folder, diffuse: white.Vec3(), illum: illumHighlight}
}

func (d *definition) read(src *source.File, s statement) error {
	switch s.keyword {
	case "ka":
		return readColor(src, s, &d.ambient)
	case "kd":
		return readColor(src, s, &d.diffuse)
	case "ks":
		return readColor(src, s, &d.specular)
	case "ke":
		return readColor(src, s, &d.emissive)
	case "ns":
		return readNumber(src, s, &d.power)
	case "illum":
		return readNumber(src, s, &d.illum)
	case "d":
		s.rest = strings.TrimSpace(strings.TrimPrefix(s.rest, "-halo"))
		return readNumber(src, s, &d.dissolve)
	case "tr":
		return readNumber(src, s, &d.transparency)
	case "map_kd":
		d.diffuseMap = readMap(s.rest)
	case "map_d":
		d.alphaMap = readMap(s.rest)
	case "map_ke":
		d.emissiveMap = readMap(s.rest)
	case "map_ka": // exporters repeat the diffuse map here
	case "map_ks", "map_ns", "map_bump", "bump", "norm", "disp", "decal", "refl", "map_refl", "map_pr", "map_pm":
		src.Warn("bump, specular and reflection maps are left out")
	default:
		if strings.HasPrefix(s.keyword, "map_") {
			src.Warn("%.20q statements are left out", s.keyword)
		}
	}
	return nil
}

// readColor takes one number as a grey.
func readColor(src *source.File, s statement, color *mgl32.Vec3) error {
	word, _ := cutWord(s.rest)
	if word == "spectral" || word == "xyz" {
		src.Warn("%s colours are left out", word)
		return nil
	}
	var room mgl32.Vec4
	v, err := s.numbers(src, room[:], 1)
	*color = room.Vec3()
	if len(v) == 1 {
		*color = mgl32.Vec3{v[0], v[0], v[0]}
	}
	return err
}

// readNumber also takes the first of three, as some exporters write them.
func readNumber(src *source.File, s statement, number *float32) error {
	var room mgl32.Vec3
	_, err := s.numbers(src, room[:], 1)
	*number = room[0]
	return err
}

func colorValue(rgb mgl32.Vec3, alpha float32) d3d9.ColorValue {
	return d3d9.ColorValue{R: rgb[0], G: rgb[1], B: rgb[2], A: alpha}
}

// alpha takes a material that could not be seen at all as opaque, since exporters mix the two statements up.
func (d *definition) alpha() float32 {
	switch {
	case d.dissolve > 0:
		return min(d.dissolve, 1)
	case d.transparency > 0 && d.transparency < 1:
		return 1 - d.transparency
	}
	return 1
}

var black mgl32.Vec3

func (d *definition) material(src *source.File) *modeldata.Material {
	diffuse := d.diffuseMap.factor(d.diffuse)
	m := modeldata.NewMaterial(colorValue(diffuse, d.alpha()))
	m.Map = d.diffuseMap.load(src, d.folder)
	m.AmbientFromVertices = true
	// A texture may have its own shading. Tinkercad asks for no lighting on plain colours, and means nothing by it.
	m.Unlit = d.illum == illumConstant && m.Image != nil
	if d.ambient != black && d.ambient != white.Vec3() { // those two are what exporters write when they have none
		m.Ambient = colorValue(d.ambient, 1)
	}
	if d.illum >= illumHighlight && d.power > 0 {
		m.Specular, m.Power = colorValue(d.specular, 1), d.power
	}
	emissive := colorValue(d.emissiveMap.factor(d.emissive), 1)
	if d.emissiveMap.name == "" {
		m.Emissive = emissive
	} else {
		m.Glow = d.emissiveMap.load(src, d.folder)
		m.GlowColor = emissive
	}
	setOpacity(m, d.alphaMap.load(src, d.folder))
	return m
}

func setOpacity(m *modeldata.Material, opacity modeldata.Map) {
	if opacity.Image != nil || m.Diffuse.A < 1 {
		m.Alpha = modeldata.AlphaBlend
	}
	// Blender names the colour map again to mean its alpha, even if it has none. Its red is then no mask.
	if opacity.Image == nil || opacity.Image == m.Image {
		return
	}
	m.Opacity = opacity.Image
	if m.Image == nil {
		m.Map = opacity
		m.Image = modeldata.WhiteImage()
	}
}

// A textureMap is a file's name and the options before it.
type textureMap struct {
	name          string
	clamp         bool
	offset, scale mgl32.Vec3
}

// factor returns what the map is multiplied by. Maya writes black for a colour that a map replaces.
func (t textureMap) factor(color mgl32.Vec3) mgl32.Vec3 {
	if t.name != "" && color == black {
		return white.Vec3()
	}
	return color
}

func readMap(text string) textureMap {
	t := textureMap{scale: mgl32.Vec3{1, 1, 1}}
	for {
		option, rest := cutWord(text)
		switch option {
		case "-o":
			text = cutNumbers(rest, &t.offset)
		case "-s":
			text = cutNumbers(rest, &t.scale)
		case "-bm", "-boost", "-mm", "-t", "-texres":
			text = cutNumbers(rest, new(mgl32.Vec3))
		case "-clamp":
			var setting string
			setting, text = cutWord(rest)
			t.clamp = setting == "on"
		case "-blendu", "-blendv", "-cc", "-colorspace", "-imfchan", "-type":
			_, text = cutWord(rest)
		default:
			t.name = strings.Trim(text, `"`)
			return t
		}
	}
}

// cutNumbers never takes the last word, which is at least part of a name.
func cutNumbers(text string, numbers *mgl32.Vec3) string {
	for i := range numbers {
		word, rest := cutWord(text)
		value, ok := number(word)
		if !ok || rest == "" {
			break
		}
		if math.Abs(value) <= math.MaxFloat32 {
			numbers[i] = float32(value)
		}
		text = rest
	}
	return text
}

func (t textureMap) load(src *source.File, folder string) modeldata.Map {
	if t.name == "" {
		return modeldata.Map{}
	}
	m := modeldata.Map{TextureName: xfile.DecodeName([]byte(t.name)), Image: src.PictureFrom(folder, t.name)}
	if t.clamp {
		m.Sampler = &modeldata.Sampler{
			AddressU:  d3d9.TADDRESS_CLAMP,
			AddressV:  d3d9.TADDRESS_CLAMP,
			MipFilter: d3d9.TEXF_LINEAR,
		}
	}
	// The options act on the file's v, which runs the other way.
	transform := mgl32.Translate2D(t.offset[0], 1-t.scale[1]-t.offset[1]).Mul3(mgl32.Scale2D(t.scale[0], t.scale[1]))
	if transform != mgl32.Ident3() {
		m.Transform = transform
	}
	return m
}
