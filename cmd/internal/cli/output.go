package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// CheckOutput refuses a file whose extension is not one that the flag writes. Such a name either
// asks for another format, or is an input that the flag took because its own value was left out.
// A name with no extension, such as /dev/stdout, passes.
func CheckOutput(flag, path string, extensions ...string) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != "" && !slices.Contains(extensions, extension) {
		return fmt.Errorf("%s %s: only %s files can be written", flag, path, strings.Join(extensions, " and "))
	}
	return nil
}
