package script

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/driver"
)

var checkCalls = []call{
	{"ExpectPixel(x, y, 0xAARRGGBB, tolerance)",
		"Each channel of that pixel of the back buffer is within the tolerance. (0, 0) is the top left.",
		func(c *compiler) {
			c.expectPixel(0)
		}},
	{"ExpectRGB(x, y, 0xRRGGBB, tolerance)", "The same, ignoring alpha.", func(c *compiler) { c.expectPixel(opaque) }},
	{"ExpectTexel(surface, x, y, 0xAARRGGBB, tolerance)", "`ExpectPixel` for any colour surface.", func(c *compiler) {
		n, want := c.object(aSurface, aTexture), c.pixel(0)
		c.check(func(p *Player) error {
			s, err := p.surface(n)
			if err != nil {
				return err
			}
			picture, err := p.pictureOf(s)
			if err != nil {
				return err
			}
			return want.judge(picture)
		})
	}},
	{`ExpectImage("file.png", tolerance, fraction)`,
		"At most that fraction of the pixels has red, green or blue further than the tolerance from the file's.",
		func(c *compiler) {
			file, tolerance, fraction := c.next().Text(), c.tolerance(), c.fraction()
			c.check(func(p *Player) error { return p.expectImage(file, tolerance, fraction) })
		}},
	{"ExpectError(code, call)",
		"The device refuses the call with that code, being strict for it. A mistake in the script never counts.",
		expectError},
	{"ExpectQuery(query, value, [tolerance])",
		"The query's data is within the tolerance: the samples that passed, or 1 for an event.",
		func(c *compiler) {
			n, want, tolerance := c.object(aQuery), c.int(), c.amount()
			c.check(func(p *Player) error {
				got, err := p.resources[n].query.GetData()
				if err == nil && math.Abs(float64(got)-float64(want)) > tolerance {
					return checkFailed("expected the query to give %d within %v, got %d", want, tolerance, got)
				}
				return err
			})
		}},
	{"ExpectVertices(buffer, byteOffset, {data}, tolerance)",
		"The buffer holds the data: floats within the tolerance, and each byte of a DWORD within 1.",
		expectVertices},
	{"ExpectVertexShaderConstantF(start, {values}, count)",
		"`GetVertexShaderConstantF` gives exactly those values.",
		expectConstants(floatRegisters, (*d3d9.Device).GetVertexShaderConstantF)},
	{"ExpectVertexShaderConstantI(start, {values}, count)", "The same for integers.",
		expectConstants(intRegisters, (*d3d9.Device).GetVertexShaderConstantI)},
	{"ExpectVertexShaderConstantB(start, {values}, count)", "The same for booleans.",
		expectConstants(boolRegisters, (*d3d9.Device).GetVertexShaderConstantB)},
	{"ExpectPixelShaderConstantF(start, {values}, count)", "The same for a pixel shader's floats.",
		expectConstants(floatRegisters, (*d3d9.Device).GetPixelShaderConstantF)},
	{"ExpectPixelShaderConstantI(start, {values}, count)", "The same for its integers.",
		expectConstants(intRegisters, (*d3d9.Device).GetPixelShaderConstantI)},
	{"ExpectPixelShaderConstantB(start, {values}, count)", "The same for its booleans.",
		expectConstants(boolRegisters, (*d3d9.Device).GetPixelShaderConstantB)},
	{"ExpectStreamSourceFreq(stream, setting)", "`GetStreamSourceFreq` gives that setting.", func(c *compiler) {
		stream, want := c.int(), enum[d3d9.StreamFrequency](c)
		c.check(func(p *Player) error {
			got, err := p.dev.GetStreamSourceFreq(stream)
			if err == nil && got != want {
				return checkFailed("expected stream %d to have the setting %#x, got %#x", stream, uint32(want), uint32(got))
			}
			return err
		})
	}},
}

func checkFailed(format string, args ...any) Failure {
	return Failure{Kind: CheckFailed, Message: fmt.Sprintf(format, args...)}
}

// check is emit for an action that counts as a check.
func (c *compiler) check(do action) { c.addCheck(opAction, do) }

func (c *compiler) addCheck(op opcode, do action) {
	guarded := c.guarded(do)
	c.addAction(op, func(p *Player) error {
		p.result.Checks++
		p.onlyReads()
		return guarded(p)
	})
	c.lastIsCheck = true
}

// amount takes a number that is not negative.
func (c *compiler) amount() float64 {
	v := c.next()
	if !(v.Float64() >= 0) {
		v.Fail("expected a number from 0 up")
	}
	return v.Float64()
}

func (c *compiler) fraction() float64 {
	v := c.next()
	if !(v.Float64() >= 0 && v.Float64() <= 1) {
		v.Fail("expected a fraction from 0 to 1")
	}
	return v.Float64()
}

// tolerance takes a number of levels of an 8-bit channel.
func (c *compiler) tolerance() int { return int(min(c.amount(), math.MaxUint8)) }

func expectError(c *compiler) {
	want, inner := enum[d3d9.Code](c), c.next()
	if !inner.Called || c.lastIsCheck {
		inner.Fail("expected a call of the device")
	}
	c.makeLastStrict()
	made := null
	if inner.Kind == lang.Object && want != 0 {
		made = inner.Number()
		c.forget(made)
	}
	c.addCheck(opExpectError, func(p *Player) error {
		err := p.caught
		p.caught = nil
		p.release(made)
		got, refused := errors.AsType[d3d9.Code](err)
		switch {
		case err != nil && !refused: // the mistake has been reported
			return nil
		case got == want:
			return nil
		case err == nil:
			return checkFailed("expected %v, but the call succeeded", want)
		case want == 0:
			return checkFailed("expected D3D_OK, got %v", err)
		}
		return checkFailed("expected %v, got %v", want, err)
	})
}

// makeLastStrict has the device refuse, in the last call, even the mistakes that Windows lets pass.
func (c *compiler) makeLastStrict() {
	s := c.script
	last := &s.instructions[len(s.instructions)-1]
	inner := []instruction{*last}
	*last = instruction{op: opAction, value: uint32(len(s.actions))}
	s.actions = append(s.actions, func(p *Player) error {
		core := driver.CoreOf(p.dev)
		was := core.Strict
		core.Strict = true
		p.runFrom(p.current, inner)
		core.Strict = was
		return nil
	})
}

func expectVertices(c *compiler) {
	n, offset, list, tolerance := c.object(aVertexBuffer), c.int(), c.next(), c.amount()
	var isDword []bool
	list.Flatten(func(v lang.Value) { isDword = append(isDword, v.Kind == lang.Dword) })
	data := list.Vertices()
	c.check(func(p *Player) error {
		b := p.resources[n].vertices
		actual, err := b.Lock(offset, len(data), d3d9.LOCK_READONLY)
		if err != nil {
			return err
		}
		defer b.Unlock() // it is locked, so this cannot fail
		for i, dword := range isDword {
			want, got := binary.LittleEndian.Uint32(data[4*i:]), binary.LittleEndian.Uint32(actual[4*i:])
			wantFloat, gotFloat := math.Float32frombits(want), math.Float32frombits(got)
			switch {
			case dword && channelDistance(d3d9.Color(want), d3d9.Color(got)) > 1:
				return checkFailed("at byte %d expected %#08x, got %#08x", offset+4*i, want, got)
			case !dword && want != got && !(math.Abs(float64(wantFloat-gotFloat)) <= tolerance):
				return checkFailed("at byte %d expected %v within %v, got %v", offset+4*i, wantFloat, tolerance, gotFloat)
			}
		}
		return nil
	})
}
