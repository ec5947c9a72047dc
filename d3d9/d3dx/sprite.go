package d3dx

import (
	"errors"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// SpriteFlags says how [Sprite.Begin] sets up the device, and in what order sprites are drawn.
type SpriteFlags uint32

// The SpriteFlags flags.
const (
	SPRITE_DONOTSAVESTATE          SpriteFlags = 1 << 0 // End does not restore the device's state
	SPRITE_DONOTMODIFY_RENDERSTATE SpriteFlags = 1 << 1 // Begin leaves the states and shaders as they are
	SPRITE_OBJECTSPACE             SpriteFlags = 1 << 2 // the device's own transforms apply, in place of pixels
	SPRITE_BILLBOARD               SpriteFlags = 1 << 3 // each sprite turns about its centre to face the camera
	SPRITE_ALPHABLEND              SpriteFlags = 1 << 4 // blends by alpha, and skips transparent texels
	SPRITE_SORT_TEXTURE            SpriteFlags = 1 << 5 // groups sprites by texture, after any sorting by depth
	SPRITE_SORT_DEPTH_FRONTTOBACK  SpriteFlags = 1 << 6 // for opaque sprites
	SPRITE_SORT_DEPTH_BACKTOFRONT  SpriteFlags = 1 << 7 // for blended sprites
	SPRITE_DO_NOT_ADDREF_TEXTURE   SpriteFlags = 1 << 8 // no effect: a batch takes one reference for each texture

	everySpriteFlag = SPRITE_DO_NOT_ADDREF_TEXTURE<<1 - 1
	sortsByDepth    = SPRITE_SORT_DEPTH_FRONTTOBACK | SPRITE_SORT_DEPTH_BACKTOFRONT
)

// A Sprite draws rectangles of textures in batches. Draw collects them between Begin and End, and End makes one draw
// for each run of sprites that share a texture. Once it has grown to a frame's size it allocates nothing.
type Sprite struct {
	dev   *d3d9.Device // nil once it is released
	white *d3d9.Texture

	transform   mgl32.Mat4
	transformed bool // it is not the identity
	camera      spriteCamera
	ownCamera   bool // it was given, and is not taken from the device

	begun bool
	flags SpriteFlags
	saved stateLoan
	batch spriteBatch
}

var (
	errNoSprite       = invalidTextureCall("the sprite is nil or released")
	errNotBegun       = invalidTextureCall("there was no Begin")
	errAlreadyBegun   = invalidTextureCall("the last Begin has had no End")
	errNotFlatTexture = invalidTextureCall("the texture is not a *d3d9.Texture")
)

// CreateSprite makes a Sprite whose transform is the identity.
func CreateSprite(dev *d3d9.Device) (*Sprite, error) {
	const call = "CreateSprite"
	if dev == nil {
		return nil, errorIn(call, errNilTextureDevice)
	}
	white, err := createCoverageTexture(dev, 1, 1, 0xff)
	if err != nil {
		return nil, errorIn(call, err)
	}
	s := &Sprite{dev: dev, white: white, saved: stateLoan{dev: dev}, transform: mgl32.Ident4()}
	s.batch.numbers = map[*d3d9.Texture]int32{}
	return s, nil
}

// Release frees what the sprite holds. Between Begin and End it drops the batch and restores the device's state.
func (s *Sprite) Release() {
	if s == nil || s.dev == nil {
		return
	}
	s.batch.empty()
	s.saved.restore() // a failure still reaches Config.OnError
	s.white.Release()
	*s = Sprite{}
}

// Begin saves the device's state and sets its own. States that the program sets after Begin apply to the batch.
//
// Without SPRITE_OBJECTSPACE, x and y count pixels from the top left corner of the render target, and z is a depth from
// 0 to 1. The depth test and the scissor test stay as they are.
func (s *Sprite) Begin(flags SpriteFlags) error { return errorIn("Sprite.Begin", s.begin(flags)) }

func (s *Sprite) begin(flags SpriteFlags) (err error) {
	switch {
	case s == nil || s.dev == nil:
		return errNoSprite
	case s.begun:
		return errAlreadyBegun
	case flags&^everySpriteFlag != 0:
		return invalidTextureCall("%#x is not a flag", uint32(flags&^everySpriteFlag))
	case flags&sortsByDepth == sortsByDepth:
		return invalidTextureCall("sprites cannot be sorted both front to back and back to front")
	}
	if flags&SPRITE_DONOTSAVESTATE == 0 {
		s.saved.keepSpriteState()
	}
	if flags&SPRITE_DONOTMODIFY_RENDERSTATE == 0 {
		err = setSpriteStates(s.dev, flags&SPRITE_ALPHABLEND != 0)
	}
	if flags&SPRITE_OBJECTSPACE == 0 {
		err = errors.Join(err, setPixelTransforms(s.dev))
	}
	if err != nil {
		return errors.Join(err, s.saved.restore())
	}
	if !s.ownCamera {
		world, _ := s.dev.GetTransform(d3d9.TS_WORLD)
		view, _ := s.dev.GetTransform(d3d9.TS_VIEW)
		s.camera = newSpriteCamera(Multiply(world, view))
	}
	s.begun, s.flags = true, flags
	return nil
}

func (s *Sprite) checkBegun() error {
	if s == nil || s.dev == nil {
		return errNoSprite
	}
	if !s.begun {
		return errNotBegun
	}
	return nil
}

// Flush draws the sprites collected so far, with the device's state as it now is.
func (s *Sprite) Flush() error {
	if err := s.checkBegun(); err != nil {
		return errorIn("Sprite.Flush", err)
	}
	return errorIn("Sprite.Flush", s.flush())
}

func (s *Sprite) flush() error {
	if s.flags&(sortsByDepth|SPRITE_SORT_TEXTURE) != 0 {
		s.batch.sort(s.flags&SPRITE_SORT_TEXTURE != 0)
	}
	return s.batch.flush(s.dev)
}

// End is Flush, and then restores the state that Begin saved.
func (s *Sprite) End() error {
	if err := s.checkBegun(); err != nil {
		return errorIn("Sprite.End", err)
	}
	s.begun = false
	return errorIn("Sprite.End", errors.Join(s.flush(), s.saved.restore()))
}

// SetTransform sets the matrix that moves, scales or turns the sprites that are drawn from now on.
func (s *Sprite) SetTransform(m mgl32.Mat4) {
	if s != nil {
		s.transform, s.transformed = m, m != mgl32.Ident4()
	}
}

// GetTransform returns the matrix of [Sprite.SetTransform].
func (s *Sprite) GetTransform() mgl32.Mat4 {
	if s == nil {
		return mgl32.Ident4()
	}
	return s.transform
}

// SetWorldViewLH gives the camera that sprites in object space face and are sorted by. Until it or SetWorldViewRH is
// called, Begin takes the device's world and view matrices, as left-handed ones.
func (s *Sprite) SetWorldViewLH(world, view mgl32.Mat4) {
	if s != nil {
		s.camera, s.ownCamera = newSpriteCamera(Multiply(world, view)), true
	}
}

// SetWorldViewRH is [Sprite.SetWorldViewLH] for a camera that looks along -z.
func (s *Sprite) SetWorldViewRH(world, view mgl32.Mat4) {
	if s != nil {
		s.SetWorldViewLH(world, view)
		s.camera.depth = s.camera.depth.Mul(-1)
	}
}

// Draw adds a sprite to the batch: the texels src of a texture, or all of them if src is nil, multiplied by a colour.
// It is one unit wide for each texel, and its point center, counted from its top left corner, is put at position. The
// sprite's transform then applies to it. A nil texture is one white texel.
func (s *Sprite) Draw(texture d3d9.BaseTexture, src *d3d9.Rect, center, position mgl32.Vec3, color d3d9.Color) error {
	from, src, err := s.source(texture, src)
	if err != nil {
		return errorIn("Sprite.Draw", err)
	}
	width, height := float32(src.Right-src.Left), float32(src.Bottom-src.Top)
	s.add(from, src, &position, &center, width, height, color)
	return nil
}

// DrawStretched is [Sprite.Draw] for a sprite of any size, whose top left corner is at position. With a nil texture it
// fills a rectangle with the colour.
func (s *Sprite) DrawStretched(
	texture d3d9.BaseTexture, src *d3d9.Rect, position mgl32.Vec3, size mgl32.Vec2, color d3d9.Color,
) error {
	from, src, err := s.source(texture, src)
	if err != nil {
		return errorIn("Sprite.DrawStretched", err)
	}
	s.add(from, src, &position, &mgl32.Vec3{}, size[0], size[1], color)
	return nil
}

// source returns the batch's number for a texture, and the texels that src stands for.
func (s *Sprite) source(texture d3d9.BaseTexture, src *d3d9.Rect) (int32, *d3d9.Rect, error) {
	if err := s.checkBegun(); err != nil {
		return 0, nil, err
	}
	flat, isFlat := texture.(*d3d9.Texture)
	if texture != nil && !isFlat {
		return 0, nil, errNotFlatTexture
	}
	if flat == nil {
		flat = s.white
	}
	number, err := s.batch.number(flat)
	if err != nil {
		return 0, nil, err
	}
	if src == nil {
		src = &s.batch.textures[number].whole
	}
	return number, src, nil
}
