package explain_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/shadergen"
)

func drawFrame(dev *d3d9.Device) error {
	triangle := []float32{-1, -1, 0, -1, 3, 0, 3, -1, 0}
	return errors.Join(
		dev.Clear(nil, d3d9.CLEAR_TARGET, 0xff6699cc, 1, 0),
		dev.SetFVF(d3d9.FVF_XYZ),
		dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, d3d9.Bytes(triangle), 12),
	)
}

func ExampleRecorder() {
	var recorder explain.Recorder
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64, OnWarning: recorder.Warn})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	recorder.Start(dev)
	if err := errors.Join(recorder.Watch(32, 32), drawFrame(dev)); err != nil {
		log.Fatal(err)
	}
	report := recorder.Stop()
	for _, event := range report.History.Events {
		fmt.Println(event.Place, event.After)
	}
	fmt.Println(report.Warnings[0].Kind == d3d9.WarnNoLight)
	// Output:
	// example_test.go:18 0xff6699cc
	// example_test.go:20 0x00000000
	// true
}

func ExampleFormula() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	if err := errors.Join(
		dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_MODULATE2X),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG1, d3d9.TA_TFACTOR|d3d9.TA_COMPLEMENT),
		dev.SetTextureStageState(0, d3d9.TSS_ALPHAARG1, d3d9.TA_DIFFUSE),
	); err != nil {
		log.Fatal(err)
	}
	fmt.Println(explain.Formula(dev, 0))
	// Output: rgb = (1 − tfactor) × current × 2; alpha = diffuse.a
}

// A configuration's GLSL is that of package shadergen, with the description in a comment.
func ExampleConfiguration_GLSL() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 1, Height: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	if err := dev.SetRenderStateBool(d3d9.RS_SPECULARENABLE, true); err != nil {
		log.Fatal(err)
	}
	key := shadergen.KeyOf(dev, d3d9.PT_TRIANGLELIST)
	source := key.Portable().Source()

	version, code, _ := strings.Cut(source.Fragment, "\n")
	annotated := explain.Current(dev, d3d9.PT_TRIANGLELIST).GLSL()
	fmt.Println(version)
	fmt.Println(strings.HasSuffix(annotated.Fragment, code))
	// Output:
	// #version 330 core
	// true
}
