package link

import (
	"strings"
	"testing"
)

func linked(source, root string) string {
	library := Library{}
	library.Add(source)
	return Link([]string{root}, library)
}

func TestLinkKeepsOnlyWhatIsUsed(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"each once, before its users", "int f() { g(); a; } int g() { a; } int a; int b;", "int a;|int g() { a; }|int f() { g(); a; }"},
		{"not for a comment or a member", "int a; int b; int f() { v.a; /* b */ }", "int f() { v.a; /* b */ }"},
		{"overloads", "int f(int x) {} int g() {} int f(bool x) {}", "int f(int x) {}|int f(bool x) {}"},
		{"a block, for its member", "layout(std140) uniform B { int a; int f[N]; }; const int N = 2;", "const int N = 2;|layout(std140) uniform B { int a; int f[N]; };"},
		{"the second variable", "vec2 a = vec2(x, y), f;", "vec2 a = vec2(x, y), f;"},
		{"not an initializer's", "int a = f;", ""},
		{"not a struct's member", "struct S { int f; };", ""},
		{"a macro", "#define f g(1)\n#define h 2\nint g(int n) {}", "int g(int n) {}|#define f g(1)"},
		{"the comment just above", "\n// file\n\n// one\r\n// two\r\nint f;", "// one|// two|int f;"},
		{"a cycle", "int f() { g(); } int g() { f(); }", "int g() { f(); }|int f() { g(); }"},
	} {
		got := strings.Join(strings.FieldsFunc(linked(c.source, "f"), func(r rune) bool { return r == '\n' }), "|")
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnEarlierLibraryHidesALaterOne(t *testing.T) {
	own, common := Library{}, Library{}
	own.Add("int g;")
	common.Add("int f() { g; } float g;")
	if got := Link([]string{"f"}, own, common); strings.Contains(got, "float") || !strings.Contains(got, "int g") {
		t.Errorf("got %q", got)
	}
}

func FuzzLink(f *testing.F) {
	f.Add("layout(std140) uniform B { int a; };\n// c\nint f() { a; }\n#define g 1")
	f.Fuzz(func(t *testing.T, source string) {
		if out := linked(source, "f"); len(out) > 3*len(source) {
			t.Errorf("%q grew to %q", source, out)
		}
	})
}
