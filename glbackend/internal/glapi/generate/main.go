// Generate writes the implementations of the interfaces in glapi.go. It runs in that file's folder.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
)

func main() {
	files, err := generated()
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := os.WriteFile(path, text, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

const header = "// Code generated from glapi.go by go generate. DO NOT EDIT.\n\n"

// generated returns the contents of each file.
func generated() (map[string][]byte, error) {
	functions, err := readFunctions("glapi.go")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for path, write := range map[string]func([]function) string{
		"gogl/functions_gen.go":   goglFile,
		"fake/functions_gen.go":   fakeFile,
		"puregl/functions_gen.go": pureglFile,

		"webgl/functions_gen_js.go": webglEncoderFile,
	} {
		files[path], err = format.Source([]byte(header + write(functions)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	files["webgl/commands_gen.js"] = []byte(header + webglDecoderFile(functions))
	return files, nil
}
