package script

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/go-gl/mathgl/mgl32"
)

var shaderCalls = []call{
	{`bytecode = LoadShader("file")`, "The tokens in a compiled shader's file.", loadShader},
	{"shader = CreateVertexShader(bytecode)",
		"The bytecode is a list of tokens, or comes from `AssembleShader` or `LoadShader`.",
		func(c *compiler) {
			c.shader(aVertexShader, func(dev *d3d9.Device, tokens []uint32) (resource, error) {
				s, err := dev.CreateVertexShader(tokens)
				return resource{vertexShader: s, owner: s}, err
			})
		}},
	{"shader = CreatePixelShader(bytecode)", "The same.", func(c *compiler) {
		c.shader(aPixelShader, func(dev *d3d9.Device, tokens []uint32) (resource, error) {
			s, err := dev.CreatePixelShader(tokens)
			return resource{pixelShader: s, owner: s}, err
		})
	}},
	{"SetVertexShader(shader)", "`NULL` chooses the fixed-function pipeline.", func(c *compiler) {
		n := c.object(aVertexShader, aNullReference)
		c.emit(func(p *Player) error { return p.dev.SetVertexShader(p.resources[n].vertexShader) })
	}},
	{"SetPixelShader(shader)", "The same.", func(c *compiler) {
		n := c.object(aPixelShader, aNullReference)
		c.emit(func(p *Player) error { return p.dev.SetPixelShader(p.resources[n].pixelShader) })
	}},
	{"shader = GetVertexShader()", "The shader that is set, or none, to set again later.", func(c *compiler) {
		c.create(object{kind: aVertexShader}, func(p *Player) (resource, error) {
			s := p.dev.GetVertexShader()
			if s != nil {
				s.AddRef()
			}
			return resource{vertexShader: s, owner: s}, nil
		})
	}},
	{"shader = GetPixelShader()", "The same.", func(c *compiler) {
		c.create(object{kind: aPixelShader}, func(p *Player) (resource, error) {
			s := p.dev.GetPixelShader()
			if s != nil {
				s.AddRef()
			}
			return resource{pixelShader: s, owner: s}, nil
		})
	}},
	{"SetVertexShaderConstantF(start, {values}, count)",
		"Sets `count` registers of four floats. A matrix gives a register for each row.",
		setConstants(floatRegisters, (*d3d9.Device).SetVertexShaderConstantF)},
	{"SetVertexShaderConstantI(start, {values}, count)", "The same, of four integers.",
		setConstants(intRegisters, (*d3d9.Device).SetVertexShaderConstantI)},
	{"SetVertexShaderConstantB(start, {values}, count)", "The same, of one `BOOL`.",
		setConstants(boolRegisters, (*d3d9.Device).SetVertexShaderConstantB)},
	{"SetPixelShaderConstantF(start, {values}, count)", "The same for a pixel shader's floats.",
		setConstants(floatRegisters, (*d3d9.Device).SetPixelShaderConstantF)},
	{"SetPixelShaderConstantI(start, {values}, count)", "The same for its integers.",
		setConstants(intRegisters, (*d3d9.Device).SetPixelShaderConstantI)},
	{"SetPixelShaderConstantB(start, {values}, count)", "The same for its booleans.",
		setConstants(boolRegisters, (*d3d9.Device).SetPixelShaderConstantB)},
}

const (
	endToken = 0x0000ffff

	// maxShaderFileBytes is far above the longest shader with its debugging comments.
	maxShaderFileBytes = 16 << 20
	// bytesPerToken is about what a decoded shader takes for each of its tokens.
	bytesPerToken = 64
)

var errNoEndToken = errors.New("the bytecode has no end token, 0x0000ffff")

// lacksEnd reports whether Direct3D, which is told no length, would read past the tokens.
func lacksEnd(tokens []uint32) bool {
	if !slices.Contains(tokens, endToken) {
		return true
	}
	_, err := bytecode.Parse(tokens) // a comment or a def may hold that number
	broken, ok := errors.AsType[*bytecode.Error](err)
	return ok && broken.Token >= len(tokens)
}

