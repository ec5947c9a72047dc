// Package playground is the logic of the site's playground, with nothing of the browser in it.
//
// A scene is the text of a script and nothing else. The controls of the eight stages are read from the device while
// the script plays, and changing one rewrites the script. The types here are sent to the page as JSON.
package playground

import (
	"encoding/json"
	"fmt"
	"image"
	"strings"
	"testing/fstest"
	"unicode"

	"github.com/cascade9/cascade9/d3d9/script"
)

// maxScriptBytes is the most that a text box edits with ease.
const maxScriptBytes = 1 << 20

var errTooLarge = fmt.Errorf("the playground takes scripts of up to %d MiB", maxScriptBytes>>20)

// Playground holds the files that scripts can load.
type Playground struct {
	files      fstest.MapFS
	thumbnails map[string]*Pictures // by file name
}

// New returns a playground with no files.
func New() *Playground {
	return &Playground{files: fstest.MapFS{}, thumbnails: map[string]*Pictures{}}
}

// AddFile lets scripts load a file, in place of any other of that name.
func (p *Playground) AddFile(name string, data []byte) {
	name = scriptName(name)
	p.files[name] = &fstest.MapFile{Data: data}
	delete(p.thumbnails, name)
}

// scriptName replaces what a script could not name: it takes either slash for a folder, and a string is one line.
func scriptName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '/' || r == '\\' || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, name)
}

// quote returns a name from scriptName as a string of a script.
func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `\"`) + `"` }

// Scene is what the person is working on.
type Scene struct {
	Lesson string // the name of the one that it started from, if any
	Script string
	Draw   int          // whose stages are shown, counted from 1; any other number means the last
	Pixel  *image.Point // whose history is shown
}

// A Request is a call of one method, with the arguments that it takes.
type Request struct {
	Method string
	Scene  Scene
	Change Change
	Link   string
	Names  []string
}

// A Reply holds a method's result or its error.
type Reply struct {
	Result any
	Error  string
}

// Answer takes a [Request] and returns a [Reply], both as JSON.
func (p *Playground) Answer(request []byte) []byte {
	result, err := p.call(request)
	reply := Reply{Result: result}
	if err != nil {
		reply = Reply{Error: err.Error()}
	}
	text, _ := json.Marshal(reply) // results hold only strings, integers and bytes
	return text
}

func (p *Playground) call(request []byte) (any, error) {
	var r Request
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, err
	}
	switch r.Method {
	case "View":
		return p.View(r.Scene), nil
	case "StagePictures":
		return p.StagePictures(r.Scene)
	case "Change":
		return p.Change(r.Scene, r.Change)
	case "Open":
		return p.Open(r.Scene, r.Names)
	case "Link":
		return Link(r.Scene), nil
	case "FollowLink":
		return FollowLink(r.Link)
	}
	return nil, fmt.Errorf("there is no method %q", r.Method)
}

func (p *Playground) parse(text string) (*script.Script, error) {
	if len(text) > maxScriptBytes {
		return nil, errTooLarge
	}
	return script.Parse("script", []byte(text), p.files)
}
