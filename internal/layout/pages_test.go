package layout

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
)

var (
	fenced      = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)|\b(?:src|href)="([^"]+)"`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// readFiles returns the text of the files that have an extension, by path. It passes over hidden
// folders, test data, and what the Makefile writes.
func readFiles(t *testing.T, extension string) map[string]string {
	t.Helper()
	root, texts := os.DirFS(moduleRoot), map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || slices.Contains([]string{"testdata", "bin", "dist", "out"}, entry.Name())):
			return fs.SkipDir
		case path.Ext(name) == extension:
			text, err := fs.ReadFile(root, name)
			texts[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
			return err
		}
		return nil
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("found %d %s files: %v", len(texts), extension, err)
	}
	return texts
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

// Every Go snippet is an excerpt of a file that is compiled, every script plays, and every
// relative link leads somewhere.
func TestPages(t *testing.T) {
	var sources []string
	for _, text := range readFiles(t, ".go") {
		sources = append(sources, words(text))
	}
	pages := readFiles(t, ".md")
	for name, page := range pages {
		t.Run(name, func(t *testing.T) {
			for _, m := range fenced.FindAllStringSubmatch(page, -1) {
				switch language, snippet := m[1], m[2]; language {
				case "go":
					if name == "docs/tutorial.md" {
						continue // the test of examples/tutorial builds and runs it, step by step
					}
					excerpt := words(snippet)
					if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, excerpt) }) {
						t.Errorf("no Go file has this:\n%s", snippet)
					}
				case "cpp":
					if err := play(snippet); err != nil {
						t.Errorf("%v in:\n%s", err, snippet)
					}
				}
			}
			for _, m := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(fenced.ReplaceAllString(page, ""), ""), -1) {
				if target := m[1] + m[2]; !strings.Contains(target, ":") && !resolves(pages, name, target) {
					t.Errorf("the link to %s leads nowhere", target)
				}
			}
		})
	}
}

func play(snippet string) error {
	s, err := script.Parse("snippet", []byte(snippet), nil)
	if err != nil {
		return err
	}
	dev, err := d3d9.CreateDevice(ref.Renderer(), s.Config())
	if err != nil {
		return err
	}
	defer dev.Close()
	return s.Play(dev).Err()
}

// resolves reports whether a page's link names a file and, after a #, one of that file's headings.
func resolves(pages map[string]string, from, target string) bool {
	file, anchor, hasAnchor := strings.Cut(target, "#")
	if file != "" {
		from = path.Join(path.Dir(from), file)
	}
	if !hasAnchor {
		_, err := fs.Stat(os.DirFS(moduleRoot), from)
		return err == nil
	}
	return slices.ContainsFunc(heading.FindAllStringSubmatch(fenced.ReplaceAllString(pages[from], ""), -1), func(m []string) bool {
		return anchor == strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-")
	})
}

func TestBrokenLinksAreFound(t *testing.T) {
	pages := map[string]string{"docs/a.md": "# The `x` rule, again\n```sh\n# comment\n```\n"}
	for target, want := range map[string]bool{
		"../go.mod": true, "#the-x-rule-again": true, "a.md#the-x-rule-again": true,
		"go.mod": false, "#comment": false, "b.md#the-x-rule-again": false,
	} {
		if got := resolves(pages, "docs/a.md", target); got != want {
			t.Errorf("%s: got %t, want %t", target, got, want)
		}
	}
}
