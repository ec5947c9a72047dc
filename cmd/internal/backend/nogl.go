//go:build nogl

package backend

import (
	"errors"

	"github.com/cascade9/cascade9/internal/driver"
)

// openGL is left out so that the program can be static: loading OpenGL takes the system's C library.
func (Flags) openGL() (driver.Driver, error) {
	return nil, errors.New("this program was built with the tag nogl")
}
