package main

import (
	"debug/elf"
	"strings"
	"testing"
)

func TestStartingNeedsNoGraphicsLibrary(t *testing.T) {
	program, err := elf.Open("/proc/self/exe")
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	libraries, err := program.ImportedLibraries()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range libraries {
		if strings.Contains(name, "GL") || strings.Contains(name, "X11") {
			t.Errorf("the command is linked to %s", name)
		}
	}
}
