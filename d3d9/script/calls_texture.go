package script

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
)

var textureCalls = []call{
	{"texture = Texture(width, height, format, {texels}, ...)",
		"A managed texture with a level for each list.",
		func(c *compiler) {
			c.filledTexture(textureSpec{kind: d3d9.RTYPE_TEXTURE, width: c.int(), height: c.int()})
		}},
	{"texture = CubeTexture(size, format, {texels}, ...)",
		"The same, with six lists a level: +X, -X, +Y, -Y, +Z, -Z.",
		func(c *compiler) {
			size := c.int()
			c.filledTexture(textureSpec{kind: d3d9.RTYPE_CUBETEXTURE, width: size, height: size})
		}},
	{"texture = VolumeTexture(width, height, depth, format, {texels}, ...)",
		"The same, with each level's slices from front to back.",
		func(c *compiler) {
			c.filledTexture(textureSpec{kind: d3d9.RTYPE_VOLUMETEXTURE, width: c.int(), height: c.int(), depth: c.int()})
		}},
	{`texture = LoadTexture("file")`,
		"A managed 2D, cube or volume texture with the size and levels of a DDS, TGA, BMP, PNG or JPEG file.",
		loadTexture},
	{"texture = CreateTexture(width, height, levels, usage, format, pool)", "A texture of zeros.", func(c *compiler) {
		c.emptyTexture(textureSpec{kind: d3d9.RTYPE_TEXTURE, width: c.int(), height: c.int()})
	}},
	{"texture = CreateCubeTexture(size, levels, usage, format, pool)", "The same.", func(c *compiler) {
		size := c.int()
		c.emptyTexture(textureSpec{kind: d3d9.RTYPE_CUBETEXTURE, width: size, height: size})
	}},
	{"texture = CreateVolumeTexture(width, height, depth, levels, usage, format, pool)", "The same.", func(c *compiler) {
		c.emptyTexture(textureSpec{kind: d3d9.RTYPE_VOLUMETEXTURE, width: c.int(), height: c.int(), depth: c.int()})
	}},
	{"WriteTexels(texture, level, rect, {texels}, [lockFlags])",
		"`LockRect`, write, `UnlockRect` on a 2D texture. The rectangle may be `NULL`.",
		func(c *compiler) {
			n, level := c.object(aTexture), c.int()
			c.writeSurface(func(p *Player) (*d3d9.Surface, error) { return levelOf(p.resources[n].texture, level) })
		}},
	{"WriteCubeTexels(texture, face, level, rect, {texels}, [lockFlags])", "The same for a cube.", func(c *compiler) {
		n, face, level := c.object(aTexture), enum[d3d9.CubeMapFace](c), c.int()
		c.writeSurface(func(p *Player) (*d3d9.Surface, error) { return faceOf(p.resources[n].texture, face, level) })
	}},
	{"WriteVolumeTexels(texture, level, box, {texels}, [lockFlags])", "The same for a volume.", func(c *compiler) {
		n, level, box := c.object(aTexture), c.int(), optional[d3d9.Box](c)
		texels, flags := c.next().Texels(), enum[d3d9.LockFlags](c)
		c.emit(func(p *Player) error { return writeVolume(p.resources[n].texture, level, box, texels, flags) })
	}},
	{"UpdateTexture(source, destination)", "", func(c *compiler) {
		src, dst := c.object(aTexture, aNullReference), c.object(aTexture, aNullReference)
		c.emit(func(p *Player) error { return p.dev.UpdateTexture(p.resources[src].texture, p.resources[dst].texture) })
	}},
	{"AddDirtyRect(texture, [face], rect)",
		"Marks a rectangle, or everything for `NULL`, for `UpdateTexture` to copy. Only a cube has a face.",
		addDirtyRect},
	{"AddDirtyBox(texture, box)", "The same for a volume.", func(c *compiler) {
		n, box := c.object(aTexture), optional[d3d9.Box](c)
		c.emit(func(p *Player) error {
			volume, err := shaped[*d3d9.VolumeTexture](p.resources[n].texture, "volume")
			if err != nil {
				return err
			}
			return volume.AddDirtyBox(box)
		})
	}},
	{"SetLOD(texture, level)", "", func(c *compiler) {
		n, level := c.object(aTexture), c.int()
		c.emit(func(p *Player) error {
			p.resources[n].texture.SetLOD(level)
			return nil
		})
	}},
	{"SetAutoGenFilterType(texture, filter)", "", func(c *compiler) {
		n, filter := c.object(aTexture), enum[d3d9.TextureFilter](c)
		c.emit(func(p *Player) error { return p.resources[n].texture.(autoMipmapped).SetAutoGenFilterType(filter) })
	}},
	{"GenerateMipSubLevels(texture)",
		"Brings the levels of a `D3DUSAGE_AUTOGENMIPMAP` texture up to date.",
		func(c *compiler) {
			n := c.object(aTexture)
			c.emit(func(p *Player) error {
				p.resources[n].texture.(autoMipmapped).GenerateMipSubLevels()
				return nil
			})
		}},
	{"FilterTexture(texture)",
		"Makes every level of any other texture from level 0, with a box filter.",
		func(c *compiler) {
			n := c.object(aTexture)
			c.emit(func(p *Player) error { return d3dx.FilterTexture(p.dev, p.resources[n].texture, 0, d3dx.FILTER_BOX) })
		}},
}

