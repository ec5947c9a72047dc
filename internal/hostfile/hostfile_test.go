package hostfile

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/cascade9/cascade9/internal/winpath"
)

func TestAFolderGivesOnlyPicturesFromAbove(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(os.Mkdir("models", 0o777), os.Mkdir("Textures", 0o777))
	for _, name := range []string{"models/hero.bin", "Textures/Skin.png", "Textures/notes.txt"} {
		err = errors.Join(err, os.WriteFile(name, nil, 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	opened := 0
	OnOpen = func(string, fs.FileInfo) { opened++ }
	defer func() { OnOpen = nil }()

	folder, _ := Locate("models/hero.x")
	for name, want := range map[string]bool{"HERO.BIN": true, `..\textures\skin.PNG`: true, "../Textures/notes.txt": false} {
		file, err := winpath.Open(folder, name)
		if err == nil {
			file.Close()
		}
		if (err == nil) != want {
			t.Errorf("%s gives %v", name, err)
		}
	}
	if opened != 2 {
		t.Errorf("the hook saw %d files", opened)
	}
}
