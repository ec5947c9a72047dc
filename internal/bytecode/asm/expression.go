package asm

import (
	"strconv"
	"strings"
)

const maxExpressionDepth = 256

// binaryOperators are C's. A higher precedence binds more tightly.
var binaryOperators = map[string]struct {
	precedence int
	apply      func(a, b int64) int64
}{
	"||": {1, func(a, b int64) int64 { return oneIf(a != 0 || b != 0) }},
	"&&": {2, func(a, b int64) int64 { return oneIf(a != 0 && b != 0) }},
	"|":  {3, func(a, b int64) int64 { return a | b }},
	"^":  {4, func(a, b int64) int64 { return a ^ b }},
	"&":  {5, func(a, b int64) int64 { return a & b }},
	"==": {6, func(a, b int64) int64 { return oneIf(a == b) }},
	"!=": {6, func(a, b int64) int64 { return oneIf(a != b) }},
	"<":  {7, func(a, b int64) int64 { return oneIf(a < b) }},
	"<=": {7, func(a, b int64) int64 { return oneIf(a <= b) }},
	">":  {7, func(a, b int64) int64 { return oneIf(a > b) }},
	">=": {7, func(a, b int64) int64 { return oneIf(a >= b) }},
	"<<": {8, func(a, b int64) int64 { return a << uint64(b) }},
	">>": {8, func(a, b int64) int64 { return a >> uint64(b) }},
	"+":  {9, func(a, b int64) int64 { return a + b }},
	"-":  {9, func(a, b int64) int64 { return a - b }},
	"*":  {10, func(a, b int64) int64 { return a * b }},
	"/":  {10, func(a, b int64) int64 { return a / b }},
	"%":  {10, func(a, b int64) int64 { return a % b }},
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// expression reads the condition of an #if or #elif.
type expression struct {
	wordReader
	depth  int
	unused bool // an && or || has its answer already, so a division by zero does no harm
}

// evaluate takes words whose macros have been replaced, and the last of which is the empty one.
func evaluate(words []word) (int64, error) {
	e := expression{wordReader: wordReader{words: words}}
	value := e.operations(0)
	if e.peek().text != "" {
		e.fail(e.peek().at, "expected an operator, found %v", e.peek())
	}
	return value, e.err
}

// operations reads operands for as long as the operators between them have more than some precedence.
func (e *expression) operations(above int) int64 {
	left := e.operand()
	for e.err == nil && binaryOperators[e.peek().text].precedence > above {
		sign := e.take()
		operator, wasUnused := binaryOperators[sign.text], e.unused
		e.unused = wasUnused || sign.text == "&&" && left == 0 || sign.text == "||" && left != 0
		right := e.operations(operator.precedence)
		e.unused = wasUnused

		dividesByZero := right == 0 && (sign.text == "/" || sign.text == "%")
		if !dividesByZero {
			left = operator.apply(left, right)
		} else if !e.unused {
			e.fail(sign.at, "the condition divides by zero")
		}
	}
	return left
}

func (e *expression) operand() int64 {
	w := e.take()
	e.depth++
	defer func() { e.depth-- }()
	switch {
	case e.depth > maxExpressionDepth:
		e.fail(w.at, "the condition nests more than %d deep", maxExpressionDepth)
		return 0
	case w.isName(): // and no macro
		return 0
	case w.text == "!":
		return oneIf(e.operand() == 0)
	case w.text == "~":
		return ^e.operand()
	case w.text == "-":
		return -e.operand()
	case w.text == "+":
		return e.operand()
	case w.text == "(":
		value := e.operations(0)
		e.expect(")")
		return value
	}
	value, err := strconv.ParseInt(strings.TrimRight(w.text, "uUlL"), 0, 64)
	if err != nil {
		e.fail(w.at, "expected a whole number in the condition, found %v", w)
	}
	return value
}
