// Package script plays and records scene scripts: lists of Direct3D 9 calls, written as they
// are in C++. One format serves as a scene, a test with its own expected pixels, a benchmark,
// a captured frame and a bug report. docs/scripts.md is its reference.
package script

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/hostfile"
	"github.com/cascade9/cascade9/internal/winpath"
)

// Script is a parsed script, with every argument decoded. It never changes, so any number of
// devices can play it at once.
type Script struct {
	name   string
	config d3d9.Config
	locate locator

	instructions []instruction
	places       []lang.Place // of each instruction
	actions      []action
	objects      []object
	memory       int64 // the most bytes that its resources take at once

	frameStart, frameEnd int
}

// locator finds a file that a script names.
type locator func(name string) (fs.FS, string, error)

// Load reads a script from a file. The files that it names are relative to it, and may be
// anywhere; to keep a script inside one directory, use Parse. A mistake is a [Failure].
func Load(path string) (*Script, error) {
	file, err := hostfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.Size() > lang.MaxSourceBytes {
		return nil, Failure{Position: Position{path, 1, 1}, Kind: Mistake, Message: lang.TooLarge}
	}
	src, err := io.ReadAll(io.LimitReader(file, lang.MaxSourceBytes+1))
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	return compile(path, src, func(name string) (fs.FS, string, error) {
		name = filepath.FromSlash(name)
		if !filepath.IsAbs(name) {
			name = filepath.Join(dir, name)
		}
		folder, base := hostfile.Locate(winpath.OnDisk(name))
		return folder, base, nil
	})
}

// Parse reads a script from memory. The name is for messages only. The files that the script
// names are looked up from the root of files, which may be nil. A mistake is a [Failure].
func Parse(name string, src []byte, files fs.FS) (*Script, error) {
	return compile(name, src, func(name string) (fs.FS, string, error) {
		if files == nil {
			return nil, "", fmt.Errorf("%s cannot be read, because the script was given no files", name)
		}
		if !fs.ValidPath(path.Clean(name)) {
			return nil, "", fmt.Errorf("%s is outside the files that the script was given", name)
		}
		return files, path.Clean(name), nil
	})
}

// find takes either kind of slash and any letter case, as Windows does. Its errors name the file as
// the script does, where a loader would know only the last part.
func (s *Script) find(file string) (fs.FS, string, error) {
	files, name, err := s.locate(strings.ReplaceAll(file, `\`, "/"))
	if err != nil {
		return nil, "", err
	}
	name, err = winpath.NewFinder(files).Find(name)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = &fs.PathError{Op: "open", Path: file, Err: cause.Err}
	}
	return files, name, err
}

// Config returns the device that the script's Target asks for, or one of 512 by 512. The caller
// makes the device, and may adjust the configuration first.
func (s *Script) Config() d3d9.Config { return s.config }

// HasFrame reports whether the script has a frame for [Player.Frame]: a BeginScene, and an
// EndScene after it.
func (s *Script) HasFrame() bool { return s.frameStart < s.frameEnd }

// Play runs the whole script, going on after any failure, and releases what it made. The device
// keeps the picture and the state.
func (s *Script) Play(dev *d3d9.Device) Result {
	p := s.NewPlayer(dev)
	defer p.Close()
	p.run(0, len(s.instructions))
	return p.Result()
}

func (s *Script) position(place lang.Place) Position {
	return Position{s.name, int(place.Line), int(place.Column)}
}