func addDirtyRect(c *compiler) {
	n := c.object(aTexture)
	if len(c.args) == 1 {
		rect := optional[d3d9.Rect](c)
		c.emit(func(p *Player) error {
			flat, err := shaped[*d3d9.Texture](p.resources[n].texture, "2D")
			if err != nil {
				return err
			}
			return flat.AddDirtyRect(rect)
		})
		return
	}
	face, rect := enum[d3d9.CubeMapFace](c), optional[d3d9.Rect](c)
	c.emit(func(p *Player) error {
		cube, err := shaped[*d3d9.CubeTexture](p.resources[n].texture, "cube")
		if err != nil {
			return err
		}
		return cube.AddDirtyRect(face, rect)
	})
}

// autoMipmapped is what all three kinds of texture have beyond d3d9.BaseTexture.
type autoMipmapped interface {
	SetAutoGenFilterType(d3d9.TextureFilter) error
	GenerateMipSubLevels()
}

type textureSpec struct {
	kind                         d3d9.ResourceType
	width, height, depth, levels int
	usage                        d3d9.Usage
	format                       d3d9.Format
	pool                         d3d9.Pool
}

func (s textureSpec) faces() int {
	if s.kind == d3d9.RTYPE_CUBETEXTURE {
		return 6
	}
	return 1
}

func (s textureSpec) bytes() int64 {
	return imageBytes(s.format, s.levels, s.width, s.height, s.depth, s.faces())
}

func (s textureSpec) create(dev *d3d9.Device) (d3d9.BaseTexture, error) {
	switch s.kind {
	case d3d9.RTYPE_CUBETEXTURE:
		return dev.CreateCubeTexture(s.width, s.levels, s.usage, s.format, s.pool)
	case d3d9.RTYPE_VOLUMETEXTURE:
		return dev.CreateVolumeTexture(s.width, s.height, s.depth, s.levels, s.usage, s.format, s.pool)
	}
	return dev.CreateTexture(s.width, s.height, s.levels, s.usage, s.format, s.pool)
}

func (c *compiler) emptyTexture(spec textureSpec) {
	spec.levels, spec.usage = c.int(), enum[d3d9.Usage](c)
	spec.format, spec.pool = enum[d3d9.Format](c), enum[d3d9.Pool](c)
	c.texture(spec, nil)
}

func (c *compiler) filledTexture(spec textureSpec) {
	spec.format, spec.pool = enum[d3d9.Format](c), d3d9.POOL_MANAGED
	var lists []*lang.Texels
	for c.more() {
		lists = append(lists, c.next().Texels())
	}
	if len(lists)%spec.faces() != 0 {
		c.call.Fail("a cube needs six lists for each level, not %d in all", len(lists))
	}
	spec.levels = len(lists) / spec.faces()
	c.texture(spec, lists)
}

func (c *compiler) texture(spec textureSpec, lists []*lang.Texels) {
	c.create(object{kind: aTexture, bytes: spec.bytes()}, func(p *Player) (resource, error) {
		t, err := spec.create(p.dev)
		if err != nil {
			return resource{}, err
		}
		for i, texels := range lists {
			level := i / spec.faces()
			if err := writeLevel(t, d3d9.CubeMapFace(i%spec.faces()), level, texels); err != nil {
				t.Release()
				return resource{}, fmt.Errorf("level %d: %w", level, err)
			}
		}
		return resource{texture: t, owner: t}, nil
	})
}

func writeLevel(t d3d9.BaseTexture, face d3d9.CubeMapFace, level int, texels *lang.Texels) (err error) {
	var s *d3d9.Surface
	switch t.GetType() {
	case d3d9.RTYPE_VOLUMETEXTURE:
		return writeVolume(t, level, nil, texels, 0)
	case d3d9.RTYPE_CUBETEXTURE:
		s, err = faceOf(t, face, level)
	default:
		s, err = levelOf(t, level)
	}
	if err != nil {
		return err
	}
	return writeSurface(s, nil, texels, 0)
}

// writeSurface takes a rectangle, texels and any lock flags.
func (c *compiler) writeSurface(find func(*Player) (*d3d9.Surface, error)) {
	rect, texels, flags := optional[d3d9.Rect](c), c.next().Texels(), enum[d3d9.LockFlags](c)
	c.emit(func(p *Player) error {
		s, err := find(p)
		if err != nil {
			return err
		}
		return writeSurface(s, rect, texels, flags)
	})
}

func loadTexture(c *compiler) {
	file := c.next().Text()
	c.create(object{kind: aTexture}, func(p *Player) (resource, error) {
		files, name, err := p.fileToLoad(file)
		if err != nil {
			return resource{}, err
		}
		t, err := d3dx.LoadTexture(p.dev, files, name, nil)
		if err != nil {
			return resource{}, err
		}
		return resource{texture: t, owner: t, loadedBytes: textureBytes(t)}, nil
	})
}

func textureBytes(t d3d9.BaseTexture) int64 {
	top, _ := t.GetLevelDesc(0) // every live texture has one
	spec := textureSpec{kind: t.GetType(), levels: t.GetLevelCount(), format: top.Format}
	spec.width, spec.height, spec.depth = top.Width, top.Height, top.Depth
	return spec.bytes()
}
