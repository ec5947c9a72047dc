//go:build cgo

package glfwgl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"
)

// catch calls GLFW and returns its failure. The Go binding only logs one of the window system, and
// panics at the next call, so the log is the one place that has the cause.
func catch(call func() error) (err error) {
	tap := &logTap{Writer: log.Writer()}
	log.SetOutput(tap)
	defer func() {
		log.SetOutput(tap.Writer)
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
		if err != nil && tap.cause != "" {
			err = errors.New(tap.cause)
		}
	}()
	return call()
}

// logTap takes GLFW's first complaint out of the log, and passes all else on.
type logTap struct {
	io.Writer
	cause string
}

func (t *logTap) Write(line []byte) (int, error) {
	_, cause, found := bytes.Cut(line, []byte("PlatformError: "))
	if !found || t.cause != "" {
		return t.Writer.Write(line)
	}
	t.cause = strings.TrimSpace(string(cause))
	return len(line), nil
}
