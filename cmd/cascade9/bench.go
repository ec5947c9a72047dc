package main

import (
	"bytes"
	"fmt"
	"os"
	"runtime/pprof"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/facts"
	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/timing"
)

const (
	maxBenchFrames = 10_000_000
	benchStep      = 1.0 / 60 // seconds of a model's animation in a frame
)

type benchCommand struct {
	Frames     int            `default:"100" help:"The number of frames to time."`
	CPUProfile string         `name:"cpuprofile" placeholder:"FILE" help:"Write a CPU profile of the timed frames, for go tool pprof."`
	Scene      sceneFlags     `embed:""`
	Device     backend.Choice `embed:"" set:"compile=background"`
	Cache      string         `group:"OpenGL flags:" placeholder:"DIR" help:"Keep compiled programs in this folder, and use those that are there."`
}

func (c *benchCommand) Validate() error {
	if c.Frames < 1 || c.Frames > maxBenchFrames {
		return fmt.Errorf("--frames %d is not from 1 to %d", c.Frames, maxBenchFrames)
	}
	return output.Check(c.CPUProfile, output.Profile)
}

func (c *benchCommand) Run() error {
	c.Device.CacheDir = c.Cache
	s, err := c.Scene.start(scene.Options{Repeat: true}, c.Device)
	if err != nil {
		return err
	}
	defer s.Device.Close()

	clock := 0.0
	bench := timing.Bench[d3d9.Stats]{Device: s.Device, Frame: func() error {
		clock += benchStep
		return s.Frame(clock)
	}}
	if err := bench.Settle(); err != nil {
		return err
	}
	var profile bytes.Buffer
	result, err := c.measure(&bench, &profile)
	if err != nil {
		return err
	}
	failures, err := s.End()
	if err != nil {
		return err
	}
	if c.CPUProfile != "" {
		if err := output.WriteBytes(c.CPUProfile, output.Profile, profile.Bytes()); err != nil {
			return err
		}
	}
	if err := complain(failures); err != nil {
		return err
	}
	return facts.WriteJSON(os.Stdout, result)
}

func (c *benchCommand) measure(bench *timing.Bench[d3d9.Stats], profile *bytes.Buffer) (timing.Result, error) {
	if c.CPUProfile != "" {
		if err := pprof.StartCPUProfile(profile); err != nil {
			return timing.Result{}, err
		}
		defer pprof.StopCPUProfile()
	}
	return bench.Measure(c.Frames)
}
