package winpath

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

var files = fstest.MapFS{
	"Data/Textures/Wall.DDS": {},
	"Data/Models/skin.bmp":   {},
	"twin.png":               {},
	"TWIN.png":               {},
	"pipe":                   {Mode: fs.ModeNamedPipe},
}

func TestFind(t *testing.T) {
	for name, want := range map[string]string{
		`data\textures\wall.dds`:              "Data/Textures/Wall.DDS",
		`.\DATA\\models\..\textures/wall.dds`: "Data/Textures/Wall.DDS",
		"twin.png":                            "twin.png",
		"TWIN.png":                            "TWIN.png",
	} {
		if got, err := NewFinder(files).Find(name); got != want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
}

func TestErrorsNameTheFileAsGiven(t *testing.T) {
	for name, want := range map[string]error{
		`data\none.dds`: fs.ErrNotExist,
		`..\twin.png`:   errOutside,
		"/twin.png":     errOutside,
		"data":          errNotRegular,
		"PIPE":          errNotRegular,
	} {
		if _, err := Open(files, name); !errors.Is(err, want) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestFindNear(t *testing.T) {
	for written, want := range map[string]string{
		`C:\Art\Hero\SKIN.BMP`: "Data/Models/skin.bmp",
		`..\textures\wall.dds`: "Data/Textures/Wall.DDS",
		`..\..\..\twin.png`:    "twin.png",
		"none.bmp":             "",
	} {
		if got, ok := NewFinder(files).FindNear("Data/Models", written); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}

func TestOnDisk(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"Art/Wall.dds": {}}); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(OnDisk(filepath.Join(dir, "ART", "wall.DDS"))); err != nil {
		t.Error(err)
	}
}
