package main

import (
	"errors"
	"testing"
)

func TestGlassLeavesNoHoles(t *testing.T) {
	dev, err := newDevice()
	if err != nil {
		t.Fatal(err)
	}
	defer dev.Close()
	scene, err := newScene(dev)
	if err != nil {
		t.Fatal(err)
	}
	err = scene.draw(1)
	picture, readErr := dev.Image()
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	if !picture.Opaque() {
		t.Error("Ebitengine's backdrop would show through the scene")
	}
}
