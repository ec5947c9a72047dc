//go:build cgo

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

// A renderer is a way to draw a scene.
type renderer string

const (
	onOpenGL    renderer = "gl"
	onReference renderer = "ref"
	byHand      renderer = "hand"
)

var compileModes = map[string]glbackend.CompileMode{
	"now":        glbackend.CompileNow,
	"background": glbackend.CompileInBackground,
	"never":      glbackend.CompileNever,
}

func openGL(mode glbackend.CompileMode) d3d9.Renderer {
	return headless.Renderer(glbackend.Options{Compile: mode})
}

// A job is one scene on one renderer. Each runs in a process of its own, because a driver keeps programs in
// memory from one context to the next, and because the memory held is then the job's alone.
type job struct {
	Scene    string
	Times    int // its usual count
	Renderer renderer
	Compile  glbackend.CompileMode
	Cores    int // 0 for all
	Frames   int
	Profile  string // the path of a CPU profile to write, if any
}

// jobVariable is the environment variable that gives a process its job, as JSON.
const jobVariable = "CASCADE9_BENCH_JOB"

func (o *options) job(scene string, r renderer) job {
	return job{Scene: scene, Times: 1, Renderer: r, Compile: compileModes[o.Compile], Frames: o.Frames}
}

// String is fit for a file's name.
func (j job) String() string {
	name := j.Scene + "-" + string(j.Renderer)
	if j.Cores > 0 {
		name += fmt.Sprint(j.Cores)
	}
	return name
}

// runApart does the job in a new process.
func (j job) runApart() (result, error) {
	program, err := os.Executable()
	if err != nil {
		return result{}, err
	}
	encoded, err := json.Marshal(j)
	if err != nil {
		return result{}, err
	}
	child := exec.Command(program)
	child.Stderr = os.Stderr
	child.Env = append(os.Environ(),
		jobVariable+"="+string(encoded),
		// A driver's cache on disk would make the first frame warm.
		"MESA_SHADER_CACHE_DISABLE=true",
		"__GL_SHADER_DISK_CACHE=0")
	if j.Cores > 0 {
		child.Env = append(child.Env, fmt.Sprint("GOMAXPROCS=", j.Cores))
	}
	output, err := child.Output()
	if err != nil {
		return result{}, fmt.Errorf("%v: %w", j, err)
	}
	var r result
	err = json.Unmarshal(output, &r)
	return r, err
}

// serveJob does the job that runApart gave this process, and exits. It returns if there is none.
func serveJob() {
	encoded := os.Getenv(jobVariable)
	if encoded == "" {
		return
	}
	if err := answer(encoded); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func answer(encoded string) error {
	var j job
	if err := json.Unmarshal([]byte(encoded), &j); err != nil {
		return err
	}
	s, err := findScene(j.Scene, j.Times)
	if err != nil {
		return err
	}
	r, err := j.measure(s)
	if err != nil {
		return fmt.Errorf("%v: %w", j, err)
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

func (j job) measure(s scene) (result, error) {
	switch j.Renderer {
	case byHand:
		return j.measureByHand(s)
	case onReference:
		return j.measureDevice(s, ref.Renderer())
	}
	return j.measureDevice(s, openGL(j.Compile))
}
