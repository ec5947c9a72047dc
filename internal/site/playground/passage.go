package playground

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/d3d9/script"
)

// A passage is the text of a script, in which to find and change the calls that come before one draw.
type passage struct {
	text string
	code string // the text up to the draw, with comments blanked and strings filled in

	previousDraw int // the offset of the draw before, or 0
}

var commentOrString = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|R"\w*\((?s:.*?)\)\w*"|"(?:\\.|[^"\\\n])*"|'[^'\n]'`)

// newPassage takes the draws up to the one in question.
func newPassage(text string, draws []script.Position) passage {
	code := commentOrString.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '/' {
			return strings.Repeat(" ", len(match))
		}
		return strings.Repeat("_", len(match))
	})
	last := len(draws) - 1
	p := passage{text: text, code: code[:offsetOf(text, draws[last])]}
	if last > 0 {
		p.previousDraw = offsetOf(text, draws[last-1])
	}
	return p
}

// offsetOf is for text whose lines end in \n, as a text box's do.
func offsetOf(text string, position script.Position) int {
	line, column := 1, 1
	for offset, r := range text {
		if line == position.Line && column == position.Column {
			return offset
		}
		column++
		if r == '\n' {
			line, column = line+1, 1
		}
	}
	return len(text)
}

var loosely = strings.NewReplacer(`\(`, `\s*\(\s*`, ", ", `\s*,\s*`)

// findValue locates the last argument of the last statement that starts with a control's call.
func (p passage) findValue(call string) (start, end int, found bool) {
	pattern := regexp.MustCompile(`\b` + loosely.Replace(regexp.QuoteMeta(call)) + `([^;]*?)\s*\)\s*;`)
	matches := pattern.FindAllStringSubmatchIndex(p.code, -1)
	if len(matches) == 0 {
		return 0, 0, false
	}
	last := matches[len(matches)-1]
	return last[2], last[3], true
}

// value returns the text of what a call last sets, or "" if there is no such call.
func (p passage) value(call string) string {
	start, end, _ := p.findValue(call)
	return p.text[start:end]
}

var stageCall = regexp.MustCompile(`\bSet(?:Texture|TextureStageState|SamplerState)\s*\(\s*(\d+)\s*,[^;]*;`)

// set returns the script with a change made where a person would make it: in the statement that sets the state, or
// else after those for the same or an earlier stage. What an earlier draw uses is left alone.
func (p passage) set(c Change) string {
	start, end, found := p.findValue(c.Call)
	if found && start >= p.previousDraw {
		return p.text[:start] + c.Value + p.text[end:]
	}
	after := p.endOfLastStatement()
	for _, match := range stageCall.FindAllStringSubmatchIndex(p.code, -1) {
		stage, _ := strconv.Atoi(p.code[match[2]:match[3]])
		if match[0] >= p.previousDraw && stage <= c.Stage {
			after = match[1]
		}
	}
	return p.insert(after, c)
}

// setLast returns the script with a change made just before the draw, where nothing can undo it.
func (p passage) setLast(c Change) string { return p.insert(p.endOfLastStatement(), c) }

func (p passage) endOfLastStatement() int { return strings.LastIndex(p.code, ";") + 1 }

var restOfLine = regexp.MustCompile(`^[ \t]*//.*`)

// insert adds a statement on a line of its own, and leaves a comment with the statement that it follows.
func (p passage) insert(offset int, c Change) string {
	statement := c.Call + c.Value + ");"
	if offset == 0 {
		return statement + "\n" + p.text
	}
	offset += len(restOfLine.FindString(p.text[offset:]))
	return p.text[:offset] + "\n" + statement + p.text[offset:]
}
