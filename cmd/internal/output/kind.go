package output

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Kind is what a file holds, in the words of a message.
type Kind string

// The kinds that the commands write.
const (
	PNG     Kind = "a PNG picture"
	GIF     Kind = "a GIF animation"
	Page    Kind = "an HTML page"
	Shader  Kind = "a GLSL shader"
	Profile Kind = "a CPU profile"

	other Kind = ""
)

const gzipSignature = "\x1f\x8b"

var signatures = map[string]Kind{
	"\x89PNG": PNG, "GIF8": GIF, "<!DOCTYPE html>": Page, "<!doctype html>": Page, "#version ": Shader,
	"\xff\xd8\xff": other, "DDS ": other, "BM": other, "xof ": other, "glTF": other,
}

var extensions = map[string]Kind{
	".png": PNG, ".gif": GIF, ".html": Page, ".htm": Page, ".vert": Shader, ".geom": Shader, ".frag": Shader,
	".prof": Profile, ".pprof": Profile,
}

// kindOf knows a file by its first bytes or, failing that, by its extension, so that a damaged output can be replaced.
func kindOf(path string) Kind {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return other
	}
	file, err := os.Open(path)
	if err != nil {
		return other
	}
	defer file.Close()
	var head [16]byte
	io.ReadFull(file, head[:]) // a shorter file is followed by zeros
	for signature, kind := range signatures {
		if bytes.HasPrefix(head[:], []byte(signature)) {
			return kind
		}
	}
	if bytes.HasPrefix(head[:], []byte(gzipSignature)) && isProfile(io.MultiReader(bytes.NewReader(head[:]), file)) {
		return Profile
	}
	return extensions[strings.ToLower(filepath.Ext(path))]
}

// isProfile tells a profile from other compressed files by the first entries of its table of strings.
func isProfile(compressed io.Reader) bool {
	const longest = 16 << 20
	const units = "2\x07samples2\x05count2\x03cpu"
	unpacked, err := gzip.NewReader(compressed)
	if err != nil {
		return false
	}
	contents, _ := io.ReadAll(io.LimitReader(unpacked, longest)) // what could be read is enough
	return bytes.Contains(contents, []byte(units))
}

// CheckName refuses a name whose extension asks for a format that a flag does not write.
// A name with no extension, such as /dev/stdout, passes.
func CheckName(flag, path string, written ...string) error {
	extension := strings.ToLower(filepath.Ext(path))
	if extension != "" && !slices.Contains(written, extension) {
		return fmt.Errorf("%s %s: only %s files can be written", flag, path, strings.Join(written, " and "))
	}
	return nil
}
