package shaders_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/shaders"
)

func ExampleLink() {
	fmt.Print(shaders.Link(shaders.Uniforms, "const vec4 GREY = vec4(0.5);", "void main() { outColor = modulate2x(GREY, textureFactor()); }"))
	// Output:
	// layout(location = 0) out vec4 outColor;
	//
	// vec4 modulate2x(vec4 a1, vec4 a2) { return 2.0 * a1 * a2; }
	//
	// const vec4 GREY = vec4(0.5);
	//
	// uniform vec4 uTextureFactor;
	//
	// vec4 textureFactor() { return uTextureFactor; }
	//
	// void main() { outColor = modulate2x(GREY, textureFactor()); }
}

func TestLinkKeepsOnlyWhatIsUsed(t *testing.T) {
	for _, c := range []struct{ name, own, main, want string }{
		{"nothing", "int a;", "main", "main"},
		{"each once, before its users", "int f() { g(); a; }\n\nint g() { a; }\n\nint a;", "f g", "int a;|int g() { a; }|int f() { g(); a; }|f g"},
		{"not for a comment or a member", "int a;\n\nint b;", "v.a // b", "v.a // b"},
		{"a member's owner", "int a;", "a.x", "int a;|a.x"},
		{"overloads that share a paragraph", "int f(int x) {}\nint f(bool x) {}", "f", "int f(int x) {}\nint f(bool x) {}|f"},
		{"a block, for its member", "uniform B { int a; int b[2]; };", "b", "uniform B { int a; int b[2]; };|b"},
		{"a named block hides its members", "in B { int a; } v;", "a", "a"},
		{"own before the files", "int modulate() {}", "modulate", "int modulate() {}|modulate"},
		{"CRLF", "int a;\r\n\r\nint b;", "b", "int b;|b"},
		{"a cycle", "int f() { g(); }\n\nint g() { f(); }", "f", "int g() { f(); }|int f() { g(); }|f"},
	} {
		if got := strings.ReplaceAll(shaders.Link(shaders.Batched, c.own, c.main), "\n\n", "|"); got != c.want+"\n" {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestInputsChooseWhereValuesComeFrom(t *testing.T) {
	for inputs, buffered := range map[shaders.Inputs]bool{shaders.Batched: true, shaders.Uniforms: false} {
		text := shaders.Link(inputs, "", "worldView")
		if strings.Contains(text, "samplerBuffer") != buffered || strings.Contains(text, "uWorldView") == buffered {
			t.Errorf("inputs %d give\n%s", inputs, text)
		}
	}
}

// A function that shares its paragraph with one of another name could never be linked.
func TestEveryFunctionCanBeLinked(t *testing.T) {
	function, found := regexp.MustCompile(`(?m)^\w+ (\w+)\(.*`), 0
	names, _ := fs.Glob(shaders.Files(), "*.glsl")
	for _, name := range names {
		text, err := fs.ReadFile(shaders.Files(), name)
		if err != nil {
			t.Fatal(err)
		}
		if strings.ContainsFunc(string(text), func(r rune) bool { return r > '~' }) {
			t.Errorf("%s is not ASCII", name)
		}
		for _, m := range function.FindAllStringSubmatch(string(text), -1) {
			if found++; !strings.Contains(shaders.Link(shaders.Batched, "", m[1])+shaders.Link(shaders.Uniforms, "", m[1]), strings.TrimSpace(m[0])) {
				t.Errorf("%s: %s is not found by its name", name, m[1])
			}
		}
	}
	if found < 50 {
		t.Errorf("only %d functions were found", found)
	}
}
