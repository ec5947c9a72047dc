//go:build !cgo

package backend

import (
	"errors"

	"github.com/cascade9/cascade9/internal/driver"
)

func (Flags) openGL() (driver.Driver, error) {
	return nil, errors.New("this program was built without cgo (CGO_ENABLED=0)")
}
