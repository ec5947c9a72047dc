//go:build linux

// Package xtest gives tests an X display of their own, with a keyboard, a mouse and screenshots.
// It needs Xvfb, xdotool and ImageMagick. The user's own display is never used, since the tests
// type and click on whatever is there.
package xtest

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cascade9/cascade9/internal/imagediff"
)

// The size of the display.
const Width, Height = 1280, 800

// patience is how long anything may take, on a machine that is busy and draws in software.
const patience = 90 * time.Second

// Main is a TestMain that runs the tests with DISPLAY naming a new display.
func Main(m *testing.M) {
	runtime.LockOSThread() // the server is told to end with the thread that starts it
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", Width, Height), "-nolisten", "tcp", "-noreset")
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	number, err := start(server)
	if err != nil {
		fmt.Fprintln(os.Stderr, "the window tests need Xvfb:", err)
		os.Exit(1)
	}
	os.Setenv("DISPLAY", ":"+number)
	os.Exit(m.Run())
}

func start(server *exec.Cmd) (display string, err error) {
	out, err := server.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := server.Start(); err != nil {
		return "", err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	return strings.TrimSpace(line), err
}

// Run runs a program, and returns its output or ends the test.
func Run(t testing.TB, name string, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.Command(name, args...)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, &complaints)
	}
	return out
}

// Await calls done until it returns true, and ends the test if it never does.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Window is a window on the display.
type Window struct {
	t  testing.TB
	id string
}

// Find waits for a window whose title matches a pattern, and gives it the keyboard.
func Find(t testing.TB, title string) Window {
	t.Helper()
	w := Window{t: t}
	Await(t, "the window "+title, func() bool {
		out, _ := exec.Command("xdotool", "search", "--onlyvisible", "--name", title).Output() // it fails until there is one
		w.id, _, _ = strings.Cut(string(out), "\n")
		return w.id != ""
	})
	w.Do("windowfocus --sync WINDOW")
	return w
}

// Do runs xdotool commands, in which WINDOW stands for the window, and returns their output.
func (w Window) Do(commands string) string {
	w.t.Helper()
	return strings.TrimSpace(string(Run(w.t, "xdotool", strings.Fields(strings.ReplaceAll(commands, "WINDOW", w.id))...)))
}

// Screenshot returns what the display shows of the window.
func (w Window) Screenshot() *image.NRGBA {
	w.t.Helper()
	m, err := png.Decode(bytes.NewReader(Run(w.t, "import", "-silent", "-window", w.id, "-quality", "10", "png24:-")))
	if err != nil {
		w.t.Fatal(err)
	}
	return imagediff.Straight(m)
}
