package main

import (
	"os"
	"os/exec"
	"testing"
)

func inAFolderWith(t *testing.T, script string) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile(script, []byte("Target(1, 1); ExpectRGB(0, 0, 0, 0);"), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestNamesKeepTheirBytes(t *testing.T) {
	const script, picture = "\x95\xc7.d3d", "\x95\xc7.png" // Shift-JIS
	inAFolderWith(t, script)
	for _, args := range [][]string{{"test", script}, {"render", script, "-o", picture}, {"info", picture}} {
		if out, err := exec.Command("cascade9", append(args, "--backend", "ref")...).CombinedOutput(); err != nil {
			t.Errorf("%q: %v: %s", args, err, out)
		}
	}
	if _, err := os.Stat(picture); err != nil {
		t.Error(err)
	}
}

func TestLostOutputIsAnError(t *testing.T) {
	inAFolderWith(t, "a.d3d")
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer full.Close()
	for _, c := range []struct {
		args   []string
		status int
	}{
		{[]string{"render", "a.d3d", "-o", "a.png", "--backend", "ref"}, 0}, // it prints nothing
		{[]string{"render", "a.d3d", "--compare", "a.png", "--backend", "ref"}, 2},
		{[]string{"test", "a.d3d", "--backend", "ref"}, 2},
		{[]string{"diff", "a.png", "a.png"}, 2},
	} {
		command := exec.Command("cascade9", c.args...)
		command.Stdout = full
		command.Run()
		if got := command.ProcessState.ExitCode(); got != c.status {
			t.Errorf("%q: the status is %d, want %d", c.args, got, c.status)
		}
	}
}
