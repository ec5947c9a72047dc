//go:build cgo

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/atomicfile"
)

func writeScripts(names []string, dir string, out io.Writer) error {
	for _, b := range benchmarks {
		if !slices.Contains(names, b.name) {
			continue
		}
		s := b.scene(b.n)
		if s.goOnly {
			fmt.Fprintf(out, "%s measures Go code, and has no script\n", b.name)
			continue
		}
		path := filepath.Join(dir, b.name+".d3d")
		if err := atomicfile.Write(path, s.writeScript); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
		fmt.Fprintln(out, path)
	}
	return nil
}

// writeScript writes the scene call for call, and ends with checks of the reference renderer's picture.
func (s scene) writeScript(out io.Writer) (err error) {
	st, err := s.open(ref.Renderer())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.dev.Close()) }()
	st.script = newTranscript(st.dev)
	st.deviceCalls = st.script
	st.draw = s.build(st)

	// A capture leaves out redundant calls, which are part of a workload. Only its checks are kept.
	recorder := script.Capture(st.dev)
	recorder.Checks = true
	st.drawScene()
	captured, err := recorder.Stop()
	if err := errors.Join(st.err, err); err != nil {
		return err
	}
	for line := range bytes.Lines(captured.Source) {
		if bytes.HasPrefix(line, []byte("ExpectRGB(")) {
			st.script.text.Write(line)
		}
	}
	_, err = st.script.text.WriteTo(out)
	return err
}