// shader takes bytecode, and makes a shader of it.
func (c *compiler) shader(kind objectKind, build func(*d3d9.Device, []uint32) (resource, error)) {
	if c.args[0].Kind == lang.Object {
		file := c.object(aShaderFile)
		c.create(object{kind: kind}, func(p *Player) (resource, error) {
			if p.script.memory+p.loadedBytes > maxResourceBytes {
				return resource{}, errTooMuchMemory
			}
			tokens := p.resources[file].bytecode
			r, err := build(p.dev, tokens)
			r.loadedBytes = bytesPerToken * int64(len(tokens))
			return r, err
		})
		return
	}
	list := c.next()
	var tokens []uint32
	list.Flatten(func(v lang.Value) { tokens = append(tokens, v.Dword()) })
	if lacksEnd(tokens) {
		list.Fail("%v", errNoEndToken)
	}
	made := object{kind: kind, bytes: bytesPerToken * int64(len(tokens))}
	c.create(made, func(p *Player) (resource, error) { return build(p.dev, tokens) })
}

func loadShader(c *compiler) {
	file := c.next().Text()
	c.create(object{kind: aShaderFile}, func(p *Player) (resource, error) {
		data, err := p.readShaderFile(file)
		if err != nil {
			return resource{}, err
		}
		tokens := make([]uint32, len(data)/4)
		for i := range tokens {
			tokens[i] = binary.LittleEndian.Uint32(data[4*i:])
		}
		// Faulty bytecode is for the device to refuse. D3DX can say what any other file is.
		isBytecode := len(tokens) > 0 && tokens[0]>>16 >= 0xfffe
		if !isBytecode || lacksEnd(tokens) {
			_, reason := d3dx.ShaderFromBytes(data)
			return resource{}, fmt.Errorf("%s: %v", file, reason)
		}
		return resource{bytecode: tokens, loadedBytes: int64(len(data))}, nil
	})
}

func (p *Player) readShaderFile(file string) ([]byte, error) {
	files, name, err := p.fileToLoad(file)
	if err != nil {
		return nil, err
	}
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxShaderFileBytes+1))
	if len(data) > maxShaderFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB for a shader", file, maxShaderFileBytes>>20)
	}
	return data, err
}

func floatRegisters(list lang.Value) []mgl32.Vec4 { return list.Registers() }

func intRegisters(list lang.Value) [][4]int32 {
	numbers := list.Numbers()
	registers := make([][4]int32, len(numbers)/4)
	for i, number := range numbers[:4*len(registers)] {
		registers[i/4][i%4] = int32(number.Dword())
	}
	return registers
}

func boolRegisters(list lang.Value) (registers []bool) {
	for _, number := range list.Numbers() {
		registers = append(registers, number.Bool())
	}
	return registers
}

// registers takes a list and a count.
func registers[T any](c *compiler, decode func(lang.Value) []T) []T {
	list, count := c.next(), c.next().Dword()
	values := decode(list)
	if int64(count) > int64(len(values)) {
		list.Fail("the count is %d, and the list fills %s", count, lang.Plural(len(values), "register"))
	}
	return values[:count]
}

func setConstants[T any](decode func(lang.Value) []T, set func(*d3d9.Device, int, []T) error) func(*compiler) {
	return func(c *compiler) {
		start, values := c.int(), registers(c, decode)
		c.emit(func(p *Player) error { return set(p.dev, start, values) })
	}
}

func expectConstants[T any](decode func(lang.Value) []T, get func(*d3d9.Device, int, []T) error) func(*compiler) {
	return func(c *compiler) {
		start, want := c.int(), registers(c, decode)
		c.check(func(p *Player) error {
			got := make([]T, len(want))
			if err := get(p.dev, start, got); err != nil {
				return err
			}
			for i := range want {
				if !bytes.Equal(d3d9.Bytes(got[i:i+1]), d3d9.Bytes(want[i:i+1])) {
					return checkFailed("expected register %d to hold %v, got %v", start+i, want[i], got[i])
				}
			}
			return nil
		})
	}
}
