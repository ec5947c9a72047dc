package link

import (
	"slices"
	"strings"
	"text/scanner"
)

// token is an identifier or any other piece of GLSL.
type token struct {
	text       string
	identifier bool
	start, end int
	line       int
}

func tokenize(source string) (tokens []token) {
	var s scanner.Scanner
	s.Init(strings.NewReader(source))
	s.Mode = scanner.ScanIdents | scanner.ScanFloats | scanner.ScanComments | scanner.SkipComments
	s.Error = func(*scanner.Scanner, string) {} // the driver's compiler has the last word
	for kind := s.Scan(); kind != scanner.EOF; kind = s.Scan() {
		end := s.Pos().Offset
		tokens = append(tokens, token{source[s.Offset:end], kind == scanner.Ident, s.Offset, end, s.Line})
	}
	return tokens
}

func parse(source string) (all []*declaration) {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	previousEnd := 0
	for tokens := tokenize(source); len(tokens) > 0; {
		own := tokens[:lengthOfFirst(tokens)]
		tokens = tokens[len(own):]
		start, end := own[0].start, own[len(own)-1].end
		text := commentAtEnd(source[previousEnd:start]) + source[start:end]
		names := namesDeclared(own)
		uses := slices.DeleteFunc(namesUsed(own), func(name string) bool { return slices.Contains(names, name) })
		all = append(all, &declaration{text: text, names: names, uses: uses})
		previousEnd = end
	}
	return all
}

// commentAtEnd returns the comment, if there is one, that no blank line parts from what follows.
func commentAtEnd(gap string) string {
	lines := strings.SplitAfter(gap, "\n")
	lines[len(lines)-1] = ""
	first := len(lines) - 1
	for first > 1 && strings.HasPrefix(lines[first-1], "//") {
		first--
	}
	return strings.Join(lines[first:], "")
}

// lengthOfFirst returns how many tokens the first declaration has.
func lengthOfFirst(tokens []token) int {
	depth, function := 0, false
	for i, t := range tokens {
		switch {
		case tokens[0].text == "#":
			if t.line != tokens[0].line {
				return i
			}
		case t.text == "{":
			function = function || depth == 0 && i > 0 && tokens[i-1].text == ")"
			depth++
		case t.text == "}":
			depth--
			if depth == 0 && function {
				return i + 1
			}
		case t.text == ";" && depth == 0:
			return i + 1
		}
	}
	return len(tokens)
}

// namesDeclared returns the name of a macro, a struct or a function, or else those of the
// variables, which may be the members of a block.
func namesDeclared(tokens []token) (names []string) {
	switch {
	case tokens[0].text == "#" && len(tokens) > 2:
		return []string{tokens[2].text}
	case tokens[0].text == "struct" && len(tokens) > 1:
		return []string{tokens[1].text}
	case len(tokens) > 2 && tokens[0].identifier && tokens[1].identifier && tokens[2].text == "(":
		return []string{tokens[1].text}
	}
	brackets, initializer := 0, false
	for i, t := range tokens[1:] {
		before := tokens[i]
		if brackets == 0 && !initializer && before.identifier && strings.Contains("=;,[", t.text) {
			names = append(names, before.text)
		}
		switch t.text {
		case "(", "[":
			brackets++
		case ")", "]":
			brackets--
		case "=", ",", ";":
			if brackets == 0 {
				initializer = t.text == "="
			}
		}
	}
	return names
}

func namesUsed(tokens []token) (names []string) {
	for i, t := range tokens {
		isMember := i > 0 && tokens[i-1].text == "."
		if t.identifier && !isMember {
			names = append(names, t.text)
		}
	}
	return names
}
