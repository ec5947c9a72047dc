package glbackend

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/stored"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errNotGL = errors.New("the device is closed or does not draw with OpenGL")

const (
	keysHeader  = "cascade9 keys 1" // the first line of a list
	longestLine = 4 << 20           // bytes, which is room for the two longest shaders
)

// WriteKeys writes a list of the configurations that a device has drawn with, for [WarmUp]. The
// list is text, a key a line, and does not depend on the driver, so a game can ship it. A key holds
// the bytecode of its shaders.
func WriteKeys(w io.Writer, dev *d3d9.Device) error {
	e := engine.Of(dev)
	if e == nil {
		return fmt.Errorf("WriteKeys: %w", errNotGL)
	}
	text := []byte(keysHeader + "\n")
	for _, k := range e.Keys() {
		text = append(append(text, stored.Line(k)...), '\n')
	}
	_, err := w.Write(text)
	return err
}

// WarmUp compiles the programs of a list from [WriteKeys], or of several lists joined, and waits
// for them. The device keeps them for as long as it lives. If the list is damaged it compiles none.
func WarmUp(dev *d3d9.Device, list io.Reader) error {
	e := engine.Of(dev)
	if e == nil {
		return fmt.Errorf("WarmUp: %w", errNotGL)
	}
	keys, err := readKeys(list)
	if err == nil {
		err = e.WarmUp(keys)
	}
	if err != nil {
		return fmt.Errorf("WarmUp: %w", err)
	}
	return nil
}

func readKeys(list io.Reader) (keys []key.Key, err error) {
	lines := bufio.NewScanner(transform.NewReader(list, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	headed, n := false, 1
	for ; lines.Scan(); n++ {
		line := bytes.Trim(lines.Bytes(), " \t\r\ufeff") // lists that were joined have a mark each
		switch {
		case len(line) == 0:
		case string(line) == keysHeader:
			headed = true
		case !headed:
			return nil, fmt.Errorf("line %d: a list of keys starts with %q", n, keysHeader)
		case len(keys) == record.MaxKeys:
			return nil, fmt.Errorf("line %d: the list has more than %d keys", n, record.MaxKeys)
		default:
			k, err := stored.Parse(line)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", n, err)
			}
			keys = append(keys, k)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: %w", n, err)
	}
	if !headed {
		return nil, fmt.Errorf("it is empty, and a list of keys starts with %q", keysHeader)
	}
	return keys, nil
}
