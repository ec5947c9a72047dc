package main

import (
	"fmt"
	"os"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/facts"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
)

var smallestDevice = d3d9.Config{Width: 1, Height: 1}

type formatFlag struct {
	JSON bool `help:"Print one line of JSON."`
}

func (f formatFlag) print(described any, err error) error {
	if err != nil {
		return err
	}
	if f.JSON {
		return facts.WriteJSON(os.Stdout, described)
	}
	return facts.WriteText(os.Stdout, described)
}

type infoCommand struct {
	File    string              `arg:"" help:"A .x, glTF or OBJ model, or a DDS, TGA, BMP, PNG or JPEG texture."`
	Format  formatFlag          `embed:""`
	Profile backend.ProfileFlag `embed:""`
	Backend backend.Name        `enum:"gl,ref" default:"gl" hidden:""` // taken as by the other commands; nothing is drawn
}

func (c *infoCommand) Run() error {
	file, err := scene.Find(c.File)
	if err != nil {
		return err
	}
	switch file.Kind {
	case scene.Script:
		return fmt.Errorf("%s is not named as a model (.x, .gltf, .glb, .obj) "+
			"or a texture (.dds, .tga, .bmp, .png, .jpg); explain describes a script", c.File)
	case scene.Texture:
		return c.Format.print(facts.OfTexture(file))
	}
	dev, err := backend.Flags{ProfileFlag: c.Profile}.Open(backend.Ref, smallestDevice)
	if err != nil {
		return err
	}
	defer dev.Close()
	return c.Format.print(facts.OfModel(dev, file))
}

type capsCommand struct {
	Format formatFlag     `embed:""`
	Device backend.Choice `embed:""`
}

func (c *capsCommand) Run() error {
	dev, err := c.Device.Open(smallestDevice)
	if err != nil {
		return err
	}
	defer dev.Close()
	return c.Format.print(facts.OfDevice(dev), nil)
}
