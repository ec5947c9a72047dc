package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/d3d9/explain"
)

// A shaderFile is one stage of one configuration's program.
type shaderFile struct {
	configuration    int // from 1
	stage, extension string
	text             string // empty if the program has no such stage
}

func shadersOf(configurations []explain.Configuration) (shaders []shaderFile) {
	for i, configuration := range configurations {
		source := configuration.GLSL()
		shaders = append(shaders,
			shaderFile{i + 1, "vertex", ".vert", source.Vertex},
			shaderFile{i + 1, "geometry", ".geom", source.Geometry},
			shaderFile{i + 1, "fragment", ".frag", source.Fragment},
		)
	}
	return shaders
}

func (s shaderFile) path(folder string) string {
	return filepath.Join(folder, fmt.Sprint(s.configuration, s.extension))
}

func printShaders(shaders []shaderFile) error {
	for _, s := range shaders {
		if s.text == "" {
			continue
		}
		_, err := fmt.Printf("// ---- Configuration %d: %s shader ----\n%s\n", s.configuration, s.stage, s.text)
		if err != nil {
			return err
		}
	}
	return nil
}

func checkShaders(folder string, shaders []shaderFile) error {
	for _, s := range shaders {
		if err := output.Check(s.path(folder), output.Shader); err != nil {
			return err
		}
	}
	return nil
}

func writeShaders(folder string, shaders []shaderFile) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, s := range shaders {
		if err := s.write(folder); err != nil {
			return err
		}
	}
	return nil
}

// write removes an earlier run's file of a stage that this program lacks, since it would be linked with the new ones.
func (s shaderFile) write(folder string) error {
	if s.text == "" {
		return output.Remove(s.path(folder), output.Shader)
	}
	return output.WriteBytes(s.path(folder), output.Shader, []byte(s.text))
}
