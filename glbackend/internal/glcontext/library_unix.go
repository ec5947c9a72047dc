//go:build (cgo && (linux || freebsd || netbsd)) || (linux && !android && (amd64 || arm64)) || darwin

package glcontext

import "github.com/ebitengine/purego"

// bind loads a library for good, and points each Go function variable at the C function of its name.
func bind(path string, functions map[string]any) (library uintptr, err error) {
	library, err = purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	for name, variable := range functions {
		address, err := purego.Dlsym(library, name)
		if err != nil {
			return 0, err
		}
		purego.RegisterFunc(variable, address)
	}
	return library, nil
}
