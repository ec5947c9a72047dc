package main

import (
	"bytes"
	"html/template"
	"strings"

	"github.com/cascade9/cascade9/internal/demos"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

// A page is the playground, or shows a program in a frame.
type page struct {
	File, Name string
	Program    string // the WebAssembly file
	Argument   string
	Caption    string
	Keys       []keyGroup
}

// A keyGroup is a row of buttons, for devices without a keyboard.
type keyGroup struct {
	Keys []string
	Does string
}

// groupOf leaves out the present value of a setting, which the page would not keep up to date.
func groupOf(binding ui.Binding) keyGroup {
	does := binding.Does
	end := strings.IndexAny(does, ":0123456789")
	if end > 0 {
		does = strings.TrimSpace(does[:end])
	}
	return keyGroup{strings.Fields(binding.Key), does}
}

func listPages() ([]page, error) {
	pages := []page{{File: "index.html", Name: "Playground"}}
	for _, name := range demos.Names() {
		demo, err := demos.New(name)
		if err != nil {
			return nil, err
		}
		about := demo.Describe()
		p := page{File: name + ".html", Name: name, Program: "demos.wasm", Argument: name, Caption: about.Caption}
		for _, binding := range about.Keys {
			p.Keys = append(p.Keys, groupOf(binding))
		}
		pages = append(pages, p)
	}
	game := page{File: "game.html", Name: "Game", Program: "game.wasm"}
	game.Caption = "The example game, from the same code as on the desktop."
	return append(pages, game), nil
}

func (s site) addPages() error {
	templates, err := template.ParseFS(sources, "pages/*.html")
	if err != nil {
		return err
	}
	pages, err := listPages()
	if err != nil {
		return err
	}
	for _, p := range pages {
		name := "program.html"
		if p.Program == "" {
			name = "playground.html"
		}
		var html bytes.Buffer
		err := templates.ExecuteTemplate(&html, name, struct {
			Page  page
			Pages []page
		}{p, pages})
		if err != nil {
			return err
		}
		s[p.File] = html.Bytes()
	}
	return nil
}
