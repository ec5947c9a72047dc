package playground

import (
	"bytes"
	"image"
	"image/png"

	"golang.org/x/image/draw"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/imagediff"
	"github.com/cascade9/cascade9/internal/imagefile"
)

// PNG is the contents of a picture's file.
type PNG []byte

// Pictures is the colour and the alpha of one picture, made small.
type Pictures struct{ Color, Alpha PNG }

const thumbnailSide = 192

func encode(m image.Image) PNG {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	encoder.Encode(&file, m) // it fails only for an empty picture, which no surface is
	return file.Bytes()
}

// split takes a picture apart before scaling it, since that would lose the colour where alpha is 0.
func split(m *image.NRGBA) *Pictures {
	const pixelSize, alphaByte = 4, 3
	alpha := image.NewGray(m.Rect)
	for i := range alpha.Pix {
		alpha.Pix[i] = m.Pix[pixelSize*i+alphaByte]
	}
	return &Pictures{Color: encode(shrink(imagediff.Opaque(m))), Alpha: encode(shrink(alpha))}
}

func shrink(m image.Image) image.Image {
	size := m.Bounds().Size()
	side := max(size.X, size.Y)
	if side <= thumbnailSide {
		return m
	}
	size = size.Mul(thumbnailSide).Div(side)
	small := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.ApproxBiLinear.Scale(small, small.Rect, m, m.Bounds(), draw.Src, nil)
	return small
}

// thumbnailOf takes the value of a texture's control, and returns nil unless that loads a file.
func (p *Playground) thumbnailOf(value string) *Pictures {
	for _, name := range p.pictureNames() {
		if value != loadTexture(name) {
			continue
		}
		if p.thumbnails[name] == nil {
			file, err := imagefile.Decode(p.files[name].Data)
			if err != nil {
				return nil // the script reports it
			}
			p.thumbnails[name] = split(imagefile.ToNRGBA(file.Images[0], file.Palette))
		}
		return p.thumbnails[name]
	}
	return nil
}

// StagePictures returns, for each stage that runs, the back buffer when the chosen draw stops after that stage.
// It is apart from View because it plays the script many times.
func (p *Playground) StagePictures(scene Scene) ([]*Pictures, error) {
	s, err := p.snapshotOf(scene)
	if err != nil {
		return nil, err
	}
	pictures := make([]*Pictures, len(s.configuration.Stages))
	for stage := range pictures {
		picture, err := s.drawUpTo(stage)
		if err != nil {
			return nil, err
		}
		pictures[stage] = split(picture)
	}
	return pictures, nil
}

// drawUpTo leaves out later draws, which would hide the chosen one, unless that reaches the back buffer only by them.
func (s *snapshot) drawUpTo(stage int) (*image.NRGBA, error) {
	t, err := newTake(s.source, ignoreWarning)
	if err != nil {
		return nil, err
	}
	defer t.close()
	shown := false
	t.onDraw = func(number int, state *driver.State, d *driver.Draw) {
		if number == s.number {
			t.stopAfterStage(stage)
			t.Driver.Draw(state, d)
			t.stopAfterStage(allStages)
			shown = state.Targets[0].Exists() && state.Targets[0].Texture.BackBuffer
		} else if !shown {
			t.Driver.Draw(state, d)
		}
	}
	t.play()
	return t.dev.Image()
}
