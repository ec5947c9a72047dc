package obj

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
)

// A statement is a line of an OBJ or MTL file, with any lines that continue it and without its comment.
type statement struct {
	line    int
	keyword string // in lower case
	rest    string
}

// eachStatement calls read for each, and puts the line to its error.
func eachStatement(data []byte, read func(statement) error) error {
	data, err := source.Text(data)
	if err != nil {
		return err
	}
	text := strings.TrimRight(string(data), "\x00\x1a") // as DOS and some exporters end a file
	for line := 1; text != ""; {
		s := statement{line: line}
		var whole string
		var lines int
		whole, text, lines = cutContinuedLine(text)
		line += lines
		s.keyword, s.rest = cutWord(whole)
		if s.keyword == "" {
			continue
		}
		s.keyword = strings.ToLower(s.keyword)
		if err := read(s); err != nil {
			return fmt.Errorf("line %d: %w", s.line, err)
		}
	}
	return nil
}

// cutContinuedLine joins the lines that end in a backslash to the next, and says how many it took.
func cutContinuedLine(text string) (whole, rest string, lines int) {
	var before []string
	for {
		var line string
		line, text = cutLine(text)
		line, continued := strings.CutSuffix(withoutComment(line), `\`)
		if !continued && before == nil {
			return line, text, 1
		}
		before = append(before, line)
		if !continued || text == "" {
			return strings.Join(before, " "), text, len(before)
		}
	}
}

func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, ""
	}
	if strings.HasPrefix(text[end:], "\r\n") {
		return text[:end], text[end+2:]
	}
	return text[:end], text[end+1:]
}

// withoutComment also trims the line. It leaves the # of a name such as "Material #25" or "wall#b", and of 1.#QNAN.
func withoutComment(line string) string {
	line = strings.TrimSpace(line)
	for i := range len(line) {
		if line[i] != '#' {
			continue
		}
		numbered := i+1 < len(line) && isDigit(line[i+1])
		if i == 0 || isBlank(line[i-1]) && !numbered {
			return strings.TrimSpace(line[:i])
		}
	}
	return line
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// cutWord takes the first word from text that has been trimmed.
func cutWord(text string) (word, rest string) {
	end := 0
	for end < len(text) && !isBlank(text[end]) {
		end++
	}
	next := end
	for next < len(text) && isBlank(text[next]) {
		next++
	}
	return text[:end], text[next:]
}

// notFinite matches what Windows prints for such a number, beyond what strconv reads.
var notFinite = regexp.MustCompile(`^(?i)[-+]?(1[.,]#(inf|ind|qnan|snan|io|j|r)|nan)`)

// values returns the words of a statement that holds no name, where any # starts a comment.
func (s statement) values() string {
	for i := range len(s.rest) {
		if s.rest[i] == '#' && (i == 0 || s.rest[i-1] != '.') {
			return strings.TrimSpace(s.rest[:i])
		}
	}
	return s.rest
}

// numbers reads from least to len(room) numbers.
func (s statement) numbers(src *source.File, room []float32, least int) ([]float32, error) {
	list := room[:0]
	for rest := s.values(); rest != ""; {
		var word string
		word, rest = cutWord(rest)
		value, ok := number(word)
		if !ok {
			return nil, fmt.Errorf("%s has %.40q where a number belongs", s.keyword, word)
		}
		if len(list) == len(room) {
			return nil, fmt.Errorf("%s has more than %d numbers", s.keyword, len(room))
		}
		if !(math.Abs(value) <= math.MaxFloat32) {
			src.Warn("numbers that are not finite were read as 0")
			value = 0
		}
		list = append(list, float32(value))
	}
	if len(list) < least {
		return nil, fmt.Errorf("%s has %d of its %d numbers", s.keyword, len(list), least)
	}
	return list, nil
}

// number also takes a decimal comma, since blanks are what part numbers.
func number(word string) (value float64, ok bool) {
	value, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	if err == nil || math.IsInf(value, 0) {
		return value, true
	}
	return math.NaN(), notFinite.MatchString(word)
}
