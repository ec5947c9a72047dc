package script

import (
	"errors"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// instruction is one call. The calls that a frame makes by the hundred thousand fit in it, and
// the others are actions.
type instruction struct {
	op    opcode
	unit  uint8 // the stage or sampler
	state uint16
	value uint32 // the state's value, or the number of an object or an action
}

type opcode uint8

const (
	opStageState opcode = iota
	opSamplerState
	opRenderState
	opTexture
	opAction
	opExpectError // an action that judges the instruction before it
)

// action makes a call. An error that wraps no d3d9.Code and is no Failure is the script's mistake.
type action func(p *Player) error

// Player plays a script on one device in three parts, of which the frame can be repeated.
type Player struct {
	script    *Script
	dev       *d3d9.Device
	resources []resource // by object number
	current   int        // the instruction being run

	result   Result
	failed   map[int]bool // by instruction
	caught   error        // of the call inside ExpectError
	pictures int          // failures that hold pictures

	readings readings

	declaration        *d3d9.VertexDeclaration
	vertexSize         int // of stream 0 in declaration
	loadedBytes        int64
	inScene, recording bool
}

var errNoDevice = errors.New("there is no device")

// isMissing reports whether a device is nil, or was not made by CreateDevice.
func isMissing(dev *d3d9.Device) bool { return dev == nil || driver.CoreOf(dev) == nil }

// NewPlayer returns a player that has run nothing yet.
func (s *Script) NewPlayer(dev *d3d9.Device) *Player {
	resources := make([]resource, len(s.objects))
	return &Player{script: s, dev: dev, resources: resources, failed: map[int]bool{}, current: -1}
}

// SetUp runs the statements before the first BeginScene, or all of them if there is no frame.
func (p *Player) SetUp() { p.run(0, p.script.frameStart) }

// Frame runs the statements from the first BeginScene to the last EndScene. It does not wait for
// the renderer, and allocates only to create resources, read files and report failures.
func (p *Player) Frame() { p.run(p.script.frameStart, p.script.frameEnd) }

// Rest runs the statements after the frame.
func (p *Player) Rest() { p.run(p.script.frameEnd, len(p.script.instructions)) }

// Position returns the place of the call that is running, for the device's hooks to ask. It has
// line 0 at other times.
func (p *Player) Position() Position {
	if p.current < 0 {
		return Position{File: p.script.name}
	}
	return p.script.position(p.script.places[p.current])
}

// Result returns the checks and failures so far.
func (p *Player) Result() Result { return Result{p.result.Checks, slices.Clip(p.result.Failures)} }

// Close releases what the script made, and ends a scene or a state block that it left open.
// What is still bound lives on with the device.
func (p *Player) Close() {
	if p.recording {
		block, err := p.dev.EndStateBlock()
		if err == nil {
			block.Release()
		}
	}
	if p.inScene {
		p.dev.EndScene() // it fails only if the caller has ended the scene already
	}
	p.recording, p.inScene = false, false
	for i := range p.resources {
		p.discard(i)
	}
}

func (p *Player) run(start, end int) {
	if isMissing(p.dev) {
		failure := Failure{Position: p.Position(), Kind: CallFailed, Message: errNoDevice.Error(), Err: errNoDevice}
		p.result.Failures = []Failure{failure}
		return
	}
	p.runFrom(start, p.script.instructions[start:end])
	p.current = -1
	p.readings.forget() // the caller may draw before the next run
}

// runFrom runs instructions, of which the first has the number start.
func (p *Player) runFrom(start int, instructions []instruction) {
	dev, actions := p.dev, p.script.actions
	for i, in := range instructions {
		p.current = start + i
		var err error
		switch in.op {
		case opStageState:
			err = dev.SetTextureStageState(int(in.unit), d3d9.TextureStageState(in.state), d3d9.DWORD(in.value))
		case opSamplerState:
			err = dev.SetSamplerState(int(in.unit), d3d9.SamplerState(in.state), d3d9.DWORD(in.value))
		case opRenderState:
			err = dev.SetRenderState(d3d9.RenderState(in.state), d3d9.DWORD(in.value))
		case opTexture:
			err = dev.SetTexture(int(in.unit), p.resources[in.value].texture)
		default:
			err = actions[in.value](p)
		}
		if err != nil {
			p.report(err)
		}
	}
}

func (p *Player) report(err error) {
	failure, isCheck := err.(Failure)
	if !isCheck {
		failure = Failure{Kind: Mistake, Message: err.Error(), Err: err}
		if _, refused := errors.AsType[d3d9.Code](err); refused {
			failure.Kind = CallFailed
		}
	}
	rest := p.script.instructions[p.current+1:]
	if len(rest) > 0 && rest[0].op == opExpectError {
		p.caught = err
		if failure.Kind == CallFailed {
			return
		}
	}
	if !p.failed[p.current] {
		p.failed[p.current] = true
		failure.Position = p.Position()
		p.result.Failures = append(p.result.Failures, failure)
	}
}
