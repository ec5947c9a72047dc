// Package link puts a GLSL shader together from the declarations that it needs, and no others.
package link

import (
	"strings"
)

// Library finds the declarations of a name. An overloaded function has several.
type Library map[string][]*declaration

type declaration struct {
	text  string // with the comment just above it
	names []string
	uses  []string
}

// Add parses GLSL, and adds its top-level declarations and #defines.
func (l Library) Add(source string) {
	for _, d := range parse(source) {
		for _, name := range d.names {
			l[name] = append(l[name], d)
		}
	}
}

// Link returns the declarations that some names need, each after those that it uses. An earlier
// library hides a name in a later one.
func Link(roots []string, libraries ...Library) string {
	l := linker{libraries: libraries, done: map[*declaration]bool{}}
	l.need(roots)
	return l.out.String()
}

type linker struct {
	libraries []Library
	done      map[*declaration]bool
	out       strings.Builder
	lastShort bool
}

func (l *linker) need(names []string) {
	for _, name := range names {
		for _, d := range l.find(name) {
			if !l.done[d] {
				l.done[d] = true
				l.need(d.uses)
				l.write(d)
			}
		}
	}
}

func (l *linker) find(name string) []*declaration {
	for _, library := range l.libraries {
		if found, ok := library[name]; ok {
			return found
		}
	}
	return nil
}

// write puts no blank line between declarations of one line.
func (l *linker) write(d *declaration) {
	short := !strings.Contains(d.text, "\n")
	if !short || !l.lastShort {
		l.out.WriteByte('\n')
	}
	l.out.WriteString(d.text)
	l.out.WriteByte('\n')
	l.lastShort = short
}
