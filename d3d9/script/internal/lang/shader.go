package lang

import (
	"errors"
	"strings"

	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/go-gl/mathgl/mgl32"
)

// pastedEscapes turns the escapes of a C++ string into blanks of the same length, so that offsets stay right.
var pastedEscapes = strings.NewReplacer(`\n`, " \n", `\r`, "  ", `\t`, "  ")

func assembleShader(p *parser, args []Value) Value {
	source := args[0]
	text := pastedEscapes.Replace(source.Text())
	p.budget.spend(source.at, len(text))
	tokens, err := d3dx.AssembleShader(text)
	if mistake, ok := errors.AsType[*d3dx.AssemblyError](err); ok {
		place := Place{int32(mistake.Line), int32(mistake.Column)}
		fail(p.offsetInScript(source, offsetOf(text, place)), "%s", mistake.Message)
	}
	if err != nil {
		source.Fail("%v", err)
	}
	code := p.listOf()
	for _, token := range tokens {
		code.list.add(Value{Kind: Dword, at: source.at, bits: uint64(token)})
	}
	return code
}

// offsetOf returns the byte of a text that is at a place, or else its end.
func offsetOf(text string, place Place) int {
	var l locator
	for offset := range text {
		insideLineEnd := offset > 0 && text[offset-1] == '\r' && text[offset] == '\n'
		if l.find(text, offset) == place && !insideLineEnd {
			return offset
		}
	}
	return len(text)
}

// Numbers returns the items of a list and of the lists in it. A lone number stands for a list of one.
func (v Value) Numbers() []Value {
	if v.IsNumber() {
		return []Value{v}
	}
	var numbers []Value
	v.Flatten(func(item Value) { numbers = append(numbers, item) })
	return numbers
}

// Registers returns a list as floats in fours, without any that are left over.
func (v Value) Registers() []mgl32.Vec4 {
	l := v.plainList()
	if l.registers == nil {
		var register mgl32.Vec4
		filled := 0
		v.Flatten(func(item Value) {
			register[filled] = item.Float()
			filled++
			if filled == len(register) {
				l.registers = append(l.registers, register)
				filled = 0
			}
		})
	}
	return l.registers
}
